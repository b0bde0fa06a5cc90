"""Who handed in what, and which of their files is the encoding."""

import re
from collections import Counter, defaultdict
from collections.abc import Generator, Iterable, Iterator
from contextlib import ExitStack, closing
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from zipfile import ZipFile

from solvers.core.errors import InputError, Place
from solvers.core.words import excerpt, listing, printable
from solvers.core.worker import Limits, Worker, in_parallel
from solvers.course.grading import archives
from solvers.course.grading.archives import File, Tree, composed, folded
from solvers.course.grading.fingerprints import Rule, rules_of
from solvers.harness.program import Program, from_files

_MOODLE = re.compile(r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)", re.DOTALL)
_READING = Limits(seconds=120, megabytes=2048)
_MOST_SOURCE = 100_000  # characters of an encoding that are shown on a page


class Submission(NamedTuple):
    """What one student or group handed in."""

    name: str
    moodle_id: str
    entries: tuple[str, ...]  # its files or folders among the submissions


class Work(NamedTuple):
    """A submission's encoding."""

    program: Program
    sources: dict[str, str]  # its files with their comments
    rules: tuple[Rule, ...]


class Pile(NamedTuple):
    """A folder or zip of submissions."""

    path: Path
    inner: str = ""  # the one folder that wraps them all, with its `/`

    def entries(self) -> list[str]:
        """The names of the files and folders in it."""
        if not self.path.is_dir():
            return sorted(_zip_index(self.path, self.inner))
        names = (path.name for path in (self.path / self.inner).iterdir())
        return sorted(name for name in names if not archives.is_clutter(name))

    def files(self, entry: str) -> Iterable[File]:
        """The entry itself, or all that is in it, named from the entry on."""
        if self.path.is_dir():
            return archives.on_disk(self.path / self.inner / entry, entry)
        return _zip_index(self.path, self.inner)[entry]


@lru_cache(maxsize=1)
def _zip_index(path: Path, inner: str) -> dict[str, list[File]]:
    """A worker reads the zip's directory once, not once for each student."""
    index: dict[str, list[File]] = defaultdict(list)
    with archives.reading(str(path)):
        for file in archives.in_zip(ZipFile(path)):
            if name := file.name.removeprefix(inner):
                # An entry that leads out of the zip is a submission of its own, and invalid.
                entry = name if name.startswith(("/", "../")) else name.partition("/")[0]
                index[entry].append(file._replace(name=name))
    return dict(index)


def survey(path: Path, wanted: str) -> tuple[Pile, list[Submission]]:
    """Every submission, in name order. `wanted` is the file that each must hold."""
    if not path.exists():
        raise InputError("no such folder or zip", Place(str(path)))
    if not path.is_dir() and path.suffix.lower() != ".zip":
        raise InputError("expected a folder or a zip of submissions", Place(str(path)))
    try:
        pile = _unwrapped(Pile(path), wanted)
        submissions = _submissions(pile.entries())
    finally:
        _zip_index.cache_clear()
    if not submissions:
        raise InputError("there are no submissions in it", Place(str(path)))
    return pile, submissions


def _unwrapped(pile: Pile, wanted: str) -> Pile:
    """Look inside a lone folder, if it holds several submissions and is not one itself."""
    entries = pile.entries()
    if len(entries) != 1 or _MOODLE.match(entries[0]):
        return pile
    paths = [folded(file.name).split("/")[1:] for file in pile.files(entries[0])]
    holders = {
        path[0]
        for path in filter(None, paths)
        if path[0].endswith((".lp", ".zip")) or path[-1] == folded(wanted) or _MOODLE.match(path[0])
    }
    if len(holders) < 2 or folded(wanted) in holders:
        return pile
    return pile._replace(inner=f"{entries[0]}/")


def _submissions(entries: list[str]) -> list[Submission]:
    groups: dict[tuple[str, str, str], list[str]] = defaultdict(list)
    for entry in entries:
        if moodle := _MOODLE.match(entry):
            short, full, number = moodle["name"], f"{moodle['name']}_{moodle['id']}", moodle["id"]
        else:
            short, full, number = re.sub(r"(?i)(?<=.)\.(lp|zip)$", "", entry), entry, ""
        groups[printable(composed(short)), full, number].append(entry)
    namesakes = Counter(short for short, _, _ in groups)
    found = [
        Submission(short if namesakes[short] == 1 else printable(composed(full)), number, (*own,))
        for (short, full, number), own in groups.items()
    ]
    return sorted(found, key=lambda submission: (folded(submission.name), submission))


def read_all(
    pile: Pile,
    submissions: Iterable[Submission],
    wanted: str,
    fixed: frozenset[str],
    jobs: int | None,
) -> Generator[Work | str, None, None]:
    """The work of each submission in turn, or why it is invalid. See `rules_of` for `fixed`."""

    def task(worker: Worker, submission: Submission) -> Work | str:
        try:
            return worker.call(_read, pile, submission, wanted, fixed, limits=_READING)
        except InputError as error:
            return excerpt(str(error), 500)
        except Exception as error:  # whatever one student hands in, the others are graded
            return excerpt(f"it cannot be read: {error}", 500)

    with closing(in_parallel(task, submissions, jobs, (__name__,))) as works:
        yield from works


def _read(pile: Pile, submission: Submission, wanted: str, fixed: frozenset[str]) -> Work:
    with ExitStack() as stack:
        with archives.reading():
            tree = Tree(_own_files(pile, submission), stack)
        loose = not submission.moodle_id and tree.names == [*submission.entries]
        if loose and tree.names[0].lower().endswith(".lp"):
            wanted = tree.names[0]  # a file that stands alone bears its author's name
        program = _encoding(tree, wanted)
    sources, room = dict[str, str](), _MOST_SOURCE
    for name in program.files:
        sources[name] = tree.texts[name][:room]
        room -= len(sources[name])
    return Work(program, sources, rules_of(program, fixed))


def _own_files(pile: Pile, submission: Submission) -> Iterator[File]:
    """Named as the student named them, without the platform's folder or prefix."""
    for entry in submission.entries:
        moodle = _MOODLE.match(entry)
        for file in pile.files(entry):
            if file.name != entry:
                yield file._replace(name=file.name.removeprefix(f"{entry}/") or "./")
            else:
                yield file._replace(name=(moodle and moodle["file"]) or entry)


def _encoding(tree: Tree, wanted: str) -> Program:
    names = [name for name in tree.names if folded(PurePosixPath(name).name) == folded(wanted)]
    if not names:
        raise InputError(f"there is no {wanted}; {_contents(tree)}")
    first = from_files(names[0], tree)
    for name in names[1:]:
        if from_files(name, tree).text.split() != first.text.split():
            raise InputError(f"there are several {wanted} that differ: {names[0]} and {name}")
    return first


def _contents(tree: Tree) -> str:
    names = sorted(tree.names, key=lambda name: ".lp" not in name.lower())
    return f"it holds {listing(map(excerpt, names), most=4)}" if names else "it is empty"
