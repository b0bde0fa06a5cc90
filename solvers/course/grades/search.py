"""The test `every instance`: a proof for the assignment's sizes, or else a counterexample.

Its result names no file and no line, so that all who handed in the same rules can share it.
"""

import math
import time
from typing import Any, Literal, NamedTuple

from solvers.course.grades.advice import Failure, StoredFinding
from solvers.course.grades.store import verdict_from
from solvers.engine.faults import MachineFault
from solvers.engine.program import Program, Span
from solvers.engine.worker import Worker
from solvers.harness.suite import Case
from solvers.harness.verdict import Verdict
from solvers.review.assignment import Assignment
from solvers.review.refuter import refute

_ENOUGH = 0.6  # the share of its time for which a search must have had a processor
_TRIES, _MOST_STRETCH = 3, 5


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
        case = Case("", _named(self.instance, "<instance>"), self.solution.encode())
        return self.verdict and Failure(case, self.verdict, self.opening)


def search(
    worker: Worker,
    encoding: Program,
    assignment: Assignment,
    seconds: float,
    beyond: bool,
    secrets: frozenset[frozenset[str]],
    counts: bool,
) -> SearchResult:
    """The job. An instance among the `secrets` refutes, but is not shown.

    The search goes by the clock. So if it `counts` for points, and ends undecided on a machine
    that was busy or asleep, it is done again for longer.
    """
    encoding = _named(encoding.text, assignment.file)._replace(fault=encoding.fault)
    allowed = seconds
    for _ in range(_TRIES):
        began, before = time.monotonic(), _processor_seconds(worker)
        result = _searched(worker, encoding, assignment, allowed, beyond, secrets)
        passed, got = time.monotonic() - began, _processor_seconds(worker) - before
        decided = result.result == "refuted" or (result.result == "proved" and not beyond)
        if decided or not counts or passed < allowed / 2 or not got < _ENOUGH * seconds:
            return result
        allowed *= min(seconds / max(got, 0.01), _MOST_STRETCH)
    raise MachineFault("the machine is too busy to give the search for a counterexample its time")


def _processor_seconds(worker: Worker) -> float:
    """Not a number, if the system does not tell."""
    seconds = worker.cpu_seconds()
    return math.nan if seconds is None else seconds + time.thread_time()


def _searched(
    worker: Worker,
    encoding: Program,
    assignment: Assignment,
    seconds: float,
    beyond: bool,
    secrets: frozenset[frozenset[str]],
) -> SearchResult:
    found = refute(
        worker, assignment, encoding, seconds, beyond=beyond, stored=False, avoid=secrets
    )
    notes = () if found.errors else tuple(found.remarks())
    if find := found.find:
        opening = find._replace(feedback=find.feedback._replace(findings=())).findings()[0]
        case, verdict = find.case, find.verdict._replace(warnings=())
        shown = case.instance.text, (case.solution or b"").decode(), verdict
        return SearchResult("refuted", notes, *shown, StoredFinding.of(opening))
    if found.refuted:
        return SearchResult("refuted", notes)
    if found.complete:
        return SearchResult("proved", notes)
    return SearchResult("not refuted" if found.tried or found.proved else "unknown", notes)


def _named(text: str, name: str) -> Program:
    return Program(name, text, (Span(1, name, 1),))
