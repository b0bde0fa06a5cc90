"""Grids whose blank cells are spaces, told from those whose spaces only part the cells."""

import math
import re
from collections.abc import Sequence
from itertools import pairwise

from solvers.base.errors import Place
from solvers.base.text import Line, Source
from solvers.core.alphabet import Alphabet
from solvers.core.formats import Ambiguous

Size = tuple[int, int]

_CURE = "write a dot for each blank cell"
_HEADER = r"\s*([0-9]{1,9})(?:(?: ?[x×] ?| {1,2})([0-9]{1,9})(?: {1,2}[0-9]+)?)?\s*"


def with_blanks(
    source: Source,
    lines: Sequence[Line],
    alphabet: Alphabet,
    size: Size | None = None,
    quoted: bool = False,
) -> list[Line]:
    """The rows with their blank cells written out, or none if the spaces are no cells.

    `lines` has those without a symbol too. A `size` settles a doubt, as a header does.
    """
    rows = [line for line in lines if line.text.strip()]
    if not rows or source.format in ("janko", "has"):
        return []
    if not lacks_blanks(rows[1:], alphabet):
        return []
    stated = None if quoted or len(rows) < 2 else _stated_size(rows[0])
    if stated and (found := _under_header(source, lines, stated, alphabet)) is not None:
        return found
    if not lacks_blanks(rows[:1], alphabet):
        return []
    if size:
        if _table_size(rows, alphabet) == size:
            return []
        return _fitted(lines, size, alphabet) or _misfit(source, rows, size, alphabet)
    block = _block(lines, max(len(row.text) for row in rows))
    if _is_solid(block, alphabet):
        return []
    if doubt := _doubt(block, quoted):
        cure = _CURE if quoted else f"{_CURE}, or the size above the grid"
        raise _refusal(source, doubt[0], f"{doubt[1]}; {cure}")
    return _written(block, len(block[0].text), alphabet)


def _refusal(source: Source, line: Line, cause: str) -> Ambiguous:
    return Ambiguous(cause, Place(source.name, line.number))


def _stated_size(line: Line) -> Size | None:
    header = re.fullmatch(_HEADER, line.text)
    return (int(header[1]), int(header[2] or header[1])) if header else None


def _under_header(
    source: Source, lines: Sequence[Line], size: Size, alphabet: Alphabet
) -> list[Line] | None:
    """As `with_blanks`, or None if the first line is a row and no header."""
    head, *rows = (line for line in lines if line.text.strip())
    table = _table_size(rows, alphabet)
    widths = {len(row.text) for row in rows}
    numbers = head.text.split()
    side, plain = head.text.strip().isdigit(), head.text == " ".join(numbers)
    may_be_row = lacks_blanks([head], alphabet)
    exact = plain and (widths == {size[1]} or table == size)
    padded = may_be_row and widths == {len(head.text)} and not exact
    if table in (size, size[::-1]) and (len(numbers) == 3 or not padded):  # three are a .has file's
        return []
    if padded or (may_be_row and len(widths) > 1 and (side or not plain)):
        return None
    if fitted := _fitted(lines[lines.index(head) + 1 :], size, alphabet):
        return [head, *fitted]
    if may_be_row and not (table and len(head.text) not in widths):
        return None
    return _misfit(source, rows, size, alphabet)


def _misfit(source: Source, rows: Sequence[Line], size: Size, alphabet: Alphabet) -> list[Line]:
    """Blame the spaces for a grid of the wrong size, unless they are plainly no cells."""
    if _table_size(rows, alphabet) or not any(" " in row.text.rstrip() for row in rows):
        return []
    cause = f"spaces seem to be cells here, but the grid is not {size[0]} x {size[1]}"
    raise _refusal(source, rows[0], f"{cause}; {_CURE}")


def is_table(rows: Sequence[str]) -> bool:
    """Whether every row has the same cells, side by side or at even distances."""
    spans = [[token.span() for token in re.finditer(r"\S+", row)] for row in rows]
    if len(set(map(len, spans))) != 1:
        return False
    starts, ends = ({tuple(span[side] for span in row) for row in spans} for side in (0, 1))
    if len(spans[0]) == 1:  # long rows are plainly rows, however they are indented
        widths = {end - start for ((start, end),) in spans}
        return len(widths) == 1 and (len(starts) == 1 or min(widths) > 2)
    if len({row[0] for row in starts}) == 1 and not any("  " in row.strip() for row in rows):
        return True
    return any(len(edges) == 1 and _is_even(*edges) for edges in (starts, ends))


def _is_even(places: Sequence[int]) -> bool:
    return len({right - left for left, right in pairwise(places)}) == 1


def lacks_blanks(rows: Sequence[Line], alphabet: Alphabet) -> bool:
    """Whether the rows have nothing but spaces and the symbols of cells that are not blank."""
    marks = "".join(mark for mark, cell in alphabet.symbols.items() if cell != alphabet.blank)
    return all(re.fullmatch(f"[ {re.escape(marks)}]*", row.text) for row in rows)


def _table_size(rows: Sequence[Line], alphabet: Alphabet) -> Size | None:
    """The size of the grid, if its spaces can be those between cells or round rows."""
    texts = [row.text for row in rows]
    first = texts[0].split()
    if not is_table(texts):
        return None
    if len(first) == 1:
        return len(rows), len(first[0])
    cells = {token for text in texts for token in text.split()}
    return (len(rows), len(first)) if all(map(alphabet.cell, cells)) else None


def _block(lines: Sequence[Line], width: int) -> Sequence[Line]:
    """From the first row to the last. At either end, a line of spaces is one if it is as wide."""
    filled = [index for index, line in enumerate(lines) if line.text.strip()]
    start, stop = filled[0], filled[-1] + 1
    while start and lines[start - 1].text == " " * width:
        start -= 1
    while stop < len(lines) and lines[stop].text == " " * width:
        stop += 1
    return lines[start:stop]


def _is_solid(block: Sequence[Line], alphabet: Alphabet) -> bool:
    """Whether this is a board with no blank cell at all."""
    rows = [line for line in block if line.text.strip()]
    inner = block[block.index(rows[0]) : block.index(rows[-1]) + 1]
    if not any(" " in line.text for line in (block if alphabet.needs_blank else inner)):
        return True
    if not _table_size(rows, alphabet):
        return False
    texts = [line.text for line in block]
    ends = {len(text.rstrip()) for text in texts}
    padded = len(set(map(len, texts))) == 1 and len(ends) > 1
    if alphabet.needs_blank or padded:
        return False
    close = any("  " not in row.text.strip() for row in rows)
    return close and (len(rows) == len(block) or " " not in rows[0].text.strip())


def _doubt(block: Sequence[Line], quoted: bool) -> tuple[Line, str] | None:
    """Where and why the spaces do not show just one board."""
    width = max(len(line.text) for line in block)
    for line in block:
        if len(line.text) < width:
            return line, "spaces seem to be cells here, but this row is shorter than another"
    columns = [col for col in range(width) if any(line.text[col] != " " for line in block)]
    if math.gcd(*(col - columns[0] for col in columns)) > 1:
        return block[0], "the spaces in these rows may be cells, or only stand between them"
    if not quoted and (columns[0] > 0 or columns[-1] < width - 1):
        edge = "begins" if columns[0] else "ends"
        return block[0], f"every row {edge} with a space, which may be a cell or a margin"
    return None


def _fitted(lines: Sequence[Line], size: Size, alphabet: Alphabet) -> list[Line]:
    """The rows of a grid of a known size, whose ends an editor may have trimmed."""
    block = _block(lines, size[1])
    widths = {len(line.text) for line in block}
    placed = max(widths) == size[1] or any(line.text[:1].strip() for line in block)
    fits = len(block) == size[0] and max(widths) <= size[1] and placed
    # A grid that is under half as wide as it should be was hardly just trimmed.
    return _written(block, size[1], alphabet) if fits and size[1] <= 2 * max(widths) else []


def _written(block: Sequence[Line], width: int, alphabet: Alphabet) -> list[Line]:
    return [Line(number, text.ljust(width).replace(" ", alphabet.blank)) for number, text in block]
