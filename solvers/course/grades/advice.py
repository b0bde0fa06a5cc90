"""Why an encoding is wrong and how to mend it, as plain data that can be stored."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from solvers.base.lazy import lazy
from solvers.diagnosis.finding import OTHER_CAUSES, Cure, Finding
from solvers.diagnosis.illustration import Illustration
from solvers.engine.budget import Budget
from solvers.engine.program import Program
from solvers.engine.workers import Workers
from solvers.harness.suite import Test
from solvers.harness.verdict import Verdict
from solvers.review.assignment import Assignment
from solvers.review.feedback import explanation
from solvers.review.repair.report import MENDS, Repair

if TYPE_CHECKING:
    from solvers.review.repair import repairer
else:  # on stored tests alone, a clingo binary is enough
    repairer = lazy("solvers.review.repair.repairer")

_MOST_DRAWN = 20_000  # characters of a drawing in text


def for_a_page(finding: Finding) -> Finding:
    """Without its claims and splices, which may hold rules of the model, and what no page draws."""
    if drawing := finding.drawing:
        drawn = drawing.unicode if len(drawing.unicode) <= _MOST_DRAWN else ""
        drawing = Illustration(
            drawn, "", "", "", "", "", drawing.note, drawing.figures, drawing.lists
        )
    return finding._replace(
        evidence=tuple(remark._replace(claims=()) for remark in finding.evidence),
        drawing=drawing,
        cures=tuple(Cure(cure.words) for cure in finding.cures),
        claims=(),
    )


class Failure(NamedTuple):
    """An instance that a student may see, and what the encoding does on it."""

    test: Test
    verdict: Verdict
    opening: Finding | None = None  # presents it, if the search has found it


class Advice(NamedTuple):
    """For the teacher: the repair's diff may quote the model."""

    instance: str = ""  # the test that the findings speak of; none for a counterexample
    findings: tuple[Finding, ...] = ()
    repair: Repair | None = None  # if one was sought


def advise(
    workers: Workers,
    encoding: Program,
    assignment: Assignment,
    failure: Failure | None,
    tests: Sequence[Test],
    sources: Mapping[str, str],
    repair_seconds: float,
) -> Advice:
    """The job that explains the failure. Given any seconds, it searches for a repair too."""
    advice = _explained(workers, encoding, assignment, failure, tests) if failure else Advice()
    if not repair_seconds:
        return advice
    if failure:
        tests = [failure.test, *(test for test in tests if test != failure.test)]
    workers.dedicate(object())  # what a process has kept from other jobs would change the counts
    found = repairer.repair(
        workers, assignment, encoding, tests, Budget.worth(repair_seconds), sources
    )
    if found.result == "right" or not (found.suspects or found.unmet or found.edits):
        return advice._replace(repair=Repair("wrong"))  # it has nothing to add
    suspects = tuple(map(for_a_page, found.suspects))
    kept = found.without_edits()._replace(suspects=suspects, claims=(), passes=(), diff=found.diff)
    is_settled = found.result == "repaired" and found.suspects[0].message == MENDS
    findings = tuple(map(_without_doubts, advice.findings)) if is_settled else advice.findings
    return advice._replace(findings=findings, repair=kept)


def _without_doubts(finding: Finding) -> Finding:
    evidence = (each for each in finding.evidence if not each.sentence.startswith(OTHER_CAUSES))
    return finding._replace(evidence=tuple(evidence))


def _explained(
    workers: Workers,
    encoding: Program,
    assignment: Assignment,
    failure: Failure,
    tests: Sequence[Test],
) -> Advice:
    test, verdict, opening = failure
    others = [each.instance for each in tests]
    said = explanation.explain(workers, assignment, encoding, test, verdict, others)
    findings = tuple(map(for_a_page, said.findings))
    if not opening:
        return Advice(test.name if findings else "", findings)
    if any(finding.drawing for finding in findings):
        opening = opening._replace(drawing=None)
    return Advice("", (opening, *findings))
