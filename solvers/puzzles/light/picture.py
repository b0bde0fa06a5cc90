"""Light Up on paper."""

import math
from collections.abc import Collection, Iterator

from solvers.core.cells import STEPS, Cell
from solvers.core.picture import (
    CELL,
    FAINT,
    INK,
    MARGIN,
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
    polygons,
    rect,
    square,
)
from solvers.puzzles.light.board import FREE, LightBoard, LightSolution

GLOW = "#fff3bf"
BEAM = "#d9a400"
LAMP = "#ffcf33"


def draw(board: LightBoard, solution: LightSolution | None, marks: Collection[Cell]) -> Picture:
    """The board. Lit cells are tinted and crossed by a dotted beam, which also shows in grey."""
    lights = sorted(cell for cell in solution.lights if board.at(cell)) if solution else []
    shapes = [
        *_beams(board, [light for light in lights if board.at(light) == FREE]),
        *_board(board),
        *(part for light in lights for part in lamp(light)),
        *alert_marks(cell for cell in marks if board.at(cell)),
    ]
    title = f"Light Up, {board.rows} x {board.cols}"
    return board_picture(range(1, board.rows + 1), range(1, board.cols + 1), shapes, title)


def lamp(cell: Cell) -> list[Shape]:
    """A light: a disc with rays."""
    x, y = centre(cell)
    angles = [turn * math.pi / 4 for turn in range(8)]
    rays = [[(x + r * math.cos(a), y + r * math.sin(a)) for r in (12.5, 16)] for a in angles]
    return [
        circle((x, y), 17.5, fill=GLOW),
        lines(rays, stroke=INK, stroke_width=1.6, stroke_linecap="round"),
        circle((x, y), 9, fill=LAMP, stroke=INK, stroke_width=1.8),
    ]


def _board(board: LightBoard) -> Iterator[Shape]:
    width, height = board.cols * CELL, board.rows * CELL
    across = [[(MARGIN, y), (MARGIN + width, y)] for y in range(MARGIN, MARGIN + height, CELL)]
    down = [[(x, MARGIN), (x, MARGIN + height)] for x in range(MARGIN, MARGIN + width, CELL)]
    yield lines(across + down, stroke=FAINT)
    yield polygons((square(cell) for cell, _ in board.walls()), fill=INK, stroke=INK)
    yield rect(MARGIN, MARGIN, width, height, fill="none", stroke=INK, stroke_width=2.5)
    for cell, clue in board.clues().items():
        yield label(centre(cell), str(clue), 22, fill=PAPER, font_weight="bold")


def _beams(board: LightBoard, lights: list[Cell]) -> list[Shape]:
    lit = set(lights)
    beams: list[list[Point]] = []
    for light in lights:
        for step in STEPS:
            if ray := list(board.ray(light, step)):
                lit.update(ray)
                x, y = centre(ray[-1])
                beams.append([centre(light), (x + step[1] * 13, y + step[0] * 13)])
    dots = {"stroke_width": 2, "stroke_dasharray": "0.1 6.57", "stroke_linecap": "round"}
    return [polygons(map(square, sorted(lit)), fill=GLOW), lines(beams, stroke=BEAM, **dots)]
