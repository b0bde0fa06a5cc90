"""An encoding against the model, on one instance. Call this only within a worker."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Literal, NamedTuple, NoReturn

from solvers.base.errors import InputError, Place
from solvers.engine import lexer
from solvers.engine.budget import Budget
from solvers.engine.output import Witness
from solvers.engine.program import Program, from_text
from solvers.harness import checker, runner
from solvers.harness.expected import Atoms
from solvers.harness.library import GroundProgram, Solutions
from solvers.harness.settings import Settings
from solvers.review.assignment import Assignment
from solvers.review.search.counterexample import Counterexample, as_test

# right: all answer sets were compared, whichever clingo would print.
# alike: no difference was seen, but they are too many, or the order of a search could make one.
# stuck: the encoding gave no answer within its limits. unknown: the model gave none.
Impression = Literal["right", "alike", "wrong", "stuck", "unknown"]

FEW = 100  # answers; to list more would take the time of many other instances
_MANY = 2000  # answers, up to which all are compared in confirming a counterexample
_SPOT_CHECKS = 12
_EFFORT = "--solve-limit=20000"  # conflicts, which unlike seconds are the same on any machine
_PROJECT = "--project"
RUN = 10_000  # the work of a verdict from the command line, which counts none itself


class Effort(NamedTuple):
    """What an instance costs the model."""

    work: float
    size: int  # its ground rules and atoms


class _Look(NamedTuple):
    impression: Impression
    extra: Sequence[Atoms] = ()


def solutions(assignment: Assignment, facts: str, most: int | None = None) -> Solutions:
    """The model's answers, each once: at most so many, or by default a few that come easily.

    A model that clingo refuses is an `InputError`.
    """
    model, settings = assignment.required_model(), assignment.settings
    return _solved(model, facts, settings, most or FEW, not most)[1]


def easy_solutions(assignment: Assignment, facts: str, most: int) -> Solutions:
    """At most so many, of those that come easily."""
    return _solved(assignment.required_model(), facts, assignment.settings, most, True)[1]


def effort(assignment: Assignment, facts: str, most: int) -> Effort | None:
    """That of `easy_solutions`. None for a model that only the command line runs."""
    model, _ = _solved(assignment.required_model(), facts, assignment.settings, most, True)
    return model and Effort(model.work, model.size)


def glance(
    assignment: Assignment,
    encoding: Program,
    facts: str,
    few: int = FEW,
    budget: Budget | None = None,
) -> Impression:
    """A quick look at so many answers, for searching. Only `examine` gives a verdict."""
    return _look(assignment, encoding, facts, few, budget or Budget()).impression


def scrutinise(assignment: Assignment, encoding: Program, facts: str, budget: Budget) -> Impression:
    """The prover's question on one instance. As there, clasp may not look for equal atoms."""
    options = assignment.settings.options_but("--eq")
    settings = assignment.settings._replace(options=(*options, "--eq=0"))
    return glance(replace(assignment, settings=settings), encoding, facts, _MANY, budget)


def _look(assignment: Assignment, encoding: Program, facts: str, few: int, budget: Budget) -> _Look:
    settings = assignment.settings
    model, right = _solved(assignment.required_model(), facts, settings, few, True)
    budget.spend(model.work if model else RUN)
    if not (right.witnesses or right.complete):
        return _Look("unknown")
    projects = bool(settings.options_named(_PROJECT))
    # clingo's projection overlooks what begins with an underscore.
    hides = projects and any(map(_hides_from_projection, lexer.tokens(encoding.text)))
    ground = _ground(encoding, facts, settings, _EFFORT)
    if ground is None:  # only the command line will do, and it has the words for an error
        costs = lexer.optimises(encoding.text)
        by_chance = hides or (costs and settings.answers == "all" and len(right.witnesses) > 1)
        return _printed(encoding, facts, settings, right, budget, by_chance)
    listing = ground.distinct if projects or settings.takes_any else ground.solutions
    found = listing(few + 1, settings.optimizing)
    budget.spend(ground.work)
    look = _compared(settings, model, right, ground, found)
    drops = hides or (ground.has_costs and not settings.optimizing and len(found.witnesses) > 1)
    printing_tells = (drops or (projects and ground.shows_twice)) and not settings.takes_any
    if printing_tells and look.impression != "wrong":
        return _printed(encoding, facts, settings, right, budget, by_chance=drops)
    return look


def _hides_from_projection(token: re.Match[str]) -> bool:
    return bool(re.match(r"#project|_+[a-z]", token[0]))


def _printed(
    encoding: Program,
    facts: str,
    settings: Settings,
    right: Solutions,
    budget: Budget,
    by_chance: bool,
) -> _Look:
    """If what clingo prints depends on chance, a run that goes well proves nothing."""
    budget.spend(RUN)
    verdict = checker.check_here(encoding, as_test(facts, *right), settings)
    if verdict.passed:
        whole = right.complete and not (verdict.more or verdict.capped or by_chance)
        return _Look("right" if whole else "alike")
    if verdict.stop:
        return _Look("stuck")
    return _Look("wrong" if verdict.blame == "submission" else "unknown")


def _compared(
    settings: Settings,
    model: GroundProgram | None,
    right: Solutions,
    ground: GroundProgram,
    found: Solutions,
) -> _Look:
    wanted = dict.fromkeys(frozenset(witness.atoms) for witness in right.witnesses)
    given = dict.fromkeys(frozenset(witness.atoms) for witness in found.witnesses)
    extra = [answer for answer in given if answer not in wanted]
    missing = [answer for answer in wanted if answer not in given]
    if not right.complete:
        bound = right.witnesses[0].costs
        extra = [answer for answer in _spread(extra) if model and model.lacks(answer, bound)]
    if settings.takes_any and (given or not found.complete):
        missing = []
    elif not found.complete:
        bound = found.witnesses[0].costs if found.witnesses and settings.optimizing else ()
        missing = [answer for answer in _spread(missing) if ground.lacks(answer, bound)]
    if extra or missing or len(given) < len(found.witnesses):
        return _Look("wrong", extra)
    return _Look("right" if right.complete and found.complete else "alike" if given else "stuck")


def examine(
    assignment: Assignment,
    encoding: Program,
    facts: str,
    few: int = FEW,
    suspect: Collection[str] | None = None,
) -> Counterexample:
    """The harness's verdict, good or bad. Of very many answers, it is told where to look.

    `suspect` is an answer that may be missing or extra.
    """
    right, wrong = solutions(assignment, facts, _MANY), list[Atoms]()
    if not right.complete:
        model, right = _solved(assignment.required_model(), facts, assignment.settings, few, True)
        wrong = list(_look(assignment, encoding, facts, few, Budget()).extra)
        if suspect is not None and model and right.witnesses:
            costs = right.witnesses[0].costs
            if model.lacks(suspect, costs):
                wrong.append(frozenset(suspect))
            elif model.has(suspect, costs):
                right = Solutions((*right.witnesses, Witness((*suspect,), costs)), False).once()
    settings = assignment.settings._replace(model=assignment.model)
    if right.witnesses or right.complete:
        verdict = checker.check_here(encoding, as_test(facts, *right, wrong), settings)
    else:
        verdict = checker.compare_here(encoding, _instance(facts), settings)
    return Counterexample(facts, verdict, right.witnesses, complete=right.complete)


def overspent(
    assignment: Assignment, facts: str, answer: Collection[str]
) -> tuple[tuple[int, ...], tuple[int, ...]] | None:
    """An answer's costs by the model and the least ones, if it is legal but not optimal."""
    if assignment.model is None or not assignment.settings.optimizing:
        return None
    model, right = _solved(assignment.model, facts, assignment.settings, 1, False)
    own = model.costs(answer) if model and right.witnesses else None
    return (own, right.witnesses[0].costs) if own and own > right.witnesses[0].costs else None


def blame(program: Program, facts: str, settings: Settings) -> NoReturn:
    """Say why clingo refuses a file of the assignment. None of its rules is quoted."""
    run = runner.run(runner.assemble(program, _instance(facts), settings), 1, settings)
    lines = [line for error in run.errors[:1] for line in error.split("\n") if line[:1] != " "]
    if not lines:
        raise InputError("it must ground in one go, with no #script", Place(program.name))
    cause = lines[0].replace(": error: ", ": ", 1).removesuffix(" in:")
    raise InputError("; ".join([cause, *(line.partition(" note: ")[2] for line in lines[1:3])]))


def _spread(answers: list[Atoms]) -> list[Atoms]:
    return answers[:: 1 + len(answers) // _SPOT_CHECKS]


def _instance(facts: str) -> Program:
    return from_text(facts, "<instance>")


def _ground(program: Program, facts: str, settings: Settings, *more: str) -> GroundProgram | None:
    """None after an error, and where a `Control` would not behave as the command line does."""
    if program.scripts or program.fault or settings.clingo or not program.single_shot:
        return None
    text = runner.assemble(program, _instance(facts), settings).text
    try:
        return GroundProgram(text, [*more, *settings.options_but(_PROJECT)])
    except RuntimeError:
        return None


@lru_cache(maxsize=16)
def _solved(
    model: Program, facts: str, settings: Settings, most: int, easily: bool
) -> tuple[GroundProgram | None, Solutions]:
    settings = settings._replace(clingo=None, scripts=True)  # those bind the students
    if ground := _ground(model, facts, settings, *[_EFFORT] * easily):
        found = ground.distinct(most, settings.optimizing)
    else:
        program = runner.assemble(model, _instance(facts), settings)
        run = runner.run(program, most + 1, settings, settings.optimizing)
        if run.output is None and not run.stop:
            blame(model, facts, settings)
        found = Solutions((), False)
        if run.output:
            found = Solutions(run.output.witnesses, not run.output.more).once()
    has_costs = ground.has_costs if ground else any(each.costs for each in found.witnesses)
    if has_costs and not settings.optimizing:
        cause = 'it optimises, so assignment.toml needs answers = "optimal" or "all-optimal"'
        raise InputError(cause, Place(model.name))
    return ground, found
