"""The test `every instance`: a proof for the assignment's sizes, or else a counterexample.

Its result names no file and no line, so that all who handed in the same rules can share it.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

from solvers.base.lazy import lazy_in
from solvers.base.words import listing
from solvers.course.grades.advice import Failure, for_a_page
from solvers.diagnosis.finding import Finding
from solvers.engine import lexer
from solvers.engine.program import Origin, Program
from solvers.engine.workers import Workers
from solvers.harness.suite import Test
from solvers.harness.verdict import Verdict
from solvers.review.assignment import Assignment
from solvers.review.space import Instance, Size, Space, area

if TYPE_CHECKING:
    from solvers.review.search import report, searches
    from solvers.review.search.fixed_sample import DrawnTest
else:  # on stored tests alone, a clingo binary is enough
    report, searches = lazy_in("solvers.review.search", "report", "searches")

_NUMBER = re.compile(r"\w+\(\d+\)")  # a fact that states one, such as a horizon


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
    proved = [drawn.instance for drawn in sample if outcome.is_proved(drawn.instance.size)]
    if proved and not (outcome.refuted or assignment.required_space().words):
        notes = (
            notes[0],
            *_how_large(assignment.required_space(), proved, outcome.proved[-1]),
            *notes[1:],
        )
    if found := outcome.counterexample:
        test, verdict = found.test, found.verdict._replace(warnings=())
        shown = test.instance.text, (test.solution or b"").decode(), verdict
        return SearchResult("refuted", notes, *shown, for_a_page(found.findings()[0]))
    if outcome.refuted:
        return SearchResult("refuted", notes)
    if outcome.complete:
        return SearchResult("proved", notes)
    return SearchResult("not refuted" if outcome.tried or outcome.proved else "unknown", notes)


def _how_large(space: Space, proved: Sequence[Instance], largest: Size) -> Iterator[str]:
    """Where the teacher has no words for the sizes, one instance tells of them by its facts."""
    size, atoms = max(proved, key=lambda each: (area(each.size), len(each.atoms)))
    counts = Counter(map(lexer.signature, atoms))
    parts = [f"{count:,} {name} facts" for name, count in counts.items() if count > 1]
    parts += [a for a in atoms if counts[lexer.signature(a)] == 1 and _NUMBER.fullmatch(a)]
    parts += [f"#const {name}={size[name]}" for name in space.constants]
    if parts:
        which = "the largest" if area(size) == area(largest) else "them"
        yield f"One of {which} has {listing(parts)}."


def _named(text: str, name: str) -> Program:
    return Program(name, text, (Origin(1, name, 1),))
