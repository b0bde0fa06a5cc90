"""Bridges in the terminal. Cells stand apart, so that a bridge shows between adjacent islands."""

from collections.abc import Collection, Iterator, Mapping

from solvers.base.style import Style
from solvers.core.cells import Cell
from solvers.core.terminal import framed
from solvers.puzzles.bridges.board import Bridge, BridgesBoard, BridgesSolution
from solvers.puzzles.bridges.layout import Layout

PITCH = 4  # characters from one column to the next; rows are two lines apart
# The stroke for one to four bridges, and for more: in Unicode, then in ASCII.
ACROSS = ("─═≡≣#", "-=EM#")
DOWN = ("│║⦀⁞#", "|HWN#")

Spot = tuple[int, int]  # line and character, from 0


def spot(position: Cell) -> Spot:
    """The middle character of a cell."""
    return 2 * (position[0] - 1), PITCH * (position[1] - 1) + 1


def span(bridge: Bridge) -> Iterator[Spot]:
    """The characters between a placed bridge's islands. A slanted one has none."""
    (top, left), (bottom, right) = spot(bridge.start), spot(bridge.end)
    if top == bottom:
        yield from ((top, x) for x in range(left + 2, right - 1))
    elif left == right:
        yield from ((y, left) for y in range(top + 1, bottom))


def _sign_spot(bridge: Bridge, height: int) -> Spot:
    """A place in the middle of a link where a sign does not hide how many bridges it has."""
    way = list(span(bridge))
    y, x = way[len(way) // 2]
    if not bridge.horizontal:
        return y - (y + 1) % 2, x + 1
    return (abs(y - 1), x) if len(way) == 1 < height else (y, x - (x % PITCH == 1))


def draw(
    board: BridgesBoard,
    solution: BridgesSolution | None,
    marks: Collection[Cell],
    style: Style,
    signs: Mapping[tuple[Cell, Cell], str] | None = None,
) -> str:
    """Islands as `(3)`, or `>3<` where marked. `signs` stand on or beside the links."""
    layout = Layout.of(board)
    height, width = 2 * len(layout.rows) - 1, PITCH * len(layout.cols) - 1
    canvas = [[" "] * width for _ in range(height)]
    for line in canvas[::2]:
        line[1::PITCH] = [style.paint(style.pick("·", "."), "dim")] * len(layout.cols)
    for bridge in layout.placed(solution.bridges if solution else ()):
        stroke = style.pick(*(ACROSS if bridge.horizontal else DOWN))[bridge.number - 1]
        for y, x in span(bridge):
            canvas[y][x] = style.paint(stroke, "cyan")
    for (start, end), sign in (signs or {}).items():
        y, x = _sign_spot(Bridge(layout.at(start), layout.at(end), 1), height)
        canvas[y][x] = style.paint(sign, "lamp")
    clues, marked = board.clues(), set(filter(layout.has, marks))
    for cell in marked.union(clues):
        y, x = spot(layout.at(cell))
        clue = clues.get(cell, "x")
        face = "?" if clue is None else str(clue) if len(str(clue)) <= 3 else "99+"
        brackets, paint = ("><", "alert") if cell in marked else ("()", "bold")
        text = face.join(brackets) if len(face) == 1 else face.rjust(3, " >"[cell in marked])
        canvas[y][x - 1 : x + 2] = [style.paint(text, paint), "", ""]
    numbers = list(layout.rows)
    body = [(None if y % 2 else numbers[y // 2], "".join(line)) for y, line in enumerate(canvas)]
    return framed(body, list(layout.cols), PITCH, style)
