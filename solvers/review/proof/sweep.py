"""A proof over many sizes, within a time budget. This runs in the caller's process."""

from collections.abc import Generator
from contextlib import closing, suppress

from solvers.base import activity
from solvers.engine.budget import Budget
from solvers.engine.pool import cores, in_parallel
from solvers.engine.program import Program
from solvers.engine.worker import Worker
from solvers.review import audit as audits
from solvers.review.assignment import Assignment
from solvers.review.audit import Audit, Limit
from solvers.review.counterexample import Counterexample
from solvers.review.identity import secret_facts
from solvers.review.proof.attempt import SizeResult, attempt, proof
from solvers.review.proof.attempt import jobs as worker_jobs
from solvers.review.proof.bound import bound, size_name
from solvers.review.proof.decision import STUCK, Decision
from solvers.review.proof.outcome import BoundedProof
from solvers.review.search import Sampling
from solvers.review.space import Size, area
from solvers.review.stored import StoredRun, run_stored

PRELOAD = (*audits.PRELOAD, "solvers.review.proof.jobs")  # for `Worker(PRELOAD)`

_RUN = 5  # seconds for the encoding on one instance
_SAMPLING = 5  # seconds, or a tenth of the budget if that is less


def prove(
    worker: Worker, assignment: Assignment, encoding: Program, seconds: float, jobs: int | None
) -> BoundedProof:
    """Try the sizes in order, `jobs` at once, until the first counterexample; then the tests.

    The assignment has been vetted.
    """
    return _Sweep(assignment, encoding, seconds, secret_facts(worker, assignment)).run(
        worker, jobs or cores()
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
        self._whole, self._proving = Budget.lasting(seconds), Budget.lasting(seconds - self._spare)
        self._proved: list[Size] = []
        self._unknown: list[Decision] = []
        self._stuck = False  # if so, running instances is a waste of time
        self._sampled = 0

    def run(self, worker: Worker, jobs: int) -> BoundedProof:
        find = None
        with closing(self._attempts(worker, jobs)) as attempts:
            for decision, find, _ in attempts:
                if find:
                    break
                if decision.result == "proved":
                    self._proved.append(decision.size)
                else:
                    self._unknown.append(decision)
        audit = self._audit(worker)
        find = find or self._sample(worker)
        stored = StoredRun()
        if not find:
            budget = Budget.lasting(max(self._spare, self._whole.seconds))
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
            find and audit.explained(find, stored.case),
            bound=bound(self._space, self._proved, noun, None if find else self._count(audit)),
            sampled=self._sampled,
            noun=noun,
            withheld=stored.withheld,
            unsettled=stored.unsettled,
        )

    def _audit(self, worker: Worker, seconds: float = _RUN) -> Audit:
        return Audit(worker, self._assignment, self._encoding, seconds, self._secrets)

    def _attempts(self, worker: Worker, jobs: int) -> Generator[SizeResult, None, None]:
        sizes = self._space.sizes()

        def task(worker: Worker, number: int) -> SizeResult:
            activity.report(f"proving {size_name(sizes[number])}", number, len(sizes))
            # A size that cannot be decided must leave time for those after it.
            budget = self._proving.part(1 if number + jobs >= len(sizes) else 0.5)
            result = (proof if self._stuck else attempt)(self._audit(worker), sizes[number], budget)
            self._stuck = self._stuck or result.decision.why == STUCK
            return result

        if jobs == 1 or len(sizes) == 1:
            yield from (task(worker, number) for number in range(len(sizes)))
        else:
            yield from in_parallel(task, range(len(sizes)), jobs, PRELOAD)

    def _sample(self, worker: Worker) -> Counterexample | None:
        """Where no proof was had, a counterexample may still be."""
        if not self._unknown or (self._stuck and not self._proved):
            return None
        budget = Budget.lasting(self._spare)
        sampling = Sampling(self._audit(worker, max(1, self._spare)), 0, False, self._proved)
        for suspect in sampling:
            self._sampled = sampling.compared.total()
            activity.report("sampling the sizes that are not proved", self._sampled)
            if find := suspect and self._audit(worker).shrunk(suspect, budget.another(self._spare)):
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
