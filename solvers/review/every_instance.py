"""The search that a mark rests on: a fixed sample, then the prover, then more samples.

It is limited by work, so it ends the same way on every run. It runs in the caller's process.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from typing import TYPE_CHECKING

from solvers.base.errors import InputError
from solvers.base.lazy import lazy
from solvers.engine.budget import SECOND, Budget
from solvers.engine.faults import MachineFault
from solvers.engine.program import Program
from solvers.engine.worker import Limits
from solvers.engine.workers import Workers
from solvers.harness import checker
from solvers.harness.verdict import Verdict
from solvers.review.ascent import Ascent
from solvers.review.assignment import Assignment
from solvers.review.audit import Audit, Limit, limited
from solvers.review.proof.attempt import SizeResult, hunt, one_by_one, proof
from solvers.review.proof.decision import OUT_OF_TIME, SLOW, Decision
from solvers.review.refutation import Refutation
from solvers.review.search.counterexample import Counterexample
from solvers.review.search.sampling import Sampling
from solvers.review.search.wording import bound, size_name
from solvers.review.space import Instance, Size, contains

if TYPE_CHECKING:
    from solvers.review.search import fixed_sample
    from solvers.review.search.fixed_sample import DrawnTest
else:
    fixed_sample = lazy("solvers.review.search.fixed_sample")

_RUNAWAY = 3, 10  # seconds for a job on one instance: the time limit, but within these
_CRAWLING = 10  # times the time limit, after which the rest of the sample is spared
_SHRINKING = 2  # seconds' worth of work
_RETRY = SECOND / 4  # work
_PROVING, _HUNTING = 0.8, 0.5  # of the budget; a hunt gets its share even if the prover took all
_ONE_SIZE = 0.7  # of what is left of either


def draw_sample(workers: Workers, assignment: Assignment) -> tuple["DrawnTest", ...]:
    """The easiest first. A size at which the teacher's files run away ends the drawing."""
    budget, tests = Budget.worth(fixed_sample.SECONDS), list["DrawnTest"]()
    limits = Limits(budget.runaway, assignment.settings.megabytes)
    with suppress(Limit), limited():
        tests += workers.stream(
            fixed_sample.draw, assignment, budget=budget, limits=limits, fresh=True
        )
    return tuple(sorted(tests, key=lambda test: (not test.trivial, test.effort or ())))


def search_space(
    workers: Workers,
    assignment: Assignment,
    encoding: Program,
    sample: Sequence["DrawnTest"],
    budget: Budget,
    beyond: bool = False,
    avoid: Collection[frozenset[str]] = (),
) -> Refutation:
    """A limit that the encoding meets on a trivial instance refutes it, as a wrong answer does.

    An instance to `avoid` counts, but is never shown. With `beyond`, larger sizes are tried too.
    """
    search = _Search(workers, assignment, encoding, avoid)
    own = budget.part(0.5 if beyond else 1)
    passes = search.sampled(sample), search.proved(own), search.sampled_further(own)
    withheld = False
    for find in chain(*passes, search.beyond(budget) if beyond else ()):
        if search.audit.may_show(find):
            return search.outcome(find, False)
        withheld = True
    return search.outcome(None, withheld)


class _Search:
    """Each pass gives the counterexamples that it finds."""

    def __init__(
        self,
        workers: Workers,
        assignment: Assignment,
        encoding: Program,
        avoid: Collection[frozenset[str]],
    ) -> None:
        self._assignment, self._space = assignment, assignment.required_space()
        self._settings = assignment.settings._replace(models=None)
        seconds = min(max(self._settings.seconds, _RUNAWAY[0]), _RUNAWAY[1])
        lenient = replace(assignment, settings=self._settings._replace(seconds=seconds))
        self.audit = Audit(workers, lenient, encoding, seconds, avoid)
        self._proved: list[Size] = []
        self._unknown: list[Decision] = []
        self._compared = Counter[str]()
        self._unfinished = 0

    def sampled(self, sample: Sequence["DrawnTest"]) -> Iterator[Counterexample]:
        """By the harness, under the assignment's own limits, just as the stored tests."""
        seconds = 0.0
        for test in sample:
            verdict = self._verdict(test)
            yield from self._finds(test, verdict)
            self._compared["random"] += not verdict.stop
            seconds += verdict.seconds
            if verdict.stop or seconds > _CRAWLING * self._settings.seconds:
                return  # those that follow are harder

    def proved(self, budget: Budget) -> Iterator[Counterexample]:
        """Each size by the prover; those that are left by a hunt, and then one by one."""
        sizes, proving, hunting = self._space.sizes(), budget.part(_PROVING), budget.part(_HUNTING)
        for done, size in enumerate(sizes):
            result = self._proof(size, proving, 1 / (len(sizes) - done))
            yield from self._settled(result, budget)
            if result.decision.result == "unknown":
                self._unknown.append(result.decision)
        # The largest first, since samples miss most there.
        for decision in reversed(self._unknown):
            if result := hunt(self.audit, decision.size, hunting.part(_ONE_SIZE)):
                yield from self._settled(result, budget)
        for decision in self._unknown:
            if result := one_by_one(self.audit, decision.size, budget.part(0.5)):
                yield from self._settled(result, budget)

    def sampled_further(self, budget: Budget, beyond: bool = False) -> Iterator[Counterexample]:
        """The sizes that are not proved, for as long as the budget lasts."""
        if budget.exhausted or not (beyond or len(self._proved) < len(self._space.sizes())):
            return
        sampling = Sampling(self.audit, 1 + beyond, beyond, self._proved, budget)
        for suspect in sampling:
            if find := suspect and self.audit.shrunk(suspect, Budget.worth(_SHRINKING)):
                yield find
            while sampling.stalled:
                yield from self._retried(sampling.stalled.pop(), budget)
            if budget.exhausted:
                break
        self._compared += sampling.compared

    def beyond(self, budget: Budget) -> Iterator[Counterexample]:
        """Past the assignment's sizes."""
        ascent, proving = Ascent(self.audit, beyond=True, own=False), budget.part(0.5)
        while ascent.next and not proving.exhausted:
            suspect = ascent.step(proving.part(_ONE_SIZE))
            yield from filter(None, [suspect and self.audit.confirmed(suspect)])
        self._proved += ascent.proved
        yield from self.sampled_further(budget, beyond=True)

    def outcome(self, find: Counterexample | None, withheld: bool) -> Refutation:
        complete = all(size in self._proved for size in self._space.sizes())
        hard = [each for each in self._unknown if each.size not in self._proved and not find]
        return Refutation(
            find and self.audit.introduced(find),
            dict(+self._compared),
            tuple(self._proved),
            complete and not (find or withheld),
            bound(self._space, self._proved, self._assignment.noun) if self._proved else "",
            withheld,
            self._unfinished,
            notes=tuple(f"Not proved at {size_name(e.size)}: {e.why}." for e in hard[:1]),
            noun=self._assignment.noun,
        )

    def _proof(self, size: Size, budget: Budget, even_share: float) -> SizeResult:
        """What keeps the method from one size keeps it from the larger ones too."""
        below = [each for each in self._unknown if contains(size, each.size) or each.why == SLOW]
        if obstacle := next((each.why for each in below if each.why != OUT_OF_TIME), None):
            return SizeResult(Decision(size, "unknown", obstacle))
        # A size that is too hard to prove may still have a fault that is quickly found.
        return proof(
            self.audit, size, budget.part(even_share if below else max(even_share, _ONE_SIZE))
        )

    def _settled(self, result: SizeResult, budget: Budget) -> Iterator[Counterexample]:
        if result.decision.result == "proved":
            self._proved.append(result.decision.size)
        yield from filter(None, [result.find])
        if result.stuck:
            yield from self._retried(result.stuck, budget)

    def _retried(self, instance: Instance, budget: Budget) -> Iterator[Counterexample]:
        """A search gives an instance less than the assignment's limits, and only those count."""
        budget.spend(_RETRY)
        test = None
        with suppress(Limit):
            if self._space.covers(instance.size):
                test = self.audit.call(fixed_sample.drawn_test, instance)
        if test:
            verdict = self._verdict(test)
            yield from self._finds(test, verdict)
            if verdict.stop:
                budget.spend(budget.left)

    def _verdict(self, test: "DrawnTest") -> Verdict:
        verdict = checker.check(self.audit.workers, self.audit.encoding, test.test, self._settings)
        if not verdict.passed and verdict.blame != "submission":
            cause = " ".join(verdict.errors)
            raise MachineFault(cause) if verdict.blame == "machine" else InputError(cause)
        self._unfinished += verdict.stop is not None
        return verdict

    def _finds(self, test: "DrawnTest", verdict: Verdict) -> Iterator[Counterexample]:
        if verdict.passed or (verdict.stop and not test.trivial):
            return
        find = not verdict.stop and self.audit.shrunk(test.instance, Budget.worth(_SHRINKING))
        facts = self._space.instance(*test.instance)
        yield find or Counterexample.of(facts, test.test, verdict, test.instance)
