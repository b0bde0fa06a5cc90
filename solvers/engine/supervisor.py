"""The far end of a `Worker`: the process that runs its jobs and never outlives its parent.

Where there is `fork`, this process only watches. It forks a runner, forks the next when a job
asks for a fresh one, and kills the whole process group when the pipe from its parent closes.
Without `fork` it runs the jobs itself, and a thread watches the pipe.
"""

import gc
import os
import pickle
import signal
import sys
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from queue import SimpleQueue
from select import select
from threading import Thread
from typing import TYPE_CHECKING, Any, BinaryIO, NoReturn

from solvers.base.lazy import lazy

if sys.platform == "win32":
    from solvers.engine import windows
else:
    import resource

if TYPE_CHECKING:
    import traceback
else:
    traceback = lazy("traceback")

_WANTS_SUCCESSOR = 75  # a runner's exit code when it leaves on purpose
_EXITING = 0.0005  # seconds between two looks at a runner that is leaving
_MOST_NAMES = 16_000  # bytes, which fit into a pipe
_KEPT_LOADED = ("solvers.", "psutil")  # modules that one runner imports, and later ones inherit

_jobs_done = 0
before_leaving: list[Callable[[], None]] = []  # a runner calls these before it makes way


def can_fork() -> bool:
    """Whether to use `fork`. PUZZLINGO_NO_FORK=1 gives any system the ways of Windows."""
    return hasattr(os, "fork") and not os.environ.get("PUZZLINGO_NO_FORK")


def send(stream: BinaryIO, message: object) -> None:
    """Write one message in one piece."""
    stream.write(pickle.dumps(message, pickle.HIGHEST_PROTOCOL))
    stream.flush()


def is_used() -> bool:
    """Whether this process has run a job before the present one."""
    return _jobs_done > 0


def _end_all() -> None:
    """Kill this process and every one that it started."""
    if sys.platform == "win32":
        os._exit(1)  # which closes the Job Objects that hold them
    os.killpg(0, signal.SIGKILL)


def serve(lifeline: int | None, module: str) -> None:
    """Run the jobs that arrive on standard input. A lifeline says that forking is allowed."""
    jobs, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    gc.set_threshold(50_000)  # at the usual 700, a large proof spends much of its time there
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1):  # whatever a job reads or prints must not touch the messages
        os.dup2(nowhere, descriptor)
    try:
        _load(["solvers.engine.application", *module.split()])
        if lifeline is None:
            _run_jobs(_watched(jobs), replies)
        else:
            _supervise(lifeline, jobs, replies)
    finally:
        _end_all()


def _load(modules: Iterable[str]) -> None:
    """Once, and outside any limit. Every later runner then has them."""
    for module in modules:
        with suppress(ImportError):  # the job that needs it will say so
            import_module(module)


def _supervise(lifeline: int, jobs: BinaryIO, replies: BinaryIO) -> None:
    gc.freeze()  # a runner then never copies these pages just to collect garbage
    while True:
        runner_gone, runner_alive = os.pipe()
        runner = os.fork()
        if runner == 0:
            _be_runner(jobs, replies, runner_alive)
        os.close(runner_alive)
        if lifeline in select([lifeline, runner_gone], [], [])[0]:
            return
        used = os.read(runner_gone, _MOST_NAMES).decode().split()
        os.close(runner_gone)
        # It may have been paused between its farewell and its exit, so keep watching.
        while not (ended := os.waitpid(runner, os.WNOHANG))[0]:
            if select([lifeline], [], [], _EXITING)[0]:
                return
        code = os.waitstatus_to_exitcode(ended[1])
        if code != _WANTS_SUCCESSOR:
            send(replies, ("died", code))
            return
        _load(used)
        gc.freeze()


def _be_runner(jobs: BinaryIO, replies: BinaryIO, farewell: int) -> NoReturn:
    try:
        _run_jobs(lambda: pickle.load(jobs), replies)
        for tidy in before_leaving:
            tidy()
        used = (name for name in list(sys.modules) if name.startswith(_KEPT_LOADED))
        os.write(farewell, " ".join(used).encode())
        os._exit(_WANTS_SUCCESSOR)
    finally:
        os._exit(1)


def _watched(jobs: BinaryIO) -> Callable[[], bytes]:
    """Take jobs through a thread, which sees the pipe close even while a job runs."""
    waiting: SimpleQueue[bytes] = SimpleQueue()

    def watch() -> None:
        try:
            while True:
                waiting.put(pickle.load(jobs))
        finally:
            _end_all()

    Thread(target=watch, daemon=True).start()
    return waiting.get


def _run_jobs(next_job: Callable[[], bytes], replies: BinaryIO) -> None:
    """Run jobs until one asks that the process is not used again."""
    global _jobs_done

    def report(doing: str, done: int | None = None, total: int | None = None) -> None:
        send(replies, ("report", (doing, done, total)))

    fresh = False
    while not fresh:
        packed = next_job()
        try:
            function, arguments, megabytes, fresh, reports = pickle.loads(packed)
            further = {"progress": report} if reports else {}
            send(replies, ("started", None))
            with memory_cap(megabytes):
                items: Iterator[Any] = function(*arguments, **further)
                for item in items:
                    send(replies, ("item", item))
        except Exception as error:
            send(replies, ("raised", _portable(error)))
        else:
            send(replies, ("done", None))
        _jobs_done += 1


def _portable(error: Exception) -> tuple[Exception, str]:
    """The error in a form that survives pickling, and its traceback as text."""
    trace = "".join(traceback.format_exception(error))
    try:
        return pickle.loads(pickle.dumps(error)), trace
    except Exception:
        return RuntimeError(repr(error)), trace


@contextmanager
def memory_cap(megabytes: int | None) -> Generator[None, None, None]:
    """Cap this process, and each that it starts."""
    if megabytes is None:
        yield
    elif sys.platform == "win32":
        windows.own_job().cap(megabytes)
        try:
            yield
        finally:
            windows.own_job().cap(None)
    else:
        soft, hard = resource.getrlimit(resource.RLIMIT_AS)
        most = sys.maxsize if hard == resource.RLIM_INFINITY else hard
        resource.setrlimit(resource.RLIMIT_AS, (min(megabytes << 20, most), hard))
        try:
            yield
        finally:
            resource.setrlimit(resource.RLIMIT_AS, (soft, hard))
