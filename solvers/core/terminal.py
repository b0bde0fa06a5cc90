"""Boards as text: how much a terminal can show, and the frame round a board."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

_SGR = {
    "bold": "1",
    "dim": "2",
    "red": "1;31",
    "green": "32",
    "yellow": "33",
    "blue": "1;34",
    "cyan": "36",
    # These set both colours, so that they read on a light terminal and on a dark one.
    "paper": "38;5;16;48;5;231",
    "wall": "1;38;5;231;48;5;238",
    "glow": "38;5;16;48;5;229",
    "lamp": "1;38;5;16;48;5;220",
    "shade": "38;5;16;48;5;153",
    "alert": "1;38;5;231;48;5;160",
    "amber": "38;5;16;48;5;208",
    "grass": "38;5;16;48;5;77",
}
_ESCAPE = re.compile(r"\x1b\[[\d;]*m")
_FRAMED_LINE = re.compile(r"^[ \d]*[│|](.*)[│|] *$")
_FRAME_EDGE = re.compile(r"^ *(?:[┌└]─+[┐┘]|\+-+\+) *$")


class Style(NamedTuple):
    """What the reader's terminal can show."""

    unicode: bool = True
    colour: bool = False

    def paint(self, text: str, paint: str) -> str:
        """The text in one of the named paints, if there is colour."""
        return f"\x1b[{_SGR[paint]}m{text}\x1b[0m" if self.colour else text

    def pick(self, unicode: str, ascii: str) -> str:
        """Whichever spelling the terminal can show."""
        return unicode if self.unicode else ascii


PLAIN = Style()
ASCII = Style(unicode=False)


def unpainted(text: str) -> str:
    """The text without its colours."""
    return _ESCAPE.sub("", text)


def framed(
    body: Sequence[tuple[int | None, str]], cols: Sequence[int], pitch: int, style: Style
) -> str:
    """A frame round lines of equal width, each with the number of its row, if it has one.

    A column takes `pitch` characters.
    """
    gutter = max(len(str(number or "")) for number, _ in body)
    indent = " " * (gutter + 1)
    left, right, low_left, low_right, across, down = style.pick("┌┐└┘─│", "++++-|")
    edge = across * len(unpainted(body[0][1]))
    side = style.paint(down, "dim")
    lines = [style.paint(f"{indent} {line}".rstrip(), "dim") for line in _ruler(cols, pitch)]
    lines.append(indent + style.paint(left + edge + right, "dim"))
    for number, line in body:
        lines.append(style.paint(f"{number or '':>{gutter}} ", "dim") + side + line + side)
    lines.append(indent + style.paint(low_left + edge + low_right, "dim"))
    return "\n".join(lines)


def _ruler(cols: Sequence[int], pitch: int) -> list[str]:
    """Column numbers, written downwards where they would not fit across."""
    digits = len(str(max(cols)))
    if digits < pitch:
        return ["".join(f"{col:>2}".ljust(pitch) for col in cols)]
    numerals = [str(col).rjust(digits) for col in cols]
    lead = " " if pitch > 1 else ""
    return ["".join((lead + n[place]).ljust(pitch) for n in numerals) for place in range(digits)]


def drawings(text: str) -> list[str]:
    """Each frame that `framed` drew in a text, with the lines below it."""
    lines = unpainted(text).split("\n")
    tops = [index for index, line in enumerate(lines) if _FRAME_EDGE.match(line)][:-1:2]
    return ["\n".join(lines[top:end]) for top, end in pairwise([*tops, len(lines)])]


def unframed(text: str) -> list[str] | None:
    """The lines inside the first frame that `framed` drew, or None if the text has none."""
    lines = unpainted(text).split("\n")
    edges = [index for index, line in enumerate(lines) if _FRAME_EDGE.match(line)]
    if len(edges) < 2:
        return None
    return [match[1] for line in lines[edges[0] : edges[1]] if (match := _FRAMED_LINE.match(line))]
