"""Which `either` rules are worth a look. Most never are, and so their unknowns are never listed."""

from operator import attrgetter

from solvers.deduction.graph import Sight
from solvers.deduction.rulebook import Rulebook, Total


class Scarcity:
    """Holds while no bound moves. A part is *scarce* if it is 0, with at most one unknown open."""

    def __init__(self, book: Rulebook, low: list[int], high: list[int], sight: Sight) -> None:
        self._book, self._low, self._high, self._sight = book, low, high, sight
        self._scarce: dict[Total, bool] = {}
        self._visited: set[Total] = set()

    def wakes(self, total: Total) -> bool:
        """Whether a total can be tight: an `either` rule cannot unless all its parts are scarce."""
        return all(map(self._is_scarce, total.parts))

    def on_fall(self, unknown: int) -> list[Total]:
        """`Rulebook.on_fall`, with the `either` rules that wake and have not been given yet."""
        totals = self._book.on_fall[unknown]
        for part in self._book.parts[unknown]:
            if part not in self._visited:
                self._visited.add(part)
                if self._is_scarce(part):
                    woken = filter(self.wakes, part.part_of)
                    totals = sorted([*totals, *woken], key=attrgetter("rule"))
        return totals

    def _is_scarce(self, part: Total) -> bool:
        if part not in self._scarce:
            self._sight.add(part)
            highs = part.pick(self._high)
            self._scarce[part] = len(highs) - highs.count(0) < 2 and not any(part.pick(self._low))
        return self._scarce[part]
