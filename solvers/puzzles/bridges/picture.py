"""Bridges on paper."""

import math
from collections.abc import Collection

from solvers.core.cells import Cell
from solvers.core.picture import (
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


def island(position: Cell, clue: int | None, fill: str = PAPER) -> list[Shape]:
    """A ring with its clue, at a position of the layout."""
    face = "?" if clue is None else str(clue)
    return [
        circle(centre(position), RADIUS, fill=fill, stroke=INK, stroke_width=2),
        label(centre(position), face, min(17, 28 / len(face)), font_weight="bold"),
    ]
