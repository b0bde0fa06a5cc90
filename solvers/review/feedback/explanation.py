"""Why a verdict failed. This half runs in the caller's process, and needs no clingo."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from solvers.base.lazy import lazy
from solvers.diagnosis.finding import Feedback, Finding
from solvers.engine.program import Program
from solvers.engine.worker import Limits
from solvers.engine.workers import Workers
from solvers.harness import runner
from solvers.harness.suite import Test
from solvers.harness.verdict import Verdict
from solvers.review.assignment import Assignment

if TYPE_CHECKING:
    from solvers.review.feedback import diagnosis
else:
    diagnosis = lazy("solvers.review.feedback.diagnosis")

_SLACK = 5  # seconds for imports and drawings, which the encoding is not charged for


def explainable(verdict: Verdict) -> bool:
    """Whether there is more to say. clingo's own message already explains a syntax error."""
    return verdict.status == "failure" or verdict.stop in ("time", "memory")


def smallest(checked: Iterable[tuple[Test, Verdict]]) -> tuple[Test, Verdict] | None:
    """The failure that is easiest to follow: wrong answers before limits, then the smallest."""

    def size(failure: tuple[Test, Verdict]) -> tuple[bool, bool, int]:
        test, verdict = failure
        # A large empty board has few facts, so an answer and the largest number count too.
        answers = verdict.missing.examples + verdict.extra.examples + verdict.duplicate.examples
        answer = verdict.nearest or (answers[0] if answers else ())
        largest = max(map(int, re.findall(r"[0-9]{1,9}", test.instance.text)), default=0)
        length = len("".join([*test.instance.text.split(), *answer]))
        # An empty solution, or none, is small, but tells nothing of what should be shown.
        bare = verdict.nearest == () or not verdict.expected
        return verdict.stop is not None, bare, length + 2 * largest

    return min((pair for pair in checked if explainable(pair[1])), key=size, default=None)


def explain(
    workers: Workers,
    assignment: Assignment,
    encoding: Program,
    test: Test,
    verdict: Verdict,
    others: Iterable[Program] | None = None,
) -> Feedback:
    """As much as can be worked out within the limits of one run, which may be nothing.

    `others` are the public instances, by default the assignment's. Their predicates may be named.
    """
    findings: dict[str, Finding] = {}
    settings = assignment.settings
    refused = any(runner.refusal(program, settings) for program in (encoding, test.instance))
    if explainable(verdict) and not refused:
        limits = Limits(settings.seconds + _SLACK, settings.megabytes)
        job = assignment, encoding, test, verdict, None if others is None else list(others)
        # The verdict stands without feedback, so nothing that goes wrong here may cost it.
        with suppress(Exception):
            for finding in workers.stream(_diagnose, *job, limits=limits, fresh=True):
                findings[finding.headline] = finding  # a fuller one replaces its first draft
    return Feedback(test.name, tuple(findings.values()))


def _diagnose(
    assignment: Assignment,
    encoding: Program,
    test: Test,
    verdict: Verdict,
    others: Iterable[Program] | None,
) -> Iterator[Finding]:
    if others is None:
        others = (each.instance for each in assignment.public.tests()) if assignment.public else ()
    return diagnosis.diagnose(assignment, encoding, test, verdict, others)
