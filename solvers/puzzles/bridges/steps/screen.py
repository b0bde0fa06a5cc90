"""A step in the terminal: the board with each island's need, and what the step did to it."""

import sys
from collections.abc import Iterable

from solvers.base.style import Style
from solvers.core.cells import Cell
from solvers.core.stepper import Step
from solvers.core.terminal import framed
from solvers.puzzles.bridges.board import Bridge, BridgesBoard
from solvers.puzzles.bridges.layout import Layout
from solvers.puzzles.bridges.steps.divide import Split
from solvers.puzzles.bridges.steps.moves import BridgeStep, Link, Standing
from solvers.puzzles.bridges.text import ACROSS, DOWN, PITCH, Spot, span, spot

_SIGNS = {"add": ("+", "green"), "remove": ("x", "red")}
_TRIED = ("?", "yellow")
_LARGEST = 200  # rows or columns, when no screen sets a size


class BridgesScreen:
    """Follows the steps, and draws the board after the last one."""

    def __init__(self, board: BridgesBoard) -> None:
        self._layout = Layout.of(board)
        self._position = Standing(board)
        self._step = Step("start", "")
        self._focus: Cell = (1, 1)

    def apply(self, step: Step) -> None:
        """Take the next step."""
        self._position.apply(step)
        self._step = step
        if isinstance(step, Split):
            self._focus = self._layout.at((step.halves[1].rows[0], step.halves[1].cols[0]))
        elif isinstance(step, BridgeStep) and (cells := step.link or step.islands):
            self._focus = self._layout.at(cells[0])

    def draw(self, style: Style, columns: int = sys.maxsize, lines: int = sys.maxsize) -> str:
        """The board; if it does not fit, the part round the last step."""
        rows, cols = list(self._layout.rows), list(self._layout.cols)
        gutter, ruler = len(str(max(rows, key=abs))) + 2, len(str(cols[-1]))
        spare = lines - 3 - (1 if ruler < PITCH else ruler)  # after the frame, caption and ruler
        down = _window(len(rows), (spare + 1) // 2, self._focus[0])
        across = _window(len(cols), (columns - gutter) // PITCH, self._focus[1])
        canvas = _Canvas(self._layout, down, across, style)
        for link, number in self._position.built.items():
            if number:
                canvas.bridge(link, number)
        step = self._step
        if isinstance(step, Split):
            canvas.cut(step)
        elif isinstance(step, BridgeStep) and step.link:
            canvas.sign(step.link, *_SIGNS.get(step.kind, _TRIED))
        for cell, need in self._position.need.items():
            canvas.island(cell, need, *self._look(cell))
        body = [(None if y % 2 else rows[y // 2], line) for y, line in canvas.lines()]
        picture = framed(body, [cols[position - 1] for position in across], PITCH, style)
        caption = "Islands show what they still need."
        if isinstance(step, Split):
            caption += " [ ] is the first half and { } the second."
        if (len(down), len(across)) != (len(rows), len(cols)):
            caption = f"Part of the board. {caption}"
        return f"{picture}\n{style.paint(caption[:columns], 'dim')}"

    def _look(self, cell: Cell) -> tuple[str, str]:
        """An island's brackets and paint."""
        step = self._step
        if isinstance(step, Split) and step.region.holds(cell):
            return ("[]", "green") if step.halves[0].holds(cell) else ("{}", "yellow")
        if isinstance(step, BridgeStep) and cell in (step.islands or step.link or ()):
            return "><", _SIGNS.get(step.kind, _TRIED)[1]
        if step.kind == "solved":
            return "()", "green"
        return "()", "dim" if self._position.need[cell] == 0 else "bold"


def _window(length: int, room: int, focus: int) -> range:
    """The positions, from 1, of as many rows or columns as fit round the focus."""
    size = max(1, min(length, room, _LARGEST))
    # Moving by half a window at a time keeps the board still for most steps.
    stride = max(1, size // 2)
    start = max(1, min((focus - 1 - size // 4) // stride * stride + 1, length - size + 1))
    return range(start, start + size)


class _Canvas:
    """The characters of a window on the board."""

    def __init__(self, layout: Layout, down: range, across: range, style: Style) -> None:
        self._layout, self._down, self._across, self._style = layout, down, across, style
        dot = style.paint(style.pick("·", "."), "dim")
        self._marks = {spot((row, col)): dot for row in down for col in across}

    def _put(self, spots: Iterable[Spot], character: str, paint: str) -> None:
        self._marks.update(dict.fromkeys(spots, self._style.paint(character, paint)))

    def _near(self, cell: Cell) -> Cell:
        """The cell's position, pulled to just outside the window if it is further off."""
        row, col = self._layout.at(cell)
        down, across = self._down, self._across
        return min(max(row, down[0] - 1), down.stop), min(max(col, across[0] - 1), across.stop)

    def _span(self, link: Link) -> list[Spot]:
        return list(span(Bridge(self._near(link[0]), self._near(link[1]), 1)))

    def bridge(self, link: Link, number: int) -> None:
        strokes = self._style.pick(*(ACROSS if link[0][0] == link[1][0] else DOWN))
        self._put(self._span(link), strokes[number - 1], "cyan")

    def sign(self, link: Link, character: str, paint: str) -> None:
        """A sign in the middle of a link; a link of one character keeps its bridge."""
        spots = self._span(link)
        if spots and (len(spots) > 1 or spots[0] not in self._marks):
            self._put([spots[len(spots) // 2]], character, paint)

    def cut(self, split: Split) -> None:
        top, left, bottom, right = split.halves[1].corners()
        (y1, x1), (y2, x2) = spot(self._near((top, left))), spot(self._near((bottom, right)))
        if split.vertical:
            self._put(((y, x1 - 2) for y in range(y1, y2 + 1)), self._style.pick("┊", ":"), "blue")
        else:
            spots = ((y1 - 1, x) for x in range(x1 - 1, x2 + 2))
            self._put(spots, self._style.pick("┈", "~"), "blue")

    def island(self, cell: Cell, need: int | None, brackets: str, paint: str) -> None:
        y, x = spot(self._layout.at(cell))
        face = "?" if need is None else str(need)
        text = (brackets[0] + face + (brackets[1] if len(face) == 1 else ""))[-3:]
        self._marks |= {(y, x - 1): self._style.paint(text, paint), (y, x): "", (y, x + 1): ""}

    def lines(self) -> Iterable[tuple[int, str]]:
        """Each line, with its number on the whole board."""
        top, left = spot((self._down[0], self._across[0]))
        bottom, right = spot((self._down[-1], self._across[-1]))
        for y in range(top, bottom + 1):
            yield y, "".join(self._marks.get((y, x), " ") for x in range(left - 1, right + 2))
