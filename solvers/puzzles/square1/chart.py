"""The map on paper: the layers by name, then the shapes in columns by depth, joined by slices."""

from collections.abc import Iterator
from statistics import fmean

from solvers.base.words import plural
from solvers.core import picture
from solvers.core.picture import FAINT, LABEL, PAPER, Picture, Point, label, rect
from solvers.puzzles.square1.board import Chart
from solvers.puzzles.square1.frames import TILTS, blank
from solvers.puzzles.square1.layers import Shape
from solvers.puzzles.square1.picture import plain_layer
from solvers.puzzles.square1.rules import neighbours

_CARD = 146, 44
_GAP = 200  # between the widest columns
_PITCH = 50
_MARGIN = 24
_HEAD = 250  # the layers stand above the map
_SLICE = "#46628f"


def _adjacent(shape: Shape) -> set[Shape]:
    return {other.case() for other in neighbours(shape)}


def _columns(chart: Chart) -> dict[int, list[Shape]]:
    """The cases of each depth, each moved near its neighbours so that few lines cross."""
    columns: dict[int, list[Shape]] = {}
    for case, depth in sorted(
        {s.case(): d for s, d in chart.depths}.items(), key=lambda p: p[::-1]
    ):
        columns.setdefault(depth, []).append(case)
    height: dict[Shape, float] = {}
    for column in list(columns.values()) * 8:
        pull = {
            case: fmean([height[n] for n in _adjacent(case) if n in height] or [0.5])
            for case in column
        }
        column.sort(key=lambda case: (round(pull[case], 9), case))
        height |= {case: (row + 0.5) / len(column) for row, case in enumerate(column)}
    return columns


def _card(case: Shape, at: Point) -> Iterator[picture.Shape]:
    left, top = at[0], at[1] - _CARD[1] / 2
    yield rect(left, top, *_CARD, rx=7, fill=PAPER, stroke=FAINT)
    for index, name in enumerate(case):
        yield from plain_layer(blank(name), (left + 22 + 37 * index, at[1]), 12.5, TILTS[0])
        yield label((left + 81, at[1] - 7 + 14 * index), name, 10.5, text_anchor="start")


def _slices(places: dict[Shape, Point]) -> Iterator[picture.Shape]:
    nearer: list[str] = []
    level: list[str] = []
    for case, (x, y) in places.items():
        for x2, y2 in sorted(places[other] for other in _adjacent(case) if other in places):
            right = x + _CARD[0]
            if x2 > x:
                bend = (right + x2) / 2
                nearer.append(f"M{right:g} {y:g}C{bend:g} {y:g} {bend:g} {y2:g} {x2:g} {y2:g}")
            elif x2 == x and y2 > y:
                bend = right + min(56, 14 + (y2 - y) / 16)
                level.append(f"M{right:g} {y:g}C{bend:g} {y:g} {bend:g} {y2:g} {right:g} {y2:g}")
    style = {"fill": "none", "stroke_width": 0.9}
    yield picture.shape("path", d="".join(level), stroke=LABEL, stroke_dasharray="2 3", **style)
    yield picture.shape("path", d="".join(nearer), stroke=_SLICE, **style)


def draw(chart: Chart) -> Picture:
    """Every shape, and every slice that changes one into another."""
    columns = _columns(chart)
    height = _PITCH * max(map(len, columns.values()), default=1)
    places: dict[Shape, Point] = {}
    words: list[picture.Shape] = []
    x = _MARGIN
    for depth, column in columns.items():
        pitch = min(height / len(column), 3 * _PITCH)
        first = _HEAD + (height - pitch * (len(column) - 1)) / 2
        places |= {case: (x, round(first + row * pitch)) for row, case in enumerate(column)}
        at = x + _CARD[0] / 2, places[column[0]][1] - 38
        words.append(label(at, f"{plural(depth, 'slice')}: {len(column)}", 15, font_weight="bold"))
        x += _CARD[0] + min(_GAP, 22 + 10 * len(column))
    width = max(x, 1000)
    for index, name in enumerate(chart.layers):
        row, col = divmod(index, 15)
        at = _MARGIN + (col + 0.5) * (width - 2 * _MARGIN) / 15, 50 + 92 * row
        words += [*plain_layer(blank(name), at, 22, TILTS[0]), label((at[0], at[1] + 42), name, 12)]
    key = f"Each line is a slice. Solid ones lead towards {chart.board.goal}; dotted ones do not."
    words.append(label((_MARGIN, _HEAD + 12), key, 13, fill=LABEL, text_anchor="start"))
    cards = (part for case, at in places.items() for part in _card(case, at))
    shapes = (*_slices(places), *cards, *words)
    return Picture(width, _HEAD + height + _MARGIN, shapes, "The shapes of Square-1")
