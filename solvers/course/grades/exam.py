"""The teacher's side: tests, limits and allowances, in a form that jobs can take to any machine."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from solvers.base.lazy import lazy
from solvers.course.grades.folder_slips import names_of_tests, require_sound
from solvers.course.grades.keys import key_of
from solvers.course.grades.marks import Scheme, scheme_of
from solvers.course.grades.tasks import Task, read_tasks
from solvers.course.portable import for_a_class, portable_of
from solvers.course.view_trial import view_flaw, without_view
from solvers.engine.faults import LimitMet
from solvers.engine.workers import Workers
from solvers.harness.settings import Settings
from solvers.harness.suite import Suite, Test
from solvers.review.assignment import Assignment
from solvers.review.view_file import STOPPED

if TYPE_CHECKING:
    from solvers.review import validation
    from solvers.review.instances import identity
    from solvers.review.search import fixed_sample
    from solvers.review.search.fixed_sample import DrawnTest
else:  # on stored tests alone, a clingo binary is enough
    validation = lazy("solvers.review.validation")
    identity = lazy("solvers.review.instances.identity")
    fixed_sample = lazy("solvers.review.search.fixed_sample")

_SMALL_GROUNDING, _SMALL_NUMBER = 200, 9  # these are never large, whatever the sample
_LARGE_NUMBER = 1000  # a right encoding may count up to one that the model only compares
_NO_TRIFLE = 2  # seconds, after which the model's work on an instance is not worth counting


class Allowances(NamedTuple):
    """What one submission may take beside its tests."""

    search: float = 10  # seconds' worth of work; it ends sooner with a proof or a counterexample
    repair: float = 4
    give_up: int | None = None  # after meeting a limit on so many of the smallest instances


class Exam(NamedTuple):
    """What every submission is graded on."""

    assignment: Assignment
    explaining: Assignment  # the one whose words and pictures feedback on a test uses
    tasks: tuple[Task, ...]
    public: Suite | None  # for the pages alone: no job takes it
    scheme: Scheme
    allowances: Allowances
    fixed: frozenset[str]  # the predicates and constants of instances and solutions
    key: str  # changes with all that feedback depends on, and not with the marks
    searched: Assignment | None  # whose space is searched for a counterexample
    sample: tuple["DrawnTest", ...]  # of that space
    trivial: frozenset[str]  # the tasks on which to meet a limit is a fault, and not mere slowness
    beyond: bool  # whether that search goes on past a proof, as --refute asks
    allows_scripts: bool  # in a submission
    secrets: frozenset[frozenset[str]]  # the facts of each instance that no page may show
    warnings: tuple[str, ...]  # for the teacher

    @property
    def trial(self) -> list[Task]:
        """The smallest tasks, which decide whether to give up."""
        ordered = sorted(self.tasks, key=lambda task: task.test.size)
        return ordered[: self.allowances.give_up or 0]


def prepare(
    workers: Workers,
    assignment: Assignment,
    allowances: Allowances,
    further: Assignment | None = None,
    explaining: Assignment | None = None,
) -> Exam:
    """Read the tests. A fault in them is an `InputError`, since it would fail the whole class.

    A search of the `further` assignment gives no points, unless this one has a space.
    """
    require_sound(assignment)
    explaining = None if explaining is assignment else explaining
    portable, has_space = portable_of(assignment), bool(assignment.space and assignment.model)
    searched = (
        portable if has_space else further and portable_of(_limited(further, portable.settings))
    )
    if assignment.folder and assignment.model:
        validation.require_markable(workers, assignment)
    tasks, fixed, warnings = read_tasks(workers, assignment, portable.settings)
    sample = fixed_sample.draw_sample(workers, searched) if searched else ()
    secrets = (
        identity.secret_facts(workers, assignment) if searched else frozenset[frozenset[str]]()
    )
    trivial = _trivial(workers, portable, tasks, sample) if has_space else frozenset[str]()
    flaw = view_flaw(workers, portable, [each.test for each in (*tasks, *sample)])
    if flaw.startswith(STOPPED):  # as it would be again for each student
        portable, warnings = without_view(portable), (*warnings, flaw)
        searched, explaining = (each and without_view(each) for each in (searched, explaining))
    key = key_of(*(each and _unmarked(each) for each in (portable, searched)))
    if searched:
        searched = for_a_class(workers, searched, has_space and allowances.repair > 0)
        portable = searched if has_space else portable
    return Exam(
        portable,
        portable_of(explaining) if explaining else portable,
        tasks,
        assignment.public,
        scheme_of(assignment, names_of_tests(assignment)),
        allowances,
        fixed,
        key,
        searched,
        sample,
        trivial,
        bool(further),
        assignment.settings.scripts,
        secrets,
        warnings,
    )


def _trivial(
    workers: Workers, assignment: Assignment, tasks: Sequence[Task], sample: Sequence["DrawnTest"]
) -> frozenset[str]:
    """One that goes well past the sample, in its grounding or its numbers, is a test of speed."""
    largest = max((drawn.effort.size for drawn in sample if drawn.effort), default=0)
    highest = max((_highest(drawn.test) for drawn in sample), default=0)
    limits = assignment.settings.limits(_NO_TRIFLE)
    names: set[str] = set()
    for test in (task.test for task in tasks):
        near = _highest(test) <= max(_SMALL_NUMBER, 1.25 * highest)
        if not near and _highest(test) > _LARGE_NUMBER:
            continue
        most = max(_SMALL_GROUNDING, 2 * largest) if near else largest
        with suppress(LimitMet):
            job = fixed_sample.effort_of, assignment, test.instance.text
            effort = workers.run(*job, limits=limits)
            if effort and effort.size <= most and fixed_sample.is_trivial(assignment, effort):
                names.add(test.name)
    return frozenset(names)


def _highest(test: Test) -> int:
    return max(map(int, re.findall(r"\b[0-9]{1,10}\b", test.instance.text)), default=0)


def _limited(further: Assignment, settings: Settings) -> Assignment:
    names = "seconds", "megabytes", "scripts", "clingo"
    limits = {name: getattr(settings, name) for name in names}
    return replace(further, settings=further.settings._replace(**limits))


def _unmarked(assignment: Assignment) -> Assignment:
    return replace(
        assignment, name=None, template=None, points=0, pass_share=0, weights={}, hints="none"
    )
