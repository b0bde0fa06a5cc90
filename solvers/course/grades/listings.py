"""A student's files, cut into pieces at the spans of the suspects."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from solvers.diagnosis.span import Span

Strength = Literal["", "first", "other"]  # not marked, the likeliest suspect, or a further one

_MOST_LINES, _LONGEST = 3, 240  # of an excerpt, which must fit on a phone; lines and characters


class Line(NamedTuple):
    """One line of a file."""

    number: int
    pieces: tuple[tuple[str, Strength], ...]

    @property
    def strength(self) -> Strength:
        """That of its strongest mark."""
        found = {strength for _, strength in self.pieces}
        return "first" if "first" in found else "other" if "other" in found else ""


def listing_of(name: str, text: str, spans: Sequence[Span]) -> list[Line]:
    """The first span is that of the first suspect. One with no line marks nothing."""
    lines = text.rstrip("\n").split("\n")
    marks: dict[int, list[Strength]] = {}
    for place, span in reversed(list(enumerate(spans))):
        if span.file != name or not span.line or span.line > text.count("\n") + 2:
            continue  # a very long file is kept only in part
        first = min(span.line, len(lines))  # an error may lie at the end of the file
        for number in range(first, min(span.end_line or first, len(lines)) + 1):
            line = lines[number - 1]
            for column in _columns(span, number, line):
                marks.setdefault(number, [""] * len(line))[column] = "other" if place else "first"
    return [_line(number, line, marks.get(number)) for number, line in enumerate(lines, 1)]


def excerpt_of(sources: Mapping[str, str], span: Span) -> list[Line]:
    """The lines of a span, shortened where they are long."""
    lines = listing_of(span.file, sources.get(span.file, ""), [span])
    lines = [line for line in lines if line.strength]
    marked = [_shortened(line, _LONGEST // min(len(lines), _MOST_LINES)) for line in lines]
    if marked[_MOST_LINES:]:
        number, pieces = marked[_MOST_LINES - 1]
        marked[_MOST_LINES - 1 :] = [Line(number, (*pieces, (" …", "")))]
    return marked


def _columns(span: Span, number: int, line: str) -> range:
    """Without the indentation. A span with no width marks the character beside it."""
    start, end = len(line) - len(line.lstrip()), len(line.rstrip())
    if span.column and number == span.line:
        start = max(0, min(span.column, end) - 1)
    if span.end_column and number == span.end_line:
        end = min(len(line), max(span.end_column - 1, start + (number == span.line)))
    return range(start, end)


def _line(number: int, text: str, marks: list[Strength] | None) -> Line:
    if not marks:
        return Line(number, ((text, ""),))
    cuts = [0, *(at for at in range(1, len(text)) if marks[at] != marks[at - 1]), len(text)]
    return Line(number, tuple((text[start:end], marks[start]) for start, end in pairwise(cuts)))


def _shortened(line: Line, longest: int) -> Line:
    if sum(len(text) for text, _ in line.pieces) <= longest:
        return line
    pieces: list[tuple[str, Strength]] = []
    for text, strength in line.pieces:
        if len(text) <= (most := longest // (2 if strength else 5)):
            pieces.append((text, strength))
        else:
            pieces.append(
                (f"{text[:most]}…" if pieces or strength else f"…{text[-most:]}", strength)
            )
    return Line(line.number, tuple(pieces))
