"""Which of a student's files is the encoding."""

from collections.abc import Generator, Iterable, Iterator
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import NamedTuple

from solvers.base.errors import InputError
from solvers.base.words import excerpt, listing
from solvers.course.grades.fingerprints import Rule, rules_of
from solvers.course.platforms import archives
from solvers.course.platforms.archives import Damaged, Tree, Unreadable
from solvers.course.platforms.layout import survey
from solvers.course.platforms.names import folded, has_suffix, spellings
from solvers.course.platforms.pile import Pile, Submission, Upload, last_part
from solvers.engine.faults import MachineFault
from solvers.engine.program import Program, from_files
from solvers.engine.worker import Limits
from solvers.engine.workers import Workers

_READING = Limits(seconds=120, megabytes=2048)
_MOST_SOURCE = 100_000  # characters of an encoding that are shown on a page
_MOST_GLANCED = 50  # files that are opened to see whether they are encodings


class Submitted(NamedTuple):
    """A submission's encoding."""

    program: Program
    sources: dict[str, str]  # its files with their comments
    rules: tuple[Rule, ...]


class Contents(NamedTuple):
    """What was found in a submission: its encoding, or else why it is invalid."""

    submitted: Submitted | None
    invalid: str = ""
    note: str = ""  # if the file that is graded has another name, or a zip beside it is damaged
    several: tuple[str, ...] = ()  # different encodings, which may be different people's
    unread: str = ""  # why the machine could not tell


class Wanted(NamedTuple):
    """What to look for."""

    name: str
    any_name: bool = False  # whether a lone `.lp` of another name will do
    fixed: frozenset[str] = frozenset()  # see `rules_of`


def read_all(
    workers: Workers, pile: Pile, submissions: Iterable[Submission], wanted: Wanted
) -> Generator[Contents, None, None]:
    """The contents of each submission in turn."""

    def task(submission: Submission) -> Contents:
        try:
            return workers.run(contents_of, pile, submission, wanted, limits=_READING)
        except (MachineFault, ImportError, Unreadable) as error:
            return Contents(None, unread=excerpt(str(error), 500))
        except Exception as error:  # whatever one student hands in, the others are graded
            return Contents(None, excerpt(f"it cannot be read: {error}", 500))

    return workers.map(task, submissions)


def read_one(workers: Workers, folder: Path, wanted: str) -> Contents:
    """What is in the folder of one student's files."""
    folder = folder.resolve()
    submission = Submission(folder.name, (Upload(folder.name),))
    (contents,) = read_all(workers, Pile(folder.parent), [submission], Wanted(wanted))
    return contents


def encodings_in(workers: Workers, path: Path, wanted: str) -> Iterator[tuple[str, Program]]:
    """The name and encoding of each valid submission of a class."""
    pile, submissions, _ = survey(path, wanted)
    with closing(read_all(workers, pile, submissions, Wanted(wanted))) as found:
        for submission, contents in zip(submissions, found, strict=True):
            if contents.submitted:
                yield submission.name, contents.submitted.program


def contents_of(pile: Pile, submission: Submission, wanted: Wanted) -> Contents:
    """Read one submission. A hostile one may take any time and memory, so use a worker."""
    several: tuple[str, ...] = ()
    with ExitStack() as stack:
        try:
            with archives.reading():
                tree = Tree(pile.own_files(submission), stack)
            loose = not submission.platform and tree.names == [
                last_part(submission.uploads[0].entry)
            ]
            several = () if submission.platform else _different(tree, wanted.name)
            program = _encoding(tree, wanted._replace(any_name=wanted.any_name or loose))
        except Unreadable:
            raise
        except InputError as error:
            if isinstance(error, Damaged):
                pile.require_whole(submission)
            return Contents(None, excerpt(str(error), 500), several=several)
    if tree.damaged:
        pile.require_whole(submission)
    sources, room = dict[str, str](), _MOST_SOURCE
    for name in program.files:
        sources[name] = tree.texts[name].replace("\r\n", "\n")[:room]
        room -= len(sources[name])
    # A file that stands alone bears its author's name.
    named = loose or folded(last_part(program.name)) in spellings(folded(wanted.name))
    notes = [] if named else [f"graded {excerpt(program.name, 100)} as {wanted.name}"]
    note = "; ".join([*notes, *(excerpt(str(error), 200) for error in tree.damaged[:1])])
    return Contents(Submitted(program, sources, rules_of(program, wanted.fixed)), "", note, several)


def _encoding(tree: Tree, wanted: Wanted) -> Program:
    names = tree.called(wanted.name)
    if not names and tree.damaged:
        raise tree.damaged[0]
    lone = _lone(tree) if not names else None
    if not names and lone and wanted.any_name:
        names = [lone]
    if not names:
        raise InputError(f"there is no {wanted.name}; {_listed(tree)}")
    first = from_files(names[0], tree)
    for name in names[1:]:
        if from_files(name, tree).text.split() != first.text.split():
            raise InputError(f"there are several {wanted.name} that differ: {names[0]} and {name}")
    return first


def _programs(tree: Tree) -> list[str]:
    """The `.lp` files that no later upload has replaced."""
    return [name for name in tree.names if has_suffix(name, "lp") and tree.find(name) == name]


def _lone(tree: Tree) -> str | None:
    """The one `.lp` file, or the one with rules that no other includes."""
    names = _programs(tree)
    if 1 < len(names) <= _MOST_GLANCED:
        names = _roots(tree, names)
    return names[0] if len(names) == 1 else None


def _different(tree: Tree, wanted: str) -> tuple[str, ...]:
    """The encodings, if there are several. Beside the wanted one, a student may keep drafts."""
    named = tree.called(wanted)
    if len(named) == 1 and "/" not in named[0]:
        return ()
    homes = {name.rpartition("/")[0] for name in named}
    others = [name for name in _programs(tree) if name.rpartition("/")[0] not in homes]
    roots = _roots(tree, [*named, *others][:_MOST_GLANCED])
    return tuple(roots) if len(roots) > 1 else ()


def _roots(tree: Tree, names: list[str]) -> list[str]:
    """The files that have rules, differ, and are included by none of the others."""
    programs: list[Program] = []
    for name in names:
        with suppress(InputError):
            program = from_files(name, tree)
            if ":-" in program.text or "#show" in program.text:
                programs.append(program)
    included = {file for program in programs for file in program.files[1:]}
    roots = {(*each.text.split(),): each.name for each in programs if each.name not in included}
    return list(roots.values())


def _listed(tree: Tree) -> str:
    names = sorted(tree.names, key=lambda name: not has_suffix(name, "lp"))
    return f"it holds {listing(map(excerpt, names), most=4)}" if names else "it is empty"
