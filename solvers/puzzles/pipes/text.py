"""The pipe maze in the terminal: two characters to a tile, or one if the maze is wide."""

from collections.abc import Collection

from solvers.base.style import Style
from solvers.core.cells import Cell
from solvers.core.terminal import framed
from solvers.puzzles.pipes.board import PIPES, START, Maze, MazeSolution
from solvers.puzzles.pipes.regions import regions

_THIN = str.maketrans("|-LJ7F.", "│─└┘┐┌·")
_THICK = str.maketrans("|-LJ7F", "┃━┗┛┓┏")
_ARROWS = {"n": "↑^", "e": "→>", "s": "↓v", "w": "←<"}
_WIDEST_SPACED = 38


def draw(
    maze: Maze,
    solution: MazeSolution | None,
    marks: Collection[Cell],
    style: Style,
    walked: Collection[Cell] = (),
    way_out: str = "",
) -> str:
    """The loop stands out, and enclosed tiles are filled. A marked tile is `X`, if not coloured.

    `walked` tiles stand out as if they were the loop. `way_out` is a side for S to point to.
    """
    path, inside = regions(solution)
    loop, marked = {*path, *walked}, set(marks)
    pitch = 2 if maze.cols <= _WIDEST_SPACED else 1

    def look(cell: Cell, symbol: str) -> tuple[str, str]:
        pipe = solution.start_tile if solution and symbol == START else PIPES.get(symbol, "")
        text = symbol + ("-" if "e" in pipe else " ")
        if cell in loop:
            return style.pick(text.translate(_THICK), text), "red" if symbol == START else "blue"
        if cell in inside:
            return style.pick("▒▒", "I "), "shade"
        if loop and not style.colour:  # junk could not be told from the loop
            return style.pick("· ", ". "), "dim"
        paint = "red" if symbol == START else "dim" if loop else "cyan"
        return style.pick(text.translate(_THIN), text), paint

    def painted(cell: Cell, symbol: str) -> str:
        text, paint = look(cell, symbol)
        if way_out and symbol == START:
            text = (START + style.pick(*_ARROWS[way_out]))[-pitch:]
        if cell in marked:
            text, paint = text if style.colour or symbol == START else "X" + text[1], "alert"
        return style.paint(text[:pitch], paint)

    lead = " " * (pitch - 1)
    body = [
        (row, lead + "".join(painted((row, col), symbol) for col, symbol in enumerate(line, 1)))
        for row, line in enumerate(maze.grid, 1)
    ]
    return framed(body, range(1, maze.cols + 1), pitch, style)
