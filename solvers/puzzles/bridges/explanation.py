"""Bridges for `explain` and `hint`: its moves, and how a step looks."""

import re
from collections.abc import Hashable
from functools import lru_cache

from solvers.core.cells import Cell
from solvers.core.deduction.proofs import Bound
from solvers.core.deduction.rulebook import Name
from solvers.core.errors import InputError
from solvers.core.explaining import FRESH, SUPPOSED, Known, Step
from solvers.core.picture import (
    LABEL,
    PAPER,
    Shape,
    alert_marks,
    centre,
    circle,
    dashed,
    label,
    lines,
)
from solvers.core.scene import Drawing, Frame, Key
from solvers.core.terminal import Style
from solvers.puzzles.bridges import text as terminal
from solvers.puzzles.bridges.board import Bridge, BridgesBoard, BridgesSolution
from solvers.puzzles.bridges.layout import Layout
from solvers.puzzles.bridges.picture import BRIDGE, island, planks
from solvers.puzzles.bridges.wording import BridgesWords, ends

KEY = "> < a reason   + built now   x no (further) bridge   ? a bridge, only supposed"

_MAX_ISLANDS = 2_000
_FULL = "#dfe3ea"


def words(board: BridgesBoard) -> BridgesWords:
    """The wording for a board."""
    if len(board.islands) > _MAX_ISLANDS:
        raise InputError(f"the board is past the limit of {_MAX_ISLANDS:,} islands to explain")
    return BridgesWords(board)


def moves(solution: BridgesSolution) -> list[Bound]:
    """Each single bridge. More may yet be built beside it."""
    return [
        Bound(Name("link", start + end), True, value)
        for start, end, number in solution.bridges
        for value in range(1, min(number, solution.board.max_bridges) + 1)
    ]


def atoms(unknown: Name, value: int) -> list[str]:
    """The link's bridges, if it has any."""
    return [str(Bridge(*ends(unknown), value))] if value else []


def without_moves(text: str) -> str:
    """A grid without its bridges."""
    return re.sub(r"[-=|$‖─═│║]|H(?![a-z])", ".", text)


def text(board: BridgesBoard, known: Known, step: Step, style: Style) -> str:
    """The board after a step, with a sign on each link that the step is about."""
    built = sorted(Bridge(*ends(link), low) for link, (low, _) in known.items() if low)
    signs = {ends(bound.unknown): "?" for bound in step.supposes if bound.at_least}
    signs |= {ends(bound.unknown): "x" for bound in step.wrong}
    signs |= {ends(bound.unknown): "+" if bound.at_least else "x" for bound in step.forces}
    solution = BridgesSolution(board, tuple(built))
    return terminal.draw(board, solution, step.cells, style, signs=signs)


def frame(board: BridgesBoard, known: Known, step: Step) -> Frame:
    """Islands are drawn again over their bridges, in grey once they are full."""
    layout, clues, links = _plan(board)

    def placed(bound: Bound, number: int) -> Bridge:
        start, end = ends(bound.unknown)
        return Bridge(layout.at(start), layout.at(end), number)

    keep: dict[Hashable, Drawing | None] = {}
    fresh: list[Shape] = []
    for bound in step.forces:
        bridge = placed(bound, bound.value)
        fresh.append(_halo(bridge))
        if bound.at_least:
            keep[bound.unknown] = Drawing([planks(bridge)])
        else:
            keep["cap", bound.unknown] = Drawing(_cap(bridge), 2)
    for cell in sorted({end for bound in step.forces for end in ends(bound.unknown)}):
        full = sum(known[link].low for link in links[cell] if link in known) == clues[cell]
        keep[cell] = Drawing(island(layout.at(cell), clues[cell], _FULL if full else PAPER), 2)
        keep |= {("cap", link): None for link in links[cell] if full and link in known}
    ghosts = [_ghost(placed(bound, bound.value)) for bound in step.supposes if bound.at_least]
    marks = alert_marks(layout.at(cell) for cell in step.cells if layout.has(cell))
    flash = [Drawing(fresh, -2), Drawing(marks, 3), Drawing(ghosts, -1)]
    return Frame(step.reason, keep, [drawing for drawing in flash if drawing.shapes])


def legend() -> list[Key]:
    """What the shapes mean."""
    link = Bridge((1, 1), (1, 2), 1)
    return [
        Key("a bridge", [planks(link, BRIDGE)]),
        Key("a full island", island((1, 1), 2, _FULL)),
        Key("decided now", [_halo(link)]),
        Key("a reason", alert_marks([(1, 1)])),
        Key("a bridge, only supposed", [_ghost(link)]),
        Key("no bridge", _cap(link._replace(number=0))),
        Key("at most one bridge", _cap(link)),
    ]


@lru_cache(maxsize=1)
def _plan(board: BridgesBoard) -> tuple[Layout, dict[Cell, int | None], dict[Cell, list[Name]]]:
    links: dict[Cell, list[Name]] = {}
    for start, end in board.links():
        for cell in (start, end):
            links.setdefault(cell, []).append(Name("link", start + end))
    return Layout.of(board), board.clues(), links


def _halo(bridge: Bridge) -> Shape:
    way = [centre(bridge.start), centre(bridge.end)]
    return lines([way], stroke=FRESH, stroke_width=20, stroke_opacity=0.3)


def _ghost(bridge: Bridge) -> Shape:
    return dashed(planks(bridge, SUPPOSED), "4 3")


def _cap(bridge: Bridge) -> list[Shape]:
    """A tag beside the first island that says how many bridges a link may have at most."""
    x, y = centre(bridge.start)
    at = (x + 27, y) if bridge.horizontal else (x, y + 27)
    face = f"≤{bridge.number}" if bridge.number else "×"
    return [
        circle(at, 9, fill=PAPER, stroke=LABEL),
        label(at, face, 9 if bridge.number else 14, font_weight="bold"),
    ]
