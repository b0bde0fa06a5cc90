"""Light Up in the terminal, three characters to a cell."""

from collections.abc import Collection, Mapping

from solvers.base.style import Style
from solvers.core.cells import Cell
from solvers.core.terminal import framed
from solvers.puzzles.light.board import FREE, WALL, LightBoard, LightSolution
from solvers.puzzles.light.rules import lit_cells


def draw(
    board: LightBoard,
    solution: LightSolution | None,
    marks: Collection[Cell],
    style: Style,
    faces: Mapping[Cell, tuple[str, str]] | None = None,
) -> str:
    """Walls, clues, lights and lit cells. A marked cell stands between `>` and `<`.

    `faces` give some cells another text and paint.
    """
    lights = solution.lights if solution else frozenset[Cell]()
    lit = lit_cells(solution) if solution else set[Cell]()
    marked = set(marks)

    def look(cell: Cell, symbol: str) -> tuple[str, str]:
        if cell in lights:
            return style.pick(" ● ", " * "), "lamp"
        if symbol == FREE:
            if cell in lit:
                return style.pick(" · ", " + "), "glow"
            if solution and cell in solution.crosses:
                return " x ", "paper"
            return (" . " if style.colour or not style.unicode else "   "), "paper"
        if style.colour:
            return f" {symbol.replace(WALL, ' ')} ", "wall"
        if symbol == WALL:
            return style.pick("███", "###"), "wall"
        return style.pick(f"▐{symbol}▌", f"[{symbol}]"), "wall"

    def painted(cell: Cell, symbol: str) -> str:
        text, paint = faces[cell] if faces and cell in faces else look(cell, symbol)
        if cell in marked and text[0] != "(":
            text, paint = f">{'#' if symbol == WALL and cell not in lights else text[1]}<", "alert"
        return style.paint(text, paint)

    body = [
        (row, "".join(painted((row, col), symbol) for col, symbol in enumerate(line, 1)))
        for row, line in enumerate(board.grid, 1)
    ]
    return framed(body, range(1, board.cols + 1), 3, style)
