"""The teacher's files, checked before any encoding is held to them."""

from collections.abc import Callable
from contextlib import suppress

from solvers.base.errors import InputError, Place
from solvers.engine import lexer
from solvers.engine.budget import Budget
from solvers.engine.faults import LimitMet
from solvers.engine.program import Program
from solvers.engine.workers import Workers
from solvers.harness import checker
from solvers.harness.suite import Test
from solvers.review import mismatches, model, promise
from solvers.review.assignment import Assignment
from solvers.review.instances.ground_space import first_instance
from solvers.review.proof.prover import Prover

_PATIENCE = 10  # seconds for the teacher's files on the smallest instance
_READING = 20  # seconds to ground the stored instances and the space
_FRESHNESS = 1  # seconds for the model on the stored instances
_NOT_YOURS = "That is the fault of the teacher's file, not of the encoding."

_Check = Callable[[Assignment, list[Program]], list[InputError]]


def validate(workers: Workers, assignment: Assignment) -> None:
    """What comes before a proof, a refutation or a repair."""
    if not assignment.validated:
        require_fitting(workers, assignment)
        _require_current(workers, assignment, Budget.awaited(_FRESHNESS))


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
    return _checked(workers, assignment, mismatches.of_constants)


def predicate_misfits(workers: Workers, assignment: Assignment) -> list[InputError]:
    """Inputs that the space never gives. A space or a model that does not run is raised."""
    if not assignment.space:
        return []
    _run_smallest(workers, assignment)
    _require_promised(workers, assignment)
    return _checked(workers, assignment, mismatches.of_predicates)


def show_misfits(workers: Workers, assignment: Assignment) -> list[InputError]:
    """A model that shows its helpers."""
    shows = any(lexer.shows(assignment.required_model().text))
    return [] if shows else _checked(workers, assignment, mismatches.of_shows)


def _require_current(workers: Workers, assignment: Assignment, budget: Budget) -> None:
    """An `InputError` if the model contradicts a small test: then it may be what is wrong.

    This is for a person who waits, and ends soon. Marks wait for the model on every test.
    """
    settings = assignment.settings._replace(seconds=_FRESHNESS, warm=True)
    for test in sorted(_tests(assignment), key=lambda test: len(test.solution or b"")):
        if budget.exhausted:
            return
        try:
            vetted, stale = checker.vet(workers, test, settings, budget)
        except (LimitMet, InputError):  # a broken test is for `test` to report
            continue
        if stale:
            raise InputError(checker.why_stale(assignment.name), Place(test.solution_name))
        if broken := promise.misfit(assignment.promise, vetted):
            raise broken


def _tests(assignment: Assignment) -> list[Test]:
    """Without a folder, the tests are not the teacher's to answer for."""
    return [test for test in assignment.tests() if assignment.folder and not test.instance.fault]


def _checked(workers: Workers, assignment: Assignment, check: _Check) -> list[InputError]:
    if not assignment.folder:
        return []
    instances = [test.instance for test in _tests(assignment)]
    try:
        return workers.run(
            check, assignment, instances, limits=assignment.settings.limits(_READING)
        )
    except LimitMet as limit:
        cause = f"grounding the space and the stored instances was {limit.message}"
        raise InputError(f"{cause}. {_NOT_YOURS}", Place(str(assignment.folder))) from None


def _require_promised(workers: Workers, assignment: Assignment) -> None:
    """If no instance kept the promise, any encoding at all would be proved right."""
    if not (assignment.promise and assignment.folder):
        return
    budget, limits = Budget.worth(_PATIENCE), assignment.settings.limits()
    with suppress(LimitMet):
        if workers.run(_has_no_instance, assignment, budget=budget, limits=limits, fresh=True):
            wanted = promise.KEPT[assignment.promise]
            cause = f"at the [sizes] it has no instance with {wanted}, which the promise asks for"
            raise InputError(cause, Place(assignment.required_space().program.name))


def _has_no_instance(assignment: Assignment, budget: Budget) -> bool:
    provers = (Prover(assignment, size) for size in assignment.required_space().sizes())
    return all(prover.answers(False, budget).result == "proved" for prover in provers)


def _run_smallest(workers: Workers, assignment: Assignment) -> None:
    space = assignment.required_space()
    seconds = min(max(1, assignment.settings.seconds), _PATIENCE)
    limits, running = assignment.settings.limits(seconds), space.program
    try:
        if not (instance := workers.run(first_instance, assignment, limits=limits)):
            cause = "it has no answer set at any of the [sizes], so there is no instance"
            raise InputError(cause, Place(running.name))
        running = assignment.required_model()
        workers.run(model.copes, assignment, space.instance(*instance), limits=limits)
    except LimitMet as limit:
        met = f"ran for {seconds:g} s" if limit.reason == "time" else "ran out of memory"
        cause = f"it {met} at the smallest size and was stopped; does it ground for ever?"
        raise InputError(f"{cause} {_NOT_YOURS}", Place(running.name)) from None
