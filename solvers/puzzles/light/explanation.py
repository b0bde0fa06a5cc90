"""Light Up for `explain` and `hint`: its moves, and how a step looks."""

import re
from collections.abc import Hashable, Iterable
from typing import Final

from solvers.base.limits import check_size
from solvers.base.style import Style
from solvers.core.cells import STEPS, Cell, named_in
from solvers.core.explainer import FRESH, NAMED, SUPPOSED, Insight, Known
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
from solvers.core.proofs import Bound, Name
from solvers.core.scene import Frame, Key, Overlay
from solvers.puzzles.light.board import FREE, LightBoard, LightSolution
from solvers.puzzles.light.phrases import LightWords
from solvers.puzzles.light.picture import BEAM, GLOW, lamp
from solvers.puzzles.light.text import draw

REASONED: Final = True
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


def text(board: LightBoard, known: Known, step: Insight, style: Style) -> str:
    """The board after a step."""
    lights = frozenset(unknown.cell for unknown, (low, _) in known.items() if low)
    crosses = frozenset(unknown.cell for unknown, (_, high) in known.items() if not high)
    light = style.pick("●", "*")
    faces: dict[Cell, tuple[str, str]] = dict.fromkeys(_placed(step.supposes), (" ? ", "shade"))
    for bound in step.forces:
        faces[bound.unknown.cell] = (f"({light})", "lamp") if bound.at_least else ("(x)", "shade")
    return draw(board, LightSolution(board, lights, crosses), step.cells, style, faces)


def frame(board: LightBoard, known: Known, step: Insight) -> Frame:
    """A light covers the crosses in its rays with its glow."""
    keep: dict[Hashable, Overlay | None] = {
        bound.unknown.cell: Overlay([_cross(bound.unknown.cell)]) for bound in step.forces
    }
    for light in _placed(step.forces):
        lit = [light, *(cell for way in STEPS for cell in board.ray(light, way))]
        keep |= {cell: Overlay(_glow(cell), -1) for cell in lit}
        keep["lamp", light] = Overlay(lamp(light))
    decided = {bound.unknown.cell for bound in step.forces}
    ghosts = set(_placed(step.supposes))
    barred = {bound.unknown.cell for bound in step.supposes} - ghosts
    shone = {cell for light in ghosts for way in STEPS for cell in board.ray(light, way)}
    reasons = set[Cell]() if step.kind == "choice" else set(step.cells) - decided
    others = named_in(step.reason) - decided - reasons
    flash = [
        Overlay([_ring(sorted(decided))] if decided else [], 3),
        Overlay(alert_marks(reasons), 2),
        Overlay([_mention(sorted(others))] if others else [], 2),
        Overlay([part for cell in sorted(ghosts) for part in _ghost(cell)], 2),
        Overlay([part for cell in sorted(barred) for part in _barred(cell)], 2),
        Overlay(_shade(sorted(shone | ghosts)) if ghosts else [], 0),
    ]
    return Frame(step.reason, keep, [overlay for overlay in flash if overlay.shapes])


def legend() -> list[Key]:
    """What the shapes mean."""
    cell = (1, 1)
    return [
        Key("a light", lamp(cell)),
        Key("a lit cell", _glow(cell)),
        Key("no light here", [_cross(cell)]),
        Key("decided now", [_ring([cell])]),
        Key("a reason", alert_marks([cell])),
        Key("also named", [_mention([cell])]),
        Key("supposed: a light", _ghost(cell)),
        Key("supposed: lit", _shade([cell])),
        Key("supposed: no light", _barred(cell)),
    ]


def _placed(bounds: Iterable[Bound]) -> list[Cell]:
    return [bound.unknown.cell for bound in bounds if bound.at_least]


def _glow(cell: Cell) -> list[Shape]:
    return [polygons([square(cell)], fill=GLOW), circle(centre(cell), 2.5, fill=BEAM)]


def _cross(cell: Cell) -> Shape:
    x, y = centre(cell)
    strokes = [[(x - 6, y - 6), (x + 6, y + 6)], [(x - 6, y + 6), (x + 6, y - 6)]]
    return lines(strokes, stroke=LABEL, stroke_width=2.5, stroke_linecap="round")


def _ring(cells: Iterable[Cell]) -> Shape:
    return polygons((square(cell, 2) for cell in cells), fill="none", stroke=FRESH, stroke_width=4)


def _mention(cells: Iterable[Cell]) -> Shape:
    frames = (square(cell, 3) for cell in cells)
    return polygons(frames, fill="none", stroke=NAMED, stroke_width=2.5, stroke_dasharray="2.5 2.5")


def _shade(cells: list[Cell]) -> list[Shape]:
    """A tint with three diagonals to a cell."""
    ends = (((-20, 0), (0, -20)), ((-20, 20), (20, -20)), ((0, 20), (20, 0)))
    hatch = ([(x + dx, y + dy) for dx, dy in way] for x, y in map(centre, cells) for way in ends)
    tint = polygons(map(square, cells), fill=SUPPOSED, fill_opacity=0.12)
    return [tint, lines(hatch, stroke=SUPPOSED, stroke_opacity=0.55)]


def _ghost(cell: Cell) -> list[Shape]:
    at = centre(cell)
    return [circle(at, 11, fill=SUPPOSED), label(at, "?", 15, fill=PAPER, font_weight="bold")]


def _barred(cell: Cell) -> list[Shape]:
    at = centre(cell)
    rim = circle(at, 10, fill=PAPER, stroke=SUPPOSED, stroke_width=1.5, stroke_dasharray="3.5 2.8")
    return [rim, label(at, "×", 16, fill=SUPPOSED, font_weight="bold")]
