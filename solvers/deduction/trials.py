"""Suppositions that are tried again and again, on a board that changes in only a few places."""

from collections.abc import Callable, Sequence, Set
from typing import NamedTuple

from solvers.core.proofs import Bound
from solvers.deduction.graph import Sight
from solvers.deduction.rulebook import Total, picker
from solvers.deduction.state import Narrowing, State


class _Trial(NamedTuple):
    """What a try looked at, and what came of it."""

    sight: Sight
    pick: Callable[[list[int]], Sequence[int]]  # takes the values of the unknowns that it saw
    before: tuple[Sequence[int], Sequence[int]]  # their lower and upper bounds at the start
    events: list[Narrowing]  # none unless the supposition failed
    after: list[tuple[int, int, int]]  # each unknown that they moved, with its bounds


class Trials:
    """A try that would see the same rules and bounds as last time is replayed, not repeated."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._last: dict[tuple[Bound, int], _Trial] = {}

    def rules_out(self, supposed: Bound, depth: int) -> bool:
        """Whether a supposition fails within this depth. If so, all that follows is now known."""
        state, trial = self._state, self._last.get((supposed, depth))
        if trial and trial.before == (trial.pick(state.low), trial.pick(state.high)):
            state.trail += trial.events
            for unknown, low, high in trial.after:
                state.low[unknown], state.high[unknown] = low, high
        else:
            trial = self._last[supposed, depth] = self._try(supposed, depth)
        return bool(trial.events)

    def forget(self, changed: Set[Total]) -> None:
        """Drop the tries that looked at one of these totals."""
        stale = [key for key, trial in self._last.items() if not changed.isdisjoint(trial.sight)]
        for key in stale:
            del self._last[key]

    def _try(self, supposed: Bound, depth: int) -> _Trial:
        state, book = self._state, self._state.book
        mark, low, high = len(state.trail), state.low, state.high
        sight = state.sight = set()
        state.assume(supposed)
        broken = state.spread(mark, depth, whole=True)
        state.undo(mark)
        if broken:
            low, high = low.copy(), high.copy()  # as the try found them
            state.assume(supposed.opposite())
            state.spread(mark)
        state.sight = set()  # what is looked at next is no part of this try
        seen = {book.index[supposed.unknown]}  # and the unknowns of the totals and places in sight
        for each in sight:
            seen.update(each.unknowns if isinstance(each, Total) else dict(book.edges[each]))
        pick = picker(tuple(seen))
        after = [(u, state.low[u], state.high[u]) for u in state.changed(mark)]
        return _Trial(sight, pick, (pick(low), pick(high)), state.trail[mark:], after)
