"""The pipe maze on paper."""

from collections.abc import Collection, Iterator

from solvers.core.cells import Cell, all_cells
from solvers.core.picture import (
    ALERT,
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
)
from solvers.puzzles.pipes.board import MOVES, PIPES, Maze, MazeSolution
from solvers.puzzles.pipes.regions import regions

OUTSIDE = "#f4f5f8"
INSIDE = "#b9dcf7"
LOOP = "#174a8b"


def draw(maze: Maze, solution: MazeSolution | None, marks: Collection[Cell]) -> Picture:
    """The loop is bold and its inside shaded, with a diamond on each enclosed tile."""
    loop, inside = regions(solution)
    on_loop = set(loop)
    junk = [cell for cell in all_cells(maze.rows, maze.cols) if cell not in on_loop]
    thin = {"stroke": FAINT, "stroke_width": 3} if loop else {"stroke": INK, "stroke_width": 4}
    outline = [[centre(cell) for cell in loop]] if loop else []
    shapes = [
        rect(MARGIN, MARGIN, maze.cols * CELL, maze.rows * CELL, fill=OUTSIDE, stroke=FAINT),
        polygons(outline, fill=INSIDE),
        lines(_pipes(maze, junk), stroke_linejoin="round", **thin),
        polygons(outline, fill="none", stroke=LOOP, stroke_width=8, stroke_linejoin="round"),
        polygons(map(diamond, sorted(inside)), fill=PAPER, stroke=LOOP, stroke_width=2),
        *_badge(maze.start, "S", ALERT, PAPER),
        *(_farthest(loop) if loop else ()),
        *alert_marks(cell for cell in marks if maze.at(cell)),
    ]
    title = f"Pipe maze, {maze.rows} x {maze.cols}"
    return board_picture(range(1, maze.rows + 1), range(1, maze.cols + 1), shapes, title)


def _pipes(maze: Maze, cells: list[Cell]) -> Iterator[list[Point]]:
    for cell in cells:
        if pipe := PIPES.get(maze.at(cell) or ""):
            x, y = centre(cell)
            first, second = ((x + MOVES[s][1] * CELL / 2, y + MOVES[s][0] * CELL / 2) for s in pipe)
            yield [first, (x, y), second]


def diamond(cell: Cell) -> list[Point]:
    """The corners of the mark on an enclosed tile."""
    x, y = centre(cell)
    return [(x, y - 9), (x + 9, y), (x, y + 9), (x - 9, y)]


def _badge(cell: Cell, text: str, fill: str, ink: str) -> list[Shape]:
    at = centre(cell)
    size = min(18, 32 / len(text))
    ring = circle(at, 14, fill=fill, stroke=ink, stroke_width=2)
    return [ring, label(at, text, size, fill=ink, font_weight="bold")]


def _farthest(loop: list[Cell]) -> list[Shape]:
    steps = len(loop) // 2
    return _badge(loop[steps - 1], str(steps), PAPER, LOOP)
