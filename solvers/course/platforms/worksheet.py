"""Moodle's offline grading worksheet. Only the rows that get a grade change."""

import codecs
import csv
import io
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from solvers.base.errors import InputError, Place
from solvers.base.limits import MAX_FILE_BYTES
from solvers.base.text import decode, read_bytes
from solvers.base.words import excerpt
from solvers.course.platforms.names import folded
from solvers.course.platforms.pile import Member
from solvers.course.platforms.wording import importable_date, is_date, is_no

_HEADINGS = {  # the first three are needed, and known in English and German
    "identifier": ("identifier", "id", "kennung"),
    "grade": ("grade", "bewertung"),
    "maximum": ("maximum grade", "bestwertung", "höchste bewertung", "maximale bewertung"),
    "group": ("group", "gruppe", "groupe", "grupo", "gruppo", "groep"),
    "name": ("full name", "vollständiger name"),
    "status": ("status", "statut", "estado", "stato"),
    "changeable": ("grade can be changed", "bewertung kann geändert werden"),
    "modified": ("last modified (grade)", "zuletzt geändert (bewertung)"),
}
_NEEDED = tuple(_HEADINGS)[:3]
_IDENTIFIER = re.compile(r"\D*(?P<id>\d+)")
_NUMBER = re.compile(r"(?P<whole>\d{1,9})(?:(?P<point>[.,])(?P<decimals>\d{1,9}))?")
# Moodle skips a grade that equals the stored one, and to PHP 0 equals none. It keeps 5 decimals.
_NEARLY_ZERO = "000001"
_BYTE_FOR_BYTE = "surrogateescape"


class _Row(NamedTuple):
    cells: list[str]
    lines: slice  # those of the file that it stands on


class Participant(NamedTuple):
    """A row of the sheet."""

    member: Member
    group: str
    grade: str  # the one that it has already
    locked: bool
    source: _Row


class Worksheet(NamedTuple):
    """The sheet as it was downloaded."""

    place: Place
    verbatim: str
    encoding: str
    separator: str
    point: str  # for a maximum that shows none
    word: str  # for participant
    places: Mapping[str, int]  # of the columns, by their role
    foreign: bool  # whether it is in a language whose headings are not all known
    participants: tuple[Participant, ...]

    def text_of(self, row: Participant, role: str) -> str:
        """Empty if there is no such column."""
        return _text(row.source, self.places.get(role))

    def column(self, at: int) -> list[str]:
        """Each participant's cell."""
        return [_text(row.source, at) for row in self.participants]

    def with_column(self, role: str, at: int) -> "Worksheet":
        """The sheet with one more column read."""
        places = {**self.places, role: at}
        rows = tuple(_participant(row.source, places) for row in self.participants)
        return self._replace(places=places, participants=rows)

    def filled(self, shares: Mapping[str, Fraction]) -> bytes:
        """The sheet with a grade for each id, given as a share of the maximum."""
        lines = _lines(self.verbatim)
        for row in reversed(self.participants):
            if row.member.id in shares:
                changes = self._changes(row, shares[row.member.id])
                text = "".join(lines[row.source.lines])
                lines[row.source.lines] = [_edited(text, row.source, changes, self.separator)]
        return "".join(lines).encode(self.encoding, _BYTE_FOR_BYTE)

    def _changes(self, row: Participant, share: Fraction) -> dict[int, str]:
        """By column. A row with a date has a record in Moodle, which the importer is wary of."""
        grade = self._scaled(share, self.text_of(row, "maximum"))
        modified = self.text_of(row, "modified")
        if is_date(modified) and not row.grade and not grade.strip("0.,"):
            grade = grade[:2] + _NEARLY_ZERO
        changes = {self.places["grade"]: grade}
        # It takes a date that it cannot read for an old one, and skips the row.
        if (date := importable_date(modified)) and date != modified:
            changes[self.places["modified"]] = date
        return changes

    def _scaled(self, share: Fraction, maximum: str) -> str:
        number = _NUMBER.fullmatch(maximum)
        assert number, "it was checked when the sheet was read"
        decimals = len(number["decimals"] or "00")
        grade = share * Fraction(maximum.replace(",", "."))
        whole, part = divmod(int(grade * 10**decimals + Fraction(1, 2)), 10**decimals)
        return f"{whole}{number['point'] or self.point}{part:0{decimals}}"


def read_worksheet(path: Path, columns: Sequence[str] = ()) -> Worksheet:
    """`columns` are the headings or numbers of identifier, grade, maximum, and perhaps group."""
    data = read_bytes(path)
    text, encoding = decode(data), json.detect_encoding(data)
    if data.startswith(codecs.BOM_UTF16_BE):
        encoding = "utf-16-be"  # "utf-16" would write it back in the machine's byte order
    try:
        verbatim = data.decode(encoding, _BYTE_FOR_BYTE)
    except UnicodeError:
        raise InputError("the file is damaged; download it again", Place(str(path))) from None
    # A spreadsheet program may have saved it anew with another separator.
    separator = max(",;\t", key=lambda each: _widest(text, each))
    rows = [row for row in _rows(text, separator, str(path)) if _used_cells(row)]
    start = next((at for at, row in enumerate(rows) if _used_cells(row) > 2), None)
    if start is None:
        raise InputError("expected Moodle's grading worksheet, a CSV file", Place(str(path)))
    header = [cell.strip() for cell in rows[start].cells]
    places = _places(header, columns, Place(str(path)))
    places = _by_position(header, rows[start + 1 :], places)
    participants: dict[str, Participant] = {}
    for row in rows[start + 1 :]:
        try:
            one = _participant(row, places)
            if participants.setdefault(one.member.id, one) != one:
                raise InputError(f"the participant {one.member.id} has two rows")
        except InputError as error:
            raise InputError(error.cause, Place(str(path), row.lines.start + 1)) from None
    point = "," if folded(header[places["grade"]]) == "bewertung" else "."
    first = _text(rows[start + 1], places["identifier"]) if participants else ""
    word = first.rstrip("0123456789")
    foreign = folded(header[places["grade"]]) not in _HEADINGS["grade"]
    people = (*participants.values(),)
    return Worksheet(
        Place(str(path)), verbatim, encoding, separator, point, word, places, foreign, people
    )


def _lines(text: str) -> list[str]:
    return io.StringIO(text, newline="").readlines()


def _rows(text: str, separator: str, name: str) -> Iterator[_Row]:
    csv.field_size_limit(MAX_FILE_BYTES)  # a cell may hold a student's whole online text
    # Unless strict, a quote that is left open would swallow the rows below it in silence.
    reader = csv.reader(_lines(text), delimiter=separator, strict=True)
    first = 0
    try:
        for cells in reader:
            yield _Row(cells, slice(first, reader.line_num))
            first = reader.line_num
    except csv.Error as error:
        cause = f"expected Moodle's grading worksheet, but this row is no CSV: {error}"
        raise InputError(cause, Place(name, first + 1)) from None


def _edited(text: str, row: _Row, changes: Mapping[int, str], separator: str) -> str:
    """A row's text with some new cells. To write it all anew would change the others' quotes."""
    body = text.rstrip("\r\n")
    pieces = iter(body.split(separator))
    spelt = [separator.join(islice(pieces, cell.count(separator) + 1)) for cell in row.cells]
    for at, new in changes.items():
        quoting = csv.QUOTE_ALL if spelt[at].startswith('"') else csv.QUOTE_MINIMAL
        cell = io.StringIO()
        csv.writer(cell, delimiter=separator, quoting=quoting, lineterminator="").writerow([new])
        spelt[at] = cell.getvalue()
    return separator.join(spelt) + text[len(body) :]


def _widest(text: str, separator: str) -> int:
    """The cells of the heading, or of a line near it. They hold no numbers with commas."""
    lines = [line for line in text[:10_000].splitlines() if not re.search(r"\d", line)]
    return max((line.count(separator) for line in lines or text[:10_000].splitlines()), default=0)


def _places(header: list[str], columns: Sequence[str], place: Place) -> dict[str, int]:
    known = [folded(" ".join(heading.split())) for heading in header]
    listed = ", ".join(f"{at} {excerpt(heading)}" for at, heading in enumerate(header, 1))
    places = {
        role: known.index(heading)
        for role, headings in _HEADINGS.items()
        for heading in reversed(headings)
        if heading in known
    }
    for role, column in zip(_HEADINGS, columns, strict=False):
        if column.isdecimal() and 1 <= int(column) <= len(header):
            places[role] = int(column) - 1
        elif folded(column) in known:
            places[role] = known.index(folded(column))
        else:
            raise InputError(f"there is no column {excerpt(column)}; it has {listed}", place)
    if "maximum" not in places and {"scale", "skala"} & {*known}:
        raise InputError("it is graded on a scale; set the grade's type to points in Moodle", place)
    if missing := [role for role in _NEEDED if role not in places]:
        flag = "--columns IDENTIFIER,GRADE,MAXIMUM[,GROUP]"
        cause = f"cannot tell the column of the {missing[0]}; give {flag} from {listed}"
        raise InputError(cause, place)
    if len({places[role] for role in _NEEDED}) < len(_NEEDED):
        raise InputError("identifier, grade and maximum must be three different columns", place)
    return places


def _by_position(header: list[str], rows: Sequence[_Row], known: dict[str, int]) -> dict[str, int]:
    """Add unknown columns after the maximum. Moodle's order is the same in any language."""
    places = dict(known)
    columns = [[_text(row, at) for row in rows] for at in range(len(header))]

    def free(first: int, end: int) -> list[int]:
        return [at for at in range(first, min(end, len(header))) if at not in places.values()]

    def add(role: str, candidates: Sequence[int]) -> None:
        if candidates:
            places.setdefault(role, candidates[0])

    maximum = places["maximum"]
    add("changeable", [at for at in free(maximum + 1, maximum + 3) if any(map(is_no, columns[at]))])
    dated = [
        at
        for at in free(maximum + 1, len(header))
        if all(cell == "-" or is_date(cell) for cell in columns[at])
    ]
    add("modified", dated[1:])  # the first is the submission's
    return places


def _used_cells(row: _Row) -> int:
    return sum(bool(cell.strip()) for cell in row.cells)


def _text(row: _Row, at: int | None) -> str:
    return row.cells[at].strip() if at is not None and at < len(row.cells) else ""


def _participant(row: _Row, places: Mapping[str, int]) -> Participant:
    if any(places[role] >= len(row.cells) for role in _NEEDED):
        raise InputError("this row has fewer cells than the heading")
    texts = {role: _text(row, places.get(role)) for role in _HEADINGS}
    if not (identifier := _IDENTIFIER.fullmatch(texts["identifier"])):
        found = excerpt(texts["identifier"])
        raise InputError(f'expected an identifier such as Participant 123, not "{found}"')
    if not _NUMBER.fullmatch(texts["maximum"]):
        raise InputError(f'expected a number as the maximum, not "{excerpt(texts["maximum"])}"')
    grade = "" if texts["grade"].startswith("-") else texts["grade"]  # -1 stands for none
    member = Member(texts["name"], identifier["id"])
    return Participant(member, texts["group"], grade, is_no(texts["changeable"]), row)
