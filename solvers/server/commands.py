"""From a request to its events, in a process of the pool."""

import gc
from collections.abc import Callable, Iterator
from functools import cache
from itertools import count

from solvers.base.progress import Progress
from solvers.engine.faults import MachineFault
from solvers.engine.supervisor import memory_cap
from solvers.engine.worker import Order
from solvers.engine.workers import Workers
from solvers.harness.settings import Settings
from solvers.review.assignment import Assignment
from solvers.server import checking, exploring, limits, parts
from solvers.server.job import Job, Mistake, Setting, as_mistake
from solvers.server.job_request import Command, Event, JobRequest
from solvers.server.sources import program_of

_COMMANDS: dict[Command, Callable[[Job], Iterator[Event]]] = {
    "lint": exploring.lint,
    "draw": exploring.draw,
    "run": exploring.run,
    "why": exploring.why,
    "test": checking.test,
    "locate": checking.locate,
    "prove": checking.prove,
    "refute": checking.refute,
    "hint": checking.hint,
    "repair": checking.repair,
}
_IMPORTED_AHEAD = (
    __name__,
    "solvers.diagnosis.why.jobs",
    "solvers.review.feedback.wrong_answers",
    "solvers.review.feedback.plain_faults",
    "solvers.review.search.confirmation",
)
_LINTS_OF_A_PROCESS = 100  # clingo never frees a name

_lints = count(1)


def order_for(setting: Setting, request: JobRequest) -> Order:
    """The job. What it raises is for the teacher alone."""
    if request.command == "lint":  # to send the assignment would take as long as the job
        own = setting.assignment
        setting = setting._replace(
            assignment=Assignment(own.file, Settings(megabytes=own.settings.megabytes))
        )
    return Order(_perform, (setting, request), __name__)


def warm_up() -> Order:
    """A job that has the processes start, and import what the others need."""
    return Order(_warm_up, (), __name__)


def _perform(setting: Setting, request: JobRequest, progress: Progress) -> Iterator[Event]:
    progress("reading")  # from here on, the queue counts its time and may pause it
    workers = _workers()
    workers.progress, faults = progress, workers.faults
    workers.start(*_IMPORTED_AHEAD)
    try:
        # Not among the order's limits, for which this process and its workers would be renewed.
        with memory_cap(max(setting.assignment.settings.megabytes, limits.MEGABYTES)):
            with as_mistake():
                encoding = program_of(request.files)
            yield from _COMMANDS[request.command](Job(workers, setting, request, encoding))
    except Mistake as mistake:
        yield {"error": str(mistake), "stopped": False}
    finally:
        # Lint takes less time than a new process does, and has its own pool.
        if request.command != "lint" or next(_lints) % _LINTS_OF_A_PROCESS == 0:
            workers.dedicate(object())  # which frees its memory, and keeps the next visitor apart
            gc.collect()  # a worker does so seldom, and this one lives long
    if workers.faults > faults:  # feedback goes on without a run that was killed
        raise MachineFault("a process of the job was killed")


def _warm_up(progress: Progress) -> Iterator[Event]:
    _workers().start(*_IMPORTED_AHEAD)
    _workers().run(int)
    yield parts.verdict("", "ready")  # the templates are compiled by now


@cache
def _workers() -> Workers:
    return Workers(1)
