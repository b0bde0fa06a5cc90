"""Grading one submission just as a class is graded, with nothing saved or written."""

from pathlib import Path

from solvers.course.grades import jobs, store
from solvers.course.grades.disclosure import Disclosure, disclose
from solvers.course.grades.exam import Budgets, prepare
from solvers.course.grades.grade import Grade
from solvers.course.grades.gradebook import Gradebook
from solvers.course.grades.submissions import Contents, read_one
from solvers.course.platforms.pile import Submission
from solvers.review.assignment import Assignment


def grade_one(
    assignment: Assignment, submission: Path | Contents, parallel: int | None = None
) -> tuple[Grade, Disclosure]:
    """The grade of a folder of files, and what its student may be told."""
    exam = prepare(assignment, Budgets(), parallel=parallel)
    contents = read_one(submission, assignment.file) if isinstance(submission, Path) else submission
    with jobs.local(parallel) as runner, store.opened(None) as saved:
        book = Gradebook(exam, saved)
        book.enter(Submission(assignment.file, ()), contents)
        (grade,) = book.work_through(runner)
        return grade, disclose(exam, grade, book.advice(grade))
