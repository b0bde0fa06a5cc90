"""Grading on the workers of a Dask scheduler."""

from collections.abc import Generator
from concurrent.futures import Future
from contextlib import contextmanager
from typing import Any

from solvers.course.cluster import Route, connection, distributed
from solvers.course.grades import jobs
from solvers.course.grades.jobs import Executor, Job, NoResult
from solvers.engine.workers import Workers

_SAVED = "; the results so far are saved"
_OF_THIS_DASK_WORKER = Workers()


@contextmanager
def connected(route: Route) -> Generator[Executor, None, None]:
    """Dask gives the jobs of a lost worker to the others."""

    def submit(job: Job) -> "Future[Any]":
        # Not Dask's executor: its future never ends if the scheduler dies during the fetch.
        ended: Future[Any] = Future()
        with cluster.reporting(_SAVED):
            cluster.submit(_run, job).add_done_callback(ended.set_result)
        return ended

    def result(ended: "Future[Any]") -> Any:
        with cluster.reporting(_SAVED):
            try:
                return ended.result().result()
            except distributed.KilledWorker:
                return NoResult("machine", "one Dask worker after another died while running it")

    with connection(route) as cluster:
        yield Executor(submit, result, cluster.threads, max(64, 4 * cluster.threads))


def _run(job: Job) -> Any:
    return jobs.run(_OF_THIS_DASK_WORKER, job)
