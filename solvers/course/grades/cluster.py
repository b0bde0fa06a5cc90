"""Running jobs on the workers of a Dask scheduler."""

import logging
import pickle
import zlib
from collections.abc import Generator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from typing import Any

from solvers import __version__
from solvers.base.errors import InputError, Place
from solvers.base.lazy import lazy
from solvers.course.grades import jobs
from solvers.course.grades.jobs import Job, Mishap, Runner
from solvers.engine.pool import Pool

distributed: Any = lazy("distributed")

CONNECT_SECONDS = 10


@contextmanager
def connected(address: str) -> Generator[Runner, None, None]:
    """The workers of a Dask scheduler. Dask gives the jobs of a lost worker to the others."""
    client = _connect(address)

    def submit(job: Job) -> "Future[Any]":
        # As bytes, since Dask would search tuples for tasks of its own.
        packed = zlib.compress(pickle.dumps(job), 1)
        # Not Dask's executor: its future never ends if the scheduler dies during the fetch.
        ended: Future[Any] = Future()
        with _reporting(client, address):
            remote = client.submit(_run_packed, __version__, packed, pure=False)
            remote.add_done_callback(ended.set_result)
        return ended

    def result(ended: "Future[Any]") -> Any:
        with _reporting(client, address):
            try:
                return ended.result().result()
            except distributed.KilledWorker:
                return Mishap("machine", "one Dask worker after another died while running it")

    try:
        with _reporting(client, address):
            slots = sum(client.nthreads().values())
        yield Runner(submit, result, slots, max(64, 4 * slots))
    finally:
        with suppress(Exception):
            client.close(timeout=CONNECT_SECONDS)


def _connect(address: str) -> Any:
    if not find_spec("distributed"):
        raise InputError("--cluster needs Dask: python -m pip install distributed")
    connect = distributed.Client  # importing Dask sets up its loggers
    for logger in ("distributed", "distributed.client"):  # they print tracebacks as they retry
        logging.getLogger(logger).setLevel(logging.CRITICAL)
    try:  # a client that is given a malformed address hangs as it is cleaned up
        distributed.comm.get_address_host_port(address)
    except (ValueError, NotImplementedError):
        raise InputError("expected an address such as tcp://host:8786", Place(address)) from None
    try:
        return connect(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        cause = "no Dask scheduler answers here; dask scheduler prints its address when it starts"
        raise InputError(cause, Place(address)) from None


@contextmanager
def _reporting(client: Any, address: str) -> Generator[None, None, None]:
    """Turn the many errors of a broken cluster into one."""
    try:
        yield
    except Exception as error:
        cause = str(error).strip().partition("\n")[0]
        lost = CancelledError, distributed.comm.CommClosedError
        if isinstance(error, lost) or client.status != "running":
            cause = "the scheduler is gone"
        elif isinstance(error, ImportError) or isinstance(error.__cause__, ImportError):
            cause = "the scheduler and every worker need puzzlingo installed"
        raise InputError(f"{cause}; the results so far are saved", Place(address)) from None


_OF_THIS_DASK_WORKER = Pool()


def _run_packed(version: str, packed: bytes) -> Any:
    if version != __version__:
        raise InputError(f"a Dask worker has puzzlingo {__version__}, and this is {version}")
    return _OF_THIS_DASK_WORKER.run(jobs.run, pickle.loads(zlib.decompress(packed)))
