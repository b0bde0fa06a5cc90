"""`why`, from a request to its explanation: read the program, run it, then look for the cause."""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from solvers.base.errors import InputError, Place
from solvers.base.lazy import lazy_jobs
from solvers.base.words import plural
from solvers.diagnosis.finding import Cure, Finding
from solvers.diagnosis.span import Span
from solvers.diagnosis.why.explanation import Explanation
from solvers.diagnosis.why.request import Request
from solvers.diagnosis.why.symptom import GROWING, Symptom
from solvers.engine.budget import Budget
from solvers.engine.clock import stopwatch
from solvers.engine.faults import LimitMet
from solvers.engine.worker import Limits
from solvers.engine.workers import Workers

if TYPE_CHECKING:
    from solvers.diagnosis.why import jobs, observation
else:  # only the worker needs clingo
    jobs, observation = lazy_jobs("solvers.diagnosis.why", "jobs", "observation")

SECONDS = 10

_REFUSED = "clingo refuses the program."
# Of the time: for reading; for the run itself, or less if the text shows why it would not end.
_READING_SHARE, _SHARE, _DOOMED_SHARE = 0.2, 0.6, 0.15
_STEPPING_SHARE = 0.2  # of the run's, for an incremental program that finds no answer
_WATCH = 2  # seconds at most, to see which rule grows


def why(workers: Workers, request: Request, limits: Limits) -> Explanation:
    """Bad input is an `InputError`. At a limit, it is what is known by then."""
    program, seconds, taken = request.program, limits.seconds or SECONDS, stopwatch()
    workers.progress("reading")
    workers.run(jobs.check, request, limits=Limits(SECONDS))
    traps = None
    with suppress(LimitMet):
        traps = workers.run(jobs.read, request, limits=_part(limits, _READING_SHARE))
    if refusals := [each for each in traps or () if each.level == "error"]:
        return Explanation("refused", _REFUSED, tuple(refusals))
    if program.scripts and not program.single_shot and not request.is_incremental:
        cause = "a script's `main` decides what is grounded and solved, and `why` cannot follow it"
        raise InputError(cause, Place(program.name))
    is_doomed = any(each.code in GROWING and each.level == "warning" for each in traps or ())
    workers.progress("running clingo")
    symptom, stop = _observed(
        workers, request, _part(limits, _DOOMED_SHARE if is_doomed else _SHARE)
    )
    explanation = Explanation(symptom.result, _headline(request, symptom, stop))
    rest = _part(limits, max(1 - taken() / seconds, 1 - _READING_SHARE - _SHARE))
    workers.progress("looking for the cause")
    try:
        for findings in _findings(workers, request, symptom, traps or [], rest):
            explanation = explanation._replace(findings=tuple(findings))
    except LimitMet as limit:
        late = f"stopped by the time limit of {seconds:g} s"
        return explanation._replace(stopped=late if limit.reason == "time" else limit.message)
    if explanation.result == "satisfiable" and not explanation.findings:
        more = (
            "It is too long to be read for traps." if traps is None else "Nothing in it is suspect."
        )
        return explanation._replace(headline=f"{explanation.headline} {more}")
    return explanation


def _part(limits: Limits, share: float) -> Limits:
    return limits._replace(seconds=(limits.seconds or SECONDS) * share)


def _observed(workers: Workers, request: Request, limits: Limits) -> tuple[Symptom, str]:
    """The last that was known, and the limit that ended the run if one did."""
    known, patience = deque([Symptom()], 1), (limits.seconds or SECONDS) * _STEPPING_SHARE
    job = observation.observe, request, patience
    try:
        known.extend(workers.stream(*job, limits=limits, fresh=True))
    except LimitMet as limit:
        if limit.reason == "crash":
            return Symptom("refused", error=limit.message), ""
        late = f"is still going after {limits.seconds:g} s" if limit.reason == "time" else ""
        return known[0], late or f"is {limit.message}"
    return known[0], ""


def _findings(
    workers: Workers, request: Request, symptom: Symptom, traps: list[Finding], limits: Limits
) -> Iterator[list[Finding]]:
    warnings = [each for each in traps if each.level == "warning"]
    yield warnings
    if symptom.phase == "unstarted":
        return
    if symptom.result != "endless" or symptom.phase == "stepping":
        budget = Budget.awaited(limits.seconds or SECONDS)
        yield from workers.stream(
            jobs.explain, request, symptom, traps, budget=budget, limits=limits, fresh=True
        )
    elif symptom.phase == "grounding":
        job = jobs.runaway, request, symptom, traps, min(_WATCH, (limits.seconds or SECONDS) / 2)
        yield workers.run(*job, limits=limits, fresh=True)
    elif symptom.phase == "unstopped":
        message = "The constants imin and istop keep clingo from stopping at the first answer."
        cure = Cure("Set the last step with `#const imax=...`, or take them out.")
        yield [Finding("search", message, span=Span(request.program.name), cures=(cure,))]
    else:
        yield [*warnings, _hard_search(request)]


def _hard_search(request: Request) -> Finding:
    message = "Grounding ends, so no rule grows without bound: it is the search that takes long."
    longer = ", or give it more time with -t" if request.command else ""
    cure = Cure(f"Ask again on a smaller instance{longer}.")
    return Finding("search", message, span=Span(request.program.name), cures=(cure,))


def _headline(request: Request, symptom: Symptom, stop: str) -> str:
    question, steps = request.question, plural(symptom.horizon, "step")
    at_step = f" at step {symptom.horizon}, where clingo stops" * request.is_incremental
    answer = "optimal answer" if symptom.costs else "answer"
    body = f"`{question.body}`" if question else ""
    endless = {
        "grounding": f"Grounding {stop}.",
        "solving": f"The search for an answer {stop}.",
        "optimising": f"It has answers, but the search for the optimum {stop}.",
        "asking": f"It has answers, but the search for one with or without {body} {stop}.",
        "unstopped": f"It has answers, but clingo goes on past step {symptom.horizon}.",
        "stepping": f"There is no answer within {steps}, and clingo would go on adding more.",
    }
    if symptom.phase == "unstarted":
        unsatisfiable = "clingo solves nothing, since imax allows no step."
    elif symptom.phase == "unstopped":
        unsatisfiable = f"There is no answer{at_step} for imin or istop. Earlier steps have some."
    elif not symptom.is_last_step:
        unsatisfiable = f"From step {symptom.horizon} on there is no answer, however many follow."
    else:
        unsatisfiable = f"The program has no answer{at_step}."
    return {
        "refused": _REFUSED,
        "endless": endless.get(symptom.phase, ""),
        "unsatisfiable": unsatisfiable,
        "satisfiable": f"The program has an answer{at_step}.",
        "never": f"No {answer} satisfies {body}{at_step}.",
        "sometimes": f"Some {answer}s satisfy {body}{at_step}, and some do not.",
        "always": f"Every {answer} satisfies {body}{at_step}.",
    }[symptom.result]
