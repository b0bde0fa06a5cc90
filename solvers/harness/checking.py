"""Checking an encoding on one case or on many, in killable workers."""

from collections.abc import Generator, Iterable

from solvers.core.errors import InputError, Stopped
from solvers.core.worker import Worker, in_parallel
from solvers.harness import running
from solvers.harness.judging import Reference, Verdict, judge, read_reference
from solvers.harness.program import Program
from solvers.harness.settings import Settings
from solvers.harness.suite import Case

PRELOAD = ("solvers.harness.application", "solvers.harness.checking")  # for `Worker(PRELOAD)`


def check_all(
    encoding: Program, cases: Iterable[Case], settings: Settings, jobs: int | None = None
) -> Generator[Verdict, None, None]:
    """The verdict on each case, in order, `jobs` at a time."""
    settings = settings._replace(warm=True)  # these workers see one encoding, under one limit
    return in_parallel(
        lambda worker, case: check(worker, encoding, case, settings), cases, jobs, PRELOAD
    )


def check(worker: Worker, encoding: Program, case: Case, settings: Settings) -> Verdict:
    """The verdict on one case. The encoding never runs in the worker's own process."""
    try:
        return worker.call(check_here, encoding, case, settings, limits=settings.backstop)
    except Stopped as stop:
        if stop.reason == "crash":
            return Verdict(case.name, "error", errors=(stop.message,))
        cause = running.stop_message(stop.reason, settings)
        status, seconds = ("timeout", settings.seconds) if stop.reason == "time" else ("error", 0)
        return Verdict(case.name, status, seconds, errors=(cause,), stop=stop.reason)


def check_here(encoding: Program, case: Case, settings: Settings) -> Verdict:
    """As `check`, for code that already runs in a worker."""
    if case.instance.fault:
        return Verdict(case.name, "error", errors=(case.instance.fault,))
    try:
        if case.solution is None:
            raise InputError(f"there is no solution file {case.solution_name}")
        reference = read_reference(case.solution, case.solution_name)
    except InputError as error:
        return Verdict(case.name, "error", errors=(str(error),))
    program = running.assemble(encoding, case.instance, settings)
    wanted = reference.answers.total() + 1  # one more than expected is enough to fail
    verdict = _attempt(case.name, program, reference, wanted, settings)
    # The answers of a partial list may come late, so look further while there is time.
    while _may_settle(verdict, reference, wanted, settings):
        wanted *= 10
        verdict = _attempt(case.name, program, reference, wanted, settings, verdict.seconds)
    return verdict


def _may_settle(verdict: Verdict, reference: Reference, asked: int, settings: Settings) -> bool:
    undecided = reference.partial and verdict.status == "error" and verdict.found == asked
    return undecided and not settings.correct and asked < (settings.models or asked + 1)


def _attempt(
    name: str,
    program: Program,
    reference: Reference,
    wanted: int,
    settings: Settings,
    spent: float = 0,
) -> Verdict:
    optima = settings.all_optima or (settings.optimize and settings.correct)
    models = min(wanted, settings.models or wanted)
    if settings.optimizing and not optima:
        models = 0  # any other number would stop clingo short of the optimum
    left = settings._replace(seconds=round(max(0.001, settings.seconds - spent), 3))
    run = running.run(program, models, left if spent else settings, optima)
    if run.output is None:
        status = "timeout" if run.stop == "time" else "error"
        verdict = Verdict(name, status, errors=run.errors, stop=run.stop, phase=run.phase)
    else:
        verdict = judge(name, run.output, reference, settings)
    return verdict._replace(seconds=spent + run.seconds, warnings=run.warnings)
