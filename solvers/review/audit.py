"""One encoding under examination. This half runs in the caller's process, and needs no clingo."""

from collections.abc import Callable, Collection, Generator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeVar

from solvers.base.errors import InputError, Place, Stopped
from solvers.base.lazy import lazy
from solvers.engine.faults import MachineFault
from solvers.engine.program import Program
from solvers.engine.worker import Limits, Worker
from solvers.harness.runner import Stop
from solvers.harness.suite import Case
from solvers.review.assignment import Assignment
from solvers.review.counterexample import Counterexample
from solvers.review.feedback import explain
from solvers.review.space import Instance, spelt_size

if TYPE_CHECKING:
    from solvers.review import probes
else:
    probes = lazy("solvers.review.probes")

R = TypeVar("R")

PRELOAD = ("solvers.review.probes", "solvers.engine.application")  # for `Worker(PRELOAD)`

_PATIENCE = 10  # seconds for the teacher's files on the smallest instance
_NOT_YOURS = "That is the fault of the teacher's file, not of the encoding."
_SLACK = 5  # seconds for a clingo process to report that it was stopped


class Limit(Exception):
    """A run met a limit, or crashed. A fault of the machine is never taken for this."""

    def __init__(self, stop: Stopped) -> None:
        self.reason: Stop = "time" if stop.reason == "time" else "memory"


@contextmanager
def _limited() -> Generator[None, None, None]:
    try:
        yield
    except MachineFault:
        raise
    except Stopped as stop:
        raise Limit(stop) from None


def vet(worker: Worker, assignment: Assignment) -> None:
    """Run the space and the model on the smallest instance. What goes wrong is an `InputError`."""
    space, model = assignment.required_space(), assignment.required_model()
    seconds = min(max(1, assignment.settings.seconds), _PATIENCE)
    limits = Limits(seconds, assignment.settings.megabytes)
    running = space.program
    try:
        with _limited():
            if not (instance := worker.call(probes.first, assignment, limits=limits)):
                cause = "it has no answer set at any of the [sizes], so there is no instance"
                raise InputError(cause, Place(running.name))
            running = model
            worker.call(probes.solve, assignment, instance, limits=limits)
    except Limit as limit:
        met = f"ran for {seconds:g} s" if limit.reason == "time" else "ran out of memory"
        cause = f"it {met} at the smallest size and was stopped; does it ground for ever?"
        raise InputError(f"{cause} {_NOT_YOURS}", Place(running.name)) from None


class Audit:
    """Each run has a limit of its own, so that one slow instance does not end a search."""

    def __init__(
        self,
        worker: Worker,
        assignment: Assignment,
        encoding: Program,
        seconds: float = 10,
        avoid: Collection[frozenset[str]] = (),
    ) -> None:
        """`seconds` is for one run. To `avoid` are instances, as atoms, that are kept secret."""
        self.seconds = min(seconds, assignment.settings.seconds)
        settings = assignment.settings._replace(seconds=self.seconds, models=None)
        self.assignment, self.encoding = replace(assignment, settings=settings), encoding
        self.worker, self.avoid = worker, frozenset(avoid)
        worker.dedicate(encoding.text)

    def call(self, job: Callable[..., R], *arguments: Any, slack: float = 0) -> R:
        """`job(assignment, *arguments)` in the worker. Raises `Limit`."""
        limits = Limits(self.seconds + slack, self.assignment.settings.megabytes)
        with _limited():
            return self.worker.call(job, self.assignment, *arguments, limits=limits)

    def looks_wrong(self, instance: Instance) -> bool | None:
        """None if that cannot be told. Raises `Limit` if the encoding meets a limit."""
        slack = _SLACK if self.encoding.scripts or self.assignment.settings.clingo else 0
        seen = self.call(probes.glance, self.encoding, instance, slack=slack)
        return None if seen == "unknown" else seen == "wrong"

    def confirmed(self, instance: Instance) -> Counterexample | None:
        """The instance, if the harness finds wrong answers on it or clingo reports an error."""
        with suppress(Limit):
            found = self.call(
                probes.examine, self.encoding, instance, slack=2 * self.seconds + _SLACK
            )
            if not (found.verdict.passed or found.verdict.stop):
                return found if found.verdict.blame == "submission" else None
        return None

    def shrunk(self, instance: Instance, seconds: float) -> Counterexample | None:
        """The simplest confirmed counterexample that a suspicious instance leads to."""
        simpler = [instance]
        limits = Limits(seconds + self.seconds, self.assignment.settings.megabytes)
        job = self.assignment, self.encoding, instance, self.avoid, seconds
        with suppress(Limit), _limited():
            for cut in self.worker.stream(probes.shrunk, *job, limits=limits):
                simpler.append(cut)
        found = self.confirmed(simpler[-1])
        return found or (self.confirmed(instance) if simpler[1:] else None)

    def explained(self, find: Counterexample, case: Case | None = None) -> Counterexample:
        """With its picture and its feedback. `case` is that of a stored instance."""
        drawing = None
        with suppress(Limit):
            drawing = self.call(probes.illustration, find.facts, slack=_SLACK)
        size = spelt_size(find.instance.size) if find.instance else ""
        caption = ", ".join(filter(None, [case and case.name, drawing and drawing.caption])) or size
        subject = f"This {self.assignment.noun}" + (f" ({caption})" if caption else "")
        case = case or find.case
        feedback = explain(self.worker, self.assignment, self.encoding, case, find.verdict)
        return find._replace(feedback=feedback, subject=subject, drawing=drawing)
