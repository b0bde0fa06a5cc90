"""Grids as people type, paste and export them: headers, separators, margins and indents."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from solvers.base.errors import InputError, Place
from solvers.base.limits import MAX_ASP_CELLS, check_size
from solvers.base.text import Line, Source
from solvers.base.words import excerpt, plural
from solvers.core import ids
from solvers.core.alphabet import GLANCE, Alphabet
from solvers.core.cells import Cell, all_cells
from solvers.core.formats import Ambiguous, Claim
from solvers.core.rows import SIZE_HEADER, counts, find_rows, is_wrapped, without_titles
from solvers.core.spaces import Size


class GridError(InputError):
    """A text that is no grid of an alphabet. `fit` is the share of it that the alphabet spells."""

    fit = 1.0


class Grid(NamedTuple):
    """Rows of equal length, and the lines that they came from."""

    rows: list[Sequence[str]]
    lines: list[Line]
    source: Source
    separator: str | None  # None between side-by-side cells, " " for any white space
    margin: int = 0  # a sheet's empty columns to the left
    written_out: bool = False  # a sheet that has a symbol in every cell, the blank ones too

    def error(self, cell: Cell, cause: str) -> InputError:
        """An error that points at a cell's place in the text."""
        line = self.lines[cell[0] - 1]
        pattern = {None: r"\S", " ": r"\S+"}.get(self.separator)
        pattern = pattern or f"(?:^|(?<={self.separator}))[^{self.separator}]*"
        starts = [match.start() for match in re.finditer(pattern, line.text)]
        return self.source.error(
            cause, line.number, starts[min(self.margin + cell[1], len(starts)) - 1] + 1
        )


def grid_claim(source: Source, alphabet: Alphabet) -> Claim:
    """Whether the end of a text, where no title stands, looks like a grid of these symbols."""
    lines = source.text.rstrip()[-GLANCE:].split("\n")
    if ids.is_id_or_link(lines[-1]):
        return Claim.NONE
    if is_wrapped(source):
        with suppress(InputError):
            lines = [line.text for line in find_rows(source, alphabet)]
    fits = any(alphabet.share(line) > 0.5 for line in [*filter(str.strip, lines)][-3:])
    return Claim.POSSIBLE if fits else Claim.IF_NAMED


def read_grid(
    source: Source, alphabet: Alphabet, most: int = MAX_ASP_CELLS, size: Size | None = None
) -> Grid:
    """The grid in a source, with or without a header. An answer's `size` is that of its board."""
    try:
        return _read_grid(source, alphabet, most, size)
    except Ambiguous:
        raise
    except InputError as error:
        refusal = GridError(error.cause, error.place)
        refusal.fit = alphabet.share(source.text.rstrip()[-GLANCE:])
        raise refusal from None


def _read_grid(source: Source, alphabet: Alphabet, most: int, size: Size | None) -> Grid:
    lines = find_rows(source, alphabet, size)
    if not any(line.text.strip() for line in lines):
        raise source.error(f"no grid here: expected rows of {alphabet.expected}")
    header = re.fullmatch(SIZE_HEADER, lines[0].text)
    below = without_titles(lines[1:], alphabet) if header else []
    if header and below:
        grid = _under_header(source, header, lines[0], below, alphabet, most)
        if grid:
            return grid
    elif source.format in ("janko", "has"):
        raise source.error("expected a header with the board's size", lines[0].number)
    grid = _under_side(source, lines, alphabet, most) or _cells(source, lines, alphabet, most)
    if not (source.format or size):
        _refuse_numbers(grid)
        _refuse_spacer(grid)
        _refuse_strokes(grid, alphabet)
    return grid


def _under_side(source: Source, lines: list[Line], alphabet: Alphabet, most: int) -> Grid | None:
    """The square grid below a line that gives just its side."""
    side = re.fullmatch(r"\s*([0-9]{1,9})([\s,;]*)", lines[0].text)
    if not side or not 1 < int(side[1]) == len(lines) - 1:
        return None
    grid = _cells(source, lines[1:], alphabet, most)
    # `2,` may be a sheet's row, unless the other rows write their blanks out.
    may_be_row = _is_row(source, lines[0], lines[1:], alphabet) and not grid.written_out
    return grid if len(grid.rows[0]) == len(grid.rows) and not may_be_row else None


def _refuse_numbers(grid: Grid) -> None:
    """Numbers along just one edge may name the rows or columns, or be clues."""
    if not grid.separator:
        return
    shortest = 4 if grid.separator == " " else 3
    for what, edge in (("column", grid.rows[0]), ("row", [row[0] for row in grid.rows])):
        inner = len(grid.rows) if what == "column" else len(grid.rows[0])
        # A 0 may have been read as a blank.
        if (
            len(edge) >= shortest
            and inner > 1
            and counts(["0" if edge[0] == "." else edge[0], *edge[1:]])
        ):
            cause = (
                f"these may be {what} numbers; delete them, or read them as clues with --from grid"
            )
            raise Ambiguous(cause, grid.error((1, 1), cause).place)


def _as_typed(grid: Grid, above: int = 0) -> str:
    """The line that the first row came from, or one above it."""
    index = grid.lines[0].number - grid.source.first_line - above
    lines = grid.source.lines
    return lines[index].text if 0 <= index < len(lines) else ""


def _title_above(grid: Grid) -> str:
    """The words on the line just above the first row, if there are any."""
    above = _as_typed(grid, 1).strip()
    return above if re.search(r"[^\W\d_]{2}|^%|^//", above[:GLANCE]) else ""


def _refuse_spacer(grid: Grid) -> None:
    """Where a sheet's blank cells are empty, an empty row under its title may be the board's."""
    if re.fullmatch(r"[ \t,;]+", _as_typed(grid)) and grid.separator and _title_above(grid):
        cause = (
            "this empty row may only set the title off. If so, delete it; "
            "if it is the board's first row, say so with --from grid"
        )
        raise Ambiguous(cause, Place(grid.source.name, grid.lines[0].number))


def _refuse_strokes(grid: Grid, alphabet: Alphabet) -> None:
    """A row of hyphens may underline a title, frame the board or part two boards."""
    if grid.separator or _as_typed(grid) != grid.lines[0].text:  # a list or one line has no strokes
        return
    strokes = [line for line in grid.lines if re.fullmatch(r"\s*(-{3,}|_{3,})\s*", line.text)]
    others = "".join(line.text for line in set(grid.lines) - set(strokes)) if strokes else ""
    foreign = {mark for mark in "-_" if alphabet.is_foreign_blank(mark, others)}
    for line in strokes:
        underlines = line == grid.lines[0] and _title_above(grid)[:1] not in ("", "%", "/")
        if underlines or line.text.strip()[0] in foreign:
            cause = (
                "this line may be a mere stroke. If so, delete it, or put two blank lines for it "
                "between two boards; if it is a row, say so with --from grid"
            )
            raise Ambiguous(cause, Place(grid.source.name, line.number))


def _under_header(
    source: Source,
    header: re.Match[str],
    line: Line,
    below: list[Line],
    alphabet: Alphabet,
    most: int,
) -> Grid | None:
    """The grid below a line that looks like a header. None if that line is a row after all."""
    size = int(header[1]), int(header[3])
    may_be_row = source.format not in ("janko", "has") and _is_row(source, line, below, alphabet)
    if may_be_row and (source.format == "grid" or len(below) < min(size)):
        return None
    try:
        grid = _cells(source, below, alphabet, most, one_column=size == (len(below), 1))
    except InputError:
        if may_be_row:
            return None
        raise
    found = len(grid.rows), len(grid.rows[0])
    filled = sum(len(row) - row.count(alphabet.blank) for row in grid.rows)
    counted = header[4] is None or (alphabet.numbers and int(header[4]) == filled)
    # `7x5` and the three numbers of a .has file are written in either order.
    swapped = found == size[::-1] and bool(header[4] or header[2].strip() in ("x", "×"))
    if counted and (found == size or (swapped and not may_be_row)):
        return grid
    if counted and swapped and header[4]:
        cause = "this line may be a header or a row; say which with --from has or --from grid"
        raise Ambiguous(cause, Place(source.name, line.number))
    if may_be_row:
        return None
    says = f"{size[0]} x {size[1]}" + (f" with {header[4]} filled cells" if header[4] else "")
    holds = f"{found[0]} x {found[1]}" + (f" with {filled}" if header[4] else "")
    raise source.error(f"the header says {says}, but the grid is {holds}", line.number)


def _is_row(source: Source, line: Line, below: list[Line], alphabet: Alphabet) -> bool:
    try:
        _cells(
            source, [line, next(row for row in below if row.text.strip())], alphabet, MAX_ASP_CELLS
        )
    except InputError:
        return False
    return True


def _cells(
    source: Source, lines: list[Line], alphabet: Alphabet, most: int, one_column: bool = False
) -> Grid:
    filled = [line for line in lines if line.text.strip()]
    separator = _separator(filled, alphabet) or (" " if one_column else None)
    if separator == "\t":
        tabs = filled[0].text.count("\t")
        filled = [line for line in lines if line.text.strip() or line.text.count("\t") == tabs]
    width = len(_split(filled[0].text, separator))
    check_size(len(filled), width, source.error("").place, most)
    grid = Grid([], filled, source, separator)
    if separator not in (None, " "):
        grid, width = _without_margins(grid, width, alphabet)
    spelling = str.maketrans({k: v for k, v in alphabet.symbols.items() if len(k) == 1})
    for number, line in enumerate(grid.lines, 1):
        tokens = _split(line.text, separator)
        tokens = tokens[grid.margin : grid.margin + width] if grid.written_out else tokens
        wrong = {token for token in set(tokens) if alphabet.cell(token) is None}
        if wrong:
            index = next(index for index, token in enumerate(tokens) if token in wrong)
            cause = f"'{excerpt(tokens[index])}' is not a cell; expected {alphabet.expected}"
            if separator == " " and len(line.text.split()) == 1 == alphabet.share(line.text):
                cause = "this row has no spaces between its cells, but another row has"
            raise grid.error((number, index + 1), cause)
        if len(tokens) != width:
            cause = f"this row has {plural(len(tokens), 'cell')}, but the first has {width}"
            raise grid.error((number, min(len(tokens), width + 1)), cause)
        if isinstance(tokens, str):
            grid.rows.append(tokens.translate(spelling))
        else:
            cells = {token: alphabet.cell(token) or "" for token in set(tokens)}
            grid.rows.append([cells[token] for token in tokens])
    return grid


def _without_margins(grid: Grid, width: int, alphabet: Alphabet) -> tuple[Grid, int]:
    """Where a sheet writes its blank cells out, empty rows and columns are none of the board's."""
    table = {line: _split(line.text, grid.separator) for line in grid.lines}
    rows = {line: tokens for line, tokens in table.items() if any(tokens)}
    used = sorted(
        {index for tokens in rows.values() for index, token in enumerate(tokens) if token}
    )
    full = all(len(tokens) > used[-1] and all(tokens[i] for i in used) for tokens in rows.values())
    marks = {token for tokens in rows.values() for token in tokens if token}
    if not full or alphabet.blank not in map(alphabet.cell, marks):
        return grid, width
    first, *_, last = [*rows, *rows]
    lines = [line for line in table if first.number <= line.number <= last.number]
    grid = grid._replace(lines=lines, written_out=True)
    if gaps := sorted(set(range(used[0], used[-1])) - set(used)):
        cause = "this column is empty; write its blanks out, or put a second board below the first"
        raise grid.error((1, gaps[0] + 1), cause)
    return grid._replace(margin=used[0]), len(used)


def _separator(lines: list[Line], alphabet: Alphabet) -> str | None:
    for mark in ",;":
        if mark in lines[0].text and mark in lines[-1].text:
            return mark
    tabs = {line.text.count("\t") for line in lines}
    if len(tabs) == 1 and tabs != {0}:
        # Tabs round whole rows, as in "\t.#..", can only be an indent or trailing blanks.
        inner = [line.text.strip() for line in lines]
        single = all(alphabet.cell(text) and "." not in text[1:] for text in inner)
        if single or any("\t" in text for text in inner):
            return "\t"
    if any("\t\t" in line.text.strip() for line in lines):
        return "\t"  # a sheet whose rows differ in length: closing the gaps would move cells
    return " " if any(len(line.text.split(None, 1)) > 1 for line in lines) else None


def _split(text: str, separator: str | None) -> Sequence[str]:
    if separator is None:
        return text.strip()
    if separator == " ":
        return text.split()
    return [token.strip().strip('"').strip() for token in text.split(separator)]


def spaced(rows: Sequence[Sequence[str]], header: str | None = None) -> str:
    """Rows with a space between cells, under a header if there is one."""
    return "".join(f"{line}\n" for line in filter(None, [header, *map(" ".join, rows)]))


def filled_cells(grid: Grid, rows: int, cols: int) -> dict[Cell, str]:
    """What stands in each cell of a filled grid, which must be the size of its board."""
    if (len(grid.rows), len(grid.rows[0])) != (rows, cols):
        size = f"{len(grid.rows)} x {len(grid.rows[0])}"
        cause = f"this grid is {size}, but the board is {rows} x {cols}"
        raise grid.source.error(cause, grid.lines[0].number)
    return {(row, col): grid.rows[row - 1][col - 1] for row, col in all_cells(rows, cols)}
