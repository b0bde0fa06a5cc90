"""The shapes that show a step. Each differs from the others in form as well as in colour."""

from typing import NamedTuple

from solvers.core.cells import Cell
from solvers.core.picture import (
    ALERT,
    INK,
    LABEL,
    PAPER,
    Point,
    Shape,
    centre,
    circle,
    dashed,
    label,
    lines,
    rect,
)
from solvers.puzzles.bridges.board import Bridge
from solvers.puzzles.bridges.picture import RADIUS, island, limit_spot, planks, sign_spot

GREEN = "#14853b"
AMBER = "#b45f06"
_SLATE = "#475066"
_BLUE, _PURPLE, _YELLOW = "#1d6fe8", "#8a2be2", "#ffd60a"
_GREEN_TINT, _ORANGE_TINT, _ORANGE = "#c4ecc9", "#ffe0b8", "#f5a94e"
_HATCH = 14
_MOST_STRIPES = 60


class Box(NamedTuple):
    """A rectangle of the picture."""

    left: float
    top: float
    right: float
    bottom: float

    def rect(self, inset: float = 0, **style: str | float) -> Shape:
        """The box as a shape, hollow unless it is given a fill."""
        width, height = self.right - self.left - 2 * inset, self.bottom - self.top - 2 * inset
        return rect(self.left + inset, self.top + inset, width, height, **{"fill": "none", **style})


def needy(position: Cell, need: int | None, clue: int | None) -> list[Shape]:
    """An island that shows its need, and beside it the clue once the two differ."""
    if need == clue:
        return island(position, clue)
    ring, face = island(position, need, PAPER if need else "#e4e8ef")
    if not need:
        face = label(centre(position), "0", 15, fill=LABEL)
    return [_clue(position, clue), ring, face]


def solved(position: Cell, clue: int | None) -> list[Shape]:
    """A green island with a tick."""
    x, y = centre(position)
    tick = [(x - 6.5, y + 0.5), (x - 2, y + 5), (x + 6.5, y - 5)]
    return [
        _clue(position, clue),
        circle((x, y), RADIUS, fill=GREEN, stroke="#0b5323", stroke_width=2),
        lines([tick], stroke=PAPER, stroke_width=3, stroke_linecap="round"),
    ]


def _clue(position: Cell, clue: int | None) -> Shape:
    """Its halo interrupts a ring round the island, and must lie under the island itself."""
    x, y = centre(position)
    face = "?" if clue is None else str(clue)
    halo = {"stroke": PAPER, "stroke_width": 7, "stroke_linejoin": "round", "paint_order": "stroke"}
    return label((x - 14, y - 15), face, 10, fill=_SLATE, font_weight="bold", **halo)


def _cross(at: Point, reach: float) -> list[list[Point]]:
    x, y = at
    return [[(x - reach, y - reach * way), (x + reach, y + reach * way)] for way in (1, -1)]


def glow(bridge: Bridge, colour: str) -> list[Shape]:
    """A pale band under a link and its two islands, with an edge."""
    (x1, y1), (x2, y2) = centre(bridge.start), centre(bridge.end)
    reach = RADIUS + 5.5
    box = Box(x1 - reach, y1 - reach, x2 + reach, y2 + reach)
    return [box.rect(rx=reach, fill=colour, fill_opacity=0.2, stroke=colour)]


def obstacle(bridge: Bridge) -> list[Shape]:
    """Amber bars across a link."""
    ends = [centre(bridge.start), centre(bridge.end)]
    return [lines([ends], stroke=AMBER, stroke_width=22, stroke_dasharray="2 4")]


def badge(bridge: Bridge, text: str, colour: str) -> list[Shape]:
    """A sign on a link."""
    at, radius = sign_spot(bridge)
    size = radius * (1.1 if len(text) > 1 else 1.5)
    return [circle(at, radius, fill=colour), label(at, text, size, fill=PAPER, font_weight="bold")]


class Gesture(NamedTuple):
    """What a step does to a link: its colour, the lines along it and the sign on it."""

    colour: str
    strokes: list[Shape]
    sign: list[Shape]


def gesture(kind: str, bridge: Bridge, count: int) -> Gesture:
    """`bridge` has all the bridges concerned, of which `count` are added or removed."""
    if kind == "add":
        return Gesture(GREEN, [planks(bridge, GREEN)], badge(bridge, f"+{count}", GREEN))
    if kind == "remove":
        strokes = [planks(bridge, PAPER), dashed(planks(bridge, ALERT), "5 3")]
        return Gesture(ALERT, strokes, badge(bridge, f"−{count}", ALERT))
    strokes = [dashed(planks(bridge, _SLATE), "2 3")] if bridge.number else []
    sign = {"reject": "×", "skip": "0", "retreat": "«"}[kind]
    return Gesture(_SLATE, strokes, badge(bridge, sign, _SLATE))


def closed(bridge: Bridge) -> list[Shape]:
    """A small cross beside the first island of a link that stays empty."""
    at = limit_spot(bridge._replace(number=0)).at
    return [lines(_cross(at, 3), stroke=LABEL, stroke_width=1.8)]


def guessed(bridge: Bridge) -> list[Shape]:
    """A question mark that stays on a link while the guess about it stands."""
    (x1, y1), (x2, y2) = centre(bridge.start), centre(bridge.end)
    dx, dy = (RADIUS + 2, 0) if bridge.horizontal else (0, RADIUS + 2)
    ends = [(x1 + dx, y1 + dy), (x2 - dx, y2 - dy)]
    trace = lines([ends], stroke=AMBER, stroke_width=1.6, stroke_dasharray="1.6 3")
    return [trace, *badge(bridge, "?", AMBER)]


def blame(position: Cell) -> Shape:
    """A dashed ring round an island that the reason names."""
    dashes = {"stroke_width": 2.2, "stroke_dasharray": "4.5 2.77"}
    return circle(centre(position), RADIUS + 4.5, fill="none", stroke=INK, **dashes)


def stuck(position: Cell) -> Shape:
    """A heavy, unbroken ring round an island at which a method gives up."""
    return circle(centre(position), RADIUS + 4, fill="none", stroke=ALERT, stroke_width=4)


def region(box: Box) -> list[Shape]:
    """A blue frame."""
    return [box.rect(stroke=_BLUE, stroke_width=3.5)]


def depth(box: Box, number: int) -> list[Shape]:
    """A tab on the region's frame."""
    x, y = box.left + 22, box.bottom
    tab = rect(x - 23.75, y - 6, 47.5, 12, rx=3, fill=_BLUE)
    return [tab, label((x, y), f"depth {number}", 9, fill=PAPER, font_weight="bold")]


def cut(start: Point, end: Point) -> list[Shape]:
    """A purple line with a dot at each end."""
    line = lines([[start, end]], stroke=_PURPLE, stroke_width=4)
    return [line, *(circle(at, 4, fill=_PURPLE) for at in (start, end))]


def first_half(box: Box) -> list[Shape]:
    """Plain green."""
    return [box.rect(fill=_GREEN_TINT)]


def second_half(box: Box) -> list[Shape]:
    """Striped orange."""
    left, top, right, bottom = box
    stripes: list[list[Point]] = []
    gap = max(_HATCH, int(right - left + bottom - top) // _MOST_STRIPES)
    for total in range(int(left + top) + gap // 2, int(right + bottom), gap):
        ends = max(left, total - bottom), min(right, total - top)
        stripes.append([(x, total - x) for x in ends])
    return [box.rect(fill=_ORANGE_TINT), lines(stripes, stroke=_ORANGE, stroke_width=1)]


def outline(box: Box) -> list[Shape]:
    """A white frame, edged so that it shows on white paper."""
    edge = box.rect(4, stroke=_SLATE, stroke_width=5)
    return [edge, box.rect(4, stroke=PAPER, stroke_width=3.4)]


def upcoming(box: Box) -> list[Shape]:
    """A yellow X, edged likewise."""
    left, top, right, bottom = box.left + 8, box.top + 8, box.right - 8, box.bottom - 8
    arms = [[(left, top), (right, bottom)], [(left, bottom), (right, top)]]
    return [
        lines(arms, stroke=colour, stroke_width=width, stroke_linecap="round")
        for colour, width in (("#8a6d00", 5), (_YELLOW, 3.4))
    ]
