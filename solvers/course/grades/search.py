"""The test `every instance`: a proof for the assignment's sizes, or else a counterexample.

Its result names no file and no line, so that all who handed in the same rules can share it.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from solvers.course.grades.advice import Failure, StoredFinding
from solvers.course.grades.store import verdict_from
from solvers.engine.budget import Budget
from solvers.engine.program import Program, Span
from solvers.engine.workers import Workers
from solvers.harness.suite import Test
from solvers.harness.verdict import Verdict
from solvers.review.assignment import Assignment
from solvers.review.every_instance import search_space

if TYPE_CHECKING:
    from solvers.review.search.fixed_sample import DrawnTest


class SearchResult(NamedTuple):
    """`unknown` if the encoding finished no instance of the space."""

    result: Literal["proved", "refuted", "not refuted", "unknown"]
    notes: tuple[str, ...] = ()  # what was covered
    # The counterexample, if there is one that may be shown:
    instance: str = ""
    solution: str = ""
    verdict: Verdict | None = None
    opening: StoredFinding | None = None

    @classmethod
    def restored(cls, fields: tuple[Any, ...]) -> "SearchResult":
        """As it was saved."""
        saved = cls(*fields)
        if not (saved.verdict and saved.opening):
            return saved
        opening = StoredFinding._make(saved.opening)
        return saved._replace(verdict=verdict_from(saved.verdict), opening=opening)

    @property
    def failure(self) -> Failure | None:
        """The counterexample, to be explained."""
        test = Test("", _named(self.instance, "<instance>"), self.solution.encode())
        return self.verdict and Failure(test, self.verdict, self.opening)

    @property
    def met_limit(self) -> bool:
        """Whether the counterexample is a trivial instance on which the encoding does not end."""
        return bool(self.verdict and self.verdict.stop)


def search(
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
    budget = Budget.worth(seconds)
    found = search_space(workers, assignment, encoding, sample, budget, beyond, secrets)
    notes = tuple(found.remarks())
    if find := found.find:
        test, verdict = find.test, find.verdict._replace(warnings=())
        shown = test.instance.text, (test.solution or b"").decode(), verdict
        return SearchResult("refuted", notes, *shown, StoredFinding.of(find.findings()[0]))
    if found.refuted:
        return SearchResult("refuted", notes)
    if found.complete:
        return SearchResult("proved", notes)
    return SearchResult("not refuted" if found.tried or found.proved else "unknown", notes)


def _named(text: str, name: str) -> Program:
    return Program(name, text, (Span(1, name, 1),))
