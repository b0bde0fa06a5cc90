"""A worker for many small jobs on one assignment, and the time that they have taken."""

import time
from collections.abc import Callable
from typing import TypeVar

from solvers.base.errors import Stopped
from solvers.engine.faults import MachineFault
from solvers.engine.worker import Limits
from solvers.engine.workers import Workers
from solvers.review.assignment import Assignment

R = TypeVar("R")

SECONDS = 30  # the default budget


class Workshop:
    """Time is the processor's, so that a busy machine makes the same suite as an idle one."""

    def __init__(self, workers: Workers, assignment: Assignment, seconds: float = SECONDS) -> None:
        self.workers, self.assignment = workers, assignment
        self._seconds, self._spent = seconds, 0.0

    def within(self, share: float) -> bool:
        """Whether less than this share of the budget is spent."""
        return self._spent < share * self._seconds

    def renew(self) -> None:
        """Start the budget afresh."""
        self._spent = 0.0

    def run(self, job: Callable[..., R], *arguments: object, seconds: float) -> R | None:
        """`job(assignment, *arguments)`, or None if a limit stops it."""
        limits = Limits(seconds, self.assignment.settings.megabytes)
        try:
            result, took = self.workers.run(_timed, job, self.assignment, *arguments, limits=limits)
        except MachineFault:
            raise
        except Stopped:
            result, took = None, seconds
        self._spent += took
        return result


def _timed(job: Callable[..., R], *arguments: object) -> tuple[R, float]:
    start = time.process_time()
    return job(*arguments), time.process_time() - start
