"""Bridges on paper."""

import math
from collections.abc import Collection
from typing import NamedTuple

from solvers.core.cells import Cell
from solvers.core.picture import (
    CELL,
    FAINT,
    INK,
    PAPER,
    Picture,
    Point,
    Shape,
    alert_marks,
    board_picture,
    centre,
    circle,
    label,
    lines,
)
from solvers.puzzles.bridges.board import Bridge, BridgesBoard, BridgesSolution
from solvers.puzzles.bridges.layout import Layout

RADIUS = 14  # leaves room for a bridge between adjacent islands
BRIDGE = "#1f5fa8"


def draw(board: BridgesBoard, solution: BridgesSolution | None, marks: Collection[Cell]) -> Picture:
    """The islands on a faint grid, and any bridges."""
    layout = Layout.of(board)
    shapes = [
        guides(layout),
        *map(planks, layout.placed(solution.bridges if solution else ())),
        *(part for cell, clue in board.islands for part in island(layout.at(cell), clue)),
        *alert_marks(layout.at(cell) for cell in marks if layout.has(cell)),
    ]
    return board_picture(layout.rows, layout.cols, shapes, f"Bridges, {board.rows} x {board.cols}")


def guides(layout: Layout) -> Shape:
    """The lines along which bridges may run."""
    rows, cols = len(layout.rows), len(layout.cols)
    across = [[centre((row, 1)), centre((row, cols))] for row in range(1, rows + 1)]
    down = [[centre((1, col)), centre((rows, col))] for col in range(1, cols + 1)]
    return lines(across + down, stroke=FAINT, stroke_dasharray="1 3")


def planks(bridge: Bridge, colour: str = BRIDGE) -> Shape:
    """One line for each bridge between two positions of the layout."""
    (x1, y1), (x2, y2) = centre(bridge.start), centre(bridge.end)
    length = math.hypot(x2 - x1, y2 - y1)
    gap = 7.5 if bridge.number == 2 else 5.2
    strokes: list[list[Point]] = []
    for index in range(bridge.number):
        shift = (index - (bridge.number - 1) / 2) * gap / length
        dx, dy = (y1 - y2) * shift, (x2 - x1) * shift
        strokes.append([(x1 + dx, y1 + dy), (x2 + dx, y2 + dy)])
    return lines(strokes, stroke=colour, stroke_width=2.8 if bridge.number <= 2 else 2.2)


class Spot(NamedTuple):
    """A disc of the picture that belongs to one link. No two overlap, whatever the board."""

    at: Point
    radius: float


def sign_spot(bridge: Bridge) -> Spot:
    """For a sign on a link. Adjacent islands leave no room, so there it is below or right of it."""
    length = _length(bridge)
    if length == 1:
        return Spot(_along(bridge, 22, 12.3), 6.8)
    # Never on a point of the grid, where another link may cross.
    return Spot(_along(bridge, 53 if length == 2 else (length // 2 + 0.5) * CELL), 9)


def limit_spot(bridge: Bridge) -> Spot:
    """For a limit of so many bridges: next to the first island, but off a bridge that is short."""
    if _length(bridge) > 1:
        return Spot(_along(bridge, 27), 9)
    return sign_spot(bridge) if bridge.number else Spot(_along(bridge, CELL / 2), 5.5)


def _length(bridge: Bridge) -> int:
    return sum(bridge.end) - sum(bridge.start)


def _along(bridge: Bridge, ahead: float, aside: float = 0) -> Point:
    x, y = centre(bridge.start)
    return (x + ahead, y + aside) if bridge.horizontal else (x + aside, y + ahead)


def island(position: Cell, clue: int | None, fill: str = PAPER) -> list[Shape]:
    """A ring with its clue, at a position of the layout."""
    face = "?" if clue is None else str(clue)
    return [
        circle(centre(position), RADIUS, fill=fill, stroke=INK, stroke_width=2),
        label(centre(position), face, min(17, 28 / len(face)), font_weight="bold"),
    ]
