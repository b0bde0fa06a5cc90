"""What goes back into Moodle: the filled worksheet and the zip of feedback."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial

from solvers.base.words import excerpt, listing
from solvers.course.grades.output import FEEDBACK, WORKSHEET, OutputFolder
from solvers.course.grades.tables import Row
from solvers.course.platforms import moodle
from solvers.course.platforms.feedback_zip import write_feedback
from solvers.course.platforms.pile import Submission
from solvers.course.platforms.wording import importable_date
from solvers.course.platforms.worksheet import Participant, Worksheet

_MOST_NAMED = 10


def upload_names(submissions: Sequence[Submission], sheet: Worksheet | None) -> list[str]:
    """The files that this class gets."""
    known = any(one.addresses for one in submissions)
    return [*[WORKSHEET] * bool(sheet), *[FEEDBACK] * known]


def upload_warnings(submissions: Sequence[Submission], sheet: Worksheet | None) -> Iterator[str]:
    """Who will get no mark or no feedback."""
    if not sheet:
        if any(one.platform == moodle.NAME and not one.addresses for one in submissions):
            remedy = "give --worksheet, or --no-teams if everyone worked alone"
            yield f"no {FEEDBACK} and no moodle_id, as the export's ids may be groups'; {remedy}"
        return
    by_id = {row.member.id: row for row in sheet.participants}
    handed_in = [one for one in submissions if one.members and not one.draft]
    kept = [by_id[at] for one in handed_in for at in one.kept]
    marked = [by_id[at] for one in handed_in for at in one.marked]
    lists = {
        "the worksheet has no row for {}": [one.name for one in submissions if not one.members],
        "no mark for the draft of {}; --grade-drafts gives one": [
            one.name for one in submissions if one.draft
        ],
        "the locked grade stays for {}": [_with_grade(row) for row in kept if row.locked],
        "the worksheet's grade stays for {}; --replace-grades replaces it": [
            _with_grade(row) for row in kept if not row.locked
        ],
        f"{WORKSHEET} replaces the grade of {{}}": [
            _with_grade(row) for row in marked if row.grade
        ],
        f"{FEEDBACK} cannot reach just the right people for {{}}; send the page by hand": [
            one.name for one in handed_in if one.marked and not one.addresses
        ],
        'Moodle cannot read the date of {}; tick "Allow updating records..." as you upload': [
            _name(row) for row in marked if importable_date(sheet.text_of(row, "modified")) is None
        ],
    }
    for sentence, names in lists.items():
        if names:
            yield sentence.format(listing(names, most=_MOST_NAMED))


def _name(row: Participant) -> str:
    return excerpt(row.member.name) or f"participant {row.member.id}"


def _with_grade(row: Participant) -> str:
    return f"{_name(row)} ({excerpt(row.grade) or 'none'})"


def write_uploads(
    folder: OutputFolder, rows: Sequence[Row], most: float, sheet: Worksheet | None
) -> None:
    """A submission whose points are open is left out, so that no student sees an interim mark."""
    names = upload_names([row.submission for row in rows], sheet)
    marked = [(row, row.points) for row in rows if row.points is not None]
    if sheet:
        full = Fraction(str(most)) or 1
        shares = {at: points / full for row, points in marked for at in row.submission.marked}
        folder.write(WORKSHEET, sheet.filled(shares))
    if FEEDBACK in names:
        pages = ((row.submission, folder.path / row.page) for row, _ in marked)
        folder.write_large(FEEDBACK, partial(write_feedback, pages=pages))
