"""What needs the teacher's files: Test, Prove and Hint. All that they tell passes `hint_levels`."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from typing import NamedTuple

from solvers import __version__
from solvers.base.words import plural
from solvers.course.grades.causes import of_verdict
from solvers.course.grades.records import plain
from solvers.course.grades.student_page import drawn_once
from solvers.course.hint_levels import (
    LEVELS,
    Hints,
    feedback_up_to,
    lower,
    repair_up_to,
    suspect_up_to,
)
from solvers.diagnosis.finding import Finding
from solvers.engine.budget import Budget
from solvers.engine.faults import MachineFault
from solvers.harness import checker
from solvers.harness.report import differences
from solvers.harness.suite import Test
from solvers.harness.verdict import Verdict
from solvers.review import questions
from solvers.review.assignment import Assignment
from solvers.review.feedback import explanation
from solvers.review.repair import repairer, suspects
from solvers.review.repair.attempt import REFUSED
from solvers.review.repair.report import Repair
from solvers.review.search.outcome import Outcome
from solvers.review.search.report import Report, proof_report, refutation_report
from solvers.review.search.searches import REFUTE_SECONDS
from solvers.review.size_flag import resized
from solvers.server import parts
from solvers.server.job import Job, as_mistake
from solvers.server.job_request import Event, Given, Standing

_TONES: dict[str, parts.Tone] = {"proved": "good", "refuted": "bad", "unknown": "open"}
_OPEN = "This test could not be run, which is no fault of yours. Please tell your teacher."
_FOREIGN = "The server does not know this test as one of its counterexamples. Remove it."
_SPARED = "A smaller test has met a limit."
_REFUSED = "is refused by clingo"


class _Row(NamedTuple):
    """One test, as the page lists it."""

    name: str
    status: str
    details: Sequence[str] = ()


def test(job: Job) -> Iterator[Event]:
    """The public tests and the kept ones, the smallest first. Then why the smallest fails."""
    given = [*(Given(each.name, None) for each in job.assignment.loaded), *job.request.kept]
    known = {each: test for each in given if (test := job.setting.test_of(each))}
    rows = [_Row(each.name, "not run", [_FOREIGN]) for each in given if each not in known]
    yield from (parts.appended(parts.part("list", "row", row=row)) for row in rows)
    checked: dict[Given, tuple[Test, Verdict]] = {}
    for done, each in enumerate(sorted(known, key=lambda each: known[each].size)):
        job.workers.progress(f"testing {each.name}", done, len(known))
        if any(verdict.stop for _, verdict in checked.values()):
            rows.append(_Row(each.name, "not run", [_SPARED]))
        else:
            checked[each] = _checked(job, known[each])
            rows.append(_row(job, checked[each][1]))
        yield parts.appended(parts.part("list", "row", row=rows[-1]))
    yield _summary(job, rows)
    if failure := explanation.smallest(checked.values()):
        job.workers.progress(f"explaining {failure[0].name}")
        said = explanation.explain(job.workers, job.assignment, job.encoding, *failure)
        instance = next(each for each, pair in checked.items() if pair[1] is failure[1])
        yield from _feedback(job, said.findings, failure[1], instance, f"On {instance.name}")
    elif rows and all(row.status == "success" for row in rows):
        yield {"standing": Standing("passing")}


def locate(job: Job) -> Iterator[Event]:
    """The lines that are suspected, where the feedback on an instance has named none."""
    if first := job.setting.test_of(job.request.instance):
        job.workers.progress("looking for the line at fault")
        others = (each for each in job.assignment.loaded if each != first)
        tests = [_vetted(job, first), *(each for each in others if not each.on_trust)]
        found = repairer.suspects(
            job.workers, job.assignment, job.encoding, tests, suspects.SECONDS
        )
        told = [suspect_up_to(each, "where") for each in found[:1]]
        yield parts.part("where", "where", told, suspects=told, sources=dict(job.request.files))


def prove(job: Job) -> Iterator[Event]:
    """For the page, and for `prove --server`."""
    space, size = job.assignment.required_space(), job.request.size
    with as_mistake():
        asked = space if size is None else resized(space, size)
    seconds, note = _work(job, questions.PROVE_SECONDS)
    outcome = questions.proof(job.workers, job.assignment, job.encoding, seconds, asked)
    yield from _reported(job, outcome, proof_report(outcome), note)


def refute(job: Job) -> Iterator[Event]:
    """For `refute --server`. With `boards` and no time, the limit on a job ends it."""
    request, (seconds, note) = job.request, _work(job, REFUTE_SECONDS)
    flags = None if request.boards and not request.seconds else seconds, request.boards
    outcome = questions.refutation(job.workers, job.assignment, job.encoding, *flags, request.seed)
    yield from _reported(job, outcome, refutation_report(outcome), note)


def repair(job: Job) -> Iterator[Event]:
    """For `repair --server`. It confirms as a local run does, and so says the same."""
    assignment, (seconds, note) = job.assignment, _work(job, repairer.SECONDS)
    found = _repaired(job, replace(assignment, unions=(), larger=()), seconds)
    told = repair_up_to(found, assignment.hints)
    yield _record(Hints(told, assignment.hints, assignment.caveat), note)
    yield _standing_of(found)


def hint(job: Job) -> Iterator[Event]:
    """For the page: each step that the assignment allows. It confirms as `grade` does, sooner."""
    assignment = job.assignment
    found = _repaired(job, assignment, _work(job, repairer.SECONDS)[0])
    # A level that tells no more than the one before it is no step.
    steps = dict.fromkeys(repair_up_to(found, lower(each, assignment.hints)) for each in LEVELS[1:])
    values = {"sources": dict(job.request.files), "caveat": assignment.caveat}
    yield {"steps": [parts.part("hints", "hint", e.suspects, repair=e, **values) for e in steps]}
    yield _standing_of(found)


def _repaired(job: Job, assignment: Assignment, seconds: float) -> Repair:
    work = job.encoding, assignment.tests(), Budget.awaited(seconds), dict(job.request.files)
    return repairer.repair(job.workers, assignment, *work)


def _standing_of(found: Repair) -> Event:
    if found.result == "right":
        return {"standing": Standing("passing")}
    fault = _REFUSED if found.symptom == REFUSED else "is wrong in another way"
    return {"standing": Standing("stuck", found.unmet, fault)}


def _work(job: Job, default: float) -> tuple[float, str]:
    """The seconds' worth for a search, and a note if that is less than was asked for."""
    asked, most = job.request.seconds, job.setting.most_work
    note = f"this server gives a search {most:g} s of work at most"
    return min(asked or default, most), note if asked and asked > most else ""


def _record(result: Report | Hints, note: str) -> Event:
    return {"record": plain(result), "note": note, "version": __version__}


def _vetted(job: Job, test: Test) -> Test:
    """A kept one gets the answers that the model gives today."""
    return test if test.solution else checker.vet(job.workers, test, job.assignment.settings)[0]


def _checked(job: Job, test: Test) -> tuple[Test, Verdict]:
    test = _vetted(job, test)
    verdict = checker.check(
        job.workers, job.encoding, test, job.assignment.settings._replace(warm=True)
    )
    if not verdict.passed and verdict.blame == "machine":
        raise MachineFault(verdict.errors[0])
    return test, verdict


def _row(job: Job, verdict: Verdict) -> _Row:
    if not verdict.passed and verdict.blame != "submission":
        return _Row(verdict.name, "not run", [_OPEN])
    if allowed := _more_when_marked(job, verdict):
        words = f"On this server it was {verdict.errors[0]}. The assignment allows {allowed}."
        return _Row(verdict.name, "stopped", [words])
    limits = verdict.errors if verdict.stop else ()
    return _Row(verdict.name, verdict.status, [*limits, *differences(verdict), *verdict.notes])


def _more_when_marked(job: Job, verdict: Verdict) -> str:
    """The assignment's own limit, if the verdict rests on a lower one of the server."""
    (seconds, megabytes), here = job.setting.allowed, job.assignment.settings
    if verdict.stop == "time" and seconds != here.seconds:
        return f"{seconds:g} s"
    return f"{megabytes} MB" if verdict.stop == "memory" and megabytes != here.megabytes else ""


def _summary(job: Job, rows: Sequence[_Row]) -> Event:
    statuses = [row.status for row in rows]
    passed = statuses.count("success")
    if not rows:
        return parts.verdict("open", "There is no test yet.", "Prove finds some to keep.")
    if passed == len(rows):
        further = " Prove tries every small instance." if job.assignment.space else ""
        words = f"Passed {'the one test' if passed == 1 else f'all {passed} tests'}."
        return parts.verdict("good", words, f"That is a sample, and no proof.{further}")
    tone = "open" if {*statuses} <= {"success", "stopped", "not run"} else "bad"
    return parts.verdict(tone, f"Passed {passed} of {plural(len(rows), 'test')}.")


def _reported(job: Job, outcome: Outcome, report: Report, note: str) -> Iterator[Event]:
    told = report._replace(findings=feedback_up_to(report.findings, job.assignment.hints))
    yield _record(told, note)
    if report.errors:
        yield parts.part("verdict", "refused", errors=report.errors)
        yield {"standing": Standing("stuck", fault=_REFUSED)}
        return
    yield parts.verdict(_TONES[report.result], *report.remarks or [""])
    if found := outcome.counterexample:
        instance = (
            Given(found.stored.name, None) if found.stored else job.setting.sealed(found.facts)
        )
        yield from _feedback(job, report.findings, found.verdict, instance, "A counterexample")
        if instance.seal:
            yield {"keep": asdict(instance)}
    elif report.result == "proved":
        yield {"standing": Standing("proved")}


def _feedback(
    job: Job, findings: tuple[Finding, ...], verdict: Verdict, instance: Given, heading: str
) -> Iterator[Event]:
    told = list(drawn_once(feedback_up_to(findings, job.assignment.hints)))
    several = parts.names_files(told, job.encoding.name)
    event = parts.part(
        "findings", "feedback", told, heading=heading, findings=told, name_files=several
    )
    yield event
    if job.assignment.hints != "none" and verdict.status == "failure" and not event["marks"]:
        yield {"locate": asdict(instance)}
    unmet = tuple(dict.fromkeys(words for each in findings for words in each.requirements))
    yield {"standing": Standing("stuck", unmet, _fault(job, verdict))}


def _fault(job: Job, verdict: Verdict) -> str:
    if verdict.stop:
        return f"meets the {verdict.stop} limit"
    if verdict.errors:
        return _REFUSED
    if "#show" in (verdict.mistake or ""):
        return "shows the wrong atoms"
    return of_verdict(verdict, "optimal " * job.assignment.settings.optimizing)[0]
