"""What one link leads to: the workbench, or the practice of one assignment."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from unicodedata import normalize

from solvers.base.text import read_text
from solvers.course.grades.tasks import read_tasks
from solvers.course.packs.handout import starting_files
from solvers.course.portable import for_a_class, pathless, portable_of
from solvers.course.view_trial import view_flaw, without_view
from solvers.engine.program import END_OF_FILE, Program
from solvers.engine.worker import Limits
from solvers.engine.workers import Workers
from solvers.harness.settings import Settings
from solvers.review.assignment import Assignment, Illustrator
from solvers.review.judge_and_view import FolderView, view_of
from solvers.review.validation import validate
from solvers.review.view_file import STOPPED
from solvers.server.job import Setting
from solvers.server.job_request import Command
from solvers.server.keys import Keys, keys_of
from solvers.server.tally import Tally

_WORK = 1 / 3  # of a job's time; a search may take twice its worth, and is explained after that
_OUTPUT_MEGABYTES = 64  # at least
_FOR_ANY_PROGRAM: tuple[Command, ...] = ("lint", "draw", "run", "why")
_FIRST_PROGRAM = """\
% Colour a graph with three colours, so that neighbours differ.
node(1..5).
edge(1,2; 2,3; 3,4; 4,5; 5,1; 1,3).

{ colour(N,red); colour(N,green); colour(N,blue) } = 1 :- node(N).
:- edge(N,M), colour(N,C), colour(M,C).

#show colour/2.
"""


@dataclass(frozen=True)
class Room:
    """Of all this, only the `setting` holds the model, and only jobs get that."""

    title: str
    subject: str  # under which its keys are saved
    keys: Keys
    setting: Setting
    commands: tuple[Command, ...]
    files: Mapping[str, str]  # to start from: the encoding, then what it includes
    instances: Mapping[str, str] = field(default_factory=dict[str, str])  # the public ones
    examples: Mapping[str, tuple[str, str]] = field(default_factory=dict[str, tuple[str, str]])
    tally: Tally | None = None  # the workbench has no class
    warnings: tuple[str, ...] = ()  # for the teacher

    @property
    def name(self) -> str:
        """In its link."""
        plain = normalize("NFKD", self.title).encode("ascii", "ignore").decode()
        return "-".join(re.findall("[A-Za-z0-9]+", plain)) or "assignment"


def workbench(
    examples: Mapping[str, tuple[str, str]], view: Illustrator, limits: Limits, renew: bool
) -> Room:
    """`examples` are encodings with an instance, by their titles. `limits` are those of a job."""
    own = Assignment("program.lp", Settings(scripts=False), view=view)
    setting, files = _setting(own, limits, ""), {own.file: _FIRST_PROGRAM}
    keys = keys_of("workbench", renew)
    return Room("workbench", "workbench", keys, setting, _FOR_ANY_PROGRAM, files, {}, examples)


def practice(workers: Workers, assignment: Assignment, limits: Limits, renew: bool) -> Room:
    """A fault in the teacher's files is an `InputError` now, before any student meets it."""
    assert not assignment.secret
    folder = assignment.folder and assignment.folder.resolve()
    subject, files = str(folder or assignment.name), starting_files(assignment)
    keys, (served, warnings) = keys_of(subject, renew), _served(workers, assignment)
    searches = bool(served.model and served.space)
    commands: list[Command] = [*_FOR_ANY_PROGRAM]
    commands += ("test", "repair") if served.loaded or searches else ()
    commands += ("prove", "refute") if searches else ()
    commands += ("locate", "hint") if "test" in commands and served.hints != "none" else ()
    if not searches:
        lacking = "Prove" if served.loaded else "Test, Prove or Hint"
        warnings = *warnings, f"{assignment.name} has no {lacking}, for want of a model or a space"
    return Room(
        folder.name if folder else subject,
        subject,
        keys,
        _setting(served, limits, keys.seal),
        tuple(commands),
        files,
        {test.name: _as_written(test.instance) for test in assignment.public_tests()},
        tally=Tally(),
        warnings=warnings,
    )


def told_apart(rooms: Iterable[Room]) -> list[Room]:
    """Each once. Folders of one name go by their parents' too, or browsers would mix the work."""
    distinct = {each.subject: each for each in rooms}.values()
    titles = [each.title for each in distinct]
    return [
        replace(each, title="/".join(Path(each.subject).parts[-2:]))
        if titles.count(each.title) > 1
        else each
        for each in distinct
    ]


def _served(workers: Workers, assignment: Assignment) -> tuple[Assignment, tuple[str, ...]]:
    """With all that is the same for everyone done once, and what the teacher should know."""
    served = portable_of(replace(assignment, settings=assignment.settings._replace(scripts=False)))
    if space := assignment.model and served.space:
        validate(workers, assignment)
        served = replace(served, space=space._replace(private=False))  # a hand-out names the sizes
    has_tests = assignment.public and assignment.public.instances
    tasks, _, warnings = (
        read_tasks(workers, assignment, served.settings) if has_tests else ((),) * 3
    )
    tests, own = tuple(task.test for task in tasks), [task.settings for task in tasks]
    if flaw := view_flaw(workers, served, tests):
        warnings = *warnings, flaw
    served = _with_public_view(served, flaw)
    settings = served.settings._replace(
        warm=False,  # as in a local run, where clingo can tell that an answer is the last
        scripts=any(each.scripts for each in (served.settings, *own)),
        output_megabytes=max([_OUTPUT_MEGABYTES, *(each.output_megabytes for each in own)]),
    )
    served = for_a_class(workers, served, repairs=True) if space else served
    folder = Path(served.name) if assignment.folder and served.name else None
    return replace(served, settings=settings, folder=folder, validated=True, loaded=tests), warnings


def _with_public_view(assignment: Assignment, flaw: str) -> Assignment:
    """Students read the note on a picture that cannot be drawn, which must name no folder."""
    view, file = assignment.view, view_of(assignment)
    if not (file and isinstance(view, FolderView)):
        return assignment
    if file.program.fault or flaw.startswith(STOPPED):
        return without_view(assignment)
    file = file._replace(program=pathless(file.program))
    return replace(assignment, view=view._replace(file=file))


def _setting(assignment: Assignment, limits: Limits, secret: str) -> Setting:
    assert limits.seconds and limits.megabytes
    own, work = assignment.settings, _WORK * limits.seconds
    capped = own._replace(
        seconds=min(own.seconds, work), megabytes=min(own.megabytes, limits.megabytes)
    )
    return Setting(replace(assignment, settings=capped), own.limits(own.seconds), work, secret)


def _as_written(instance: Program) -> str:
    """One that includes other files is shown with their facts."""
    if instance.files[1:]:
        return instance.text.replace(f"{END_OF_FILE}\n", "")
    return read_text(Path(instance.name))
