"""The work that runs a student's encoding. Jobs and results name no file, so they can travel."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, NamedTuple

from solvers.core.errors import InputError
from solvers.core.words import excerpt
from solvers.core.worker import Worker
from solvers.course import feedback
from solvers.course.findings import Finding
from solvers.course.grading.assignment import Task
from solvers.harness import checking
from solvers.harness.judging import Answers, Verdict
from solvers.harness.program import Program
from solvers.harness.settings import Settings
from solvers.play.drawing import Drawing

ABRIDGED = "the answer sets are too long to keep, and are abridged here"
_MOST_KEPT = 1 << 19  # characters of answer sets in one verdict
_EXPLAINING = ("solvers.course.diagnosis", "clorm")


class Job(NamedTuple):
    """`function(worker, encoding, *arguments)`, whose result is stored under the key."""

    key: str
    function: Callable[..., Any]
    encoding: Program
    arguments: tuple[object, ...]
    preload: tuple[str, ...]


class Remark(NamedTuple):
    """A finding as text and SVG, ready to be stored."""

    headline: str
    reasons: tuple[tuple[str, str], ...] = ()  # a sentence, and the rule that it speaks of
    svg: str = ""


class Advice(NamedTuple):
    """Why an encoding failed, or what the search for a counterexample came to."""

    instance: str = ""
    remarks: tuple[Remark, ...] = ()
    search: str = ""  # "refuted", "not refuted" or "unknown"
    notes: tuple[str, ...] = ()


def checking_job(key: str, encoding: Program, task: Task) -> Job:
    """Gives a `Verdict`."""
    return Job(key, _check, encoding, (task,), checking.PRELOAD)


def explaining_job(key: str, encoding: Program, task: Task, verdict: Verdict) -> Job:
    """Gives `Advice`."""
    return Job(key, _explain, encoding, (task, verdict), _EXPLAINING)


def refuting_job(
    key: str, encoding: Program, puzzle: str, settings: Settings, seconds: float
) -> Job:
    """Gives `Advice`."""
    from solvers.course.refuting import PRELOAD

    return Job(key, _refute, encoding, (puzzle, settings, seconds), PRELOAD)


def _check(worker: Worker, encoding: Program, task: Task) -> Verdict:
    verdict = checking.check(worker, encoding, task.case, task.settings)
    if any(" died" in error for error in verdict.errors):
        # The system may have killed it to make room for another's run.
        verdict = checking.check(worker, encoding, task.case, task.settings)
    kinds = verdict.missing, verdict.extra, verdict.duplicate
    atoms = (atom for kind in kinds for answer in kind.examples for atom in answer)
    if sum(map(len, atoms)) <= _MOST_KEPT:
        return verdict
    missing, extra, duplicate = map(_abridged, kinds)
    notes = (*verdict.notes, ABRIDGED)
    return verdict._replace(missing=missing, extra=extra, duplicate=duplicate, notes=notes)


def _abridged(answers: Answers) -> Answers:
    return answers._replace(examples=tuple((*map(excerpt, a[:5]),) for a in answers.examples))


def _explain(worker: Worker, encoding: Program, task: Task, verdict: Verdict) -> Advice:
    said = feedback.explain(worker, encoding, task.case, verdict, task.settings)
    return Advice(task.case.name, _remarks(said.findings))


def _refute(
    worker: Worker, encoding: Program, puzzle: str, settings: Settings, seconds: float
) -> Advice:
    from solvers.course.refuting import refute

    result = refute(worker, puzzle, encoding, settings, seconds)
    outcome = "refuted" if result.find else "not refuted" if result.tried else "unknown"
    return Advice("", _remarks(result.findings()), outcome, tuple(result.remarks()))


def _remarks(findings: Iterable[Finding]) -> tuple[Remark, ...]:
    return tuple(
        Remark(
            finding.headline,
            tuple(
                (sentence, f"{rule.place}: {rule.text}" if rule else "")
                for sentence, rule in finding.reasons
            ),
            _svg(finding.drawing),
        )
        for finding in findings
    )


def _svg(drawing: Drawing | None) -> str:
    with suppress(InputError):  # too large to draw
        return drawing.picture().svg() if drawing else ""
    return ""
