"""Why an encoding is wrong and how to mend it, as plain data that can be stored."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from solvers.base.lazy import lazy
from solvers.diagnosis.finding import Finding
from solvers.diagnosis.illustration import Illustration
from solvers.engine.budget import Budget
from solvers.engine.program import Program
from solvers.engine.workers import Workers
from solvers.harness.suite import Test
from solvers.harness.verdict import Verdict
from solvers.review.assignment import Assignment
from solvers.review.feedback import explanation

if TYPE_CHECKING:
    from solvers.review.repair import repairer
else:  # on stored tests alone, a clingo binary is enough
    repairer = lazy("solvers.review.repair.repairer")

_MOST_DRAWN = 20_000  # characters of a drawing in text


def for_a_page(finding: Finding) -> Finding:
    """Without the texts of its drawing that only a terminal shows, and without a huge one."""
    if not (drawing := finding.drawing):
        return finding
    drawn = drawing.unicode if len(drawing.unicode) <= _MOST_DRAWN else ""
    return finding._replace(drawing=Illustration(drawn, "", "", "", drawing.svg, "", drawing.note))


class Failure(NamedTuple):
    """An instance that a student may see, and what the encoding does on it."""

    test: Test
    verdict: Verdict
    opening: Finding | None = None  # presents it, if the search has found it


class Advice(NamedTuple):
    """Only the hints of the level `edit` may quote the model."""

    instance: str = ""  # the test that the findings speak of; none for a counterexample
    findings: tuple[Finding, ...] = ()
    repair: str = ""  # what the search for one came to
    unmet: tuple[str, ...] = ()  # requirements
    hints: Mapping[str, str] = {}  # by level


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
        return advice._replace(repair="wrong")  # it has nothing to add
    return advice._replace(
        findings=tuple(each for each in advice.findings if each.code != "suspects"),
        repair=found.result,
        unmet=found.unmet,
        hints={level: found.text(level) for level in ("where", "what", "edit")},
    )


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
