"""What single rules force on a board whose clues keep changing, as a generator's do."""

from collections.abc import Collection, Sequence

from solvers.core.proofs import Name
from solvers.deduction.rulebook import Rulebook, Total
from solvers.deduction.state import Narrowing, State
from solvers.deduction.trials import Trials


class Groundwork:
    """After a change it takes back only what rested on the changed rules.

    The rules must have a solution whenever it is asked.
    """

    def __init__(self, book: Rulebook) -> None:
        self.book = book
        self._state = State(book)
        self._state.rules = self._rules = set(book.rules)
        self.trials = Trials(self._state)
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
            self.trials.forget(set(self._changed))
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
        """Undo the events that rested on these totals. Gives the unknowns that they had moved."""
        state, book = self._state, self.book
        kept: list[Narrowing] = []
        dropped: list[Narrowing] = []
        reopened = set[int](), set[int]()  # the upper and the lower bounds
        near: set[object] = set(changed)  # and the totals that count a reopened unknown
        for event in state.trail:
            if event.cause in near and _rests_on(event, changed, reopened):
                dropped.append(event)
                for unknown, _ in event.undo:
                    reopened[event.rises].add(unknown)
                    wholes = (part.part_of for part in book.parts[unknown])
                    near.update(book.on_rise[unknown], book.on_fall[unknown], *wholes)
            else:
                kept.append(event)
        state.trail = kept + dropped
        state.undo(len(kept))
        return reopened[0] | reopened[1]


def _rests_on(event: Narrowing, changed: Collection[Total], reopened: Sequence[set[int]]) -> bool:
    cause, rises, undo = event
    assert isinstance(cause, Total)
    return (
        cause in changed
        or not reopened[not rises].isdisjoint(cause.unknowns)
        or not reopened[rises].isdisjoint(dict(undo))
    )
