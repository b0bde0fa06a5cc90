"""How hard a board is: the hardest kind of step that solving it needs."""

from collections.abc import Collection, Iterable, Sequence

from solvers.core.deduction.proofs import Bound
from solvers.core.deduction.rulebook import Name, Rulebook
from solvers.core.deduction.search import suppositions
from solvers.core.deduction.state import State

DIFFICULTIES = ("easy", "medium", "hard")

# How long a chain may follow a supposition in a puzzle that is made to order. An easy one
# needs no supposition. Published hard puzzles go deeper, but few players enjoy that.
_DEPTH = {"medium": 0, "hard": 4}


def difficulty(effort: int) -> str:
    """One plain rule is easy. Up to a supposition that fails at once is medium."""
    return "easy" if effort <= 1 else "medium" if effort <= 3 else "hard"


class Player:
    """Solves as far as steps of one difficulty go, in any order and without a word.

    It first tries what worked last time, as a generator changes little between two tries.
    """

    def __init__(self, book: Rulebook, level: str) -> None:
        self._book = book
        self._depth = _DEPTH.get(level)
        self._worked: list[Bound] = []

    def set_limit(self, rule: Name, limit: int) -> None:
        """Change a rule's number without grounding again. clingo keeps the old one."""
        for total in self._book.sides[rule]:
            total.limit = limit

    def stuck_on(self, solution: Sequence[int], without: Collection[Name] = ()) -> list[int]:
        """The unknowns that stay undecided. If there are none, the solution is unique."""
        state = State(self._book)
        state.rules = set(self._book.rules).difference(without)
        state.spread(self._book.totals, subtle=self._depth is not None)
        if self._depth is None:
            return state.undecided()
        worked = self._try(state, self._worked, self._depth)
        for depth in sorted({0, self._depth}):
            while more := self._try(state, suppositions(state, state.undecided(), solution), depth):
                worked += more
        self._worked = list(dict.fromkeys(worked + (self._worked if state.undecided() else [])))
        return state.undecided()

    @staticmethod
    def _try(state: State, candidates: Iterable[Bound], depth: int) -> list[Bound]:
        refuted: list[Bound] = []
        for supposed in candidates:
            if state.holds(supposed) or state.holds(supposed.opposite()):
                continue
            mark = len(state.trail)
            broken = state.spread(state.assume(supposed), depth, mark)
            state.undo(mark)
            if broken:
                refuted.append(supposed)
                state.spread(state.assume(supposed.opposite()))
        return refuted


def players(book: Rulebook, wanted: str | None) -> tuple[Player, Player | None]:
    """One who must solve a puzzle of this difficulty, and one who must fail, if there is any."""
    rank = DIFFICULTIES.index(wanted or "hard")
    weaker = Player(book, DIFFICULTIES[rank - 1]) if wanted and rank else None
    return Player(book, DIFFICULTIES[rank]), weaker
