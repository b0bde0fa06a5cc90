"""Setting clingo up for a Bridges board. No choice here changes an answer set."""

from clingo import Control

from solvers.core.search import Search
from solvers.core.shortcut import GIVE_UP, AnswerSets, settled
from solvers.engine.control import ground
from solvers.puzzles.bridges.board import BridgesBoard, BridgesSolution
from solvers.puzzles.bridges.predicates import facts

_FEW = 300  # islands; up to here the plain encoding grounds a third quicker


def ground_tuned(board: BridgesBoard) -> Control:
    """asp/tuned/bridges.lp, grounded on the board."""
    # After a conflict in one corner, the rest of a large board should be built as it was.
    options = ["--save-progress=1", "--no-init-moms"] if len(board.islands) > 200 else []
    return ground("tuned/bridges", facts(board), options)


def _shortcut(board: BridgesBoard) -> AnswerSets | None:
    if len(board.islands) > _FEW or _why_unsolvable(board):
        return None
    return settled(ground("bridges", facts(board), [GIVE_UP, "--trans-ext=no"]))


def _why_unsolvable(board: BridgesBoard) -> str | None:
    clues = [island.clue for island in board.islands if island.clue is not None]
    if len(clues) == len(board.islands) and sum(clues) % 2:
        return f"the clues add up to {sum(clues)}, but every bridge has two ends"
    return None


SEARCH = Search[BridgesBoard, BridgesSolution](
    ground_tuned, shortcut=_shortcut, why_unsolvable=_why_unsolvable
)
