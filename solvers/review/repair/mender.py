"""Search in the worker, then confirm. This half runs in the caller's process."""

import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from solvers.base import activity
from solvers.base.errors import Stopped
from solvers.base.lazy import lazy
from solvers.diagnosis.finding import Finding
from solvers.diagnosis.span import Span
from solvers.engine.budget import Budget
from solvers.engine.faults import MachineFault
from solvers.engine.program import END_OF_FILE, Program, from_text
from solvers.engine.worker import Limits
from solvers.engine.workers import Workers
from solvers.harness import runner
from solvers.harness.suite import Test
from solvers.review.assignment import Assignment
from solvers.review.repair.confirmation import Confirmation, time_left
from solvers.review.repair.report import Repair
from solvers.review.validation import vet

if TYPE_CHECKING:
    from solvers.review.repair import attempt
else:
    attempt = lazy("solvers.review.repair.attempt")


SECONDS = 10

_SEARCH = 0.7  # its share of the time that is left; the rest is for confirming
_GRACE = 0.7  # seconds for a search to end by itself
_MOST_TEXT = 100_000  # characters of code
_NO_SPACE = "Without the teacher's model.lp and space.lp, only stored instances can be tried."
_NO_TIME = "No repair was found in the time given."


def suspects(
    workers: Workers,
    assignment: Assignment,
    encoding: Program,
    tests: Sequence[Test],
    seconds: float = 1.5,
) -> tuple[Finding, ...]:
    """At most three, the likeliest first. Among the tests, those that fail should come first."""
    if runner.refusal(encoding, assignment.settings) or len(encoding.text) > _MOST_TEXT:
        return ()
    with suppress(Exception):  # a verdict stands without them, so nothing here may cost it
        draft = _searched(workers, assignment, encoding, tests, seconds, None)
        return draft.unconfirmed("").suspects
    return ()


def repair(
    workers: Workers,
    assignment: Assignment,
    encoding: Program,
    tests: Sequence[Test],
    seconds: float = SECONDS,
    sources: Mapping[str, str] | None = None,
) -> Repair:
    """The smallest repair that is found and confirmed in the time, or else the suspects.

    `sources` has the text of each of the encoding's files, to keep their comments and layout.
    """
    if cause := runner.refusal(encoding, assignment.settings):
        return _refused(encoding, cause)
    if len(encoding.text) > _MOST_TEXT:
        return Repair("wrong", note=f"The code is past the limit of {_MOST_TEXT:,} characters.")
    if not (sources and sources.keys() >= set(encoding.files)):
        code = encoding.text.removesuffix(f"{END_OF_FILE}\n")
        encoding, sources = from_text(code, encoding.name), {encoding.name: code}
    if assignment.space and assignment.model:
        vet(workers, assignment)
    deadline = time.monotonic() + seconds
    tests = sorted(tests, key=lambda test: len(test.instance.text))
    found: list[Test] = []
    while True:
        share = _SEARCH * time_left(deadline)
        draft = _searched(workers, assignment, encoding, [*found, *tests], share, sources)
        if draft.result not in ("right", "repaired"):
            return draft._replace(note=draft.note or _why_none(assignment))
        mended = from_text(draft.standalone, encoding.name) if draft.standalone else encoding
        failure, evidence = Confirmation(workers, assignment, mended).run(tests, deadline)
        if failure is None:
            return _supported(draft, evidence, assignment)
        if failure in found or not time_left(deadline):
            symptom = draft.symptom or "Your encoding fails on an instance."
            return draft.unconfirmed(_NO_TIME)._replace(symptom=symptom)
        found.insert(0, failure)


def _searched(
    workers: Workers,
    assignment: Assignment,
    encoding: Program,
    tests: Sequence[Test],
    seconds: float,
    sources: Mapping[str, str] | None,
) -> Repair:
    """The last result before the search ended, or before a candidate took it past a limit."""
    workers.dedicate(encoding.text)
    latest = Repair("wrong", symptom="Your encoding does not finish even on a small instance.")
    limits = Limits(None, assignment.settings.megabytes)
    job = assignment, encoding, tests, sources
    try:
        for step in workers.stream(
            _attempt, *job, budget=Budget.awaited(seconds), limits=limits, fresh=True
        ):
            if isinstance(step, str):
                activity.report(step)
            else:
                latest = step
    except MachineFault:
        raise
    except Stopped:
        pass
    return latest


def _attempt(
    assignment: Assignment,
    encoding: Program,
    tests: Sequence[Test],
    sources: Mapping[str, str] | None,
    budget: Budget,
) -> Iterator[str | Repair]:
    return attempt.attempt(assignment, encoding, tests, sources, budget)


def _supported(draft: Repair, evidence: str, assignment: Assignment) -> Repair:
    """A few stored instances cannot tell a repair from an edit that merely fits them."""
    note = "" if assignment.space and assignment.model else _NO_SPACE
    if draft.result == "right":
        return draft._replace(evidence=evidence or "but no instance could be tried", note=note)
    if note or not evidence:
        return draft.unconfirmed(note or _NO_TIME)
    return draft._replace(evidence=evidence)


def _why_none(assignment: Assignment) -> str:
    return _NO_TIME if assignment.space and assignment.model else _NO_SPACE


def _refused(encoding: Program, cause: str) -> Repair:
    """The cause begins with its place, if it has one."""
    place, _, why = cause.partition(": ")
    name = max((name for name in encoding.files if place.startswith(name)), key=len, default="")
    line = place.removeprefix(f"{name}:").partition(":")[0]
    if not (name and line.isdigit()):
        return Repair("wrong", symptom=cause)
    suspect = Finding("suspect", f"{why[0].upper()}{why[1:]}.", span=Span(name, int(line)))
    return Repair("located", (suspect,), "clingo refuses your encoding.")
