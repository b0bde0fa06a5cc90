"""A proof over many sizes, within a time budget. This runs in the caller's process."""

from collections.abc import Generator
from contextlib import closing, suppress

from solvers.base import activity
from solvers.engine.budget import Budget
from solvers.engine.program import Program
from solvers.engine.workers import Workers, cores
from solvers.review.assignment import Assignment
from solvers.review.audit import Audit, Limit
from solvers.review.instances.identity import secret_facts
from solvers.review.proof.attempt import SizeResult, attempt, proof
from solvers.review.proof.attempt import jobs as worker_jobs
from solvers.review.proof.decision import STUCK, Decision
from solvers.review.proof.outcome import BoundedProof
from solvers.review.search.counterexample import Counterexample
from solvers.review.search.sampling import Sampling
from solvers.review.search.stored import StoredRun, run_stored
from solvers.review.search.wording import bound, size_name
from solvers.review.space import Size, area

_RUN = 5  # seconds for the encoding on one instance
_SAMPLING = 5  # seconds, or a tenth of the budget if that is less


def prove(
    workers: Workers, assignment: Assignment, encoding: Program, seconds: float, jobs: int | None
) -> BoundedProof:
    """Try the sizes in order, `jobs` at once, until the first counterexample; then the tests.

    The assignment has been vetted.
    """
    return _Sweep(assignment, encoding, seconds, secret_facts(workers, assignment)).run(
        workers, jobs or cores()
    )


class _Sweep:
    def __init__(
        self,
        assignment: Assignment,
        encoding: Program,
        seconds: float,
        secrets: frozenset[frozenset[str]],
    ) -> None:
        self._assignment, self._encoding, self._secrets = assignment, encoding, secrets
        self._space = assignment.required_space()
        self._spare = min(_SAMPLING, seconds / 10)
        self._whole, self._proving = Budget.awaited(seconds), Budget.awaited(seconds - self._spare)
        self._proved: list[Size] = []
        self._unknown: list[Decision] = []
        self._stuck = False  # if so, running instances is a waste of time
        self._sampled = 0

    def run(self, workers: Workers, jobs: int) -> BoundedProof:
        find = None
        with closing(self._attempts(workers, jobs)) as attempts:
            for decision, find, _ in attempts:
                if find:
                    break
                if decision.result == "proved":
                    self._proved.append(decision.size)
                else:
                    self._unknown.append(decision)
        audit = self._audit(workers)
        find = find or self._sample(workers)
        stored = StoredRun()
        if not find:
            budget = Budget.awaited(max(self._spare, self._whole.seconds))
            # Only a proof needs every test to be settled.
            stored = run_stored(audit, self._assignment, budget, patient=not self._unknown)
        find = find or stored.find
        if find and not audit.may_show(find):
            find, stored = None, StoredRun(withheld=True)
        if find and find.verdict.errors:
            return BoundedProof(errors=find.verdict.errors)
        activity.report("explaining a counterexample" if find else "counting")
        noun = self._assignment.noun
        return BoundedProof(
            tuple(self._proved),
            tuple(self._unknown),
            find and audit.explained(find, stored.test),
            bound=bound(self._space, self._proved, noun, None if find else self._count(audit)),
            sampled=self._sampled,
            noun=noun,
            withheld=stored.withheld,
            unsettled=stored.unsettled,
        )

    def _audit(self, workers: Workers, seconds: float = _RUN) -> Audit:
        return Audit(workers, self._assignment, self._encoding, seconds, self._secrets)

    def _attempts(self, workers: Workers, jobs: int) -> Generator[SizeResult, None, None]:
        sizes = self._space.sizes()

        def task(number: int) -> SizeResult:
            activity.report(f"proving {size_name(sizes[number])}", number, len(sizes))
            # A size that cannot be decided must leave time for those after it.
            budget = self._proving.part(1 if number + jobs >= len(sizes) else 0.5)
            result = (proof if self._stuck else attempt)(
                self._audit(workers), sizes[number], budget
            )
            self._stuck = self._stuck or result.decision.why == STUCK
            return result

        if jobs == 1 or len(sizes) == 1:
            yield from (task(number) for number in range(len(sizes)))
        else:
            yield from workers.map(task, range(len(sizes)))

    def _sample(self, workers: Workers) -> Counterexample | None:
        """Where no proof was had, a counterexample may still be."""
        if not self._unknown or (self._stuck and not self._proved):
            return None
        budget = Budget.awaited(self._spare)
        sampling = Sampling(self._audit(workers, max(1, self._spare)), 0, False, self._proved)
        for suspect in sampling:
            self._sampled = sampling.compared.total()
            activity.report("sampling the sizes that are not proved", self._sampled)
            if find := suspect and self._audit(workers).shrunk(
                suspect, budget.another(self._spare)
            ):
                return find
            if budget.exhausted:
                break
        return None

    def _count(self, audit: Audit) -> list[int] | None:
        with suppress(Limit):
            if self._proved:
                largest = max(self._proved, key=lambda size: (sum(size.values()), area(size)))
                return audit.call(worker_jobs.count, largest)
        return None
