"""Setting clingo up for a Light Up board. No option here changes an answer set."""

from clingo import Control

from solvers.core.search import Search
from solvers.engine.control import ground
from solvers.puzzles.light.board import LightBoard, LightSolution
from solvers.puzzles.light.predicates import facts
from solvers.puzzles.light.stencils import Stencils


def _ground(board: LightBoard) -> Control:
    return ground("light", facts(board), _options(board))


def _options(board: LightBoard) -> list[str]:
    cells = board.rows * board.cols
    if cells <= 2000:
        return ["--trans-ext=no"]  # rewriting the counts takes longer than the search
    # Probing each cell once settles a board of clues. On an open one it is all cost.
    clues = sum(row.count(clue) for row in board.grid for clue in "01234")
    return ["--sign-def=pos", *(["--lookahead=atom,1"] if clues > cells // 100 else [])]


SEARCH = Search[LightBoard, LightSolution](_ground, shortcut=Stencils().settled)
