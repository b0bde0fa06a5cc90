"""A Bridges grid with the bridges filled in: typed, in janko's notation, or drawn by `solve`."""

from collections.abc import Mapping

from solvers.base.text import Source
from solvers.core.alphabet import Alphabet
from solvers.core.cells import Cell, name
from solvers.core.grid import filled_cells, read_grid
from solvers.core.terminal import unframed
from solvers.puzzles.bridges import text
from solvers.puzzles.bridges.board import Bridge, BridgesBoard, BridgesSolution
from solvers.puzzles.bridges.layout import Layout

_Stroke = tuple[bool, int]  # horizontal, and how many bridges

_STROKES: dict[str, _Stroke] = {
    mark: (horizontal, number)
    for horizontal, spellings in ((True, text.ACROSS), (False, (*text.DOWN, "|‖", "|$")))
    for marks in spellings
    for number, mark in enumerate(marks[:4], 1)
}
_JANKO_STROKES: dict[str, _Stroke] = {
    "1": (True, 1),
    "2": (True, 2),
    "a": (False, 1),
    "b": (False, 2),
}
_FILLED = Alphabet(
    {mark: mark for mark in [*_STROKES, *"ab123456789?"]} | dict.fromkeys("._0·", "."),
    ". (water), an island, - or = (across), | or H (down)",
    numbers=True,
)


def read_filled(board: BridgesBoard, source: Source) -> BridgesSolution:
    """The bridges in a grid. The board says where the islands are."""
    if drawn := unframed(source.text):
        return _read_drawn(board, source, drawn)
    grid = read_grid(source, _FILLED, size=(board.rows, board.cols))
    filled = filled_cells(grid, board.rows, board.cols)
    islands = board.clues()
    # janko writes `-` for islands and water alike.
    janko = all(filled.get(cell) == "-" for cell in islands)
    meanings = _JANKO_STROKES if janko else _STROKES
    strokes: dict[Cell, _Stroke] = {}
    for cell, mark in filled.items():
        if mark == "." or (janko and mark == "-"):
            continue
        if cell in islands:
            clue = "?" if islands[cell] is None else str(islands[cell])
            if mark not in ("?", clue) and not (clue == "?" and mark.isdigit()):
                raise grid.error(cell, f"{name(cell)} is '{mark}' here, but '{clue}' on the board")
            continue
        if mark == "-" and cell[1] in (1, board.cols):
            raise grid.error(cell, "'-' is a bridge, and this one leaves the board; water is '.'")
        if mark not in meanings:
            raise grid.error(cell, f"'{mark}' is not a bridge, and {name(cell)} holds no island")
        strokes[cell] = meanings[mark]
    return BridgesSolution(board, tuple(sorted(_runs(strokes))))


def _runs(strokes: Mapping[Cell, _Stroke]) -> list[Bridge]:
    """Each run of equal strokes, as a bridge between the cells just beyond its ends."""
    bridges: list[Bridge] = []
    for (row, col), stroke in strokes.items():
        down, right = (0, 1) if stroke[0] else (1, 0)
        start = end = (row - down, col - right)
        if strokes.get(start) != stroke:
            while strokes.get(end := (end[0] + down, end[1] + right)) == stroke:
                pass
            bridges.append(Bridge(start, end, stroke[1]))
    return bridges


def _read_drawn(board: BridgesBoard, source: Source, drawn: list[str]) -> BridgesSolution:
    layout = Layout.of(board)
    width = text.PITCH * len(layout.cols) - 1
    if len(drawn) != 2 * len(layout.rows) - 1 or any(len(line) != width for line in drawn):
        raise source.error(f"this picture is not of a {board.rows} x {board.cols} board")
    bridges: list[Bridge] = []
    for start, end in board.links():
        placed = Bridge(layout.at(start), layout.at(end), 1)
        strokes = {_STROKES.get(drawn[y][x]) for y, x in text.span(placed)}
        along = {stroke[1] for stroke in strokes if stroke and stroke[0] == placed.horizontal}
        bridges += [Bridge(start, end, number) for number in sorted(along)]
    return BridgesSolution(board, tuple(bridges))
