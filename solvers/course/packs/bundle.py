"""The files of an assignment that go into a zip, each program with those that it includes."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import tomli_w

from solvers.base.errors import InputError, Place
from solvers.course.grades.marks import SECRET
from solvers.course.hand_in import plain
from solvers.course.suites.stored import Verification
from solvers.engine.program import Program, from_files, load

ASSETS = Path(__file__).with_name("assets")


class Bundle:
    """Files by their names in the zip, and where in the folder each came from."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.files: dict[str, bytes] = {}
        self.sources: dict[str, Path] = {}
        self.programs: list[Program] = []  # under the paths that the teacher knows them by
        self.tests = 0
        self.notes: list[str] = []  # for the teacher
        self.fitting = ""  # how the limits in the zip came about

    def add(self, name: str, content: str | bytes) -> None:
        """No file may take the place of another, even where letter case does not count."""
        data = content.encode() if isinstance(content, str) else content
        if any(n.lower() == name.lower() and d != data for n, d in self.files.items()):
            cause = f"two files would be named {name} in the zip; rename one"
            raise InputError(cause, Place(str(self.folder)))
        self.files[name] = data

    def add_program(self, path: Path, name: str | None = None) -> None:
        """A program, by default under its name in the folder, and what it includes."""
        name = name or path.relative_to(self.folder).as_posix()
        try:
            program = load(path, within=self.folder)
        except InputError as error:
            raise InputError(error.cause, Place(str(path))) from None
        if program.fault:
            raise InputError(program.fault)
        sources = {name: path} | {other: self.folder / other for other in program.files[1:]}
        for each, source in sources.items():
            self.add(each, plain(source))
        self.sources |= sources
        self.programs.append(self._located(program))
        try:
            same = from_files(name, self).text == program.text
        except InputError:
            same = False
        if not same:
            cause = "an #include would not find its file in the zip; use no link or absolute path"
            raise InputError(cause, Place(str(path)))

    def _located(self, program: Program) -> Program:
        def located(place: Place) -> Place:
            return place._replace(name=str(self.folder / place.name))

        comments = (each._replace(place=located(each.place)) for each in program.comments)
        return program._replace(name=str(self.folder / program.name), comments=tuple(comments))

    def add_programs(self, names: Iterable[str]) -> None:
        """Those of these programs that the folder has."""
        for path in (self.folder / name for name in names):
            if path.exists() or path.is_symlink():
                self.add_program(path)

    def add_test(self, result: Verification) -> None:
        """An instance, with the model's answers as its solution file."""
        test = result.test
        self.add_program(test.path)
        self.add(f"{SECRET * test.secret}solutions/{test.path.stem}.json", result.solution)
        self.tests += 1

    def find(self, name: str) -> str | None:
        return name if name in self.files else None

    def text(self, name: str) -> str:
        return self.files[name].decode()


def as_toml(keys: Mapping[str, Any]) -> str:
    """An `assignment.toml`, without its empty tables."""
    return tomli_w.dumps({key: value for key, value in keys.items() if value != {}})
