"""A Light Up grid with the lights filled in, as a person types it or as `solve` draws it."""

from solvers.base.text import Source
from solvers.core.cells import name
from solvers.core.grid import filled_cells, read_grid
from solvers.core.terminal import unframed
from solvers.puzzles.light.board import FREE, LightBoard, LightSolution
from solvers.puzzles.light.formats import ALPHABET

_LIGHT = "*"
_CROSS = "x"  # on a free cell it says "no light here"; elsewhere it is a wall
_FILLED = ALPHABET._replace(
    symbols={
        **ALPHABET.symbols,
        **dict.fromkeys("*oOLl@●", _LIGHT),
        **dict.fromkeys("xX×", _CROSS),
        **dict.fromkeys("+·?", FREE),
    },
    expected="* or o (light), . or x (no light), # (wall) or a clue",
)


def read_filled(board: LightBoard, source: Source) -> LightSolution:
    """The lights in a grid. It may leave walls out, but must not contradict the board."""
    if drawn := unframed(source.text):
        rows = [line[1::3].replace(" ", FREE).replace("█", "#") for line in drawn]
        source = Source("\n".join(rows), source.name)
    grid = read_grid(source, _FILLED, size=(board.rows, board.cols))
    filled = filled_cells(grid, board.rows, board.cols)
    for cell, symbol in filled.items():
        if symbol not in (FREE, _LIGHT, _CROSS) and board.at(cell) == FREE:
            raise grid.error(cell, f"{name(cell)} is a wall here, but free on the board")
        if symbol.isdigit() and symbol != board.at(cell):
            raise grid.error(cell, f"{name(cell)} is a {symbol} here, but not on the board")
    lights = frozenset(cell for cell in filled if filled[cell] == _LIGHT)
    crosses = (cell for cell in filled if filled[cell] == _CROSS and board.at(cell) == FREE)
    return LightSolution(board, lights, frozenset(crosses))
