"""An encoding against the model, on one instance. Call this only within a `Worker`."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple, NoReturn

from solvers.base.errors import InputError, Place
from solvers.engine.program import Program, from_text
from solvers.harness import checker, runner
from solvers.harness.reference import Atoms
from solvers.harness.settings import Settings
from solvers.harness.verdict import Verdict
from solvers.review.assignment import Assignment
from solvers.review.counterexample import Counterexample, as_case
from solvers.review.ground import GroundProgram, Solutions

# right: all answers were compared. alike: there are too many, and a sample shows no difference.
Impression = Literal["right", "alike", "wrong", "unknown"]

FEW = 100  # answers; to list more would take the time of many other instances
_MANY = 2000  # answers, up to which all are compared in confirming a counterexample
_SPOT_CHECKS = 12
_EFFORT = "--solve-limit=20000"  # conflicts, which unlike seconds are the same on any machine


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


def glance(assignment: Assignment, encoding: Program, facts: str, few: int = FEW) -> Impression:
    """A quick look at so many answers, for searching. Only `compare` gives a verdict."""
    return _look(assignment, encoding, facts, few).impression


def _look(assignment: Assignment, encoding: Program, facts: str, few: int) -> _Look:
    settings = assignment.settings
    model, right = _solved(assignment.required_model(), facts, settings, few, True)
    if not (right.witnesses or right.complete):
        return _Look("unknown")
    if not (ground := _ground(encoding, facts, settings, _EFFORT)):
        # Only the command line will do, and it has the words for an error.
        verdict = checker.check_here(encoding, as_case(facts, *right), settings)
        if verdict.passed:
            return _Look("right" if right.complete and not verdict.more else "alike")
        return _Look("wrong" if verdict.blame == "submission" and not verdict.stop else "unknown")
    found = ground.solutions(few + 1, settings.optimizing)
    wanted = dict.fromkeys(frozenset(witness.atoms) for witness in right.witnesses)
    given = dict.fromkeys(frozenset(witness.atoms) for witness in found.witnesses)
    extra = [answer for answer in given if answer not in wanted]
    missing = [answer for answer in wanted if answer not in given]
    if not right.complete:
        bound = right.witnesses[0].costs
        extra = [answer for answer in _spread(extra) if model and model.lacks(answer, bound)]
    if settings.correct and (given or not found.complete):
        missing = []
    elif not found.complete:
        bound = found.witnesses[0].costs if found.witnesses and settings.optimizing else ()
        missing = [answer for answer in _spread(missing) if ground.lacks(answer, bound)]
    if extra or missing or (len(given) < len(found.witnesses) and not settings.correct):
        return _Look("wrong", extra)
    return _Look("right" if right.complete and found.complete else "alike" if given else "unknown")


def compare(assignment: Assignment, encoding: Program, facts: str) -> Verdict | None:
    """A success only if all answers were compared, and a failure only by clingo's command line.

    None if there are too many answers to tell.
    """
    if glance(assignment, encoding, facts) == "right":
        count = len(solutions(assignment, facts).witnesses)
        return Verdict("", "success", expected=count)
    examined = examine(assignment, encoding, facts)
    sampled = examined.verdict.more or examined.verdict.capped or not examined.complete
    return None if examined.verdict.passed and sampled else examined.verdict


def examine(
    assignment: Assignment, encoding: Program, facts: str, few: int = FEW
) -> Counterexample:
    """The harness's verdict, good or bad. Of very many answers, it is told where to look."""
    right, wrong = solutions(assignment, facts, _MANY), list[Atoms]()
    if not right.complete:
        right = easy_solutions(assignment, facts, few)
        wrong = list(_look(assignment, encoding, facts, few).extra)
    settings = assignment.settings._replace(model=assignment.model)
    if right.witnesses or right.complete:
        verdict = checker.check_here(encoding, as_case(facts, *right, wrong), settings)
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
        return GroundProgram(text, [*more, *settings.options])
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
    if not settings.optimizing and any(witness.costs for witness in found.witnesses):
        cause = 'it optimises, so assignment.toml needs answers = "optimal" or "all-optimal"'
        raise InputError(cause, Place(model.name))
    return ground, found
