"""Square-1 in the terminal: layers drawn in Braille dots, or filled with ASCII characters."""

import math
from collections.abc import Sequence
from itertools import groupby, pairwise, product, zip_longest
from textwrap import fill

from solvers.base.style import Style, unpainted
from solvers.base.words import plural
from solvers.core.picture import Point
from solvers.puzzles.square1.board import AnyBoard, Chart, ScrambleBoard, Square1Solution
from solvers.puzzles.square1.frames import TILTS, Pose, blank, frames, ray, rim
from solvers.puzzles.square1.position import Slots, is_corner, spelling, starts

_WIDTH = 80
_RADIUS = 11.3  # of a square's side, in dots; a character is two dots wide and four high
_DOTS = ((0x01, 0x02, 0x04, 0x40), (0x08, 0x10, 0x20, 0x80))
_PAINTS = {"U": "lamp", "D": "paper", "F": "alert", "B": "amber", "R": "grass", "L": "shade"}
_KEY = "The top is seen from above and the bottom from below, the front between them."


class _Canvas:
    """Characters round a centre, with lines of dots beneath them."""

    def __init__(self, cols: int, rows: int) -> None:
        self.cols, self.rows = cols, rows
        self.dots: dict[tuple[int, int], int] = {}
        self.letters: dict[tuple[int, int], str] = {}

    def _dot(self, point: Point) -> tuple[int, int]:
        x, y = self.cols + point[0] * _RADIUS, 2 * self.rows + point[1] * _RADIUS
        return math.floor(round(x, 6)), math.floor(round(y, 6))

    def line(self, start: Point, end: Point) -> None:
        (x0, y0), (x1, y1) = self._dot(start), self._dot(end)
        steps = max(abs(x1 - x0), abs(y1 - y0), 1)
        for step in range(steps + 1):
            x, y = round(x0 + (x1 - x0) * step / steps), round(y0 + (y1 - y0) * step / steps)
            self.dots[y // 4, x // 2] = self.dots.get((y // 4, x // 2), 0) | _DOTS[x % 2][y % 4]

    def fill(self, outline: Sequence[Point], letter: str) -> None:
        """Every character whose middle is inside a convex, clockwise outline."""
        sides = list(pairwise([*outline, outline[0]]))
        for row, col in product(range(self.rows), range(self.cols)):
            x, y = (2 * col + 1 - self.cols) / _RADIUS, (4 * row + 2 - 2 * self.rows) / _RADIUS
            if all((c - a) * (y - b) - (d - b) * (x - a) > 1e-9 for (a, b), (c, d) in sides):
                self.letters[row, col] = letter

    def write(self, at: Point, letters: Sequence[str]) -> None:
        x, y = self._dot(at)
        for index, letter in enumerate(letters):
            self.letters[y // 4, (x - len(letters) + 1) // 2 + index] = letter

    def lines(self) -> list[str]:
        cells = {at: chr(0x2800 + dots) for at, dots in self.dots.items()} | self.letters
        cols = range(self.cols)
        return ["".join(cells.get((row, col), " ") for col in cols) for row in range(self.rows)]


def _layer(layer: Slots, tilt: float, coloured: bool, style: Style) -> _Canvas:
    canvas = _Canvas(25, 11) if coloured else _Canvas(17, 9)
    pieces = starts(layer)
    for (slot, piece), filling in zip(pieces, _fillings(spelling(layer)), strict=True):
        outline = rim(piece, slot + tilt)
        if style.unicode:
            for start, end in pairwise([ray(slot + tilt, 0.25), *outline]):
                canvas.line(start, end)
        else:
            canvas.fill([(0, 0), *outline], filling)
    for slot, piece in pieces if coloured else ():
        at = ray(slot + tilt + 1, 1.8) if is_corner(piece) else ray(slot + tilt + 0.5, 1.5)
        canvas.write(at, [style.paint(face, _PAINTS[face]) for face in piece])
    return canvas


def _fillings(kinds: str) -> list[str]:
    """A character for each piece of a layer, different from those of its neighbours."""
    fillings = [""] * len(kinds)
    first = next((n for n in range(len(kinds)) if kinds[n] != kinds[n - 1]), 0)
    for n in range(first - len(kinds), first):
        usual, other = "#@" if kinds[n] == "c" else ".:"
        fillings[n] = other if fillings[(n - 1) % len(kinds)] == usual else usual
    return fillings


def _with_cut(layer: Slots, tilt: float, coloured: bool, style: Style) -> list[str]:
    canvas = _layer(layer, tilt, coloured, style)
    for slot in (tilt, tilt + 6):
        if style.unicode:
            canvas.line(ray(slot, 0), ray(slot, 1.6))
        elif not coloured:
            canvas.write(ray(slot, 1.5), "/" if tilt > 0 else "\\")
    return canvas.lines()


def _frame(frame: Pose, coloured: bool, style: Style) -> list[str]:
    position = frame.position
    top, bottom = (
        _with_cut(layer, tilt, coloured, style)
        for layer, tilt in zip((position.top, position.bottom), TILTS, strict=True)
    )
    names = position.shape()
    equator = [f"equator {'flipped' if position.flipped else 'square'}"] * coloured
    return [style.paint(frame.caption, "bold"), names.top, *top, *equator, *bottom, names.bottom]


def _side_by_side(blocks: list[list[str]]) -> str:
    """Blocks of centred lines, as many across as fit."""
    width = max(len(unpainted(line)) for block in blocks for line in block) + 1
    across = max(1, _WIDTH // width)

    def centred(line: str) -> str:
        spare = width - len(unpainted(line))
        return " " * (spare // 2) + line + " " * (spare - spare // 2)

    rows = (
        zip_longest(*blocks[n : n + across], fillvalue="") for n in range(0, len(blocks), across)
    )
    return "\n\n".join("\n".join("".join(map(centred, r)).rstrip() for r in row) for row in rows)


def gallery(names: Sequence[str], style: Style) -> str:
    """Each layer above its name."""
    return _side_by_side(
        [[*_layer(blank(name), TILTS[0], False, style).lines(), name] for name in names]
    )


def _chart(chart: Chart) -> str:
    lines: list[str] = []
    ordered = sorted(chart.depths, key=lambda pair: pair[1])
    for depth, group in groupby(ordered, key=lambda pair: pair[1]):
        shapes = ", ".join(str(shape) for shape, _ in group)
        lead = f"{plural(depth, 'slice')}:".ljust(10)
        lines.append(
            fill(lead + shapes, _WIDTH, subsequent_indent=" " * 10, break_on_hyphens=False)
        )
    return "\n".join(lines)


def draw(board: AnyBoard, answer: Square1Solution | None, style: Style) -> str:
    """The start and each slice. A whole solution is too long for that, so it shows its ends."""
    if isinstance(answer, Chart):
        return _chart(answer)
    shown = frames(board, answer)
    coloured = isinstance(board, ScrambleBoard)
    if coloured and board.target == "solved" and len(shown) > 3:
        shown = [shown[0], shown[-1]._replace(caption=f"after slice {len(shown) - 1}")]
    picture = _side_by_side([_frame(frame, coloured, style) for frame in shown])
    return f"{picture}\n{style.paint(_KEY, 'dim')}"
