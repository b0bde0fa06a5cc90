"""Bridges for `explain` and `hint`: its moves, and how a step looks."""

import re
from collections.abc import Hashable
from functools import lru_cache
from typing import Final

from solvers.base.errors import InputError
from solvers.base.style import Style
from solvers.core.cells import Cell, named_in
from solvers.core.explainer import FRESH, NAMED, SUPPOSED, Insight, Known
from solvers.core.picture import (
    ALERT,
    INK,
    LABEL,
    PAPER,
    Point,
    Shape,
    centre,
    circle,
    label,
    lines,
)
from solvers.core.proofs import Bound, Name
from solvers.core.scene import Frame, Key, Overlay
from solvers.puzzles.bridges import text as terminal
from solvers.puzzles.bridges.board import Bridge, BridgesBoard, BridgesSolution
from solvers.puzzles.bridges.layout import Layout
from solvers.puzzles.bridges.phrases import BridgesWords, ends
from solvers.puzzles.bridges.picture import BRIDGE, RADIUS, island, planks

REASONED: Final = True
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


def text(board: BridgesBoard, known: Known, step: Insight, style: Style) -> str:
    """The board after a step, with a sign on each link that the step is about."""
    built = sorted(Bridge(*ends(link), low) for link, (low, _) in known.items() if low)
    signs = {ends(bound.unknown): "?" for bound in step.supposes if bound.at_least}
    signs |= {ends(bound.unknown): "x" for bound in step.wrong}
    signs |= {ends(bound.unknown): "+" if bound.at_least else "x" for bound in step.forces}
    solution = BridgesSolution(board, tuple(built))
    return terminal.draw(board, solution, step.cells, style, signs=signs)


def frame(board: BridgesBoard, known: Known, step: Insight) -> Frame:
    """Islands are drawn again over their bridges, in grey once they are full."""
    layout, clues, links = _plan(board)

    def placed(bound: Bound, number: int) -> Bridge:
        start, end = ends(bound.unknown)
        return Bridge(layout.at(start), layout.at(end), number)

    keep: dict[Hashable, Overlay | None] = {}
    fresh: list[Shape] = []
    for bound in step.forces:
        bridge = placed(bound, bound.value)
        fresh.append(_halo(bridge))
        if bound.at_least:
            keep[bound.unknown] = Overlay([planks(bridge)])
        else:
            keep["cap", bound.unknown] = Overlay(_cap(bridge), 3)
    for cell in sorted({end for bound in step.forces for end in ends(bound.unknown)}):
        full = sum(known[link].low for link in links[cell] if link in known) == clues[cell]
        keep[cell] = Overlay(island(layout.at(cell), clues[cell], _FULL if full else PAPER), 2)
        keep |= {("cap", link): None for link in links[cell] if full and link in known}
    # Of several bounds on one link, the last in each direction is the tightest.
    supposed = {(bound.unknown, bound.at_least): bound for bound in step.supposes}
    built = {link: placed(bound, bound.value) for (link, more), bound in supposed.items() if more}
    capped = [
        placed(bound, bound.value) for (link, _), bound in supposed.items() if link not in built
    ]
    tags = [part for bridge in built.values() for part in _query(bridge)]
    tags += [part for bridge in capped for part in _cap(bridge, SUPPOSED)]
    reasons = set[Cell]() if step.kind == "choice" else set(filter(layout.has, step.cells))
    others = set(filter(layout.has, named_in(step.reason))) - reasons
    rings = [_ring(layout.at(cell), ALERT) for cell in sorted(reasons)]
    rings += [_ring(layout.at(cell), NAMED) for cell in sorted(others)]
    ghosts = [part for bridge in built.values() for part in _ghost(bridge)]
    # The rings lie under the bridges, which between adjacent islands have no room to spare.
    flash = [Overlay(fresh, -2), Overlay(rings, 0), Overlay(ghosts, 1), Overlay(tags, 3)]
    return Frame(step.reason, keep, [drawing for drawing in flash if drawing.shapes])


def legend() -> list[Key]:
    """What the shapes mean."""
    link, long = Bridge((1, 1), (1, 2), 1), Bridge((1, 1), (1, 3), 1)
    return [
        Key("a bridge", [planks(link, BRIDGE)]),
        Key("a full island", island((1, 1), 2, _FULL)),
        Key("decided now", [_halo(link)]),
        Key("a reason", [_ring((1, 1), ALERT)]),
        Key("also named", [_ring((1, 1), NAMED)]),
        Key("no bridge", _cap(long._replace(number=0))),
        Key("at most so many bridges", _cap(long)),
        Key("a bridge, only supposed", [*_ghost(long), *_query(long)]),
        Key("a limit, only supposed", _cap(long._replace(number=0), SUPPOSED)),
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


def _ring(cell: Cell, colour: str) -> Shape:
    width, dashes = (3, "6 2.4") if colour == ALERT else (2, "2 2.2")
    style = {"stroke": colour, "stroke_width": width, "stroke_dasharray": dashes}
    return circle(centre(cell), RADIUS + 3.4, fill="none", **style)


def _ghost(bridge: Bridge) -> list[Shape]:
    """Dashed planks from shore to shore, which cover any bridge that already stands."""
    (x1, y1), (x2, y2) = centre(bridge.start), centre(bridge.end)
    dx, dy = (RADIUS, 0) if bridge.horizontal else (0, RADIUS)
    offsets = [5 * plank - 2.5 * (bridge.number - 1) for plank in range(bridge.number)]
    ways = [
        [(x1 + dx + side * bool(dy), y1 + dy + side * bool(dx)),
         (x2 - dx + side * bool(dy), y2 - dy + side * bool(dx))]
        for side in offsets
    ]  # fmt: skip
    cover = lines(ways, stroke=PAPER, stroke_width=5)
    return [cover, lines(ways, stroke=SUPPOSED, stroke_width=2.5, stroke_dasharray="4 2")]


def _adjacent(bridge: Bridge) -> bool:
    return sum(bridge.end) - sum(bridge.start) == 1


def _beside(bridge: Bridge, side: int) -> Point:
    """A free corner next to the gap between two adjacent islands."""
    x, y = centre(bridge.start)
    return (x + 20, y + 16 * side) if bridge.horizontal else (x + 16 * side, y + 20)


def _query(bridge: Bridge) -> list[Shape]:
    (x1, y1), (x2, y2) = centre(bridge.start), centre(bridge.end)
    at = _beside(bridge, 1) if _adjacent(bridge) else ((x1 + x2) / 2, (y1 + y2) / 2)
    return [circle(at, 7, fill=SUPPOSED), label(at, "?", 10, fill=PAPER, font_weight="bold")]


def _cap(bridge: Bridge, colour: str = INK) -> list[Shape]:
    """A tag beside the first island that says how many bridges a link may have at most."""
    x, y = centre(bridge.start)
    reach, radius = (20, 5.5) if _adjacent(bridge) else (27, 9)
    at = (x + reach, y) if bridge.horizontal else (x, y + reach)
    if _adjacent(bridge) and bridge.number:  # the gap is for the bridge
        at, radius = _beside(bridge, -1), 8
    face, size = (f"≤{bridge.number}", radius) if bridge.number else ("×", 1.55 * radius)
    return [
        circle(at, radius, fill=PAPER, stroke=LABEL if colour == INK else colour),
        label(at, face, size, fill=colour, font_weight="bold"),
    ]
