"""The suspects of `repair`, put in front of feedback. This runs in the caller's process."""

from collections.abc import Sequence

from solvers.base.errors import Place
from solvers.diagnosis.finding import Feedback, Finding, NearMiss, Quote, Remark
from solvers.engine.program import Program
from solvers.engine.workers import Workers
from solvers.harness.suite import Test
from solvers.review.assignment import Assignment
from solvers.review.repair.repairer import suspects

CELL = "cell"  # the name of an encoding that is a notebook's cell

_SECONDS = 1.5
_NO_WRONG_RULE = ("show", "growth", "search")  # findings that leave nothing to rank


def ranked(
    workers: Workers,
    assignment: Assignment,
    encoding: Program,
    feedback: Feedback,
    tests: Sequence[Test],
) -> Feedback:
    """The feedback, led by the likeliest faulty lines. It is about the first test."""
    if not feedback.findings or feedback.findings[0].kind in _NO_WRONG_RULE:
        return feedback
    found = suspects(workers, assignment, encoding, tests, _SECONDS)
    if not found:
        return feedback
    reasons = [
        Remark(each.why, Quote(Place(each.file, each.line), each.rule) if each.line else None)
        for each in found
    ]
    if command := _command(assignment, encoding):
        reasons.append(Remark("For the kind of change that mends it:"))
    headline = "Where to look, the likeliest first:" if found[1:] else "Where to look:"
    leading = Finding("suspects", headline, tuple(reasons), command=command)
    rest = feedback.findings if any(each.line for each in found) else _cleared(feedback.findings)
    return feedback._replace(findings=(leading, *rest))


def _cleared(findings: Sequence[Finding]) -> list[Finding]:
    """Where only a missing rule is suspected, the rules that are there are innocent."""
    return [
        each._replace(reasons=tuple(r for r in each.reasons if not isinstance(r, NearMiss)))
        for each in findings
    ]


def _command(assignment: Assignment, encoding: Program) -> str:
    if not (assignment.name and assignment.space):
        return ""
    name, file = (f'"{word}"' if " " in word else word for word in (assignment.name, encoding.name))
    return f"%%repair -a {name}" if file == CELL else f"puzzlingo repair -a {name} -e {file}"
