"""The test `every instance`: a proof for the assignment's sizes, or else a counterexample.

Its result names no file and no line, so that all who handed in the same rules can share it.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

from solvers.base.lazy import lazy_in
from solvers.course.grades.advice import Failure, for_a_page
from solvers.diagnosis.finding import Finding
from solvers.engine.program import Origin, Program
from solvers.engine.workers import Workers
from solvers.harness.suite import Test
from solvers.harness.verdict import Verdict
from solvers.review.assignment import Assignment

if TYPE_CHECKING:
    from solvers.review.search import report, searches
    from solvers.review.search.fixed_sample import DrawnTest
else:  # on stored tests alone, a clingo binary is enough
    report, searches = lazy_in("solvers.review.search", "report", "searches")


class SearchResult(NamedTuple):
    """`unknown` if the encoding finished no instance of the space."""

    result: Literal["proved", "refuted", "not refuted", "unknown"]
    notes: tuple[str, ...] = ()  # what was covered
    # The counterexample, if there is one that may be shown:
    instance: str = ""
    solution: str = ""
    verdict: Verdict | None = None
    opening: Finding | None = None

    @property
    def failure(self) -> Failure | None:
        """The counterexample, to be explained."""
        test = Test("", _named(self.instance, "<instance>"), self.solution.encode())
        return self.verdict and Failure(test, self.verdict, self.opening)

    @property
    def met_limit(self) -> bool:
        """Whether the counterexample is a trivial instance on which the encoding does not end."""
        return bool(self.verdict and self.verdict.stop)


def search_space(
    workers: Workers,
    encoding: Program,
    assignment: Assignment,
    sample: Sequence["DrawnTest"],
    seconds: float,
    beyond: bool,
    secrets: frozenset[frozenset[str]],
) -> SearchResult:
    """The job. `seconds` buy work. An instance among the `secrets` refutes, but is not shown."""
    encoding = _named(encoding.text, assignment.file)._replace(fault=encoding.fault)
    passes = searches.passes_for_a_mark(sample, beyond)
    outcome = searches.for_a_mark(workers, assignment, encoding, seconds, passes, secrets)
    notes = tuple(report.remarks(outcome))
    if found := outcome.counterexample:
        test, verdict = found.test, found.verdict._replace(warnings=())
        shown = test.instance.text, (test.solution or b"").decode(), verdict
        return SearchResult("refuted", notes, *shown, for_a_page(found.findings()[0]))
    if outcome.refuted:
        return SearchResult("refuted", notes)
    if outcome.complete:
        return SearchResult("proved", notes)
    return SearchResult("not refuted" if outcome.tried or outcome.proved else "unknown", notes)


def _named(text: str, name: str) -> Program:
    return Program(name, text, (Origin(1, name, 1),))
