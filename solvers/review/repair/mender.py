"""Search in the worker, then confirm. This half runs in the caller's process."""

import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from solvers.base import activity
from solvers.base.errors import Stopped
from solvers.base.lazy import lazy
from solvers.engine.faults import MachineFault
from solvers.engine.program import END_OF_FILE, Program, from_text
from solvers.engine.worker import Limits, Worker
from solvers.harness import runner
from solvers.harness.suite import Case
from solvers.review.assignment import Assignment
from solvers.review.proof import sweep
from solvers.review.repair.confirmation import Confirmation, time_left
from solvers.review.repair.report import Repair, Suspicion
from solvers.review.vetting import vet

if TYPE_CHECKING:
    from solvers.review.repair import inquest
else:
    inquest = lazy("solvers.review.repair.inquest")

PRELOAD = (*sweep.PRELOAD, "solvers.review.repair.inquest")  # for `Worker(PRELOAD)`

SECONDS = 10

_SEARCH = 0.7  # its share of the time that is left; the rest is for confirming
_GRACE = 0.7  # seconds for a search to end by itself
_MOST_TEXT = 100_000  # characters of code
_NO_SPACE = "Without the teacher's model.lp and space.lp, only stored instances can be tried."
_NO_TIME = "No repair was found in the time given."


def suspects(
    worker: Worker,
    assignment: Assignment,
    encoding: Program,
    cases: Sequence[Case],
    seconds: float = 1.5,
) -> tuple[Suspicion, ...]:
    """At most three, the likeliest first. Among the cases, those that fail should come first."""
    if runner.refusal(encoding, assignment.settings) or len(encoding.text) > _MOST_TEXT:
        return ()
    with suppress(Exception):  # a verdict stands without them, so nothing here may cost it
        draft = _searched(worker, assignment, encoding, cases, seconds, None)
        return draft.unconfirmed("").suspects
    return ()


def repair(
    worker: Worker,
    assignment: Assignment,
    encoding: Program,
    cases: Sequence[Case],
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
        vet(worker, assignment)
    deadline = time.monotonic() + seconds
    cases = sorted(cases, key=lambda case: len(case.instance.text))
    found: list[Case] = []
    while True:
        share = _SEARCH * time_left(deadline)
        draft = _searched(worker, assignment, encoding, [*found, *cases], share, sources)
        if draft.result not in ("right", "repaired"):
            return draft._replace(note=draft.note or _why_none(assignment))
        mended = from_text(draft.standalone, encoding.name) if draft.standalone else encoding
        failure, evidence = Confirmation(worker, assignment, mended).run(cases, deadline)
        if failure is None:
            return _supported(draft, evidence, assignment)
        if failure in found or not time_left(deadline):
            symptom = draft.symptom or "Your encoding fails on an instance."
            return draft.unconfirmed(_NO_TIME)._replace(symptom=symptom)
        found.insert(0, failure)


def _searched(
    worker: Worker,
    assignment: Assignment,
    encoding: Program,
    cases: Sequence[Case],
    seconds: float,
    sources: Mapping[str, str] | None,
) -> Repair:
    """The last result before the search ended, or before a candidate took it past a limit."""
    worker.dedicate(encoding.text)
    latest = Repair("wrong", symptom="Your encoding does not finish even on a small instance.")
    limits = Limits(seconds + _GRACE, assignment.settings.megabytes)
    job = assignment, encoding, cases, seconds, sources
    try:
        for step in worker.stream(_inquest, *job, limits=limits, fresh=True):
            if isinstance(step, str):
                activity.report(step)
            else:
                latest = step
    except MachineFault:
        raise
    except Stopped:
        pass
    return latest


def _inquest(
    assignment: Assignment,
    encoding: Program,
    cases: Sequence[Case],
    seconds: float,
    sources: Mapping[str, str] | None,
) -> Iterator[str | Repair]:
    return inquest.inquest(assignment, encoding, cases, seconds, sources)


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
    suspect = Suspicion(name, int(line), f"{why[0].upper()}{why[1:]}.")
    return Repair("located", (suspect,), "clingo refuses your encoding.")
