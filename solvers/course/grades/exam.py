"""The teacher's side: tests, limits and budgets, in a form that jobs can take to any machine."""

from dataclasses import replace
from typing import NamedTuple

from solvers.base.words import listing
from solvers.course.grades.keys import key_of
from solvers.course.grades.marks import EVERY_INSTANCE, Scheme, scheme_of, unused_weights
from solvers.course.grades.tasks import Task, pathless, read_tasks
from solvers.engine import lexer
from solvers.harness.settings import Settings
from solvers.harness.suite import Case, Suite
from solvers.review.assignment import Assignment


class Budgets(NamedTuple):
    """What one submission may take beside its tests."""

    search: float = 10  # seconds; it ends sooner with a proof or a counterexample
    repair: float = 4
    give_up: int | None = None  # after meeting a limit on so many of the smallest instances


class Exam(NamedTuple):
    """What every submission is graded on."""

    assignment: Assignment
    tasks: tuple[Task, ...]
    public: Suite | None  # for the pages alone: no job takes it
    scheme: Scheme
    budgets: Budgets
    fixed: frozenset[str]  # the predicates and constants of instances and solutions
    key: str  # changes with all that feedback depends on, and not with the marks
    searched: Assignment | None  # whose space is searched for a counterexample
    beyond: bool  # whether that search goes on past a proof, as --refute asks
    allows_scripts: bool  # in a submission
    secrets: frozenset[frozenset[str]]  # the facts of each instance that no page may show
    warnings: tuple[str, ...]  # for the teacher

    @property
    def trial(self) -> list[Task]:
        """The smallest tasks, which decide whether to give up."""
        ordered = sorted(self.tasks, key=lambda task: _size(task.case))
        return ordered[: self.budgets.give_up or 0]


def _size(case: Case) -> int:
    """A large empty board has few facts, but long answers."""
    return len(case.instance.text.split()) + len((case.solution or b"").split())


def prepare(
    assignment: Assignment,
    budgets: Budgets,
    puzzle: Assignment | None = None,
    parallel: int | None = None,
) -> Exam:
    """Read the tests. A fault in them is an `InputError`, since it would fail the whole class.

    A search of the `puzzle` gives no points, unless the assignment has a space of its own.
    """
    portable = _portable(assignment)
    tasks, fixed, warnings = read_tasks(assignment, portable.settings, parallel)
    has_space = bool(assignment.space and assignment.model)
    names = [*(task.case.name for task in tasks), *[EVERY_INSTANCE] * has_space]
    if unused := unused_weights(assignment, names):
        warnings += (f"no test has a name that fits the weight {listing(unused, 'or')}",)
    searched = portable if has_space else puzzle and _portable(_limited(puzzle, portable.settings))
    secret, public = ({_facts(task) for task in tasks if task.secret is s} for s in (True, False))
    return Exam(
        portable,
        tasks,
        assignment.public,
        scheme_of(assignment, names),
        budgets,
        fixed,
        key_of(*(each and _unmarked(each) for each in (portable, searched))),
        searched,
        bool(puzzle),
        assignment.settings.scripts,
        frozenset(secret - public),
        warnings,
    )


def _facts(task: Task) -> frozenset[str]:
    statements = (each[0] for each in lexer.statements(task.case.instance.text))
    facts = (lexer.tokens(each) for each in statements if not each.startswith("#"))
    return frozenset("".join(token[0] for token in fact).removesuffix(".") for fact in facts)


def _limited(puzzle: Assignment, settings: Settings) -> Assignment:
    names = "seconds", "megabytes", "scripts", "clingo"
    limits = {name: getattr(settings, name) for name in names}
    return replace(puzzle, settings=puzzle.settings._replace(**limits))


def _unmarked(assignment: Assignment) -> Assignment:
    return replace(
        assignment, name=None, template=None, points=0, pass_share=0, weights={}, hints="none"
    )


def _portable(assignment: Assignment) -> Assignment:
    settings, space = assignment.settings, assignment.space
    model, dummy = (each and pathless(each) for each in (settings.model, settings.dummy))
    # A submission with a script that is not allowed is never run, so this frees only the teacher's.
    own = filter(None, (model, dummy, space and space.program))
    settings = settings._replace(scripts=settings.scripts or any(each.scripts for each in own))
    return replace(
        assignment,
        name=assignment.folder.resolve().name if assignment.folder else assignment.name,
        folder=None,
        public=None,
        secret=None,
        # A worker gives each submission a process of its own, so quick runs may share it.
        settings=settings._replace(model=model, dummy=dummy, warm=True),
        model=assignment.model and pathless(assignment.model),
        space=space and space._replace(program=pathless(space.program)),
    )
