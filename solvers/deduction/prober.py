"""The supposition that fails soonest, found again and again as the state narrows."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from solvers.core.proofs import Bound, Proof
from solvers.deduction.rulebook import Total
from solvers.deduction.state import ANY_DEPTH, State

_DEPTHS = (0, 1, 2, 4, 8, ANY_DEPTH)


@dataclass(eq=False)
class _Probe:
    """One try of a candidate, which survives up to this depth or else fails from it on."""

    candidate: int
    depth: int
    proof: Proof | None


class Prober:
    """Repeats a try only once something has changed that it looked at.

    Suppositions go by their position among the candidates, which come in the unknowns' order.
    """

    def __init__(self, state: State, candidates: Iterable[Bound]) -> None:
        self._state, self._mark = state, len(state.trail)
        self._candidates = list(candidates)
        self._unknowns = [state.book.index[bound.unknown] for bound in self._candidates]
        self._open = set(range(len(self._candidates)))
        self._due = {depth: set(self._open) for depth in _DEPTHS}  # not known to survive it
        self._probes: dict[int, list[_Probe]] = defaultdict(list)  # those that still hold
        self._watchers: dict[Total | int, list[_Probe]] = defaultdict(list)

    def candidates(self, first: int = 0) -> list[Bound]:
        """Those that are still open, from an unknown on and round again."""
        self._catch_up()
        return [self._candidates[each] for each in self._in_turn(self._open, first)]

    def drop(self, hopeless: Callable[[Bound], bool]) -> None:
        """Try some candidates no more."""
        self._close([each for each in self._open if hopeless(self._candidates[each])])

    def simplest(self, first: int = 0) -> Proof | None:
        """The refutation that takes the least effort. Shallow ones are looked for first."""
        self._catch_up()
        best: Proof | None = None
        least, floor = ANY_DEPTH + 4, 3  # no proof that is yet to be found takes less than `floor`
        for depth in _DEPTHS:
            for each in self._in_turn(self._due[depth], first):
                proof = self._refute(each, min(depth, least - 4))
                if proof and proof.effort < least:
                    best, least = proof, proof.effort
                if least <= floor:
                    return best
            floor = depth + 4
            if least <= floor:
                break
        return best

    def _in_turn(self, some: set[int], first: int) -> list[int]:
        order = sorted(some)
        split = bisect_left(order, bisect_left(self._unknowns, first))
        return order[split:] + order[:split]

    def _refute(self, each: int, depth: int) -> Proof | None:
        for probe in self._probes[each]:
            if probe.depth <= depth if probe.proof else probe.depth >= depth:
                return probe.proof
        state, mark, supposed = self._state, self._mark, self._candidates[each]
        state.sight, state.cut_short = set(), False
        state.assume(supposed)
        if broken := state.spread(mark, depth, whole=True):
            probe = _Probe(each, depth, state.retrace(mark, broken, supposed))
        else:
            state.undo(mark)
            probe = _Probe(each, depth if state.cut_short else ANY_DEPTH, None)
        for seen in state.sight:
            self._watchers[seen].append(probe)
        self._probes[each].insert(0, probe)
        self._schedule(each)
        return probe.proof

    def _schedule(self, each: int) -> None:
        survives = max((probe.depth for probe in self._probes[each] if not probe.proof), default=-1)
        for depth, due in self._due.items():
            (due.add if depth > survives else due.discard)(each)

    def _catch_up(self) -> None:
        state, book = self._state, self._state.book
        changed, self._mark = state.changed(self._mark), len(state.trail)
        stale: set[_Probe] = set()
        for unknown in changed:
            own = range(*(bisect_left(self._unknowns, u) for u in (unknown, unknown + 1)))
            self._close([each for each in own if state.decides(self._candidates[each])])
            stale.update(*(self._probes[each] for each in own))
            rules = book.on_rise[unknown] + book.on_fall[unknown]
            for seen in (*rules, *book.ends.get(unknown, ())):
                stale.update(self._watchers.pop(seen, ()))
        for each in {probe.candidate for probe in stale} & self._open:
            self._probes[each] = [probe for probe in self._probes[each] if probe not in stale]
            self._schedule(each)

    def _close(self, some: list[int]) -> None:
        for still in (self._open, *self._due.values()):
            still.difference_update(some)
