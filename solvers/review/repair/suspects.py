"""The suspects of a short search, put in front of feedback."""

from collections.abc import Sequence

from solvers.base.words import command_line
from solvers.diagnosis.finding import Finding, Remark
from solvers.engine.program import Program
from solvers.engine.workers import Workers
from solvers.harness.suite import Test
from solvers.review.assignment import Assignment
from solvers.review.feedback.report import Feedback
from solvers.review.repair.repairer import suspects

CELL = "cell"  # the name of an encoding that is a notebook's cell

SECONDS = 1.5
_NO_WRONG_RULE = ("underived", "show", "growth", "search")  # they leave nothing to rank


def ranked(
    workers: Workers,
    assignment: Assignment,
    encoding: Program,
    feedback: Feedback,
    tests: Sequence[Test],
) -> Feedback:
    """The feedback, led by the likeliest faulty lines. It is about the first test."""
    if not feedback.findings or feedback.findings[0].code in _NO_WRONG_RULE:
        return feedback
    found = suspects(workers, assignment, encoding, tests, SECONDS)
    if not found:
        return feedback
    remarks = [Remark(each.message, each.span if each.span.line else None) for each in found]
    if command := _command(assignment, encoding):
        remarks.append(Remark("For the kind of change that mends it:"))
    message = "Where to look, the likeliest first:" if found[1:] else "Where to look:"
    leading = Finding("suspects", message, command=command).plus(*remarks)
    return feedback._replace(findings=(leading, *feedback.findings))


def _command(assignment: Assignment, encoding: Program) -> str:
    if not (assignment.name and assignment.space):
        return ""
    return repair_command(encoding, "-a", assignment.name)


def repair_command(encoding: Program, *flags: str) -> str:
    """What to type for its hints. The flags name the assignment."""
    if encoding.name == CELL:
        return f"%%repair {command_line(flags)}"
    return command_line(["puzzlingo", "repair", *flags, "-e", encoding.name])
