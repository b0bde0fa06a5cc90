"""The one step that finds a grid's rows in a text, whatever they are wrapped in.

What is taken away from a line becomes spaces, so that an error's column still holds.
"""

import math
import re
from collections.abc import Sequence
from itertools import pairwise
from string import ascii_uppercase

from solvers.base.text import Line, Source
from solvers.core.alphabet import GLANCE, Alphabet
from solvers.core.spaces import Size, lacks_blanks, with_blanks

SIZE_HEADER = r"\s*([0-9]{1,9})(\s*[x×]\s*|[\s,;]+)([0-9]{1,9})(?:[\s,;]+([0-9]{1,9}))?[\s,;]*"

# A title with no letter: a date, or a number that is no row.
NUMBERING = r"\s*(?:\d{4}-\d\d-\d\d|\[\d+\]|\(?\d+\))[ \t]*(?:\n|$)"

_MOST_TITLE_LINES = 20
_LIST = r"""[\[{]\s*[\[{]|\[\s*['"]|^[ \t]*\["""
_TABLE_RULE = r"[\s|+:=-]*[-=][\s|+:=-]*"
_LABEL = r"""[\s,;"]*([0-9]{1,4}|[A-Za-z])"?(?: *[,;\t:]| )"""


def find_rows(source: Source, alphabet: Alphabet, size: Size | None = None) -> list[Line]:
    """The lines that hold the grid, the first of which may give its size."""
    if source.fences > 3:
        raise source.error("this text has more than one fenced block; give just the grid")
    if rows := _slashed(source):
        return with_blanks(source, rows, alphabet, size) or [r for r in rows if r.text.strip()]
    if rows := _listed(source, alphabet, size):
        return rows
    lines = _tabled(source, alphabet) or _without_footer(_lines(source), alphabet)
    rows = without_titles(_unnumbered(lines, alphabet), alphabet)
    last = next((row for row in reversed(rows) if row.text.strip()), None)
    if not (last and lacks_blanks([last], alphabet)):  # as with nearly every grid
        return rows
    return with_blanks(source, _with_gaps(source, rows), alphabet, size) or rows


def is_wrapped(source: Source) -> bool:
    """Whether the text seems to end in a list of lists or a table, though its cells be few."""
    end = source.text.rstrip()[-GLANCE:]
    return bool(
        re.search(r"""[\]}'"],?\s*[\]}][\s)}.,;]*$|\[.*,.*\],?$|\| .* \|\s+\|? ?[-|+ ]""", end)
    )


def counts(labels: Sequence[str]) -> bool:
    """Whether these are numbers from 0 or 1, or letters from A, in either direction."""
    length, marks = len(labels), [label.upper() for label in labels]
    orders = [[str(n) for n in range(first, first + length)] for first in (0, 1)]
    return any(order in (marks, marks[::-1]) for order in [*orders, [*ascii_uppercase[:length]]])


def _slashed(source: Source) -> list[Line]:
    """The rows of a grid on one line. None of them is a title, or `boards/1` would be a grid."""
    lines = [line for line in source.content if not _is_comment(line.text)]
    if not lines or "/" not in lines[-1].text or any("/" in line.text for line in lines[:-1]):
        return []
    if any(" " not in line.text.strip() for line in lines[:-1]):  # above it stands no mere title
        return []
    text = re.sub(r"^\s*`+|`+\s*$", "", lines[-1].text)
    rows = text.split("/")
    if text.count(" / ") == len(rows) - 1 and (len(rows) == 2 or len(set(map(len, rows))) > 1):
        rows = text.split(" / ")  # these spaces are no cells
    return [Line(*row) for row in enumerate(rows, lines[-1].number)] if text.strip("/ ") else []


def _lines(source: Source) -> list[Line]:
    # A line of tabs alone may be a spreadsheet's empty row.
    return [line for line in source.lines if line.text.strip(" ") and not _is_comment(line.text)]


def _with_gaps(source: Source, rows: list[Line]) -> list[Line]:
    """The rows, and the lines of spaces or nothing among them and next to them."""
    others = [line.number for line in source.content]
    above = max((n for n in others if n < rows[0].number), default=0)
    below = min((n for n in others if n > rows[-1].number), default=math.inf)
    gaps = [line for line in source.lines if above < line.number < below and not line.text.strip()]
    return sorted({line.number: line for line in [*gaps, *rows]}.values())


def _is_comment(text: str) -> bool:
    return text.lstrip().startswith(("%", "//"))


def _spaces(match: re.Match[str]) -> str:
    return " " * len(match[0])


def _listed(source: Source, alphabet: Alphabet, size: Size | None) -> list[Line]:
    """The inner lists of a list, or its strings, as Python, JSON, Prolog or C write them."""
    opening = "[" in source.text or "{" in source.text
    text = "\n".join("" if _is_comment(t) else t for _, t in source.lines) if opening else ""
    if not (start := re.search(_LIST, text, re.MULTILINE)):
        return []
    if re.search(r"[\]}],?\s*[\]}][^\[{]*[\[{]\s*[\[{]", text[start.start() :][: 100 * GLANCE]):
        raise source.error("this text has more than one list of rows; part them by a blank line")
    inner = list(re.compile(r"[\[{]([^\[\]{}]*)[\]}]").finditer(text, start.start()))
    if strings := len(inner) == 1 and not start[0].strip().endswith(("[", "{")):
        inner = list(re.compile(r"""['"]([^'"\n]*)['"]""").finditer(text, *inner[0].span()))
    elif len(inner) == 1 and start[0].strip() == "[":  # a title in brackets
        return []
    rows: list[Line] = []
    indents: list[str] = []
    number, done = source.first_line, 0
    for row in inner:
        number, done = number + text.count("\n", done, row.start()), row.start()
        cells = re.sub(r"""['"\n]|\b(?:None|null|nil)\b|,(?=\s*$)""", _spaces, row[1])
        rows.append(Line(number, cells))
        indents.append(" " * min(GLANCE, done - text.rfind("\n", 0, done)))
    written = with_blanks(source, rows, alphabet, size, quoted=True) if strings else []
    rows = written if len(written) == len(rows) else rows
    return [Line(row.number, indent + row.text) for row, indent in zip(rows, indents, strict=True)]


def _tabled(source: Source, alphabet: Alphabet) -> list[Line]:
    """The rows of a table with bars between its cells, as in Markdown."""
    if "|" in alphabet.symbols or "|" not in source.text:
        return []
    table = [line for line in _lines(source) if re.search(r"\||\+-", line.text)]
    if len(table) < 2:
        return []
    for above, below in pairwise(table):
        if below.number > above.number + 1:
            raise source.error("this line is apart from the table above it", below.number)
    ruled = [line for line in table if re.fullmatch(_TABLE_RULE, line.text)]
    # `| - | - |` is a row of blanks, unless it stands where a rule must and no row has a dash.
    rules = {line for line in ruled if re.search(r"--|[:+=]", line.text)}
    if not rules and ruled == table[1:2] and sum("-" in line.text for line in table) == 1:
        rules = set(ruled)
    rows = [
        Line(line.number, re.sub(r"^\s*\||\|\s*$|[`\\]|\*\*", _spaces, line.text).replace("|", ";"))
        for line in table
        if line not in rules
    ]
    if rules == {table[1]} and rows:  # Markdown demands a heading, though it has nothing to say
        names = rows[0].text.replace(";", " ").split()
        numbered = len(names) > 1 and counts(names)
        if numbered and len(bare := _unnumbered(rows, alphabet)) < len(rows):
            return bare
        if numbered or not names:
            del rows[0]
    return rows


def _unnumbered(lines: list[Line], alphabet: Alphabet) -> list[Line]:
    """The lines without the numbers or letters that name the columns and the rows, if both do."""
    labels: list[re.Match[str]] = []
    filled = [line for line in lines if line.text.strip(" \t,;")]
    for line in reversed(filled):
        if not (label := re.match(_LABEL, line.text)):
            break
        labels.append(label)
    labels.reverse()
    # The line of column numbers may itself look like a row with a label.
    for height in (len(labels), len(labels) - 1):
        if not 1 < height < len(filled) or not counts([each[1] for each in labels[-height:]]):
            continue
        names = re.findall(r'[^\s,;:"]+', filled[-height - 1].text)
        rows = [
            Line(line.number, _spaces(label) + line.text[label.end() :])
            for line, label in zip(filled[-height:], labels[-height:], strict=True)
        ]
        cells = re.split(r"[,;\t]", rows[0].text)
        cells = cells if len(cells) > 1 else rows[0].text.split()
        if len(cells) == 1 == len(names):  # side by side
            names, cells = list(names[0]), cells[0]
        corner = (
            len(names) > 2 and not re.fullmatch(r"[\d._xXB?-]+", names[0]) and not counts(names)
        )
        if 1 < len(names) - corner <= len(cells) and counts(names[corner:]):
            above = (line.text for line in filled[: -height - 1])
            return lines if any(_is_cells(text, alphabet) for text in above) else rows
    return lines


def _is_cells(text: str, alphabet: Alphabet) -> bool:
    """Whether a line is made of a grid's symbols, and is no size, number or stroke."""
    plain = re.fullmatch(rf"{SIZE_HEADER}|\s*#?\d+\.?\s*|{NUMBERING}|{_TABLE_RULE}", text)
    return alphabet.share(text) == 1 and not plain


def without_titles(lines: list[Line], alphabet: Alphabet) -> list[Line]:
    """The lines from the first that is no title, nor a line that sets a title off."""
    last = next((line.text for line in reversed(lines) if line.text.strip(" \t,;")), "")
    start = 0
    for index, line in enumerate(lines):
        if re.fullmatch(SIZE_HEADER, line.text):
            break
        if line.text.strip(" \t,;") and _is_title(line.text, last, alphabet):
            start = index + 1
        elif index < _MOST_TITLE_LINES and _is_rule(line.text, lines[index + 1 :], alphabet):
            start = index + 1 if start else 0
        elif line.text.strip(" \t,;"):
            break
    return lines[start:] if any(rest.text.strip() for rest in lines[start:]) else []


def _without_footer(lines: list[Line], alphabet: Alphabet) -> list[Line]:
    """The lines up to the words below the grid, such as its source. A spoilt row stays."""
    for end in range(len(lines), max(0, len(lines) - _MOST_TITLE_LINES), -1):
        row = lines[end - 1].text
        if not _has_words(row, alphabet):
            words = [line.text.strip() for line in lines[end:]]
            spoilt = any(
                len(t) == len(row.strip()) or not _is_title(t, row, alphabet) for t in words
            )
            return lines if spoilt else lines[:end]
    return lines


def _has_words(text: str, alphabet: Alphabet) -> bool:
    words = re.findall(r"[^\W\d_]{3,}", text[:GLANCE])
    return any(sum(letter not in alphabet.symbols for letter in word) > 1 for word in words)


def _is_rule(text: str, below: list[Line], alphabet: Alphabet) -> bool:
    """Whether a stroke is no row: the rows are of another width, or spell blanks otherwise."""
    if not below or not (stroke := re.fullmatch(r"\s*(([-=_~*])\2+)\s*", text)):
        return False
    if alphabet.cell(stroke[2]) is None or len(stroke[1]) != len(below[-1].text.strip()):
        return True
    return alphabet.is_foreign_blank(stroke[2], "".join(line.text for line in below))


def _is_title(text: str, row: str, alphabet: Alphabet) -> bool:
    """Tell a title from a row with a typo in it, which must not vanish in silence."""
    if re.match(NUMBERING, text[:GLANCE]):
        return True
    for mark in ",;\t":
        if 0 < row.count(mark) == text.count(mark) and _is_sheet_row(text.split(mark), alphabet):
            return False
    cells = text.split()
    if 1 < len(cells) == len(row.split()) < 2 * sum(bool(alphabet.cell(cell)) for cell in cells):
        return False
    share = alphabet.share(text)
    as_wide = len(text.strip()) == len(row.strip()) or (len(text) == len(row) and "." not in row)
    if _has_words(text, alphabet):
        return not (as_wide and share > 0.7)
    return share <= 0.5 and not as_wide


def _is_sheet_row(fields: list[str], alphabet: Alphabet) -> bool:
    """A sheet's title is words, with no cell's symbol beside them."""
    filled = [field for field in (field.strip(' "') for field in fields) if field]
    if len(filled) == len(fields) == 3:  # the names of a list's columns, which is no grid at all
        return True
    return any(len(field) == 1 or alphabet.cell(field) for field in filled)
