"""How hard a board is: the hardest kind of step that solving it needs."""

from collections.abc import Iterable, Sequence
from itertools import filterfalse

from solvers.core.proofs import Bound
from solvers.deduction.groundwork import Groundwork
from solvers.deduction.search import suppositions
from solvers.deduction.state import State

DIFFICULTIES = ("easy", "medium", "hard")

# How long a chain may follow a supposition in a puzzle that is made to order. An easy one
# needs no supposition. Published hard puzzles go deeper, but few players enjoy that.
_DEPTH = {"medium": 0, "hard": 4}


def difficulty(effort: int) -> str:
    """One plain rule is easy. Up to a supposition that fails at once is medium."""
    return "easy" if effort <= 1 else "medium" if effort <= 3 else "hard"


class Rater:
    """Solves as far as steps of one difficulty go, in any order and without a word.

    It first tries what worked last time, as a generator changes little between two tries. How
    far a chain of a given depth reaches depends on that order, and so do the puzzles of a seed.
    """

    def __init__(self, groundwork: Groundwork, level: str) -> None:
        self._groundwork = groundwork
        self._depth = _DEPTH.get(level)
        self._worked: list[Bound] = []

    def stuck_on(self, solution: Sequence[int]) -> list[int]:
        """The unknowns that stay undecided. If there are none, the solution is unique."""
        if self._depth is None:
            return self._groundwork.plain().undecided()
        state = self._groundwork.state()
        mark = len(state.trail)
        worked = self._try(state, self._worked, self._depth)
        for depth in sorted({0, self._depth}):
            while more := self._try(state, suppositions(state, state.undecided(), solution), depth):
                worked += more
        stuck = state.undecided()
        self._worked = list(dict.fromkeys(worked + (self._worked if stuck else [])))
        state.undo(mark)
        return stuck

    def solves(self, solution: Sequence[int]) -> bool:
        """Whether nothing stays undecided."""
        hopeless = self._depth is None and self._groundwork.state().undecided()
        return not hopeless and not self.stuck_on(solution)

    def _try(self, state: State, candidates: Iterable[Bound], depth: int) -> list[Bound]:
        """Rule out those that fail, one after the other, and give them."""
        rules_out = self._groundwork.trials.rules_out
        return [each for each in filterfalse(state.decides, candidates) if rules_out(each, depth)]


def players(groundwork: Groundwork, wanted: str | None) -> tuple[Rater, Rater | None]:
    """One who must solve a puzzle of this difficulty, and one who must fail, if there is any."""
    rank = DIFFICULTIES.index(wanted or "hard")
    weaker = Rater(groundwork, DIFFICULTIES[rank - 1]) if wanted and rank else None
    return Rater(groundwork, DIFFICULTIES[rank]), weaker
