"""Bridges for `explain` and `hint`: its moves, and how a step looks."""

import re
from collections.abc import Hashable
from functools import lru_cache
from typing import Final

from solvers.base.errors import InputError
from solvers.base.limits import MAX_INTEGER
from solvers.base.style import Style
from solvers.core.cells import Cell, named_in
from solvers.core.explainer import FRESH, NAMED, SUPPOSED, Insight, Known
from solvers.core.picture import (
    ALERT,
    INK,
    LABEL,
    PAPER,
    Shape,
    centre,
    circle,
    label,
    lines,
    rect,
)
from solvers.core.proofs import Bound, Name, Range
from solvers.core.scene import Frame, Key, Overlay
from solvers.puzzles.bridges import text as terminal
from solvers.puzzles.bridges.board import Bridge, BridgesBoard, BridgesSolution
from solvers.puzzles.bridges.layout import Layout
from solvers.puzzles.bridges.phrases import BridgesWords, ends
from solvers.puzzles.bridges.picture import BRIDGE, RADIUS, island, limit_spot, planks, sign_spot

REASONED: Final = True
KEY = "> < a reason   + built now   x no (further) bridge   ? a bridge, only supposed"

_MAX_ISLANDS = 2_000
_FULL = "#dfe3ea"
_OPEN = Range(0, MAX_INTEGER)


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
        keep[cell] = Overlay((_full if full else island)(layout.at(cell), clues[cell]), 2)
        keep |= {("cap", link): None for link in links[cell] if full and link in known}
    # Of several bounds on one link, the last in each direction is the tightest.
    supposed = {(bound.unknown, bound.at_least): bound for bound in step.supposes}
    built = {link: placed(bound, bound.value) for (link, more), bound in supposed.items() if more}
    tags = [part for bridge in built.values() for part in _query(bridge)]
    for bound in (bound for (link, _), bound in supposed.items() if link not in built):
        high = known.get(bound.unknown, _OPEN).high
        over = placed(bound, high) if high < board.max_bridges else None
        tags += _cap(placed(bound, bound.value), supposed=True, over=over)
    reasons = set[Cell]() if step.kind == "choice" else set(filter(layout.has, step.cells))
    others = set(filter(layout.has, named_in(step.reason))) - reasons
    rings = [_ring(layout.at(cell), ALERT) for cell in sorted(reasons)]
    rings += [_ring(layout.at(cell), NAMED) for cell in sorted(others)]
    ghosts = [part for link in built for part in _ghost(built[link], known.get(link, _OPEN).low)]
    # The rings lie under the bridges, which between adjacent islands have no room to spare.
    flash = [
        Overlay(list(dict.fromkeys(fresh)), -2),
        Overlay(rings, 0),
        Overlay(ghosts, 1),
        Overlay(tags, 3),
    ]
    return Frame(step.reason, keep, [drawing for drawing in flash if drawing.shapes])


def legend() -> list[Key]:
    """What the shapes mean."""
    link, long = Bridge((1, 1), (1, 2), 1), Bridge((1, 1), (1, 3), 1)
    return [
        Key("a bridge", [planks(link, BRIDGE)]),
        Key("a full island", _full((1, 1), 2)),
        Key("decided now", [_halo(link)]),
        Key("a reason", [_ring((1, 1), ALERT)]),
        Key("also named", [_ring((1, 1), NAMED)]),
        Key("no bridge", _cap(long._replace(number=0))),
        Key("at most so many", _cap(long)),
        Key("supposed: a bridge", [*_ghost(long), *_query(long)]),
        Key("supposed: no bridge", _cap(long._replace(number=0), supposed=True)),
        Key("supposed: at most", _cap(long, supposed=True)),
    ]


@lru_cache(maxsize=1)
def _plan(board: BridgesBoard) -> tuple[Layout, dict[Cell, int | None], dict[Cell, list[Name]]]:
    links: dict[Cell, list[Name]] = {}
    for start, end in board.links():
        for cell in (start, end):
            links.setdefault(cell, []).append(Name("link", start + end))
    return Layout.of(board), board.clues(), links


def _full(position: Cell, clue: int | None) -> list[Shape]:
    """A grey island with a thin rim and a light face."""
    at = centre(position)
    cover = circle(at, RADIUS + 1, fill=_FULL)  # of the bold rim below
    rim = circle(at, RADIUS, fill="none", stroke=INK, stroke_width=0.8)
    return [cover, rim, label(at, str(clue), 15)]


def _halo(bridge: Bridge) -> Shape:
    """A band with an edge. Its ends lie under the islands, so those of one island never meet."""
    (x1, y1), (x2, y2) = centre(bridge.start), centre(bridge.end)
    dx, dy = (0, 10) if bridge.horizontal else (10, 0)
    style = {"fill": FRESH, "fill_opacity": 0.25, "stroke": FRESH}
    return rect(x1 - dx, y1 - dy, x2 - x1 + 2 * dx, y2 - y1 + 2 * dy, **style)


def _ring(cell: Cell, colour: str) -> Shape:
    width, dashes = (3, "6 2.4") if colour == ALERT else (2, "2 2.2")
    style = {"stroke": colour, "stroke_width": width, "stroke_dasharray": dashes}
    return circle(centre(cell), RADIUS + 3.4, fill="none", **style)


def _ghost(bridge: Bridge, standing: int = 0) -> list[Shape]:
    """Planks from shore to shore, over those that stand. Only the added ones are dashed."""
    (x1, y1), (x2, y2) = centre(bridge.start), centre(bridge.end)
    dx, dy = (RADIUS, 0) if bridge.horizontal else (0, RADIUS)
    offsets = [5 * plank - 2.5 * (bridge.number - 1) for plank in range(bridge.number)]
    ways = [
        [(x1 + dx + side * bool(dy), y1 + dy + side * bool(dx)),
         (x2 - dx + side * bool(dy), y2 - dy + side * bool(dx))]
        for side in offsets
    ]  # fmt: skip
    cover = lines(ways, stroke=PAPER, stroke_width=5)
    solid = [lines(ways[:standing], stroke=BRIDGE, stroke_width=2.8)] if standing else []
    added = lines(ways[standing:], stroke=SUPPOSED, stroke_width=2.5, stroke_dasharray="4 2")
    return [cover, *solid, added]


def _query(bridge: Bridge) -> list[Shape]:
    at, radius = sign_spot(bridge)
    sign = label(at, "?", 1.45 * radius, fill=PAPER, font_weight="bold")
    return [circle(at, radius, fill=SUPPOSED), sign]


def _cap(bridge: Bridge, supposed: bool = False, over: Bridge | None = None) -> list[Shape]:
    """A tag that says how many bridges a link may have at most: hollow, or if supposed, full.

    It takes the place of the tag for the looser limit `over`, to hide it.
    """
    at, radius = limit_spot(over or bridge)
    face, size = (f"≤{bridge.number}", radius) if bridge.number else ("×", 1.55 * radius)
    if supposed:
        disc = circle(at, radius, fill=SUPPOSED)
    else:
        disc = circle(at, radius - 0.5, fill=PAPER, stroke=LABEL)
    return [disc, label(at, face, size, fill=PAPER if supposed else INK, font_weight="bold")]
