"""The instances that a class is graded on, and what the teacher should know of them beforehand."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from solvers.base.errors import InputError, Place
from solvers.base.words import listing
from solvers.course.grades.keys import key_of
from solvers.course.grades.marks import SECRET
from solvers.course.portable import pathless
from solvers.engine import lexer
from solvers.engine.workers import Workers
from solvers.harness import checker
from solvers.harness.expected import Expected, read_expected
from solvers.harness.settings import Settings
from solvers.harness.suite import Test
from solvers.harness.verdict import blind_spot
from solvers.review import promise
from solvers.review.assignment import Assignment

_LEAST_OUTPUT = 16  # MB
_WORDINESS = 10  # clingo prints an answer set at most this much longer than a file stores it
_LONE = (
    "the solutions of {} may not list every optimum, so some submissions may stay ungraded; "
    "puzzlingo record -opt --overwrite lists them all"
)
_PARTIAL = (
    "it is partial, and with no model a wrong encoding could pass; puzzlingo record writes it "
    "whole, or give an assignment with a model.lp as -a"
)


class Task(NamedTuple):
    """One instance with its limits, and a key that changes whenever either does."""

    test: Test
    settings: Settings
    key: str
    stored: bytes | None = None  # the solution file

    @property
    def secret(self) -> bool:
        """Whether students may learn no more of it than their result."""
        return self.test.name.startswith(SECRET)


def read_tasks(
    workers: Workers, assignment: Assignment, settings: Settings
) -> tuple[tuple[Task, ...], frozenset[str], tuple[str, ...]]:
    """The public tasks and the secret ones, the names that they use, and any warnings."""
    tasks: list[Task] = []
    names: set[str] = set()
    lone: list[str] = []

    def vet(test: Test) -> tuple[Test, Test, bool]:
        """The model runs here once, and not again for each submission."""
        own = _settings(test, settings)._replace(output_megabytes=settings.output_megabytes)
        return test, *checker.vet(workers, test, own)

    for stored, test, stale in workers.map(vet, _tests(assignment)):
        reference = read_expected(test.solution or b"", test.solution_name)
        if cause := checker.why_stale(assignment.name) if stale else _unfit(reference, settings):
            raise InputError(cause, Place(test.solution_name))
        if broken := promise.misfit(assignment.promise, test):
            raise broken
        lone += [test.name] * reference.lone
        names |= lexer.names(" ".join([test.instance.text, *set[str]().union(*reference.answers)]))
        own = _settings(test, settings)
        # The model's answers follow from the instance, and may be a sample.
        key = key_of(test.name, test.instance, None if test.vetted else test.solution, own)
        plain = test._replace(
            instance=pathless(test.instance), solution_name=Path(test.solution_name).name
        )
        tasks.append(Task(plain, own, key, stored.solution))
    if not tasks:
        raise InputError("there are no instances to grade on")
    said = [_LONE.format(listing(lone, most=3))] if lone else []
    trusted = (task.test for task in tasks if task.test.on_trust)
    said += [f"{test.name}: {checker.why_trusted(test, settings)}" for test in trusted]
    if most := settings.models:
        said.append(f"capped: with -m {most}, answer sets past that many are not checked")
    return tuple(tasks), frozenset(names), tuple(said)


def _unfit(reference: Expected, settings: Settings) -> str | None:
    """Why no mark may rest on it."""
    if reference.optimal and not settings.optimizing:
        return "these are the solutions of an optimisation: add -opt"
    if reference.doubt:
        return reference.doubt
    if reference.partial and not settings.model:
        return _PARTIAL
    cause = blind_spot(reference, settings, reference.partial)
    return cause and f"it {cause}"


def _tests(assignment: Assignment) -> Iterator[Test]:
    for prefix, suite in (("", assignment.public), (SECRET, assignment.secret)):
        for test in suite.tests() if suite else ():
            if test.instance.fault:
                raise InputError(test.instance.fault)
            if test.solution is None and not assignment.settings.model:
                cause = f"no such file; puzzlingo record writes the solutions of {test.name}"
                raise InputError(cause, Place(test.solution_name))
            yield test._replace(name=prefix + test.name)


def _settings(test: Test, settings: Settings) -> Settings:
    return settings._replace(
        output_megabytes=_LEAST_OUTPUT + (_WORDINESS * len(test.solution or b"") >> 20),
        scripts=settings.scripts or bool(test.instance.scripts),
    )
