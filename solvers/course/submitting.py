"""The checks before an encoding is handed in, and the zip. Nothing here runs the encoding."""

import io
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile, ZipInfo

from solvers.core.engine import encoding_path
from solvers.core.errors import InputError, Place
from solvers.core.puzzle import AnyPuzzle
from solvers.core.text import decode, read_bytes, tidy
from solvers.course import boards
from solvers.harness.judging import read_reference
from solvers.harness.program import Program, load
from solvers.harness.suite import Case, Suite

_BLANK_HEADER = re.compile(r"(?m)^[ \t]*%[ \t]*INSERT NAMES.*(?:\n[ \t]*%[ \t]*$){2}")
_STRING = r'"(?:[^"\\\n]|\\.)*"'
_SHOW = re.compile(rf"{_STRING}|(?s:#script\b.*?#end)|(#show\b(?:{_STRING}|\.\.|[^.])*\.)")
_GLANCE = 5  # instances that are enough to tell the puzzle


class Assignment(NamedTuple):
    """What is asked of the file, as far as the instances and solutions tell."""

    puzzle: AnyPuzzle | None
    name: str | None
    show: str | None  # the one `#show` statement


class Submission(NamedTuple):
    """The files to hand in, by their names in the zip, and what is wrong with them."""

    name: str
    files: dict[str, bytes]
    problems: list[str]
    warnings: list[str]

    def zipped(self) -> bytes:
        """The same files give the same bytes on any system: no dates, and no compressor."""
        buffer = io.BytesIO()
        with ZipFile(buffer, "w") as archive:
            for name, data in sorted(self.files.items()):
                entry = ZipInfo(name)
                entry.create_system, entry.external_attr = 3, 0o100644 << 16
                archive.writestr(entry, data)
        return buffer.getvalue()


def assignment_of(suite: Suite) -> Assignment:
    """A known puzzle is handed in as our encoding of it is. Any other shows what is stored."""
    cases = [suite.case(path) for path in suite.instances[:_GLANCE]]
    board = next(filter(None, (boards.recognise(case.instance.text, None) for case in cases)), None)
    if board:
        model = encoding_path(board.puzzle.encoding)
        shows = [text for _, text in _shows(load(model))]
        return Assignment(board.puzzle, model.name, shows[0] if len(shows) == 1 else None)
    predicates = {predicate for case in cases for predicate in _stored_predicates(case)}
    return Assignment(None, None, f"#show {min(predicates)}." if len(predicates) == 1 else None)


def _stored_predicates(case: Case) -> set[str]:
    with suppress(InputError):  # the harness reports it
        answers = read_reference(case.solution or b"", case.solution_name).answers
        return set(map(_predicate, next(iter(answers), ())))
    return set()


def _predicate(atom: str) -> str:
    name, _, arguments = re.sub(_STRING, "s", atom).partition("(")
    depth = commas = 0
    for character in arguments:
        depth += {"(": 1, ")": -1}.get(character, 0)
        commas += character == "," and depth == 0
    return f"{name}/{commas + 1 if arguments else 0}"


def prepare(path: Path, encoding: Program, assignment: Assignment) -> Submission:
    """Gather and check the files. In the zip the encoding has the name that is asked for."""
    name = assignment.name or path.name
    problems = [] if path.name == name else [f"{path}: the file must be named {name}"]
    problems += _show_problems(encoding, assignment.show) if assignment.show else []
    real = path.resolve()
    included: list[str] = []
    try:
        alone = load(real, within=real.parent)
        included = alone.files[1:]
        if encoding.fault:
            problems.append(encoding.fault)
        elif alone.text != encoding.text:
            cause = alone.fault or f"{path}: an #include finds another file from the working folder"
            problems.append(f"{cause}; give its path from the folder of {path.name}")
    except InputError as error:
        problems.append(f"{error}, so it cannot come along; move it beside {path.name}")
    files = {other: _plain(real.parent / other) for other in included} | {name: _plain(real)}
    warnings: list[str] = []
    if blank := _BLANK_HEADER.search(text := files[name].decode()):
        place = Place(str(path), text.count("\n", 0, blank.start()) + 1)
        warnings.append(
            f"{place}: the header is still blank; put your names on the two lines below"
        )
    if encoding.scripts:
        warnings.append(f"{path}: it has a #script, which a grader may refuse to run")
    return Submission(name, files, problems, warnings)


def _plain(path: Path) -> bytes:
    """The file as plain UTF-8, which the grader's clingo reads even if ours is not in between."""
    data = read_bytes(path)
    text = decode(data)
    if "\ufffd" in text and b"\xef\xbf\xbd" not in data and b"\0" not in data:
        text = data.decode("cp1252", errors="replace")  # keeps the letters in people's names
    return tidy(text).encode()


def _shows(program: Program) -> list[tuple[Place, str]]:
    found = (match for match in _SHOW.finditer(program.text) if match[1])
    return [
        (program.place(program.text.count("\n", 0, match.start()) + 1), " ".join(match[1].split()))
        for match in found
    ]


def _show_problems(encoding: Program, required: str) -> list[str]:
    shows = _shows(encoding)
    right = next((s for s in shows if s[1].replace(" ", "") == required.replace(" ", "")), None)
    if right:
        shows.remove(right)
    absent = [] if right or encoding.fault else [f"{encoding.name}: add the line {required}"]
    return absent + [f"{at}: remove {text} The only #show must be {required}" for at, text in shows]
