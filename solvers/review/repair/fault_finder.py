"""A harder look at a text that passes the trials, for a new trial on which it fails."""

import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice
from math import log
from typing import NamedTuple

from solvers.base.errors import InputError
from solvers.diagnosis.fragments import tokens_of
from solvers.engine.budget import Budget
from solvers.engine.program import Program
from solvers.harness.suite import Test
from solvers.review import comparison
from solvers.review.assignment import Assignment
from solvers.review.instances.ground_space import ground_space
from solvers.review.instances.sampler import Sampler
from solvers.review.proof.prover import Prover
from solvers.review.repair.confirmation import time_left
from solvers.review.repair.trials import Bench, Trial
from solvers.review.search.counterexample import as_test
from solvers.review.search.wording import bound
from solvers.review.space import Size, spelt_size

_MOST_ANSWERS = 2_000  # of an instance that is to serve as a trial
_DRAWS = 24
_LIMITS, _MOST_FACTS = range(5, 101), 3_000


class Checklist(NamedTuple):
    """The model's requirements that an encoding breaks, and those that it provably keeps."""

    unmet: tuple[str, ...] = ()
    met: tuple[str, ...] = ()
    within: str = ""


class FaultFinder:
    """Each of its ways to look may take `seconds`."""

    def __init__(
        self, assignment: Assignment, encoding: Program, tests: Sequence[Test], budget: Budget
    ) -> None:
        seconds, self._budget = max(0.1, 0.04 * budget.seconds), budget
        self._assignment, self._encoding, self._seconds = assignment, encoding, seconds
        self._tests = tests
        self._space = assignment.space if assignment.model else None
        self._sizes = self._space.sizes() if self._space else []
        self._provers: dict[str, Prover] = {}
        self._refuted: list[Size] = []
        self._trials: dict[str, Trial | None] = {}
        self._vetted: dict[str, Test] = {}
        self._held: set[str] = set()
        self.bench = Bench()

    def holds(self, text: str) -> bool:
        """Whether no fault is found. One that is found joins the bench."""
        if text in self._held:
            return True
        if trial := self._failed(text):
            self.bench.trials += [] if trial in self.bench.trials else [trial]
        else:
            self._held.add(text)
        return trial is None

    def _failed(self, text: str) -> Trial | None:
        """To be slow is a fault only in a text that finishes on nothing."""
        small = self._disproofs(text, self._sizes, self._seconds)
        stretched = self._disproofs(text, self._stretched(text), 3 * self._seconds)
        slow, finishes = list[Trial](), False
        for tests in (small, self._drawn(), stretched, self._stored()):
            for trial in filter(None, map(self._trial, tests)):
                if (symptom := trial.confirmed(text)) == "slow":
                    slow.append(trial)
                    break  # those that follow are larger
                if symptom:
                    return trial
                finishes = True
        return slow[0] if slow and not finishes else None

    def is_plausible(self, text: str) -> bool:
        """Whether it passes the instances that are at hand. That is much quicker than `holds`."""
        trials = filter(None, map(self._trial, self._drawn()))
        return self.bench.passes(text) and not any(trial.symptom(text) for trial in trials)

    def add_passed(self, text: str, most: int) -> None:
        """Put small instances that the text passes on the bench, so that no edit spoils them."""
        trials = filter(None, map(self._trial, islice(self._stored(), most)))
        self.bench.trials += [trial for trial in trials if not trial.symptom(text)]

    def checklist(self, text: str) -> Checklist:
        """Each requirement alone, on as many sizes as there is time for."""
        encoding, deadline = (
            self._encoding._replace(text=text),
            time.monotonic() + 2 * self._seconds,
        )
        open_, unmet, sizes = list(self._assignment.requirements), set[str](), list[Size]()
        for size in [*self._refuted[:1], *self._sizes]:
            prover = self._prover(size)
            results = [
                prover.meets(encoding, r, Budget.awaited(time_left(deadline))).result for r in open_
            ]
            unmet |= {r.words for r, is_ in zip(open_, results, strict=True) if is_ == "refuted"}
            if not time_left(deadline):
                break
            open_ = [r for r, is_ in zip(open_, results, strict=True) if is_ == "proved"]
            sizes.append(size)
        named = dict.fromkeys(r.words for r in self._assignment.requirements)
        met = tuple(r.words for r in open_ if sizes and r.words not in unmet)
        within = bound(self._space, sizes, self._assignment.noun) if self._space and met else ""
        return Checklist(tuple(words for words in named if words in unmet), met, within)

    def _timed(self, tests: Sequence[Test]) -> Iterator[Test]:
        deadline = time.monotonic() + self._seconds
        for test in tests:
            yield test
            if not time_left(deadline):
                return

    def _stored(self) -> Iterator[Test]:
        """With the model's answers where they come easily: a file may be absent or stale."""
        for test in self._timed(self._tests):
            facts = test.instance.text
            if self._assignment.model and facts not in self._vetted and not test.instance.fault:
                self._vetted[facts] = test
                with suppress(InputError):
                    found = comparison.easy_solutions(self._assignment, facts, _MOST_ANSWERS)
                    self._vetted[facts] = as_test(facts, *found) if found.complete else test
            yield self._vetted.get(facts, test)

    def _prover(self, size: Size) -> Prover:
        return self._provers.setdefault(spelt_size(size), Prover(self._assignment, size))

    def _disproofs(self, text: str, sizes: Iterable[Size], seconds: float) -> Iterator[Test]:
        """The prover's instances are the smallest, and so make the quickest trials."""
        encoding, deadline = self._encoding._replace(text=text), time.monotonic() + seconds
        for size in sizes:
            if not (self._space and time_left(deadline)):
                return
            decision = self._prover(size).compare(encoding, Budget.awaited(time_left(deadline)))
            if decision.result == "refuted":
                self._refuted.append(size)
                yield from self._solved(self._space.instance(size, decision.facts))

    def _stretched(self, text: str) -> Iterator[Size]:
        """A number in the text may be a limit, which shows only on an instance just past it."""
        numbers = {token.text for token in tokens_of(text)}
        for limit in (limit for limit in _LIMITS if str(limit) in numbers):
            for name, (_, high) in self._space.ranges.items() if self._space else ():
                if limit >= high > 0 and self._facts(name, high, limit + 1) <= _MOST_FACTS:
                    yield {**self._sizes[0], name: limit + 1}

    def _facts(self, name: str, high: int, value: int) -> float:
        """How many facts the space may give at this value, told without grounding it there."""
        space = self._assignment.required_space()
        sizes = ({**self._sizes[0], name: each} for each in (high, high + 1))
        small, large = (max(1, len(ground_space(space, size).atoms)) for size in sizes)
        return small * (value / high) ** log(large / small, (high + 1) / high)

    def _drawn(self) -> Iterator[Test]:
        yield from self._timed(self._samples)

    @cached_property
    def _samples(self) -> list[Test]:
        """Of sizes from the largest down, since the prover begins with the smallest."""
        if not self._space:
            return []
        sampler, sizes = Sampler(self._assignment), self._space.sizes()[::-1]
        deadline, found = time.monotonic() + self._seconds, list[Test]()
        for draw in range(_DRAWS):
            if time_left(deadline) and (
                instance := sampler.draw(sizes[draw % len(sizes)], effort=3)
            ):
                found += self._solved(self._space.instance(*instance))
        return sorted(found, key=lambda test: len(test.instance.text))

    def _solved(self, facts: str) -> Iterator[Test]:
        found = comparison.solutions(self._assignment, facts, _MOST_ANSWERS)
        if found.complete:
            yield as_test(facts, *found)

    def _trial(self, test: Test) -> Trial | None:
        key = test.instance.text
        if key not in self._trials:
            self._trials[key] = None
            with suppress(InputError):  # a broken test is for `test` to report
                if not test.instance.fault:
                    self._trials[key] = Trial(
                        test, self._encoding, self._assignment.settings, self._budget
                    )
        return self._trials[key]
