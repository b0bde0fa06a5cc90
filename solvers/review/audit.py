"""One encoding under examination. This half runs in the caller's process, and needs no clingo."""

from collections.abc import Callable, Collection, Generator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeVar

from solvers.base.errors import Stopped
from solvers.base.lazy import lazy
from solvers.engine.budget import Budget
from solvers.engine.faults import MachineFault
from solvers.engine.program import Program
from solvers.engine.worker import Limits
from solvers.engine.workers import Workers
from solvers.harness.runner import Stop
from solvers.harness.suite import Test
from solvers.review.assignment import Assignment
from solvers.review.feedback.explanation import explain
from solvers.review.instances.identity import telling_facts
from solvers.review.search.counterexample import Counterexample
from solvers.review.space import Instance, Size, spelt_size

if TYPE_CHECKING:
    from solvers.review import probes
    from solvers.review.comparison import Impression
else:
    probes = lazy("solvers.review.probes")

R = TypeVar("R")


_SLACK = 5  # seconds for a clingo process to report that it was stopped
_CALL, _VERDICT = 1000, 15_000  # work: to hand a job to the worker, and to confirm an instance


class Limit(Exception):
    """A run met a limit, or crashed. A fault of the machine is never taken for this."""

    def __init__(self, stop: Stopped) -> None:
        self.reason: Stop = "time" if stop.reason == "time" else "memory"
        self.message = stop.message


@contextmanager
def limited() -> Generator[None, None, None]:
    """Turn a stop into a `Limit`."""
    try:
        yield
    except MachineFault:
        raise
    except Stopped as stop:
        raise Limit(stop) from None


class Audit:
    """Each run has a limit of its own, so that one slow instance does not end a search."""

    def __init__(
        self,
        workers: Workers,
        assignment: Assignment,
        encoding: Program,
        seconds: float = 10,
        avoid: Collection[frozenset[str]] = (),
    ) -> None:
        """`seconds` is for one run. To `avoid` are secret instances, as `telling_facts`."""
        self.seconds = min(seconds, assignment.settings.seconds)
        settings = assignment.settings._replace(seconds=self.seconds, models=None)
        self.assignment, self.encoding = replace(assignment, settings=settings), encoding
        self.workers, self.avoid = workers, frozenset(avoid)
        workers.dedicate(encoding.text)

    def call(self, job: Callable[..., R], *arguments: Any, slack: float = 0) -> R:
        """`job(assignment, *arguments)` in the worker. Raises `Limit`."""
        limits = Limits(self.seconds + slack, self.assignment.settings.megabytes)
        with limited():
            return self.workers.run(job, self.assignment, *arguments, limits=limits)

    def spending(
        self, budget: Budget, job: Callable[..., R], *arguments: Any, most: float | None = None
    ) -> R:
        """As `call`, for a job that takes the budget last. It may run for `most` seconds."""
        limits = Limits(most, self.assignment.settings.megabytes)
        with limited():
            return self.workers.run(job, self.assignment, *arguments, budget=budget, limits=limits)

    def surveyed(self, size: Size, most: int, budget: Budget) -> tuple[int, list[Instance] | None]:
        """How many atoms the instances of a size may hold, and all of them if there are few."""
        return self.spending(budget, probes.survey, size, most, most=self.seconds)

    def look(self, instance: Instance, budget: Budget) -> "Impression":
        """Raises `Limit` if the encoding meets one."""
        slack = _SLACK if self.encoding.scripts or self.assignment.settings.clingo else 0
        job = probes.glance, self.encoding, instance
        return self.spending(budget, *job, most=self.seconds + slack)

    def examined(
        self, instance: Instance, answer: Collection[str] | None, budget: Budget
    ) -> Counterexample:
        """The harness's verdict, good or bad, with an eye on this answer. Raises `Limit`."""
        budget.spend(_VERDICT)
        job = probes.examine, self.encoding, instance, answer
        return self.call(*job, slack=2 * self.seconds + _SLACK)

    def confirmed(
        self, instance: Instance, answer: Collection[str] | None = None
    ) -> Counterexample | None:
        """The instance, if the harness finds wrong answers on it or clingo reports an error."""
        with suppress(Limit):
            found = self.examined(instance, answer, Budget())
            return found if found.verdict.shows_fault else None
        return None

    def shrunk(
        self, instance: Instance, budget: Budget, answer: Collection[str] | None = None
    ) -> Counterexample | None:
        """The simplest confirmed counterexample that a suspicious instance leads to."""
        simpler: list[Instance] = []
        limits = Limits(budget.runaway + self.seconds, self.assignment.settings.megabytes)
        job = self.assignment, self.encoding, instance, self.avoid
        with suppress(Limit), limited():
            for cut in self.workers.stream(probes.shrunk, *job, budget=budget, limits=limits):
                simpler.append(cut)
        found = self.confirmed(simpler[-1]) if simpler else None
        return found or self.confirmed(instance, answer)

    def may_show(self, find: Counterexample) -> bool:
        """Whether it is none of the instances to avoid."""
        atoms = find.instance and find.instance.atoms
        return atoms is None or telling_facts(self.assignment, atoms) not in self.avoid

    def introduced(self, find: Counterexample, test: Test | None = None) -> Counterexample:
        """With its picture and the words for it. `test` is that of a stored instance."""
        drawing = None
        with suppress(Limit):
            drawing = self.call(probes.illustration, find.facts, slack=_SLACK)
        size = spelt_size(find.instance.size) if find.instance else ""
        caption = ", ".join(filter(None, [test and test.name, drawing and drawing.caption])) or size
        subject = f"This {self.assignment.noun}" + (f" ({caption})" if caption else "")
        return find._replace(subject=subject, drawing=drawing)

    def explained(self, find: Counterexample, test: Test | None = None) -> Counterexample:
        """As `introduced`, with its feedback."""
        job = self.assignment, self.encoding, test or find.test, find.verdict
        return self.introduced(find, test)._replace(feedback=explain(self.workers, *job))
