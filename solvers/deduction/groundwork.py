"""What single rules force on a board whose clues keep changing, as a generator's do."""

from collections.abc import Collection

from solvers.core.proofs import Name
from solvers.deduction.rulebook import Rulebook, Total
from solvers.deduction.state import Narrowing, State


class Groundwork:
    """After a change it takes back only what rested on the changed rules.

    The rules must have a solution whenever it is asked.
    """

    def __init__(self, book: Rulebook) -> None:
        self.book = book
        self._state = State(book)
        self._state.rules = self._rules = set(book.rules)
        self._hidden: set[Name] = set()
        self._changed = dict.fromkeys(book.totals)

    def set_limit(self, rule: Name, limit: int) -> None:
        """Change a rule's number without grounding again."""
        for total in self.book.sides[rule]:
            if total.limit != limit:
                total.limit, self._changed[total] = limit, None

    def hide(self, rules: Collection[Name]) -> None:
        """Do without these rules, and with all others."""
        for rule in self._hidden.symmetric_difference(rules):
            self._rules ^= {rule}
            self._changed |= dict.fromkeys(self.book.sides[rule])
        self._hidden = set(rules)

    def state(self) -> State:
        """All that single rules force. Whoever goes on from there must undo that."""
        state = self._state
        if self._changed:
            reopened = self._take_back(self._changed)
            state.follow(state.awake(self._changed) + state.around(reopened))
            self._changed = {}
        return state

    def plain(self) -> State:
        """What they force without a subtle step."""
        if max(self.book.tops, default=0) < 2:  # then no step is
            return self.state()
        # Which steps are subtle depends on their order, so nothing can be kept.
        state = State(self.book)
        state.rules = self._rules
        state.follow(state.awake(self.book.totals), subtle=False)
        return state

    def _take_back(self, changed: Collection[Total]) -> set[int]:
        state = self._state
        kept: list[Narrowing] = []
        dropped: list[Narrowing] = []
        reopened = set[int](), set[int]()  # the upper and the lower bounds
        for event in state.trail:
            cause, rises, undo = event
            assert isinstance(cause, Total)
            if (
                cause in changed
                or not reopened[not rises].isdisjoint(cause.unknowns)
                or not reopened[rises].isdisjoint(dict(undo))
            ):
                dropped.append(event)
                reopened[rises].update(dict(undo))
            else:
                kept.append(event)
        state.trail = kept + dropped
        state.undo(len(kept))
        return reopened[0] | reopened[1]
