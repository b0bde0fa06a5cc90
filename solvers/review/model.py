"""The model's answers on one instance, found quickly. Use it within a worker."""

from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import NamedTuple, NoReturn

from solvers.base.errors import InputError, Place
from solvers.engine.budget import Budget
from solvers.engine.output import Witness
from solvers.engine.program import Program, from_text
from solvers.harness import runner
from solvers.harness.checker import RUN
from solvers.harness.compare import Atoms
from solvers.harness.expected import solution_text
from solvers.harness.library import GroundProgram, Solutions
from solvers.harness.settings import Settings
from solvers.harness.suite import Test
from solvers.review.assignment import Assignment

FEW = 100  # answers; to list more would take the time of many other instances
EASY = 20_000  # conflicts


class Effort(NamedTuple):
    """What an instance costs the model."""

    work: float
    size: int  # its ground rules and atoms


class Solved(NamedTuple):
    """Its answers, each once. A model that only the command line runs has no more than those."""

    solutions: Solutions
    ground: GroundProgram | None
    effort: Effort | None

    @property
    def copes(self) -> bool:
        """Whether it gave an answer, or showed that there is none."""
        return bool(self.solutions.witnesses or self.solutions.complete)


def solve(
    assignment: Assignment,
    facts: str,
    most: int = FEW,
    budget: Budget | None = None,
    easily: bool = True,
) -> Solved:
    """At most so many answers. A model that clingo refuses is an `InputError`.

    The result is kept for a while, and is then had for no work.
    """
    budget, kept = (
        budget or Budget(),
        _kept(assignment.model, assignment.settings, facts, most, easily),
    )
    if not kept:
        kept.append(_solved(assignment, facts, most, easily, budget))
    if ground := kept[0].ground:
        ground.budget = budget
    return kept[0]


def solutions(assignment: Assignment, facts: str) -> Solutions:
    """A few that come easily."""
    return solve(assignment, facts).solutions


def overspent(
    assignment: Assignment, facts: str, answer: Collection[str]
) -> tuple[tuple[int, ...], tuple[int, ...]] | None:
    """An answer's costs by the model and the least ones, if it is legal but not optimal."""
    if assignment.model is None or not assignment.settings.optimizing:
        return None
    (best, _), ground, _ = solve(assignment, facts, 1, easily=False)
    own = ground.costs(answer) if ground and best else None
    return (own, best[0].costs) if own and own > best[0].costs else None


def as_instance(facts: str) -> Program:
    """One that is in no file."""
    return from_text(facts, "<instance>")


def as_test(
    facts: str, solutions: Iterable[Witness], complete: bool, wrong: Collection[Atoms] = ()
) -> Test:
    """An instance and the model's answers, as the harness takes them, and some that it rejects."""
    stored = solution_text(solutions, None if complete else wrong).encode()
    return Test("", as_instance(facts), stored, vetted=True)


def grounded(
    program: Program, facts: str, settings: Settings, budget: Budget, conflicts: int = EASY
) -> GroundProgram | None:
    """None after an error, and where the library would not behave as the command line does."""
    if program.scripts or program.fault or settings.clingo or not program.single_shot:
        return None
    text = runner.assemble(program, as_instance(facts), settings).text
    try:
        return GroundProgram(text, settings.options_but("--project"), budget, conflicts)
    except RuntimeError:
        return None


def blame(program: Program, facts: str, settings: Settings) -> NoReturn:
    """Say why clingo refuses a file of the assignment. None of its rules is quoted."""
    run = runner.run(runner.assemble(program, as_instance(facts), settings), 1, settings)
    lines = [line for error in run.errors[:1] for line in error.split("\n") if line[:1] != " "]
    if not lines:
        raise InputError("it must ground in one go, with no #script", Place(program.name))
    cause = lines[0].replace(": error: ", ": ", 1).removesuffix(" in:")
    raise InputError("; ".join([cause, *(line.partition(" note: ")[2] for line in lines[1:3])]))


@lru_cache(maxsize=16)
def _kept(*_key: object) -> list[Solved]:
    return []


def _solved(assignment: Assignment, facts: str, most: int, easily: bool, budget: Budget) -> Solved:
    model, before = assignment.required_model(), budget.spent
    settings = assignment.settings._replace(clingo=None, scripts=True)  # those bind the students
    if ground := grounded(model, facts, settings, budget, EASY * easily):
        found = ground.distinct(most, settings.optimizing)
    else:
        budget.spend(RUN)
        program = runner.assemble(model, as_instance(facts), settings)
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
    return Solved(found, ground, ground and Effort(budget.spent - before, ground.size))
