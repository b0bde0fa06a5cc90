"""Why an encoding is wrong and how to mend it, as text and SVG that can be stored."""

from collections.abc import Mapping, Sequence
from textwrap import indent
from typing import Any, NamedTuple

from solvers.base.style import Style
from solvers.diagnosis.finding import Finding
from solvers.engine.program import Program
from solvers.engine.workers import Workers
from solvers.harness.suite import Test
from solvers.harness.verdict import Verdict
from solvers.review.assignment import Assignment
from solvers.review.feedback import explanation
from solvers.review.repair import repair

_MOST_DRAWN = 20_000  # characters of a drawing in text


class StoredFinding(NamedTuple):
    """A finding as plain data."""

    kind: str
    headline: str
    reasons: tuple[tuple[str, str], ...] = ()  # a sentence, and the rule that it speaks of
    svg: str = ""
    drawn: str = ""  # the same picture in text
    flaw: str = ""  # for the teacher: why it is not the picture of view.lp

    @classmethod
    def of(cls, finding: Finding) -> "StoredFinding":
        """All of the finding that a page or a text shows."""
        reasons = [
            (sentence, f"{rule.place}: {rule.quote}" if rule else "")
            for sentence, rule, _ in finding.evidence
        ]
        if not (drawing := finding.drawing):
            return cls(finding.code, finding.message, (*reasons,))
        drawn = drawing.text(Style(True, False))
        drawn = drawn if len(drawn) <= _MOST_DRAWN else ""
        return cls(finding.code, finding.message, (*reasons,), drawing.svg, drawn, drawing.note)

    @property
    def text(self) -> str:
        """The headline, with all else indented below it."""
        lines = [line for sentence, rule in self.reasons for line in (sentence, indent(rule, "  "))]
        return "\n".join([self.headline, *(indent(x, "  ") for x in [self.drawn, *lines] if x)])


class Failure(NamedTuple):
    """An instance that a student may see, and what the encoding does on it."""

    test: Test
    verdict: Verdict
    opening: StoredFinding | None = None  # presents it, if the search has found it


class Advice(NamedTuple):
    """Only the hints of the level `edit` may quote the model."""

    instance: str = ""  # the test that the findings speak of; none for a counterexample
    findings: tuple[StoredFinding, ...] = ()
    repair: str = ""  # what the search for one came to
    unmet: tuple[str, ...] = ()  # requirements
    hints: Mapping[str, str] = {}  # by level

    @classmethod
    def restored(cls, fields: tuple[Any, ...]) -> "Advice":
        """As it was saved."""
        saved = cls(*fields)
        return saved._replace(findings=tuple(map(StoredFinding._make, saved.findings)))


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
    found = repair(workers, assignment, encoding, tests, repair_seconds, sources)
    if found.result == "right" or not (found.suspects or found.unmet or found.edits):
        return advice._replace(repair="wrong")  # it has nothing to add
    return advice._replace(
        findings=tuple(each for each in advice.findings if each.kind != "suspects"),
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
    findings = tuple(map(StoredFinding.of, said.findings))
    if not opening:
        return Advice(test.name if findings else "", findings)
    if any(finding.svg or finding.drawn for finding in findings):
        opening = opening._replace(svg="", drawn="")
    return Advice("", (opening, *findings))
