"""The frame round a board in the terminal."""

import re
from collections.abc import Sequence
from itertools import pairwise

from solvers.base.style import Style, unpainted

_FRAMED_LINE = re.compile(r"^[ \d-]*[│|](.*)[│|] *$")
_FRAME_EDGE = re.compile(r"^ *(?:[┌└]─+[┐┘]|\+-+\+) *$")


def framed(
    body: Sequence[tuple[int | None, str]], cols: Sequence[int], pitch: int, style: Style
) -> str:
    """A frame round lines of equal width, each with the number of its row, if it has one.

    A column takes `pitch` characters.
    """
    labelled = [("" if number is None else str(number), line) for number, line in body]
    gutter = max(len(label) for label, _ in labelled)
    indent = " " * (gutter + 1)
    left, right, low_left, low_right, across, down = style.pick("┌┐└┘─│", "++++-|")
    edge = across * len(unpainted(body[0][1]))
    side = style.paint(down, "dim")
    lines = [style.paint(f"{indent} {line}".rstrip(), "dim") for line in _ruler(cols, pitch)]
    lines.append(indent + style.paint(left + edge + right, "dim"))
    for label, line in labelled:
        lines.append(style.paint(f"{label:>{gutter}} ", "dim") + side + line + side)
    lines.append(indent + style.paint(low_left + edge + low_right, "dim"))
    return "\n".join(lines)


def _ruler(cols: Sequence[int], pitch: int) -> list[str]:
    """Column numbers, written downwards where they would not fit across."""
    digits = max(len(str(col)) for col in cols)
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
