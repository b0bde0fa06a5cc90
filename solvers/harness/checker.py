"""Checking an encoding on one case or on many, in killable workers."""

from collections.abc import Generator, Iterable

from solvers.base.errors import InputError, Place, Stopped
from solvers.engine.faults import MachineFault
from solvers.engine.pool import in_parallel
from solvers.engine.program import Program
from solvers.engine.worker import Worker
from solvers.harness import runner
from solvers.harness.examiner import Examiner
from solvers.harness.referee import ModelFault, Referee
from solvers.harness.reference import Reference, read_reference
from solvers.harness.settings import Settings
from solvers.harness.sitting import Sitting
from solvers.harness.suite import Case
from solvers.harness.verdict import Verdict, blind_spot

PRELOAD = ("solvers.engine.application", "solvers.harness.checker")  # for `Worker(PRELOAD)`
_SLOW = "the model is too slow for this instance, so the solution file was taken on trust"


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
    limits = settings.backstop(len(case.solution or b""))
    try:
        return worker.call(check_here, encoding, case, settings, limits=limits)
    except (MachineFault, ImportError) as fault:
        return Verdict(case.name, "error", errors=(str(fault),), blame="machine")
    except Stopped as stop:
        if stop.reason == "crash":
            blame = "submission" if encoding.scripts else "machine"  # only a script gets at us
            return Verdict(case.name, "error", errors=(stop.message,), blame=blame)
        cause = runner.stop_message(stop.reason, settings)
        status, seconds = ("timeout", settings.seconds) if stop.reason == "time" else ("error", 0)
        return Verdict(case.name, status, seconds, errors=(cause,), stop=stop.reason)


def check_here(encoding: Program, case: Case, settings: Settings) -> Verdict:
    """As `check`, for code that already runs in a worker. It may raise `MachineFault`.

    Where there is a model, the stored answers count only if it is too slow to list its own.
    """
    referee = Referee(settings.model, case.instance, settings) if settings.model else None
    notes: tuple[str, ...] = ()
    try:
        if case.instance.fault:
            raise InputError(case.instance.fault)
        if referee and not case.vetted:
            try:
                reference, stale = _by_model(referee, case)
                if stale:
                    raise InputError(why_stale(), Place(case.solution_name))
            except ModelFault as fault:
                if case.solution is None or not fault.is_slowness:
                    raise
                reference, notes = _stored(case), (_SLOW,)
        else:
            reference = _stored(case)
        if reference.doubt:
            raise InputError(f"cannot tell: {reference.doubt}")
    except InputError as error:
        return Verdict(case.name, "error", errors=(str(error),), notes=notes, blame="suite")
    verdict = Examiner(Sitting(encoding, case.instance, settings), reference, referee).verdict(
        case.name
    )
    if verdict.passed and (cause := blind_spot(reference, settings, verdict.partial)):
        errors = (f"cannot tell: {case.solution_name} {cause}",)
        return verdict._replace(status="error", errors=errors, notes=(), blame="suite")
    return verdict._replace(notes=(*verdict.notes, *notes))


def compare_here(encoding: Program, instance: Program, settings: Settings) -> Verdict:
    """As `check_here`, against the model alone."""
    return check_here(encoding, Case(instance.name, instance, None), settings)


def why_stale(assignment: str | None = None) -> str:
    """What to say of a solution file that the model contradicts."""
    return (
        "it is stale: the model gives other answers, so one of the two is wrong; mend the model, "
        f"or renew the file with puzzlingo record -a {assignment or 'ASSIGNMENT'} --overwrite"
    )


def vet(worker: Worker, case: Case, settings: Settings) -> tuple[Case, bool]:
    """The case with the model's own answers, and whether the stored ones were stale.

    Checks on it are spared that run of the model. A fault of the model is an `InputError`.
    """
    limits = settings.backstop(len(case.solution or b""))
    return worker.call(_vet, case, settings, limits=limits) if settings.model else (case, False)


def _vet(case: Case, settings: Settings) -> tuple[Case, bool]:
    assert settings.model
    try:
        reference, stale = _by_model(Referee(settings.model, case.instance, settings), case)
    except ModelFault as fault:
        if case.solution is None or not fault.is_slowness:
            raise InputError(fault.cause, Place(case.instance.name)) from None
        return case._replace(vetted=True), False
    return case._replace(solution=reference.text().encode(), vetted=True), stale


def _stored(case: Case) -> Reference:
    if case.solution is None:
        raise InputError(f"there is no solution file {case.solution_name}")
    return read_reference(case.solution, case.solution_name)


def _by_model(referee: Referee, case: Case) -> tuple[Reference, bool]:
    """The model's answers, and whether the stored ones are others."""
    if case.solution is None:
        return referee.reference(), False
    stored = _stored(case)
    listed = set(stored.answers)
    reference = referee.reference(expected=len(listed))
    if stored.doubt:
        return reference, False
    if stored.partial or stored.maybe_lone or stored.abridged:
        right = referee.right(listed) if reference.partial else reference.answers.keys()
        return reference, not listed <= right
    return reference, listed != reference.answers.keys()
