"""Light Up for `explain` and `hint`: its moves, and how a step looks."""

import re
from collections.abc import Hashable, Iterable

from solvers.core.cells import STEPS, Cell
from solvers.core.deduction.proofs import Bound
from solvers.core.deduction.rulebook import Name
from solvers.core.explaining import FRESH, SUPPOSED, Known, Step
from solvers.core.limits import check_size
from solvers.core.picture import (
    LABEL,
    PAPER,
    Shape,
    alert_marks,
    centre,
    circle,
    label,
    lines,
    polygons,
    square,
)
from solvers.core.scene import Drawing, Frame, Key
from solvers.core.terminal import Style
from solvers.puzzles.light.board import FREE, LightBoard, LightSolution
from solvers.puzzles.light.picture import GLOW, lamp
from solvers.puzzles.light.text import draw
from solvers.puzzles.light.wording import LightWords

KEY = "> < a reason   ( ) decided now   x no light   ? a light, only supposed"

_MAX_CELLS = 10_000


def words(board: LightBoard) -> LightWords:
    """The wording for a board."""
    check_size(board.rows, board.cols, None, _MAX_CELLS)
    return LightWords(board)


def moves(solution: LightSolution) -> list[Bound]:
    """Its lights and crosses."""
    lights = [Bound(Name("cell", cell), True, 1) for cell in sorted(solution.lights)]
    return lights + [Bound(Name("cell", cell), False, 0) for cell in sorted(solution.crosses)]


def atoms(unknown: Name, value: int) -> list[str]:
    """The cell's light, if it has one."""
    return ["light({},{})".format(*unknown.cell)] * value


def without_moves(text: str) -> str:
    """A grid without its lights. An x stays a wall, as nothing tells it from one."""
    return re.sub(r"(?<![a-nq-wyz])[oO](?![a-nq-wyz])|[*@●+·×]", FREE, text)


def text(board: LightBoard, known: Known, step: Step, style: Style) -> str:
    """The board after a step."""
    lights = frozenset(unknown.cell for unknown, (low, _) in known.items() if low)
    crosses = frozenset(unknown.cell for unknown, (_, high) in known.items() if not high)
    light = style.pick("●", "*")
    faces: dict[Cell, tuple[str, str]] = dict.fromkeys(_placed(step.supposes), (" ? ", "shade"))
    for bound in step.forces:
        faces[bound.unknown.cell] = (f"({light})", "lamp") if bound.at_least else ("(x)", "shade")
    return draw(board, LightSolution(board, lights, crosses), step.cells, style, faces)


def frame(board: LightBoard, known: Known, step: Step) -> Frame:
    """A light covers the crosses in its rays with its glow."""
    keep: dict[Hashable, Drawing | None] = {
        bound.unknown.cell: Drawing([_cross(bound.unknown.cell)]) for bound in step.forces
    }
    for light in _placed(step.forces):
        lit = [light, *(cell for way in STEPS for cell in board.ray(light, way))]
        keep |= {cell: Drawing([polygons([square(cell)], fill=GLOW)], -1) for cell in lit}
        keep["lamp", light] = Drawing(lamp(light))
    decided = [bound.unknown.cell for bound in step.forces]
    ghosts = [
        part for cell in _placed(step.supposes) if cell not in decided for part in _ghost(cell)
    ]
    flash = [
        [_ring(decided)] if decided else [],
        alert_marks(set(step.cells) - set(decided)),
        ghosts,
    ]
    return Frame(step.reason, keep, [Drawing(shapes, 2) for shapes in flash if shapes])


def legend() -> list[Key]:
    """What the shapes mean."""
    cell = (1, 1)
    return [
        Key("a light", lamp(cell)),
        Key("no light here", [_cross(cell)]),
        Key("decided now", [_ring([cell])]),
        Key("a reason", alert_marks([cell])),
        Key("a light, only supposed", _ghost(cell)),
    ]


def _placed(bounds: Iterable[Bound]) -> list[Cell]:
    return [bound.unknown.cell for bound in bounds if bound.at_least]


def _cross(cell: Cell) -> Shape:
    x, y = centre(cell)
    strokes = [[(x - 6, y - 6), (x + 6, y + 6)], [(x - 6, y + 6), (x + 6, y - 6)]]
    return lines(strokes, stroke=LABEL, stroke_width=2.5, stroke_linecap="round")


def _ring(cells: Iterable[Cell]) -> Shape:
    return polygons((square(cell, 2) for cell in cells), fill="none", stroke=FRESH, stroke_width=4)


def _ghost(cell: Cell) -> list[Shape]:
    return [
        circle(centre(cell), 11, fill=PAPER, stroke=SUPPOSED, stroke_width=2),
        label(centre(cell), "?", 15, fill=SUPPOSED, font_weight="bold"),
    ]
