"""Square-1 on paper: the top from above, the equator from the front, the bottom from below."""

from collections.abc import Iterator
from itertools import pairwise

from solvers.core.picture import INK, LABEL, Picture, Point, Shape, label, lines, polygons, rect
from solvers.puzzles.square1.board import AnyBoard, Play, ScrambleBoard, ShapePath
from solvers.puzzles.square1.frames import TILTS, Pose, frames, ray, rim
from solvers.puzzles.square1.position import Slots, is_corner, starts

COLOURS = {
    "U": "#ffe14d",
    "D": "#ffffff",
    "F": "#f2665e",
    "B": "#ffab4a",
    "R": "#5ecb77",
    "L": "#6fb1ff",
}
_CORNER, _EDGE = "#9db4d6", "#ffffff"
_RADIUS = 46
_FACE = 0.74  # of a coloured piece; the rest shows its sides
_WIDTH, _HEIGHT = 164, 384
_KEY = "Top from above, bottom from below, the front between them. The dashed line is the cut."


def _placed(at: Point, radius: float, point: Point) -> Point:
    return at[0] + point[0] * radius, at[1] + point[1] * radius


def plain_layer(layer: Slots, at: Point, radius: float, tilt: float) -> Iterator[Shape]:
    """A layer without its colours: corners shaded, edges white."""
    for corners, fill in ((True, _CORNER), (False, _EDGE)):
        outlines = [
            [at, *(_placed(at, radius, point) for point in rim(piece, slot + tilt))]
            for slot, piece in starts(layer)
            if is_corner(piece) == corners
        ]
        width = min(1.4, radius / 16)
        if outlines:
            yield polygons(
                outlines, fill=fill, stroke=INK, stroke_width=width, stroke_linejoin="round"
            )


def _coloured_layer(layer: Slots, at: Point, tilt: float) -> Iterator[Shape]:
    for slot, piece in starts(layer):
        outer = [_placed(at, _RADIUS, point) for point in rim(piece, slot + tilt)]
        inner = [_placed(at, _RADIUS * _FACE, point) for point in rim(piece, slot + tilt)]
        middle = ray(
            slot + tilt + (1 if is_corner(piece) else 0.5), 0.62 if is_corner(piece) else 0.58
        )
        yield from _sticker([at, *inner], piece[0], _placed(at, _RADIUS, middle))
        for face, (a, b), (c, d) in zip(piece[1:], pairwise(inner), pairwise(outer), strict=True):
            centre = (a[0] + b[0] + c[0] + d[0]) / 4, (a[1] + b[1] + c[1] + d[1]) / 4
            yield from _sticker([a, b, d, c], face, centre)


def _sticker(outline: list[Point], face: str, centre: Point) -> Iterator[Shape]:
    """The letter keeps the picture readable in black and white."""
    yield polygons(
        [outline], fill=COLOURS[face], stroke=INK, stroke_width=1.1, stroke_linejoin="round"
    )
    yield label(centre, face, 8.5)


def _equator(at: Point, flipped: bool) -> Iterator[Shape]:
    """The left part stays put. Flipped, the right part shows the narrow sticker of the back."""
    narrow = _RADIUS * (1 + rim("UF", 6.5)[0][0])
    left, top = at[0] - _RADIUS, at[1] - 7
    right = ("B", narrow) if flipped else ("F", 2 * _RADIUS - narrow)
    for x, (face, width) in ((left, ("F", narrow)), (left + narrow, right)):
        yield rect(x, top, width, 14, fill=COLOURS[face], stroke=INK, stroke_width=1.1)
        yield label((x + width / 2, at[1]), face, 8.5)


def _frame(frame: Pose, left: float, top: float, coloured: bool) -> Iterator[Shape]:
    x, position = left + _WIDTH / 2, frame.position
    yield label((x, top + 18), frame.caption, 13, font_weight="bold")
    layers = zip((position.top, position.bottom), position.shape(), TILTS, (-1, 1), strict=True)
    for layer, name, tilt, side in layers:
        at = x, top + 202 + side * 80
        yield label((x, at[1] + side * 82), name, 12)
        if coloured:
            yield from _coloured_layer(layer, at, tilt)
        else:
            yield from plain_layer(layer, at, _RADIUS, tilt)
        cut = [_placed(at, _RADIUS, ray(tilt + half, 1.52)) for half in (0, 6)]
        yield lines([cut], stroke=INK, stroke_width=2.4, stroke_dasharray="5 3")
    if coloured:
        yield from _equator((x, top + 202), position.flipped)
    else:
        yield label((x, top + 202), "front", 10, fill=LABEL)


def draw(board: AnyBoard, answer: ShapePath | Play | None) -> Picture:
    """The start, and the puzzle after each slice."""
    shown = frames(board, answer)
    rows = -(-len(shown) // 8)
    across = -(-len(shown) // rows)
    shapes: list[Shape] = []
    for index, frame in enumerate(shown):
        row, col = divmod(index, across)
        shapes += _frame(frame, col * _WIDTH, row * _HEIGHT, isinstance(board, ScrambleBoard))
    width, height = across * _WIDTH, rows * _HEIGHT
    if across > 2:
        shapes.append(label((width / 2, height + 6), _KEY, 10, fill=LABEL))
        height += 22
    return Picture(width, height, tuple(shapes), f"Square-1: {board.puzzle.view.describe(board)}")
