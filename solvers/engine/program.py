"""An encoding or an instance as one clean text, with the way back to the user's files and lines.

clingo gets this text on its standard input. So no scratch file is needed for a file saved as
UTF-16, and no file name can be mistaken for a flag.
"""

import math
import os
import posixpath
import re
from bisect import bisect_right
from collections import deque
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple, Protocol

from solvers.base.errors import InputError, Place
from solvers.base.text import decode, read_bytes
from solvers.engine import lexer

# clingo returns to the base part after each file. The line also ends a rule that lacks its dot.
END_OF_FILE = "#program base."
_MAX_DEPTH = 50
_MAIN = re.compile(r"\bmain\b")
_ESCAPE = re.compile(r"\\(.)")


class Origin(NamedTuple):
    """From line `start` on, the text is that of the file `name` from its line `line` on."""

    start: int
    name: str
    line: int


class Comment(NamedTuple):
    """A comment as it was written, with its `%` or its `%*` and `*%`."""

    line: int  # of the program's text; one below a file's last rule is at the end of that file
    text: str
    place: Place


class Program(NamedTuple):
    """A logic program apart from its comments, and with each `#include` replaced by its file."""

    name: str
    text: str  # whole lines
    origins: tuple[Origin, ...]
    fault: str | None = None  # why it cannot be given to clingo
    comments: tuple[Comment, ...] = ()

    @property
    def files(self) -> list[str]:
        """The file itself, then those that it includes."""
        return list(dict.fromkeys(origin.name for origin in self.origins))

    @property
    def scripts(self) -> set[str]:
        """The languages of its `#script` blocks."""
        return {script["language"] for script in lexer.scripts(self.text)}

    @property
    def single_shot(self) -> bool:
        """Whether clingo grounds it once and solves it once, so that a `Control` does the same."""
        has_main = any(_MAIN.search(script[0]) for script in lexer.scripts(self.text))
        return not (has_main or any(lexer.libraries(self.text)))

    def place(self, line: int, column: int | None = None) -> Place:
        """Where a line of the text came from."""
        origin = self.origins[max(0, bisect_right(self.origins, line, key=lambda s: s.start) - 1)]
        return Place(origin.name, origin.line + line - origin.start, column)

    def place_at(self, offset: int) -> Place:
        """The file and line of an index into the text."""
        return self.place(self.text.count("\n", 0, offset) + 1)


EMPTY = Program("", "", ())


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


def load_all(paths: Iterable[str | Path]) -> Program:
    """Several files as on clingo's command line: one program, in which each file is read once."""
    reader = _Reader(None)
    return joined(reader.file(Path(path), depth=0) for path in paths if reader.is_new(Path(path)))


def shipped_path(name: str) -> Path:
    """`asp/NAME`: inside the package once installed, beside it in a checkout."""
    package = Path(__file__).parents[1]
    installed = package / "asp"
    return (installed if installed.is_dir() else package.parent / "asp") / name


@cache
def shipped(stem: str) -> Program:
    """`asp/STEM.lp`. What it includes comes from `asp/` too, never from the working folder."""
    return load(shipped_path(f"{stem}.lp"), within=shipped_path(""))


def from_files(name: str, files: Files, called: str = "the submission") -> Program:
    """Read one of some files that need not be on disk. To include any other is an `InputError`."""
    return _sealed(_Confined(files, called).file(Path(name), depth=0))


def _sealed(program: Program) -> Program:
    """Two broken pieces can join into a whole directive, which clingo itself would then follow."""
    if left := next(lexer.includes(program.text), None):
        raise InputError("this #include lacks its final dot", program.place_at(left.start()))
    if left := next(lexer.followed_includes(program.text), None):
        raise InputError('expected #include "FILE". and no more', program.place_at(left.start()))
    return program


def from_text(text: str, name: str) -> Program:
    """A program that is in no file."""
    return _Reader(None).text(text, name, Path(), depth=0)


def joined(programs: Iterable[Program]) -> Program:
    """Several programs as one, which has the name of the first."""
    parts = list(programs)
    origins: list[Origin] = []
    comments: list[Comment] = []
    lines = 0
    for part in parts:
        origins += [origin._replace(start=origin.start + lines) for origin in part.origins]
        comments += [comment._replace(line=comment.line + lines) for comment in part.comments]
        lines += part.text.count("\n")
    fault = next((part.fault for part in parts if part.fault), None)
    text = "".join(part.text for part in parts)
    return Program(parts[0].name, text, tuple(origins), fault, tuple(comments))


def together(first: Program, second: Program) -> Program:
    """As on clingo's command line, where a file that both include is read once.

    A file is known by its name and its code, since a submission's copy has no path to compare.
    """
    if len(first.files) == len(second.files) == 1:
        return joined([first, second])
    known = set(_identities(first).values())
    again = {name for name, identity in _identities(second).items() if identity in known}
    kept = (piece for piece in _pieces(second) if piece.name not in again)
    return joined([first, *kept])._replace(fault=first.fault or second.fault)


def with_libraries(program: Program, others: Iterable[Program]) -> Program:
    """With an `#include <incmode>` that only the others have, since it grounds its parts too."""
    found = (library[0] for other in others for library in lexer.libraries(other.text))
    include = next(found, None) if program.single_shot else None
    return program._replace(text=f"{program.text}{include}\n") if include else program


def _pieces(program: Program) -> list[Program]:
    lines = program.text.split("\n")
    ends = [*(origin.start for origin in program.origins[1:]), len(lines)]
    return [
        _piece("\n".join(lines[start - 1 : end - 1]), name, line)
        for (start, name, line), end in zip(program.origins, ends, strict=False)
    ]


def _identities(program: Program) -> dict[str, tuple[str, ...]]:
    identities: dict[str, tuple[str, ...]] = {name: (Path(name).name,) for name in program.files}
    for piece in _pieces(program):
        identities[piece.name] += (piece.text,)
    return identities


def _piece(text: str, name: str, line: int, fault: str | None = None) -> Program:
    return Program(name, text + "\n", (Origin(1, name, line),), fault)


class _Reader:
    """Follows includes, each file once."""

    def __init__(self, within: Path | None) -> None:
        self._within = within.resolve() if within else None
        self._seen: set[Path] = set()

    def is_new(self, path: Path) -> bool:
        return self._real(path) not in self._seen

    def file(self, path: Path, depth: int) -> Program:
        real = self._real(path)
        self._seen.add(real)
        name = str(path)
        if self._within and real.is_relative_to(self._within):
            name = real.relative_to(self._within).as_posix()
        return self.text(decode(read_bytes(path)), name, path.parent, depth)

    def text(self, text: str, name: str, folder: Path, depth: int) -> Program:
        try:
            code, comments = lexer.separated(text.replace("\r\n", "\n"), name)
        except InputError as error:
            return _piece("", name, 1, str(error))
        code = code.rstrip()
        left = deque(comments)

        def own(text: str, line: int, last: float) -> Program:
            """A piece of the file, with the comments that start above the line `last`."""
            taken: list[Comment] = []
            while left and (at := left[0][0].line or 1) < last:
                place, comment = left.popleft()
                taken.append(Comment(1 if text == END_OF_FILE else at - line + 1, comment, place))
            return _piece(text, name, line)._replace(comments=tuple(taken))

        parts: list[Program] = []
        done, line, indent = 0, 1, ""
        for include in lexer.includes(code):
            last = line + code.count("\n", done, include.start())
            parts.append(own(indent + code[done : include.start()], line, last))
            wanted = _ESCAPE.sub(r"\1", include["file"][1:-1])
            parts += self._included(wanted, folder, Place(name, last), depth)
            line += code.count("\n", done, include.end())
            done = include.end()
            indent = " " * (done - code.rfind("\n", 0, done) - 1)  # so that columns still hold
        last = line + code.count("\n", done)
        parts += own(indent + code[done:], line, last + 1), own(END_OF_FILE, last, math.inf)
        return joined(parts)

    def _included(self, wanted: str, folder: Path, place: Place, depth: int) -> list[Program]:
        path = self._find(wanted, folder, place)
        if path is None:
            fault = f'{place}: the included file "{wanted}" does not exist'
        elif not self.is_new(path):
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

    def __init__(self, files: Files, called: str) -> None:
        super().__init__(None)
        self._files, self._called = files, called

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
        raise InputError(f'the included file "{wanted}" is outside {self._called}', place)
