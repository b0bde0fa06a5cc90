"""Moodle's offline grading worksheet. Only the cells of grades change; every other byte stays."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from json import detect_encoding
from pathlib import Path
from typing import NamedTuple

from solvers.base.errors import InputError, Place
from solvers.base.text import read_bytes
from solvers.base.words import excerpt
from solvers.course.platforms import moodle
from solvers.course.platforms.names import folded
from solvers.course.platforms.pile import Member, Submission

_HEADINGS = {  # in English and in German; the first three are needed
    "identifier": ("identifier", "id", "kennung"),
    "grade": ("grade", "bewertung"),
    "maximum": ("maximum grade", "bestwertung", "höchste bewertung", "maximale bewertung"),
    "group": ("group", "gruppe"),
    "name": ("full name", "vollständiger name"),
}
_NEEDED = tuple(_HEADINGS)[:3]
_IDENTIFIER = re.compile(r"\D*(?P<id>\d+)")
_NUMBER = re.compile(r"(?P<whole>\d{1,9})(?:(?P<point>[.,])(?P<decimals>\d{1,9}))?")
_LOST_IN_FILE_NAMES = re.compile(r"&?(?:amp|[lg]t);|[&<>\"`|':\\/]")


class _Cell(NamedTuple):
    text: str
    start: int
    end: int


class Participant(NamedTuple):
    """A row of the sheet."""

    member: Member
    group: str
    maximum: str
    grade: _Cell


class Worksheet(NamedTuple):
    """The sheet as it was downloaded."""

    text: str
    encoding: str
    separator: str
    point: str  # for a maximum that shows none
    word: str  # for participant
    participants: tuple[Participant, ...]

    def enrolled(self, submissions: Sequence[Submission]) -> list[Submission]:
        """Each with the members that the sheet knows, which may be none."""
        by_id = {row.member.id: row for row in self.participants}
        groups: dict[str, list[Participant]] = defaultdict(list)
        for row in self.participants:
            groups[_plain(row.group)].append(row)
        names = Counter(_plain(_own_name(one)) for one in submissions)
        # In an anonymous export, everyone's name is the word for participant.
        anonymous = len(names) == 1 < len(submissions) or _plain(self.word) in names

        def members(one: Submission) -> Iterator[Member]:
            name = _plain(_own_name(one))
            if one.platform != moodle.NAME:
                return
            if name and name in groups:
                # Groups such as 1/12 and 11/2 have the same name in an export.
                if names[name] == len({row.group for row in groups[name]}) == 1:
                    yield from (row.member for row in groups[name])
                return
            # A group's id may equal someone's, so an id alone is not enough.
            for person in one.members or [Member(_own_name(one), one.id)]:
                if (row := by_id.get(person.id)) and _may_be(row, person, name, anonymous):
                    yield row.member

        return [one._replace(members=tuple(members(one))) for one in submissions]

    def filled(self, shares: Mapping[str, Fraction]) -> bytes:
        """The sheet with a grade for each id, given as a share of the maximum."""
        pieces: list[str] = []
        done = 0
        for row in self.participants:
            if row.member.id in shares:
                grade = self._scaled(shares[row.member.id], row.maximum)
                quoted = self.separator in grade or self.text.startswith('"', row.grade.start)
                pieces += self.text[done : row.grade.start], f'"{grade}"' if quoted else grade
                done = row.grade.end
        return "".join([*pieces, self.text[done:]]).encode(self.encoding)

    def _scaled(self, share: Fraction, maximum: str) -> str:
        number = _NUMBER.fullmatch(maximum)
        assert number, "it was checked when the sheet was read"
        decimals = len(number["decimals"] or "00")
        grade = share * Fraction(maximum.replace(",", "."))
        whole, part = divmod(int(grade * 10**decimals + Fraction(1, 2)), 10**decimals)
        return f"{whole}{number['point'] or self.point}{part:0{decimals}}"


def _own_name(submission: Submission) -> str:
    return submission.name.removesuffix(f"_{submission.id}")  # which namesakes were given


def _plain(name: str) -> str:
    return " ".join(_LOST_IN_FILE_NAMES.sub("", folded(name)).replace("_", " ").split())


def _may_be(row: Participant, person: Member, whole_name: str, anonymous: bool) -> bool:
    theirs = set(re.findall(r"[^\W\d_]+", folded(row.member.name)))
    alike = not theirs.isdisjoint(re.findall(r"[^\W\d_]+", folded(person.name)))
    if row.group:
        return alike or whole_name.startswith(f"{_plain(row.group)}-")
    return alike or anonymous or not theirs


def read_worksheet(path: Path, columns: Sequence[str] = ()) -> Worksheet:
    """`columns` are the headings or numbers of identifier, grade, maximum, and perhaps group."""
    data = read_bytes(path)
    encoding = _encoding(data)
    text = data.decode(encoding)
    # A spreadsheet program may have saved it anew with another separator.
    separator = max(",;\t", key=lambda each: _widest(text, each))
    rows = [row for row in _rows(text, separator) if any(cell.text for cell in row)]
    start = next((at for at, row in enumerate(rows) if sum(bool(c.text) for c in row) > 2), None)
    if start is None:
        raise InputError("expected Moodle's grading worksheet, a CSV file", Place(str(path)))
    header = [cell.text for cell in rows[start]]
    places = _places(header, columns, Place(str(path)))
    participants: dict[str, Participant] = {}
    for row in rows[start + 1 :]:
        try:
            one = _participant({role: row[at] for role, at in places.items() if at < len(row)})
            if participants.setdefault(one.member.id, one) != one:
                raise InputError(f"the participant {one.member.id} has two rows")
        except InputError as error:
            line = text.count("\n", 0, row[0].start) + 1
            raise InputError(error.cause, Place(str(path), line)) from None
    point = "," if folded(header[places["grade"]]) == "bewertung" else "."
    first = rows[start + 1][places["identifier"]].text if participants else ""
    word = first.rstrip("0123456789")
    return Worksheet(text, encoding, separator, point, word, (*participants.values(),))


def _encoding(data: bytes) -> str:
    """One that gives the same bytes back, a byte order mark too."""
    found = detect_encoding(data).removesuffix("-sig")
    if found == "utf-16":
        found += "-le" if data.startswith(b"\xff") else "-be"
    try:
        data.decode(found)
    except UnicodeError:
        return "latin-1"
    return found


def _rows(text: str, separator: str) -> Iterator[list[_Cell]]:
    """The csv module would not tell where a cell stands."""
    cell = re.compile(rf'("(?:[^"]|"")*"|[^{separator}\r\n]*)({separator}|\r\n|\r|\n|\Z)')
    row: list[_Cell] = []
    for found in cell.finditer(text, text.startswith("\ufeff")):
        raw = found[1]
        inner = raw[1:-1].replace('""', '"') if raw.startswith('"') else raw
        row.append(_Cell(inner.strip(), *found.span(1)))
        if found[2] != separator:
            yield row
            row = []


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


def _participant(cells: Mapping[str, _Cell]) -> Participant:
    if any(role not in cells for role in _NEEDED):
        raise InputError("this row has fewer cells than the heading")
    texts = {role: cell.text for role, cell in cells.items()}
    if not (identifier := _IDENTIFIER.fullmatch(texts["identifier"])):
        found = excerpt(texts["identifier"])
        raise InputError(f'expected an identifier such as Participant 123, not "{found}"')
    if not _NUMBER.fullmatch(texts["maximum"]):
        raise InputError(f'expected a number as the maximum, not "{excerpt(texts["maximum"])}"')
    member = Member(texts.get("name", ""), identifier["id"])
    return Participant(member, texts.get("group", ""), texts["maximum"], cells["grade"])
