"""Telling several boards in one text from one board with gaps in it."""

import re
from collections.abc import Callable
from typing import NamedTuple

from solvers.base.errors import Place
from solvers.base.text import Line, Source

_MOST_GAPS = 20_000  # a text with more is double-spaced, and no collection
_OTHER_LETTER = r"[^\W\d_xXBoOLJFSI]"  # one that no grid is written in
_CODE = r".*\)\s*\.|\s*[\[{].*,"  # a fact, or a row of a list
_TITLE = re.compile(
    rf"\s*(?:%|//)|(?!{_CODE}).*?(?:{_OTHER_LETTER}[^\W\d_]|[^\W\d_]{_OTHER_LETTER})"
)
_EMPTY_ROW = r"(?m)^[ \t,;]*$"
_WRITTEN_BLANK = r"(?m)(?:^|[,;\t])[._0-](?:[,;\t]|$)"
_EMPTY_CELL = r"(?m)^[,;\t]*[^,;\t\n].*[,;\t][,;\t][^,;\t\n]"
_ONE_OR_TWO = (
    "the rows on both sides of this gap are read as one board. For two, put a title above each or "
    "leave two blank lines; for one, --from grid says so"
)
_ROW_OR_SPACER = (
    "this empty row is read as the board's first. If it only sets the title off, delete it; if "
    "not, --from grid says so"
)


class Sections(NamedTuple):
    """The boards of a text. `doubt` says where and how one board could be read otherwise."""

    parts: list[Source]
    doubt: str | None = None


def sections(
    source: Source, reads: Callable[[Source], bool], is_grid: Callable[[], bool]
) -> Sections:
    """Titles, or two blank lines, part grids. One blank line does if nothing else makes sense."""
    text = source.text.strip("\n")
    inner = text.partition("\n")[2]
    gaps = len(re.findall(_EMPTY_ROW, inner)) if inner else 0
    if gaps > _MOST_GAPS or not (gaps or (re.search(_OTHER_LETTER, inner) and is_grid())):
        return Sections([source])
    wide = _pieces(source, lambda gap, _: gap > 1)
    if not is_grid():  # facts may stand as far apart as they like, but they state one size
        sized = all("rows(" in part.text for part in wide)
        apart = len(wide) > 1 and all(map(reads, wide)) and (sized or not reads(source))
        return Sections(wide if apart else [source])
    opens_with_title = bool(_TITLE.match(text))
    titled = _pieces(source, lambda gap, title: title and (gap > 0 or opens_with_title))
    for parts in (titled, wide):
        if len(parts) > 1 and any(map(reads, parts)):
            return Sections(parts)
    parts = _pieces(source, lambda gap, _: gap > 0)
    if len(parts) < 2 or not all(map(reads, parts)):
        return Sections([source], _spacer(source))
    if not reads(source):
        return Sections(parts)
    return Sections([source], f"{Place(source.name, parts[1].first_line - 1)}: {_ONE_OR_TWO}")


def _spacer(source: Source) -> str | None:
    """The doubt about an empty row under a sheet's title, where blank cells are empty too."""
    if not source.content:
        return None
    above = source.content[0]
    for line in source.lines[above.number - source.first_line + 1 :]:
        if not _TITLE.match(above.text) or _writes_blanks(source):
            break
        if line.text.strip(" ") and not line.text.strip(" \t,;"):
            return f"{Place(source.name, line.number)}: {_ROW_OR_SPACER}"
        above = line
    return None


def _writes_blanks(source: Source) -> bool:
    return bool(re.search(_WRITTEN_BLANK, source.text)) and not re.search(_EMPTY_CELL, source.text)


def _pieces(source: Source, begins: Callable[[int, bool], bool]) -> list[Source]:
    """The text, cut wherever `begins(blank lines before, is a title)`, but only below two rows."""
    # A sheet's empty row is a gap only if its blank cells are written out.
    sheet = _writes_blanks(source)
    pieces: list[list[Line]] = [[]]
    rows = gap = depth = 0  # within a list's brackets, nothing parts two boards
    titled = False
    adjacent = False  # double-spaced rows are one grid
    for line in source.lines:
        if not line.text.strip(" \t,;" if sheet else " "):
            gap += 1
        else:
            underline = not rows and re.fullmatch(r"\s*[-=~*]{3,}\s*", line.text) and titled
            title = bool(_TITLE.match(line.text[:400]) or underline)
            titled = title
            if rows and depth <= 0 and (adjacent or title) and begins(gap, title):
                pieces.append([])
                rows, adjacent = 0, False
            adjacent = adjacent or (not gap and not title and rows > 0)
            rows, gap = rows + (not title), 0
            depth += line.text.count("[") - line.text.count("]")
        pieces[-1].append(line)
    if not rows and len(pieces) > 1:  # words below the last board
        pieces[-2:] = [pieces[-2] + pieces[-1]]
    return [
        Source("\n".join(text for _, text in piece), source.name, piece[0].number, source.format)
        for piece in pieces
    ]
