"""The teacher's files, checked before any encoding is held to them. It needs no clingo itself."""

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from solvers.base.errors import InputError, Place
from solvers.base.lazy import lazy
from solvers.engine import lexer
from solvers.engine.budget import Budget
from solvers.engine.program import Program
from solvers.engine.worker import Limits
from solvers.engine.workers import Workers
from solvers.harness import checker
from solvers.harness.suite import Test
from solvers.review.assignment import Assignment
from solvers.review.audit import Limit, limited, probes

if TYPE_CHECKING:
    from solvers.review import mismatches
else:
    mismatches = lazy("solvers.review.mismatches")

_PATIENCE = 10  # seconds for the teacher's files on the smallest instance
_READING = 20  # seconds to ground the stored instances and the space
_FRESHNESS = 1  # seconds for the model on the stored instances
_NOT_YOURS = "That is the fault of the teacher's file, not of the encoding."

_Check = Callable[[Assignment, list[Program]], list[InputError]]


def vet(workers: Workers, assignment: Assignment) -> None:
    """What comes before a proof, a refutation or a repair."""
    require_fitting(workers, assignment)
    _require_current(workers, assignment)


def require_fitting(workers: Workers, assignment: Assignment) -> None:
    """An `InputError` unless the space and the model run, and fit each other and the tests."""
    assignment.required_space()
    _require_none(workers, assignment, constant_misfits, predicate_misfits)


def require_markable(workers: Workers, assignment: Assignment) -> None:
    """As `require_fitting`, with or without a space. A class must be able to give the answers."""
    _require_none(workers, assignment, constant_misfits, predicate_misfits, show_misfits)


def _require_none(
    workers: Workers,
    assignment: Assignment,
    *kinds: Callable[[Workers, Assignment], list[InputError]],
) -> None:
    for misfits in kinds:
        if found := misfits(workers, assignment):
            raise found[0]


def constant_misfits(workers: Workers, assignment: Assignment) -> list[InputError]:
    """Sizes and constants that do not reach the program that needs them."""
    assignment.required_model()
    return _checked(workers, assignment, _constants)


def predicate_misfits(workers: Workers, assignment: Assignment) -> list[InputError]:
    """Inputs that the space never gives. A space or a model that does not run is raised."""
    if not assignment.space:
        return []
    _run_smallest(workers, assignment)
    return _checked(workers, assignment, _predicates)


def show_misfits(workers: Workers, assignment: Assignment) -> list[InputError]:
    """A model that shows its helpers."""
    shows = any(lexer.shows(assignment.required_model().text))
    return [] if shows else _checked(workers, assignment, _shows)


def _require_current(workers: Workers, assignment: Assignment) -> None:
    """An `InputError` if the model contradicts a small test: then it may be what is wrong.

    This is for a person who waits, and ends soon. Marks wait for the model on every test.
    """
    budget = Budget.awaited(_FRESHNESS)
    settings = assignment.settings._replace(seconds=_FRESHNESS, warm=True)
    for test in sorted(_tests(assignment), key=lambda test: len(test.solution or b"")):
        stale = False
        if budget.exhausted:
            return
        with suppress(Limit, InputError), limited():  # a broken test is for `test` to report
            stale = test.solution and checker.vet(workers, test, settings)[1]
        if stale:
            raise InputError(checker.why_stale(assignment.name), Place(test.solution_name))


def _tests(assignment: Assignment) -> list[Test]:
    """A puzzle's own files are known to fit."""
    suites = filter(None, (assignment.public, assignment.secret) if assignment.folder else ())
    return [test for suite in suites for test in suite.tests() if not test.instance.fault]


def _checked(workers: Workers, assignment: Assignment, check: _Check) -> list[InputError]:
    if not assignment.folder:
        return []
    instances = [test.instance for test in _tests(assignment)]
    limits = Limits(_READING, assignment.settings.megabytes)
    try:
        with limited():
            return workers.run(check, assignment, instances, limits=limits)
    except Limit as limit:
        cause = f"grounding the space and the stored instances was {limit.message}"
        raise InputError(f"{cause}. {_NOT_YOURS}", Place(str(assignment.folder))) from None


def _constants(assignment: Assignment, instances: list[Program]) -> list[InputError]:
    return mismatches.of_constants(assignment, instances)


def _predicates(assignment: Assignment, instances: list[Program]) -> list[InputError]:
    return mismatches.of_predicates(assignment, instances)


def _shows(assignment: Assignment, _: list[Program]) -> list[InputError]:
    return mismatches.of_shows(assignment)


def _run_smallest(workers: Workers, assignment: Assignment) -> None:
    space, model = assignment.required_space(), assignment.required_model()
    seconds = min(max(1, assignment.settings.seconds), _PATIENCE)
    limits = Limits(seconds, assignment.settings.megabytes)
    running = space.program
    try:
        with limited():
            if not (instance := workers.run(probes.first, assignment, limits=limits)):
                cause = "it has no answer set at any of the [sizes], so there is no instance"
                raise InputError(cause, Place(running.name))
            running = model
            workers.run(probes.solve, assignment, instance, limits=limits)
    except Limit as limit:
        met = f"ran for {seconds:g} s" if limit.reason == "time" else "ran out of memory"
        cause = f"it {met} at the smallest size and was stopped; does it ground for ever?"
        raise InputError(f"{cause} {_NOT_YOURS}", Place(running.name)) from None
