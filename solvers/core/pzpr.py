"""The file that puzz.link saves: `pzprv3`, the puzzle's name, rows, columns, then the cells."""

import re

from solvers.base.limits import check_size, integer
from solvers.base.text import Line, Source
from solvers.base.words import excerpt
from solvers.core.alphabet import Alphabet
from solvers.core.cells import Cell

_BREAK = r"\s*[\n/]\s*"  # its debugging form has the whole file on one line
_OPENING = rf"pzprv3(?:\.\d)?{_BREAK}(?P<name>[a-z]+){_BREAK}([0-9]+){_BREAK}([0-9]+)"


def opening(source: Source) -> re.Match[str] | None:
    """The head of such a file, if the text is one."""
    return re.search(_OPENING, source.text) if "pzprv3" in source.text else None


def read(
    source: Source, head: re.Match[str], names: tuple[str, ...], alphabet: Alphabet
) -> tuple[int, int, dict[Cell, str]]:
    """The size, and the cells that are not blank. The player's moves below them are passed over."""
    place = source.place(head.start("name"))
    if head["name"] not in names:
        raise source.error(f"this file is for {excerpt(head['name'])}, not {names[0]}", place.line)
    rows, cols = integer(head[2], place), integer(head[3], place)
    check_size(rows, cols, place)
    below = enumerate(source.text[head.end() :].split("\n"), source.place(head.end()).line or 1)
    lines = [Line(number, row) for number, text in below for row in text.split("/") if row.strip()]
    if len(lines) < rows:
        raise source.error(f"the file ends after {len(lines)} of its {rows} rows")
    cells: dict[Cell, str] = {}
    for row, (number, text) in enumerate(lines[:rows], 1):
        symbols = list(map(alphabet.cell, text.split()))
        if len(symbols) != cols or None in symbols:
            raise source.error(f"expected {cols} cells, each {alphabet.expected}", number)
        cells |= {(row, col): s for col, s in enumerate(symbols, 1) if s and s != alphabet.blank}
    return rows, cols, cells
