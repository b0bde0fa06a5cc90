"""What goes back into Moodle: the filled worksheet and the zip of feedback."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial

from solvers.base.words import listing, plural
from solvers.course.grades.output import FEEDBACK, WORKSHEET, OutputFolder
from solvers.course.grades.tables import Row
from solvers.course.platforms import moodle
from solvers.course.platforms.feedback_zip import write_feedback
from solvers.course.platforms.pile import Submission
from solvers.course.platforms.worksheet import Worksheet


def upload_names(submissions: Sequence[Submission], sheet: Worksheet | None) -> list[str]:
    """The files that this class gets."""
    known = any(one.addresses for one in submissions)
    return [*[WORKSHEET] * bool(sheet), *[FEEDBACK] * known]


def upload_warnings(submissions: Sequence[Submission], sheet: Worksheet | None) -> Iterator[str]:
    """Who will get no mark or no feedback."""
    unknown = [one.name for one in submissions if not one.members]
    if sheet and unknown:
        yield f"the worksheet has no row for {listing(unknown, most=10)}"
    for one in submissions:
        if one.platform == moodle.NAME and not one.addresses:
            yield f"{one.name} has no id, so {FEEDBACK} leaves it out; send its page by hand"
    if sheet:
        marked = {member.id for one in submissions for member in one.members}
        rows = [row for row in sheet.participants if row.member.id in marked and row.grade.text]
        if rows:
            yield f"{WORKSHEET} replaces {plural(len(rows), 'grade')} that the worksheet has"


def write_uploads(
    folder: OutputFolder, rows: Sequence[Row], most: float, sheet: Worksheet | None
) -> None:
    """A submission whose points are open is left out, so that no student sees a draft."""
    names = upload_names([row.submission for row in rows], sheet)
    marked = [(row, row.points) for row in rows if row.points is not None]
    if sheet:
        full = Fraction(str(most)) or 1
        shares = {who.id: points / full for row, points in marked for who in row.submission.members}
        folder.write(WORKSHEET, sheet.filled(shares))
    if FEEDBACK in names:
        pages = ((row.submission, folder.path / row.page) for row, _ in marked)
        folder.write_large(FEEDBACK, partial(write_feedback, pages=pages))
