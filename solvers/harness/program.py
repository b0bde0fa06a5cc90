"""An encoding or an instance as one clean text, with the way back to the user's files and lines.

clingo gets this text on its standard input. So no scratch file is needed for a file saved as
UTF-16, and no file name can be mistaken for a flag.
"""

import os
import posixpath
import re
from bisect import bisect_right
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple, Protocol

from solvers.core.errors import InputError, Place
from solvers.core.text import read_text, tidy
from solvers.harness import lexing

# clingo returns to the base part after each file. The line also ends a rule that lacks its dot.
END_OF_FILE = "#program base."
_MAX_DEPTH = 50
_ESCAPE = re.compile(r"\\(.)")


class Span(NamedTuple):
    """From line `start` on, the text is that of the file `name` from its line `line` on."""

    start: int
    name: str
    line: int


class Program(NamedTuple):
    """A logic program without its comments, and with each `#include` replaced by its file."""

    name: str
    text: str  # whole lines
    spans: tuple[Span, ...]
    fault: str | None = None  # why it cannot be given to clingo

    @property
    def files(self) -> list[str]:
        """The file itself, then those that it includes."""
        return list(dict.fromkeys(span.name for span in self.spans))

    @property
    def scripts(self) -> set[str]:
        """The languages of its `#script` blocks."""
        return lexing.script_languages(self.text)

    def place(self, line: int, column: int | None = None) -> Place:
        """Where a line of the text came from."""
        span = self.spans[max(0, bisect_right(self.spans, line, key=lambda s: s.start) - 1)]
        return Place(span.name, span.line + line - span.start, column)


class Files(Protocol):
    """Files by their relative names, with `/` between folders."""

    def find(self, name: str) -> str | None:
        """The file's own spelling of its name, if there is such a file."""
        ...

    def text(self, name: str) -> str: ...


def load(path: str | Path, within: Path | None = None) -> Program:
    """Read a file and those that it includes.

    With `within`, an `#include` that leaves this folder is an `InputError`, and files are named
    relative to it.
    """
    program = _Reader(within).file(Path(path), depth=0)
    return _sealed(program) if within else program


def from_files(name: str, files: Files) -> Program:
    """Read one of some files that need not be on disk. To include any other is an `InputError`."""
    return _sealed(_Confined(files).file(Path(name), depth=0))


def _sealed(program: Program) -> Program:
    """Two broken pieces can join into a whole directive, which clingo itself would then follow."""
    if left := next(lexing.includes(program.text), None):
        place = program.place(program.text.count("\n", 0, left.start()) + 1)
        raise InputError("this #include lacks its final dot", place)
    return program


def from_text(text: str, name: str) -> Program:
    """A program that is in no file."""
    return _Reader(None).text(tidy(text), name, Path(), depth=0)


def joined(programs: Iterable[Program]) -> Program:
    """Several programs as one, which has the name of the first."""
    parts = list(programs)
    spans: list[Span] = []
    lines = 0
    for part in parts:
        spans += [span._replace(start=span.start + lines) for span in part.spans]
        lines += part.text.count("\n")
    fault = next((part.fault for part in parts if part.fault), None)
    return Program(parts[0].name, "".join(part.text for part in parts), tuple(spans), fault)


def _piece(text: str, name: str, line: int, fault: str | None = None) -> Program:
    return Program(name, text + "\n", (Span(1, name, line),), fault)


class _Reader:
    """Follows includes, each file once."""

    def __init__(self, within: Path | None) -> None:
        self._within = within.resolve() if within else None
        self._seen: set[Path] = set()

    def file(self, path: Path, depth: int) -> Program:
        real = self._real(path)
        self._seen.add(real)
        name = str(path)
        if self._within and real.is_relative_to(self._within):
            name = real.relative_to(self._within).as_posix()
        return self.text(read_text(path), name, path.parent, depth)

    def text(self, text: str, name: str, folder: Path, depth: int) -> Program:
        try:
            code = lexing.without_comments(text, name).rstrip()
        except InputError as error:
            return _piece("", name, 1, str(error))
        parts: list[Program] = []
        done, line, indent = 0, 1, ""
        for include in lexing.includes(code):
            parts.append(_piece(indent + code[done : include.start()], name, line))
            place = Place(name, line + code.count("\n", done, include.start()))
            wanted = _ESCAPE.sub(r"\1", include["file"])
            parts += self._included(wanted, folder, place, depth)
            line += code.count("\n", done, include.end())
            done = include.end()
            indent = " " * (done - code.rfind("\n", 0, done) - 1)  # so that columns still hold
        parts.append(_piece(indent + code[done:], name, line))
        return joined([*parts, _piece(END_OF_FILE, name, line + code.count("\n", done))])

    def _included(self, wanted: str, folder: Path, place: Place, depth: int) -> list[Program]:
        path = self._find(wanted, folder, place)
        if path is None:
            fault = f'{place}: the included file "{wanted}" does not exist'
        elif self._real(path) in self._seen:
            return []
        elif depth >= _MAX_DEPTH:
            fault = f"{place}: includes are nested past the limit of {_MAX_DEPTH}"
        else:
            return [self.file(path, depth + 1)]
        return [_piece("", place.name, place.line or 1, fault)]

    def _real(self, path: Path) -> Path:
        return Path(os.path.realpath(path))

    def _find(self, wanted: str, folder: Path, place: Place) -> Path | None:
        """Look where clingo does: the working folder, the file's own, then CLINGOPATH."""
        if self._within is None:
            folders = ["", folder, *os.environ.get("CLINGOPATH", "").split(os.pathsep)]
            paths = [Path(each, wanted) for each in folders]
        else:
            paths = [Path(os.path.realpath(each / wanted)) for each in (folder, self._within)]
            if not paths[0].is_relative_to(self._within):
                raise InputError(f'the included file "{wanted}" is outside the folder', place)
            paths = [path for path in paths if path.is_relative_to(self._within)]
        return next(filter(os.path.isfile, paths), None)


class _Confined(_Reader):
    """Never looks at the disk."""

    def __init__(self, files: Files) -> None:
        super().__init__(None)
        self._files = files

    def file(self, path: Path, depth: int) -> Program:
        self._seen.add(path)
        return self.text(self._files.text(path.as_posix()), path.as_posix(), path.parent, depth)

    def _real(self, path: Path) -> Path:
        return path

    def _find(self, wanted: str, folder: Path, place: Place) -> Path:
        """The author's working folder is unknown, so try each from the file's own upwards."""
        for each in (folder, *folder.parents):
            name = posixpath.normpath(posixpath.join(each.as_posix(), wanted.replace("\\", "/")))
            if found := self._files.find(name):
                return Path(found)
        raise InputError(f'the included file "{wanted}" is outside the submission', place)
