"""One student's page. It is made from that student's results alone, so it can be sent to them."""

from base64 import b64encode
from collections.abc import Iterator

from solvers.course.grading.gradebook import Grade
from solvers.course.grading.jobs import Advice, Remark
from solvers.course.grading.markup import (
    Html,
    badge,
    document,
    muted,
    number,
    row,
    section,
    source,
    table,
    tag,
)
from solvers.course.grading.submissions import Work
from solvers.harness.report import differences

_MOST_MESSAGES = 8


def student_page(assignment: str, grade: Grade, advice: Advice, work: Work | None) -> str:
    """The verdict, why, each instance, and the encoding as it was graded."""
    name = grade.entry.name
    summary = f"{assignment}: {grade.passed:,} of {grade.total:,} instances passed"
    header = tag("header", tag("h1", name, " ", badge(grade.verdict)), muted(summary))
    parts = [*_causes(grade, advice), *_messages(grade), *_instances(grade)]
    if work:
        parts.append(section("The encoding", *(source(*file) for file in work.sources.items())))
    return document(f"{name}: {assignment}", header, *parts)


def _causes(grade: Grade, advice: Advice) -> Iterator[Html]:
    remarks = map(_remark, advice.remarks)
    if grade.entry.invalid:
        yield section("Why it could not be graded", tag("p", grade.entry.invalid))
    elif advice.search:
        aside = muted("The search goes beyond the assignment, and does not change the verdict.")
        notes = tag("p", " ".join(advice.notes))
        yield section("Search for a counterexample", aside, *remarks, notes)
    elif advice.remarks:
        yield section(f"What went wrong on {advice.instance}", *remarks)


def _remark(remark: Remark) -> Html:
    words = [tag("h3", remark.headline)]
    for sentence, rule in remark.reasons:
        words += [tag("p", sentence), *([tag("pre", rule)] if rule else [])]
    # As an image, a drawing can run no script, whatever text is in it.
    data = f"data:image/svg+xml;base64,{b64encode(remark.svg.encode()).decode()}"
    drawing = remark.svg and tag("img", src=data, alt="The board, with the fault marked")
    return tag("div", drawing, tag("div", *words), class_="remark")


def _messages(grade: Grade) -> Iterator[Html]:
    errors = [error for verdict in grade.verdicts if not verdict.stop for error in verdict.errors]
    warnings = [warning for verdict in grade.verdicts for warning in verdict.warnings]
    if said := list(dict.fromkeys([*errors, *warnings]))[:_MOST_MESSAGES]:
        yield section("What clingo said", *(tag("pre", message) for message in said))


def _instances(grade: Grade) -> Iterator[Html]:
    rows: list[Html] = []
    for verdict in grade.verdicts:
        lines = [*(verdict.errors if verdict.stop else ()), *differences(verdict), *verdict.notes]
        detail = tag("div", "\n".join(lines), class_="detail")
        seconds = number(verdict.seconds, f"{verdict.seconds:.3f}")
        rows.append(row(verdict.name, badge(verdict.status), seconds, detail))
    if rows:
        header = ["Instance", "Result", "Seconds", "Detail"]
        yield section("Instances", table(header, rows, ["Seconds"]))
