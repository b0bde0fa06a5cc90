"""Telling several boards in one text from one board with gaps in it."""

import re
from collections.abc import Callable
from itertools import dropwhile, groupby, pairwise
from typing import NamedTuple

from solvers.base.errors import InputError, Place
from solvers.base.text import Line, Source
from solvers.core.formats import Ambiguous
from solvers.core.rows import NUMBERING, SIZE_HEADER
from solvers.core.spaces import is_table

_MOST_GAPS = 20_000  # or comments; a text with more is one board, and no collection
_OTHER_LETTER = r"[^\W\d_xXBoOLJFSI]"  # one that no grid is written in
_NO_ROW = rf"{_OTHER_LETTER}|%|//|[\[)]"
_CODE = r".*\)\s*\.|\s*[\[{].*,"  # a fact, or a row of a list
_TITLE = re.compile(
    rf"\s*(?:%|//)|{NUMBERING}|(?!{_CODE}).*?(?:{_OTHER_LETTER}[^\W\d_]|[^\W\d_]{_OTHER_LETTER})"
)
_EMPTY_ROW = r"(?m)^[ \t,;]*$"
_WRITTEN_BLANK = r"(?m)[,;\t][._0-](?:[,;\t]|$)|^[._0-][,;\t]"
_EMPTY_CELL = r"(?m)^[,;\t]*[^,;\t\n].*[,;\t][,;\t][^,;\t\n]"
_DIVIDER = r"(?m)^(?P<row>.+)\n\n+(?P<stroke>[-=~*_]{3,})(?=\n\n|\n?\Z)"
_HEAD = rf"{SIZE_HEADER}|\s*[-=~*_]{{3,}}\s*"  # the size, or a title's underline
_ONE_OR_TWO = (
    "this gap may part two boards, or lie inside one. For two, put a title above each or leave "
    "two blank lines; for one, delete the gap or say --from grid"
)

GapTest = Callable[[Line], bool]
Refusal = Callable[[Source], InputError | None]


class Section(NamedTuple):
    """The text of one board, unless there is a `doubt` that it is just one."""

    source: Source
    doubt: InputError | None = None


def with_plain_gaps(text: str) -> str:
    """The text with a blank line for each page break, and for each stroke that stands apart."""

    def cleared(match: re.Match[str]) -> str:
        may_be_row = len(match["row"].strip()) == len(match["stroke"])
        return match[0] if may_be_row else match[0].removesuffix(match["stroke"])

    return re.sub(_DIVIDER, cleared, text.replace("\f", "\n"))


def sections(source: Source, refusal: Refusal, is_grid: Callable[[Source], bool]) -> list[Section]:
    """Titles, or two blank lines, part grids. One blank line does if nothing else makes sense."""

    def reads(part: Source) -> bool:
        return _is_readable(refusal(part))

    text = source.text.strip("\n")
    inner = text.partition("\n")[2]
    gaps = len(re.findall(_EMPTY_ROW, inner)) if inner else 0
    crowded = max(gaps, inner.count("\n%")) > _MOST_GAPS
    if crowded or not (gaps or (re.search(_NO_ROW, inner) and is_grid(source))):
        return [Section(source)]
    is_gap = _gap_test(source)
    wide = _pieces(source, is_gap, lambda gap, _: gap > 1)
    if not is_grid(source):  # facts may stand as far apart as they like, but they state one size
        sized = all("rows(" in part.text for part in wide)
        apart = len(wide) > 1 and all(map(reads, wide)) and (sized or not reads(source))
        return list(map(Section, wide if apart else [source]))
    opens_with_title = bool(_TITLE.match(text))
    titled = _pieces(source, is_gap, lambda gap, title: title and (gap > 0 or opens_with_title))
    for parts in (titled, wide):
        if len(parts) > 1 and any(map(reads, parts)):
            return [one for part in parts for one in sections(part, refusal, is_grid)]
    parts = _pieces(source, is_gap, lambda gap, _: gap > 0)
    whole = refusal(source) if len(parts) > 1 and all(map(reads, parts)) else None
    if whole and not (_is_readable(whole) and any(map(refusal, parts))):
        return list(map(Section, parts))
    return [Section(source, None if source.format else _gap_in_doubt(source, is_gap, refusal))]


def _is_readable(error: InputError | None) -> bool:
    return error is None or isinstance(error, Ambiguous)


def _gap_in_doubt(source: Source, is_gap: GapTest, refusal: Refusal) -> InputError | None:
    """A gap or a comment between rows, where both the whole and its two sides are boards."""
    rows = [line for line in source.lines if not (is_gap(line) or _TITLE.match(line.text[:400]))]
    rows = list(dropwhile(lambda line: re.fullmatch(r" *[\t,;][ \t,;]*", line.text), rows))
    rows = rows[1:] if rows and re.fullmatch(_HEAD, rows[0].text) else rows
    steps = [below.number - above.number for above, below in pairwise(rows)]
    if len(set(steps)) < 2:  # double-spaced rows are one grid
        return None
    last = steps.index(max(steps))
    cut = rows[last].number + 1 - source.first_line
    above, below = _part(source, source.lines[:cut]), _part(source, source.lines[cut:])
    heading = last == 0 and len(rows[0].text.strip()) != len(rows[1].text.strip())
    if heading or above.text.count("[") > above.text.count("]") or refusal(source):
        return None
    if _is_readable(refusal(above)) and _is_readable(refusal(below)):
        return Ambiguous(_ONE_OR_TWO, Place(source.name, below.first_line))
    return None


def _gap_test(source: Source) -> GapTest:
    """A sheet's empty row, or a line of spaces, is no gap where the blank cells are like it."""
    if _writes_blanks(source):
        return lambda line: not line.text.strip(" \t,;")
    blank_rows = _blank_rows(source)
    return lambda line: not line.text.strip(" ") and line.number not in blank_rows


def _blank_rows(source: Source) -> set[int]:
    """The lines with no symbol that may be rows, since the blank cells round them are spaces."""
    if " \n" not in source.text:  # it may be trimmed, and then a blank row is an empty line
        blocks = groupby(source.lines, lambda line: bool(line.text))
        trimmed = any(_in_spaces(list(block)) for _, block in blocks)
        return {line.number for line in source.lines if trimmed}
    blocks = (list(block) for _, block in groupby(source.lines, lambda line: len(line.text)))
    return {line.number for block in blocks if _in_spaces(block, padded=True) for line in block}


def _in_spaces(block: list[Line], padded: bool = False) -> bool:
    """Whether these lines have spaces and no symbol for a blank, in whichever puzzle."""
    rows = [text for _, text in block if text.strip() and not _TITLE.match(text[:400])]
    if not padded and rows and re.fullmatch(rf"{_HEAD}|#?\d+\.?", rows[0]):
        del rows[0]
    cells = "".join(rows)
    piped = re.search("[SLJF]", cells)
    if " " not in cells or re.search(r"[._,;\t\[]" if piped else r"[._,;\t\[|-]", cells):
        return False
    return not is_table(rows) or (padded and "0" not in cells)


def _writes_blanks(source: Source) -> bool:
    return bool(re.search(_WRITTEN_BLANK, source.text)) and not re.search(_EMPTY_CELL, source.text)


def _pieces(source: Source, is_gap: GapTest, begins: Callable[[int, bool], bool]) -> list[Source]:
    """The text, cut wherever `begins(blank lines before, is a title)`, but only below two rows."""
    pieces: list[list[Line]] = [[]]
    rows = gap = depth = 0  # within a list's brackets, nothing parts two boards
    titled = False
    adjacent = False  # double-spaced rows are one grid
    for line in source.lines:
        if is_gap(line):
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
    return [_part(source, piece) for piece in pieces]


def _part(source: Source, lines: list[Line]) -> Source:
    return Source("\n".join(text for _, text in lines), source.name, lines[0].number, source.format)
