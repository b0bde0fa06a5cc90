"""The teacher's side: instances, solutions and limits."""

from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from solvers import __version__
from solvers.core.errors import InputError, Place
from solvers.course.grading.fingerprints import names_in
from solvers.harness.judging import read_reference
from solvers.harness.program import Program
from solvers.harness.settings import Settings
from solvers.harness.suite import Case, Suite

_LEAST_OUTPUT = 16  # MB
_WORDINESS = 10  # clingo prints an answer set at most this much longer than a file stores it


class Task(NamedTuple):
    """One instance with its limits, and a key that changes whenever either does."""

    case: Case
    settings: Settings
    key: str


class Assignment(NamedTuple):
    """What every submission is graded on."""

    name: str  # of the file to hand in
    tasks: tuple[Task, ...]
    settings: Settings
    fixed: frozenset[str]  # the predicates and constants of instances and solutions
    puzzle: str | None = None  # to look for counterexamples to
    search_seconds: float = 10


def key_of(*parts: object) -> str:
    """A digest of plain data, and of the version that will work on it."""
    return sha256(ascii((__version__, *parts)).encode()).hexdigest()[:32]


def prepare(name: str, suite: Suite, settings: Settings) -> Assignment:
    """Read the suite. A fault in it is an `InputError`, since it would fail the whole class."""
    tasks: list[Task] = []
    fixed: set[str] = set()
    dummy = settings.dummy and _pathless(settings.dummy)
    settings = settings._replace(seconds=float(settings.seconds), dummy=dummy)  # 9 keys as 9.0
    for case in suite.cases():
        if case.instance.fault:
            raise InputError(case.instance.fault)
        if case.solution is None:
            cause = f"no such file; puzzlingo record writes the solutions of {case.name}"
            raise InputError(cause, Place(case.solution_name))
        reference = read_reference(case.solution, case.solution_name)
        if reference.optimal and not settings.optimizing:
            cause = "these are the solutions of an optimisation: add -opt"
            raise InputError(cause, Place(case.solution_name))
        fixed |= names_in(" ".join([case.instance.text, *set[str]().union(*reference.answers)]))
        own = settings._replace(
            output_megabytes=_LEAST_OUTPUT + (_WORDINESS * len(case.solution) >> 20),
            scripts=settings.scripts or bool(case.instance.scripts),
        )
        stored = Path(case.solution_name).name
        plain = Case(case.name, _pathless(case.instance), case.solution, stored)
        tasks.append(Task(plain, own, key_of(plain, own)))
    return Assignment(name, tuple(tasks), settings, frozenset(fixed))


def _pathless(program: Program) -> Program:
    """Students read clingo's messages, which should not show the teacher's folders."""
    spans = tuple(span._replace(name=Path(span.name).name) for span in program.spans)
    return program._replace(name=Path(program.name).name, spans=spans)
