"""Grids as people type, paste and export them: titles, headers, separators and indents."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from solvers.core import ids
from solvers.core.cells import Cell, all_cells
from solvers.core.errors import InputError
from solvers.core.formats import Claim
from solvers.core.limits import MAX_ASP_CELLS, check_size
from solvers.core.text import Line, Source
from solvers.core.words import excerpt, plural

_SEPARATORS = ' \t,;"'
_HEADER = r"\s*([0-9]{1,9})(\s*[x×]\s*|[\s,;]+)([0-9]{1,9})(?:[\s,;]+([0-9]{1,9}))?[\s,;]*"
_GLANCE = 400  # characters that are enough to judge a line by


class Alphabet(NamedTuple):
    """The symbols of one kind of grid."""

    symbols: Mapping[str, str]  # each spelling, and the cell that it stands for
    expected: str  # for error messages
    numbers: bool = False  # a separated cell may hold any whole number
    blank: str = "."

    def cell(self, token: str) -> str | None:
        """The cell that a token stands for, if any. An empty token is a blank."""
        if token in self.symbols:
            return self.symbols[token]
        if whole := re.fullmatch(r"([0-9]+)\.0", token):  # as pandas writes a column with gaps
            return self.cell(whole[1])
        if self.numbers and re.fullmatch(r"[0-9]{1,9}", token):
            return self.symbols.get(str(int(token)), str(int(token)))
        return None if token else self.blank

    def share(self, text: str) -> float:
        """How much of a text, separators aside, is made of these symbols."""
        marks = [mark for mark in text[:_GLANCE] if mark not in _SEPARATORS + "/\n"]
        return sum(mark in self.symbols for mark in marks) / len(marks) if marks else 1


class GridError(InputError):
    """A text that is no grid of an alphabet. `fit` is the share of it that the alphabet spells."""

    fit = 1.0


class Grid(NamedTuple):
    """Rows of equal length, and the lines that they came from."""

    rows: list[Sequence[str]]
    lines: list[Line]
    source: Source
    separator: str | None  # None between side-by-side cells, " " for any white space

    def error(self, cell: Cell, cause: str) -> InputError:
        """An error that points at a cell's place in the text."""
        line = self.lines[cell[0] - 1]
        pattern = {None: r"\S", " ": r"\S+"}.get(self.separator)
        pattern = pattern or f"(?:^|(?<={self.separator}))[^{self.separator}]*"
        starts = [match.start() for match in re.finditer(pattern, line.text)]
        return self.source.error(cause, line.number, starts[min(cell[1], len(starts)) - 1] + 1)


def grid_claim(source: Source, alphabet: Alphabet) -> Claim:
    """Whether the end of a text, where no title stands, looks like a grid of these symbols."""
    lines = source.text.rstrip()[-_GLANCE:].split("\n")
    if ids.is_id_or_link(lines[-1]):
        return Claim.NONE
    fits = any(line.strip() and alphabet.share(line) > 0.5 for line in lines[-3:])
    return Claim.POSSIBLE if fits else Claim.IF_NAMED


def read_grid(source: Source, alphabet: Alphabet, most: int = MAX_ASP_CELLS) -> Grid:
    """The grid in a source, with or without a header that gives its size."""
    try:
        return _read_grid(source, alphabet, most)
    except InputError as error:
        refusal = GridError(error.cause, error.place)
        refusal.fit = alphabet.share(source.text.rstrip()[-_GLANCE:])
        raise refusal from None


def _read_grid(source: Source, alphabet: Alphabet, most: int) -> Grid:
    if source.fences > 3:
        raise source.error("this text has more than one fenced block; give just the grid")
    lines = _slashed(source) or _without_titles(_lines(source), alphabet)
    if not lines:
        raise source.error(f"no grid here: expected rows of {alphabet.expected}")
    header = re.fullmatch(_HEADER, lines[0].text)
    below = _without_titles(lines[1:], alphabet) if header else []
    if header and below:
        grid = _under_header(source, header, lines[0], below, alphabet, most)
        if grid:
            return grid
    elif source.format in ("janko", "has"):
        raise source.error("expected a header with the board's size", lines[0].number)
    return _cells(source, lines, alphabet, most)


def _slashed(source: Source) -> list[Line]:
    """The rows of a grid on one line. None of them is a title, or `boards/1` would be a grid."""
    lines = [line for line in source.content if not _is_comment(line.text)]
    if not lines or "/" not in lines[-1].text or any("/" in line.text for line in lines[:-1]):
        return []
    if any(" " not in line.text.strip() for line in lines[:-1]):  # above it stands no mere title
        return []
    rows = lines[-1].text.strip().strip("`").split("/")
    return [Line(number, row) for number, row in enumerate(rows, lines[-1].number) if row.strip()]


def _lines(source: Source) -> list[Line]:
    # A line of tabs alone may be a spreadsheet's empty row.
    return [line for line in source.lines if line.text.strip(" ") and not _is_comment(line.text)]


def _is_comment(text: str) -> bool:
    return text.lstrip().startswith(("%", "//"))


def _without_titles(lines: list[Line], alphabet: Alphabet) -> list[Line]:
    last = next((line.text for line in reversed(lines) if line.text.strip()), "")
    for index, line in enumerate(lines):
        if re.fullmatch(_HEADER, line.text) or not _is_title(line.text, last, alphabet):
            return lines[index:] if any(rest.text.strip() for rest in lines[index:]) else []
    return []


def _is_title(text: str, row: str, alphabet: Alphabet) -> bool:
    """Tell a title from a row with a typo in it, which must not vanish in silence."""
    for mark in ",;\t":
        if 0 < row.count(mark) == text.count(mark) and _is_sheet_row(text.split(mark), alphabet):
            return False
    cells = text.split()
    if 1 < len(cells) == len(row.split()) < 2 * sum(bool(alphabet.cell(cell)) for cell in cells):
        return False
    share = alphabet.share(text)
    as_wide = len(text.strip()) == len(row.strip())
    words = re.findall(r"[^\W\d_]{3,}", text[:_GLANCE])
    if any(sum(letter not in alphabet.symbols for letter in word) > 1 for word in words):
        return not (as_wide and share > 0.7)
    return share <= 0.5 and not as_wide


def _is_sheet_row(fields: list[str], alphabet: Alphabet) -> bool:
    """A sheet's title is words, with no cell's symbol beside them."""
    filled = [field for field in (field.strip(' "') for field in fields) if field]
    if len(filled) == len(fields) == 3:  # the names of a list's columns, which is no grid at all
        return True
    return any(len(field) == 1 or alphabet.cell(field) for field in filled)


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
        raise source.error(cause, line.number)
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
    grid = Grid([], filled, source, separator)
    width = len(_split(filled[0].text, separator))
    check_size(len(filled), width, source.error("").place, most)
    spelling = str.maketrans({k: v for k, v in alphabet.symbols.items() if len(k) == 1})
    for number, line in enumerate(filled, 1):
        tokens = _split(line.text, separator)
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
