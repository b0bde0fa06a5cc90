"""The prover's way through the sizes: the assignment's own, then larger ones by area."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice, product
from math import ceil

from solvers.engine.budget import Budget
from solvers.review.audit import Audit, Limit, probes
from solvers.review.proof.attempt import attempt
from solvers.review.proof.decision import Decision
from solvers.review.space import Instance, Size, area, contains

_MOST_SIZES = 2000  # past the assignment's own
_RUNGS = (1.4, 2.4, 4.8, 9.6)  # times an upper end: from 5 to 7, 12, 24 and 48
_LEAP = 2  # times the largest area


class Ascent:
    """One size at a time. A size that stays unknown rules out all that contain it."""

    def __init__(self, audit: Audit, beyond: bool, own: bool = True) -> None:
        self._audit, self._space = audit, audit.assignment.required_space()
        self._own = self._space.sizes()
        self._sizes = chain(self._own if own else (), self._further() if beyond else ())
        self.proved: list[Size] = []
        self.unknown: list[Decision] = []
        self.next = next(self._sizes, None)

    @property
    def complete(self) -> bool:
        """Whether all of the assignment's own sizes are proved."""
        return sum(map(self._space.covers, self.proved)) == len(self._own)

    def step(self, budget: Budget) -> Instance | None:
        """Try the next size. What comes back is an instance on which the encoding is wrong."""
        size, audit = self.next, self._audit
        assert size is not None
        decision, find = Decision(size, "unknown", "it has no instance"), None
        with suppress(Limit):
            if self._space.covers(size) or audit.call(probes.inhabited, size):
                decision, find, _ = attempt(audit, size, budget)
        if decision.result == "proved":
            self.proved.append(size)
        elif decision.result == "unknown":
            self.unknown.append(decision)
        self.next = next(filter(self._is_hopeful, self._sizes), None)
        return find and find.instance

    def _further(self) -> Iterator[Size]:
        """In leaps first: a fault of one size mostly shows in those that contain it as well."""
        ladders = (
            sorted({low, min(high, low + 1), *(ceil(high * rung) for rung in _RUNGS)})
            for low, high in self._space.ranges.values()
        )
        every = (dict(zip(self._space.ranges, each, strict=True)) for each in product(*ladders))
        most = _LEAP * area(self._own[-1])[0]
        leaps = sorted((s for s in islice(every, _MOST_SIZES) if area(s)[0] <= most), key=area)
        others = (size for size in islice(self._space.by_area(), _MOST_SIZES) if size not in leaps)
        return (size for size in chain(leaps, others) if not self._space.covers(size))

    def _is_hopeful(self, size: Size) -> bool:
        return not any(contains(size, hard.size) for hard in self.unknown)
