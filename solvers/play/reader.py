"""From what a user names (a file, a folder, or the puzzle itself) to boards."""

import os
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from solvers.base.errors import InputError, Place
from solvers.base.files import exists
from solvers.base.text import Line, Source, read_text
from solvers.base.words import excerpt
from solvers.core import ids
from solvers.core.formats import Ambiguous, Claim
from solvers.core.puzzle import Board
from solvers.play.detection import Reader, Unrecognised, detect, readers
from solvers.play.sections import Section, sections, with_plain_gaps

INLINE = "<input>"  # the name of a text that was given in place of a file
_NOT_PUZZLES = re.compile(
    r"(?i)\..*|__.*|readme.*|licen[cs]e.*|thumbs\.db|desktop\.ini|.*(~|\.(jsonl?|png|svg|html|py))"
)
# Every id, link, scramble and shape has one of these, and hardly any row of a grid.
_MARK = r"[:/\\aeutAEUT]|,[^|\n]{1,9}\|"
_OTHER_SITE = (
    "this address holds no board that can be read. Nothing is fetched: only links from puzz.link "
    "and pzv.jp, and Tatham's with a game id, spell their board out"
)
_KEPT_TEXT = 1 << 20  # a larger file is read again when its turn comes, to keep memory flat
_GLANCE = 50  # lines that are enough to tell a list of puzzles from one puzzle


class Entry(NamedTuple):
    """One puzzle that is yet to be read. It can be sent to a worker."""

    name: str  # for the user
    origin: Source | Path | InputError
    puzzle: str | None = None
    format: str | None = None
    inline: bool = False  # given in place of a file's name

    def board(self) -> Board:
        """The board, or an `InputError`."""
        source = self.origin
        if isinstance(source, InputError):
            raise source
        if isinstance(source, Path):
            source = Source(with_plain_gaps(read_text(source)), self.name, format=self.format)
        try:
            return detect(source, self.puzzle)
        except InputError as error:
            if _is_foreign_address(source.text, error):
                raise source.error(_OTHER_SITE) from None
            if not (self.inline and _is_missing_file(source.text, error)):
                raise
            in_words = self.puzzle and any(each.format.in_words for each in readers(self.puzzle))
            if in_words and not re.search(r"[.~]|:\\|^/", source.text):
                raise InputError(f"{error.cause} (nor is this a file)", error.place) from None
            raise InputError("no such file", Place(excerpt(source.text, 200))) from None


def _is_foreign_address(text: str, error: InputError) -> bool:
    address = re.fullmatch(
        r"\s*<?(?:[a-z]+://|www\.|[\w.-]+\.[a-z]+/\S*[?#])\S*\s*", text[:100_000]
    )
    known = ids.is_id_or_link(text.strip()) or "Tatham's game" in error.cause if address else False
    return bool(address) and not known


def _is_missing_file(text: str, error: InputError) -> bool:
    if "\n" in text or not text.strip() or isinstance(error, Ambiguous) or ids.is_id_or_link(text):
        return False
    return looks_like_path(text) or (isinstance(error, Unrecognised) and _could_be_path(text))


def _could_be_path(text: str) -> bool:
    """Words with spaces between them are a path only if a folder is among them."""
    plain = re.fullmatch(r"(?:[A-Za-z]:)?[\w ~./\\*?+@-]+", text) and re.search(r"[^\W\d]", text)
    return bool(plain and (" " not in text or re.search(r"[^\W\d]{3}.*[/\\]", text)))


def looks_like_path(text: str) -> bool:
    """Whether text that could not be read was more likely meant as the name of a file."""
    suffix = r"\.(?![xo]+$)(?:[a-z]{2,5}|TXT|CSV|LP|JSON)"  # a grid may end in `.xx`
    return bool(re.fullmatch(rf"(?:[A-Z]:)?[^\n(:?]*{suffix}|[a-z_]{{4,}}", text))


def read(
    given: str | os.PathLike[str], puzzle: str | None = None, format: str | None = None
) -> Board:
    """The board in a file, or in the text itself. An existing file wins."""
    return entry(given, puzzle, format).board()


def entry(given: str | os.PathLike[str], puzzle: str | None, format: str | None) -> Entry:
    """The one puzzle in a file or a text."""
    if isinstance(given, str) and not given.strip("./"):  # `.` is a grid here, not a folder
        return Entry(given, Source(given, INLINE, format=format), puzzle, format)
    return only(entries(given, puzzle, format), given)


def only(found: list[Entry], given: object) -> Entry:
    """The one entry of an input that must hold just one."""
    if len(found) > 1:
        cause = f"this holds {len(found):,} puzzles, but only one can be taken here"
        raise InputError(cause, Place(excerpt(str(given), 200)))
    return found[0]


def entries(
    given: str | os.PathLike[str], puzzle: str | None = None, format: str | None = None
) -> list[Entry]:
    """The puzzles in a file, a folder or a text: at least one, though it may be an error."""
    # Slashes alone are a scramble: nobody means every file on the machine.
    if isinstance(given, str) and not (given.strip("/\\") and exists(given)):
        found = text_entries(given, INLINE, puzzle, format)
        return [found[0]._replace(name=given, inline=True)] if len(found) == 1 else found
    path = Path(given)
    if not path.is_dir():
        return _file_entries(path, puzzle, format)
    # `../..` may be meant as a blank grid, so all that lies below it is not searched.
    blank = bool(re.fullmatch(r"\.+(?:/\.+)+", str(given)))
    files = _files(path, deep=not blank)
    found = [one for file in files for one in _file_entries(file, puzzle, format)]
    hint = "; for a blank grid, write _ in place of each dot" if blank else ""
    empty = InputError(f"this folder holds no puzzle files{hint}", Place(str(path)))
    return found or [Entry(str(path), empty)]


def _files(folder: Path, deep: bool) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if deep and not name.startswith((".", "__")))
        paths = (Path(parent, name) for name in sorted(names) if not _NOT_PUZZLES.fullmatch(name))
        yield from (path for path in paths if path.is_file() or not path.exists())


def _file_entries(path: Path, puzzle: str | None, format: str | None) -> list[Entry]:
    try:
        text = read_text(path)
    except InputError as error:
        return [Entry(str(path), error)]
    found = text_entries(text, str(path), puzzle, format)
    whole = found[0].name == str(path) and isinstance(found[0].origin, Source)
    if whole and len(text) > _KEPT_TEXT and path.is_file():
        return [found[0]._replace(origin=path)]
    return found


def text_entries(text: str, name: str, puzzle: str | None, format: str | None) -> list[Entry]:
    """One entry, or one for each board if the text is a list or a collection of them."""
    source = Source(with_plain_gaps(text), name, format=format)
    available = readers(puzzle, format)
    try:
        lines = next(filter(None, (each.format.listed(source) for each in available)), None)
        if lines or _is_list(source, available):
            lines = lines or _without_title(source.content, available)
            parts = [Section(Source(line, name, number, format)) for number, line in lines]
        else:
            parts = sections(source, partial(_refusal, puzzle), partial(_is_grid, available))
    except InputError as error:
        return [Entry(name, error)]
    if parts[0].source is source:
        return [Entry(name, parts[0].doubt or source, puzzle, format)]
    return [
        Entry(f"{name}:{part.first_line}", doubt or part, puzzle, format) for part, doubt in parts
    ]


def _is_grid(available: list[Reader], source: Source) -> bool:
    return all(each.format.claims(source) < Claim.LIKELY for each in available)


def _refusal(puzzle: str | None, source: Source) -> InputError | None:
    try:
        detect(source, puzzle)
    except InputError as error:
        return error
    return None


def _without_title(lines: list[Line], available: list[Reader]) -> list[Line]:
    lines = [line for line in lines if not line.text.lstrip().startswith(("#", "%", "//"))]
    words = lines[0].text.split()
    if len(words) > 1 and not (
        _is_whole(lines[0].text, available) or any(map(ids.is_id_or_link, words))
    ):
        del lines[0]  # a title
    return lines


def _is_list(source: Source, available: list[Reader]) -> bool:
    if not re.search(_MARK, source.text):
        return False
    lines = source.text.strip().split("\n", _GLANCE)[:_GLANCE]
    if len(lines) < 2 or sum(_is_whole(line, available) for line in lines) < 2:
        return False
    others = (reader.format for reader in available if not reader.format.one_line)
    return all(format.claims(source) < Claim.CERTAIN for format in others)


def _is_whole(line: str, available: list[Reader]) -> bool:
    """Whether a line is a whole puzzle."""
    if not re.search(_MARK, line) or line.lstrip().startswith(("#", "%", "//")):
        return False
    formats = [reader.format for reader in available if reader.format.one_line]
    if formats and ids.is_id_or_link(line):
        return True
    source = Source(line)
    return any(format.claims(source) >= Claim.LIKELY for format in formats)
