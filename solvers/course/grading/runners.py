"""Where jobs run: on this machine's cores, or on a Dask cluster. Either is an `Executor`."""

import logging
import pickle
import threading
import zlib
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from importlib import import_module
from queue import Empty, SimpleQueue
from typing import Any, NamedTuple

from solvers import __version__
from solvers.core.errors import InputError, Place
from solvers.core.worker import Worker, cores
from solvers.course.grading.jobs import Job

CONNECT_SECONDS = 10
_GLANCE = 0.2  # seconds; on Windows a longer wait would keep Ctrl-C waiting too


class Runner(NamedTuple):
    """Takes jobs, a window of them at a time."""

    submit: Callable[[Job], "Future[Any]"]
    result: Callable[["Future[Any]"], Any]
    slots: int  # how many run at once
    window: int

    def finish(self, jobs: Iterable[Job]) -> Iterator[tuple[str, Any]]:
        """The key and result of each job as it ends, so that a slow one holds up no other."""
        ended: SimpleQueue[tuple[str, Future[Any]]] = SimpleQueue()

        def take() -> tuple[str, Any]:
            while True:
                with suppress(Empty):
                    key, future = ended.get(timeout=_GLANCE)
                    return key, self.result(future)

        running = 0
        for job in jobs:
            self.submit(job).add_done_callback(lambda done, key=job.key: ended.put((key, done)))
            running += 1
            while running >= self.window or not ended.empty():
                running -= 1
                yield take()
        for _ in range(running):
            yield take()


class _Workers:
    """A killable worker for each thread that asks."""

    def __init__(self) -> None:
        self._held: dict[int, tuple[tuple[str, ...], Worker]] = {}
        self._lock = threading.Lock()
        self._closed = False

    def run(self, job: Job) -> Any:
        try:
            return job.function(self._worker(job.preload), job.encoding, *job.arguments)
        finally:
            if job.encoding.scripts:  # a process that a script started must not slow the next job
                self._release()

    def _worker(self, preload: tuple[str, ...]) -> Worker:
        thread = threading.get_ident()
        if thread in self._held and self._held[thread][0] != preload:
            self._release()
        with self._lock:
            if self._closed:
                raise CancelledError
            return self._held.setdefault(thread, (preload, Worker(preload)))[1]

    def _release(self) -> None:
        with self._lock:
            held = self._held.pop(threading.get_ident(), None)
        if held:
            held[1].close()

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for _, worker in self._held.values():
                worker.close()


@contextmanager
def local(jobs: int | None = None) -> Generator[Runner, None, None]:
    """This machine. Leaving the block kills what still runs."""
    workers, slots = _Workers(), jobs or cores()
    executor = ThreadPoolExecutor(slots)
    try:
        yield Runner(partial(executor.submit, workers.run), Future[Any].result, slots, 4 * slots)
    finally:
        workers.close()
        executor.shutdown(cancel_futures=True)


@contextmanager
def cluster(address: str) -> Generator[Runner, None, None]:
    """The workers of a Dask scheduler. Dask gives the jobs of a lost worker to the others."""
    client = _connect(address)
    executor = client.get_executor(pure=False)

    def submit(job: Job) -> "Future[Any]":
        # As bytes, since Dask would search tuples for tasks of its own.
        packed = zlib.compress(pickle.dumps(job), 1)
        with _reporting(client, address):
            return executor.submit(_run_packed, __version__, packed)

    def result(future: "Future[Any]") -> Any:
        with _reporting(client, address):
            return future.result()

    try:
        with _reporting(client, address):
            slots = sum(client.nthreads().values())
        yield Runner(submit, result, slots, max(64, 4 * slots))
    finally:
        with suppress(Exception):
            client.close(timeout=CONNECT_SECONDS)


def _connect(address: str) -> Any:
    try:
        distributed: Any = import_module("distributed")
    except ImportError:
        raise InputError("--cluster needs Dask: python -m pip install distributed") from None
    for logger in ("distributed", "distributed.client"):  # they print tracebacks as they retry
        logging.getLogger(logger).setLevel(logging.CRITICAL)
    try:  # a client that is given a malformed address hangs as it is cleaned up
        distributed.comm.get_address_host_port(address)
    except (ValueError, NotImplementedError):
        raise InputError("expected an address such as tcp://host:8786", Place(address)) from None
    try:
        return distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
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
        if isinstance(error, CancelledError) or client.status != "running":
            cause = "the scheduler is gone"
        elif isinstance(error, ImportError) or isinstance(error.__cause__, ImportError):
            cause = "the scheduler and every worker need puzzlingo installed"
        raise InputError(f"{cause}; the results so far are saved", Place(address)) from None


_OF_THIS_DASK_WORKER = _Workers()


def _run_packed(version: str, packed: bytes) -> Any:
    if version != __version__:
        raise InputError(f"a Dask worker has puzzlingo {__version__}, and this is {version}")
    return _OF_THIS_DASK_WORKER.run(pickle.loads(zlib.decompress(packed)))
