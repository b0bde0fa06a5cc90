"""The bounds known so far, what single rules force from them, and the way back."""

from collections import deque
from collections.abc import Container, Iterable
from itertools import compress, count
from operator import lt
from typing import NamedTuple

from solvers.core.proofs import Bound, Name, Proof, Range, Reason
from solvers.deduction import graph
from solvers.deduction.rulebook import Rulebook, Total
from solvers.deduction.scarcity import Scarcity

ANY_DEPTH = 1 << 30


class Broken(NamedTuple):
    """A rule that can no longer be met, and the unknowns that show it."""

    rule: Name
    at_least: bool
    limit: int
    unknowns: tuple[int, ...]
    places: tuple[int, ...] = ()


class Narrowing(NamedTuple):
    """An event: some bounds have moved, all in one direction."""

    cause: Total | Proof | None
    rises: bool
    undo: list[tuple[int, int]]  # each unknown and its former bound


class State:
    """A range for each unknown, with a trail of the events that narrowed them."""

    def __init__(self, book: Rulebook) -> None:
        self.book = book
        self.low = [0] * len(book.tops)
        self.high = list(book.tops)
        self.rules: Container[Name] = set(book.rules)  # those that may be used
        self.trail: list[Narrowing] = []
        # What `spread` has looked at, and whether its depth stopped it. Whoever asks resets them.
        self.sight: graph.Sight = set()
        self.cut_short = False
        self._routes = graph.Routes(book)

    def range(self, unknown: int) -> Range:
        """What is known of an unknown."""
        return Range(self.low[unknown], self.high[unknown])

    def bound(self, unknown: int, at_least: bool) -> Bound:
        """One side of that."""
        value = (self.low if at_least else self.high)[unknown]
        return Bound(self.book.unknowns[unknown], at_least, value)

    def bounds(self) -> list[Bound]:
        """All that is known."""
        sides = ((u, side) for u in range(len(self.low)) for side in (True, False))
        return [self.bound(*side) for side in sides if self.has_moved(*side)]

    def holds(self, bound: Bound) -> bool:
        """Whether a bound is known."""
        unknown = self.book.index[bound.unknown]
        if bound.at_least:
            return self.low[unknown] >= bound.value
        return self.high[unknown] <= bound.value

    def decides(self, bound: Bound) -> bool:
        """Whether a bound or its opposite is known."""
        unknown, value = self.book.index[bound.unknown], bound.value + (not bound.at_least)
        return not self.low[unknown] < value <= self.high[unknown]

    def undecided(self) -> list[int]:
        """The unknowns that may still take more than one value."""
        return list(compress(count(), map(lt, self.low, self.high)))

    def assume(self, bound: Bound, proof: Proof | None = None) -> None:
        """Take a bound as known."""
        if not self.holds(bound):
            unknown, rises = self.book.index[bound.unknown], bound.at_least
            side = self.low if rises else self.high
            self.trail.append(Narrowing(proof, rises, [(unknown, side[unknown])]))
            side[unknown] = bound.value

    def slack(self, total: Total) -> int:
        """How far a total is from being broken."""
        values = total.pick(self.high if total.at_least else self.low)
        reach = len(values) - values.count(0) if total.once else sum(values)
        return reach - total.limit if total.at_least else total.limit - reach

    def is_subtle(self, total: Total, slack: int) -> bool:
        """Whether a total has room to spare, and some of that room is narrowed by other rules.

        It is plain that 3 needs a share from each of two unknowns that go up to 2. It takes a
        second look to see that 4 does, beside a third unknown that other rules hold down to 1.
        """
        low, high, tops = self.low, self.high, self.book.tops
        return slack > 0 and any(low[u] < high[u] < tops[u] for u in total.unknowns)

    def apply(self, total: Total, slack: int) -> None:
        """Narrow each range that is wider than the slack."""
        low, high = self.low, self.high
        undo: list[tuple[int, int]] = []
        for unknown in total.unknowns:
            least, most = low[unknown], high[unknown]
            if total.once and most > 1:
                least, most = min(least, 1), 1
            if most - least <= slack:
                continue
            if total.at_least:
                undo.append((unknown, low[unknown]))
                low[unknown] = most - slack
            else:
                undo.append((unknown, high[unknown]))
                high[unknown] = least + slack
        if undo:
            self.trail.append(Narrowing(total, total.at_least, undo))

    def spread(
        self, since: int, depth: int = ANY_DEPTH, whole: bool = False, subtle: bool = True
    ) -> Broken | None:
        """`follow` up the events since a mark. If `whole`, the graph is tested on them too."""
        return self.follow(self.touched(since), depth, since if whole else None, subtle)

    def follow(
        self,
        totals: Iterable[Total],
        depth: int = ANY_DEPTH,
        since: int | None = None,
        subtle: bool = True,
    ) -> Broken | None:
        """Apply these totals and then others, nearest first, until one breaks or all are silent.

        Evident rules always apply, and others in chains of at most `depth`. The rules about
        the graph are tested on the events from `since` on, or not at all.
        """
        waiting: deque[tuple[Total, int]] = deque()
        layer, trail = 0, self.trail
        while True:
            tight: list[Total] = []
            if broken := self._glance(totals, tight):
                return broken
            if layer < depth:
                waiting += [(total, layer + 1) for total in tight]
            elif tight:
                self.cut_short = True
            if since is not None and self.book.ends and (broken := self._test_graph(since)):
                return broken
            mark = len(trail)
            since = None if since is None else mark
            while len(trail) == mark:
                if not waiting:
                    return None
                total, layer = waiting.popleft()
                slack = self.slack(total)
                if subtle or not self.is_subtle(total, slack):
                    self.apply(total, slack)
            totals = self.touched(mark)

    def _glance(self, totals: Iterable[Total], tight: list[Total]) -> Broken | None:
        """Apply the evident totals, and collect the others that may have something to say."""
        while totals:
            batch, mark = dict.fromkeys(totals), len(self.trail)
            self.sight.update(batch)
            for total in batch:
                slack = self.slack(total)
                if slack >= total.widest or total.rule not in self.rules:
                    continue
                if slack < 0:
                    return Broken(total.rule, total.at_least, total.limit, total.unknowns)
                if total.evident:
                    self.apply(total, slack)
                else:
                    tight.append(total)
            totals = self.touched(mark) if len(self.trail) > mark else ()
        return None

    def touched(self, since: int) -> list[Total]:
        """The totals that may have something to say about the events since a mark."""
        book, touched = self.book, list[Total]()
        on_fall = self._scarcity().on_fall if book.has_parts else book.on_fall.__getitem__
        for _, rises, undo in self.trail[since:]:
            for unknown, _ in undo:
                touched += book.on_rise[unknown] if rises else on_fall(unknown)
        return touched

    def around(self, unknowns: Iterable[int]) -> list[Total]:
        """The totals that may have something to say about these unknowns."""
        book, scarce = self.book, self._scarcity()
        return [total for u in unknowns for total in book.on_rise[u] + scarce.on_fall(u)]

    def awake(self, totals: Iterable[Total]) -> list[Total]:
        """Those of some totals that may have something to say."""
        return list(filter(self._scarcity().wakes, totals))

    def _scarcity(self) -> Scarcity:
        return Scarcity(self.book, self.low, self.high, self.sight)

    def _test_graph(self, since: int) -> Broken | None:
        book = self.book
        acyclic = book.acyclic if book.acyclic and book.acyclic in self.rules else None
        for _, rises, undo in self.trail[since:]:
            for edge, former in undo:
                if edge not in book.ends:
                    continue
                if not rises and not self.high[edge] and (broken := self.split(*book.ends[edge])):
                    return broken
                built = rises and not former
                if built and acyclic and (way := graph.cycle(book, self.low, edge, self.sight)):
                    edges, places = zip(*way, strict=True)
                    return Broken(acyclic, False, 0, edges, places)
        return None

    def split(self, start: int, end: int) -> Broken | None:
        """The rule of connection, if nothing can join these two places any more."""
        book = self.book
        if not book.connects or book.connects not in self.rules:
            return None
        group = self._routes.cut_off(self.high, start, end, self.sight)
        if not group:
            return None
        inside = set(group)
        exits = [edge for place in group for edge, far in book.edges[place] if far not in inside]
        return Broken(book.connects, True, 1, tuple(exits), tuple(group))

    def undo(self, mark: int) -> None:
        """Go back to when the trail had this length."""
        while len(self.trail) > mark:
            _, rises, undo = self.trail.pop()
            side = self.low if rises else self.high
            for unknown, former in undo:
                side[unknown] = former

    def retrace(self, mark: int, broken: Broken | None, supposed: Bound | None = None) -> Proof:
        """Undo back to a mark, keeping just the events that led to a broken rule.

        With none broken, keep every event.
        """
        lines: list[Reason | Proof] = []
        needed: set[tuple[int, bool]] = set()
        if broken:
            places = tuple(self.book.places[place] for place in broken.places)
            lines.append(Reason(*broken[:3], self._ranges(broken.unknowns), places=places))
            needed.update((unknown, not broken.at_least) for unknown in broken.unknowns)
        while len(self.trail) > mark:
            cause, rises, undo = self.trail[-1]
            used = [unknown for unknown, _ in undo if not broken or (unknown, rises) in needed]
            forces = tuple(self.bound(unknown, rises) for unknown in used)
            self.undo(len(self.trail) - 1)
            needed.difference_update((unknown, rises) for unknown in used)
            if used and isinstance(cause, Total):
                before = self._ranges(cause.unknowns)
                looks = cause.evident, self.is_subtle(cause, self.slack(cause))
                lines.append(Reason(cause.rule, rises, cause.limit, before, forces, *looks))
                needed.update((unknown, not rises) for unknown in cause.unknowns)
            elif used and isinstance(cause, Proof):
                lines.append(cause)
                needed.update((self.book.index[b.unknown], b.at_least) for b in cause.givens)
        givens = tuple(self.bound(*side) for side in sorted(needed) if self.has_moved(*side))
        proof = Proof(supposed, tuple(reversed(lines)), givens, ())
        return proof._replace(rules=tuple(dict.fromkeys(line.rule for line in proof.reasons())))

    def changed(self, mark: int) -> set[int]:
        """The unknowns that have been narrowed since a mark."""
        return {unknown for event in self.trail[mark:] for unknown, _ in event.undo}

    def since(self, mark: int) -> tuple[Proof, dict[int, Range]]:
        """All that has happened since a mark, and the ranges that it started from."""
        events = self.trail[mark:]
        after = {unknown: self.range(unknown) for unknown in sorted(self.changed(mark))}
        proof = self.retrace(mark, None)
        before = {unknown: self.range(unknown) for unknown in after}
        self.trail += events
        for unknown, known in after.items():
            self.low[unknown], self.high[unknown] = known
        return proof, before

    def _ranges(self, unknowns: Iterable[int]) -> dict[Name, Range]:
        return {self.book.unknowns[unknown]: self.range(unknown) for unknown in unknowns}

    def has_moved(self, unknown: int, at_least: bool) -> bool:
        """Whether anything is known of one side of an unknown."""
        return self.low[unknown] > 0 if at_least else self.high[unknown] < self.book.tops[unknown]
