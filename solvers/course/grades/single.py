"""Grading one submission just as a class is graded, with nothing saved or written."""

from collections.abc import Callable
from typing import NamedTuple

from solvers.course.grades import jobs, store
from solvers.course.grades.advice import Advice
from solvers.course.grades.disclosure import Disclosure, disclose
from solvers.course.grades.exam import Allowances, Exam, prepare
from solvers.course.grades.grade import Grade
from solvers.course.grades.gradebook import Gradebook
from solvers.course.grades.submissions import Contents
from solvers.course.platforms.pile import Submission
from solvers.engine.workers import Workers
from solvers.review.assignment import Assignment


class Standing(NamedTuple):
    """What a student may be told, as far as grading has come."""

    whole: Disclosure
    early: Disclosure | None  # the feedback that rests on no secret test, once it is ready


def grade_one(
    workers: Workers,
    assignment: Assignment,
    contents: Contents,
    report: Callable[[Standing], None],
) -> Grade:
    """Reports before the first test, after each, and at the end.

    The public tests and their feedback are finished as if there were no others, before a secret
    test is run. So neither a secret result nor the time that it takes can change them.
    """
    exam = prepare(workers, assignment, Allowances())
    # The public ones first, and the small before the large, so that a cut-off costs least.
    exam = exam._replace(
        tasks=tuple(sorted(exam.tasks, key=lambda task: (task.secret, task.test.size)))
    )
    stages = [_without_secrets(exam), exam] if any(task.secret for task in exam.tasks) else [exam]
    early: Disclosure | None = None
    with store.opened(None) as saved:
        books = [Gradebook(stage, saved) for stage in stages]
        for book in books:
            book.enter(Submission(assignment.file, ()), contents)
        whole = books[-1]

        def report_so_far() -> None:
            grade = whole.grade(whole.entries[0])
            report(Standing(disclose(exam, grade, Advice(), finished=False), early))

        told: list[tuple[Grade, Disclosure]] = []
        for book in books:
            report_so_far()
            (grade,) = book.work_through(jobs.local(workers), report_so_far)
            told.append((grade, disclose(book.exam, grade, book.advice(grade))))
            early = told[0][1]
    grade, shown = told[-1]
    report(Standing(shown, early))
    return grade


def _without_secrets(exam: Exam) -> Exam:
    """Also without the search, which must steer clear of the secret instances."""
    tasks = tuple(task for task in exam.tasks if not task.secret)
    names = {task.test.name for task in tasks}
    worth = {name: points for name, points in exam.scheme.worth.items() if name in names}
    return exam._replace(tasks=tasks, scheme=exam.scheme._replace(worth=worth), searched=None)
