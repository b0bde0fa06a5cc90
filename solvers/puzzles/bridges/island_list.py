"""A table of islands, one to a line, at any real coordinates. Their ranks make the grid."""

import csv
import math
import re
from typing import NamedTuple

from solvers.base.limits import integer
from solvers.base.text import Line, Source
from solvers.base.words import excerpt
from solvers.core.formats import Claim
from solvers.puzzles.bridges.board import BridgesBoard, check_count

_COLUMN_NAMES = (
    ("y", "row", "r"),
    ("x", "col", "column", "c"),
    ("n", "clue", "number", "value", "bridges", "count", "need"),
)
# A comment, unlike a spreadsheet's error such as #REF! or #N/A, or an empty row.
_NO_ISLAND = r"[ \t,;]*(?:$|%|#(?![A-Z/0]{3,}[!?]|N/A))"


class _Header(NamedTuple):
    line: int
    separator: str
    width: int
    columns: list[int]  # where y, x and the clue stand


def claims(source: Source) -> Claim:
    """A list is known by its header."""
    return Claim.CERTAIN if _header(source) else Claim.NONE


def _header(source: Source) -> _Header | None:
    for number, text in enumerate(source.text[:2000].lower().split("\n"), source.first_line):
        if not re.search("[yr]", text):  # no name for the row, as in any line of a grid
            continue
        separator = next((mark for mark in ",;\t" if mark in text.strip()), " ")
        fields = [field.strip("#% ") for field in _fields(text.lstrip("#% "), separator)]
        columns = [_named(fields, names) for names in _COLUMN_NAMES]
        if len(fields) == 3 and separator != " " and not columns[2]:  # the column that is left
            columns[2] = [i for i in range(3) if i not in columns[0] + columns[1]]
        if all(columns) and len({found[0] for found in columns}) == 3:
            return _Header(number, separator, len(fields), [found[0] for found in columns])
    return None


def _named(fields: list[str], names: tuple[str, ...]) -> list[int]:
    """The columns that have one of the names, or else a name such as `x_pos` that holds one."""
    exact = [i for i, field in enumerate(fields) if field in names]
    return exact or [i for i, field in enumerate(fields) if set(field.split("_")) & set(names)]


def _fields(text: str, separator: str) -> list[str]:
    if separator == " ":
        return text.split()
    reader = csv.reader([text[:2000].replace("\0", "")], delimiter=separator, skipinitialspace=True)
    return [field.strip() for field in next(reader, list[str]())]


def read(source: Source) -> BridgesBoard:
    """The board whose rows and columns are the distinct values of y and x, in order."""
    header = _header(source)
    if not header:
        raise source.error("expected a header that names the columns, such as x,y,n", 1)
    clues: dict[tuple[float, float], int | None] = {}
    for line in source.content:
        if line.number > header.line and not re.match(_NO_ISLAND, line.text):
            point, clue = _island(source, line, header)
            if clues.setdefault(point, clue) != clue:
                raise source.error("another island already stands at this point", line.number, 1)
            check_count(len(clues), source)
    if not clues:
        raise source.error("no islands follow this header", header.line)
    rows, cols = (
        {value: rank for rank, value in enumerate(sorted({point[axis] for point in clues}), 1)}
        for axis in (0, 1)
    )
    return BridgesBoard.of({(rows[y], cols[x]): clue for (y, x), clue in clues.items()})


def _island(source: Source, line: Line, header: _Header) -> tuple[tuple[float, float], int | None]:
    fields = _fields(line.text, header.separator)
    if len(fields) <= max(header.columns) or any(fields[header.width :]):
        cause = f"this line has {len(fields)} fields, but the header has {header.width}"
        raise source.error(cause, line.number, 1)
    y, x, clue = (fields[index] for index in header.columns)

    def wrong(field: str, expected: str) -> Exception:
        cause = f"'{excerpt(field)}' is not {expected}"
        return source.error(cause, line.number, line.text.find(field) + 1)

    def coordinate(field: str) -> float:
        if header.separator == "," and re.fullmatch(r"-?[1-9]\d{0,2},\d{3}", field):
            raise wrong(field, "clear: write it with a decimal point, or without the comma")
        try:
            value = float(field.replace(",", ".").replace("\N{MINUS SIGN}", "-"))
        except ValueError:
            value = math.nan
        if not math.isfinite(value):
            raise wrong(field, "a coordinate")
        return value

    point = coordinate(y), coordinate(x)
    if clue in ("?", "any"):
        return point, None
    if whole := re.fullmatch(r"\+?([0-9]+)(?:[.,]0{1,2})?", clue):
        return point, integer(whole[1], source.place(0)._replace(line=line.number))
    raise wrong(clue, "a clue: expected a whole number or ?")


def write(board: BridgesBoard) -> str:
    """The list, with columns as x and rows as y."""
    lines = (f"{col},{row},{'?' if n is None else n}\n" for (row, col), n in board.islands)
    return "x,y,n\n" + "".join(lines)
