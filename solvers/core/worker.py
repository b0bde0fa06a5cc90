"""The one killable worker. Grounding ignores interrupts, so only a process can be timed out.

A job is a module-level function and its arguments, all picklable. Never send a `clingo.Symbol`:
unpickling one crashes the process.
"""

import os
import pickle
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from queue import Empty, Queue, SimpleQueue
from typing import Any, NamedTuple, TypeVar, cast

from solvers.core.errors import Stopped
from solvers.core.launching import launch, listen
from solvers.core.supervisor import can_fork, kill_tree, send

Item = TypeVar("Item")
Result = TypeVar("Result")
_Message = tuple[str, Any]

_GLANCE = 0.2  # seconds; on Windows a longer wait would keep Ctrl-C waiting too


class Limits(NamedTuple):
    """What one job may use. The clock starts when the job does."""

    seconds: float | None = None
    megabytes: int | None = None


UNLIMITED = Limits()


def cores() -> int:
    """How many processors this process may use."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Worker:
    """Runs one job at a time in another process, which starts on demand and dies with this one."""

    def __init__(self, preload: tuple[str, ...] = ()) -> None:
        """`preload` names modules to import once, ahead of all jobs."""
        self._preload = preload
        self._process: _Process | None = None
        self._closed = False
        self._lock = threading.Lock()

    def __enter__(self) -> "Worker":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def call(
        self,
        function: Callable[..., Result],
        *arguments: object,
        limits: Limits = UNLIMITED,
        fresh: bool = False,
    ) -> Result:
        """The function's result. See `stream`."""
        (result,) = self.stream(_once, function, arguments, limits=limits, fresh=fresh)
        return cast(Result, result)

    def stream(
        self,
        function: Callable[..., Iterable[Item]],
        *arguments: object,
        limits: Limits = UNLIMITED,
        fresh: bool = False,
    ) -> Generator[Item, None, None]:
        """What the function yields, as it comes.

        Raises `Stopped` at a limit or a crash, and otherwise whatever the function raises.
        With `fresh`, no later job runs in the process that ran this one.
        """
        job = pickle.dumps((function, arguments, limits.megabytes, fresh))
        process = self.start()
        reusable = False
        try:
            process.send(job)
            ending, value = yield from process.items(limits.seconds)
            reusable = ending != "died" and (process.forks or not fresh)
        finally:
            if not reusable:
                self._discard()
        if ending == "died":
            raise Stopped("crash", _crash_message(value))
        if ending == "raised":
            error, trace = value
            if isinstance(error, MemoryError):
                self._discard()
                raise Stopped("memory", _memory_message(limits))
            raise error from RuntimeError(f"in the worker:\n{trace}")

    def start(self) -> "_Process":
        """Start the process now, so that it loads while this one does something else."""
        with self._lock:
            if self._closed:
                raise Stopped("crash", "the worker is closed")
            self._process = self._process or _Process(self._preload)
            return self._process

    def close(self) -> None:
        """Kill the process, even in the middle of a job. Any thread may call this."""
        self._closed = True
        self._discard()

    def _discard(self) -> None:
        with self._lock:
            process, self._process = self._process, None
        if process:
            process.kill()


def _once(function: Callable[..., Any], arguments: tuple[object, ...]) -> Iterator[Any]:
    yield function(*arguments)


def _memory_message(limits: Limits) -> str:
    if limits.megabytes:
        return f"stopped by the memory limit of {limits.megabytes} MB"
    return "ran out of memory"


def _crash_message(code: int | None) -> str:
    if code is None:
        return "the process died"
    return f"the process died of signal {-code}" if code < 0 else f"the process exited with {code}"


class _Process:
    """A running supervisor and the pipes to it."""

    def __init__(self, preload: tuple[str, ...]) -> None:
        self.forks = can_fork()
        watched, self._lifeline = os.pipe()
        self._child = launch(watched if self.forks else None, preload)
        os.close(watched)
        self._messages: Queue[_Message] = Queue(maxsize=64)
        self._killed = False
        listen(self._listen)

    def send(self, job: bytes) -> None:
        with suppress(OSError, ValueError):  # a dead process is reported by `items`
            send(self._child.jobs, job)

    def items(self, seconds: float | None) -> Generator[Any, None, _Message]:
        """Yield the job's items, and return the message that ends it."""
        deadline = float("inf")
        while (left := deadline - time.monotonic()) > 0:
            try:
                kind, value = self._messages.get(timeout=min(left, _GLANCE))
            except Empty:
                if self._killed:
                    return "died", None
                continue
            if kind == "item":
                yield value
            elif kind != "started":
                return kind, value
            elif seconds is not None:
                deadline = time.monotonic() + seconds
        raise Stopped("time", f"stopped by the time limit of {seconds:g} s")

    def kill(self) -> None:
        self._killed = True
        kill_tree(self._child.pid)
        self._child.wait()
        os.close(self._lifeline)
        with suppress(OSError):
            self._child.jobs.close()
        with suppress(Empty):  # make room, in case the listener waits to add a message
            while True:
                self._messages.get_nowait()

    def _listen(self) -> None:
        # A process that dies in mid-message leaves bytes that fail to unpickle in many ways.
        with self._child.replies as replies, suppress(Exception):
            while not self._killed:
                self._messages.put(pickle.load(replies))
        self._messages.put(("died", None))


def in_parallel(
    task: Callable[[Worker, Item], Result],
    items: Iterable[Item],
    jobs: int | None = None,
    preload: tuple[str, ...] = (),
) -> Generator[Result, None, None]:
    """`task(worker, item)` for each item, in order, on `jobs` threads with a worker each.

    Items are drawn only a little ahead of the results, so memory stays flat. Closing the
    generator kills the workers.
    """
    most = jobs or cores()
    rest = iter(items)
    first = list(islice(rest, most))
    workers = [Worker(preload) for _ in first]
    todo: SimpleQueue[tuple[Item, SimpleQueue[_Message]] | None] = SimpleQueue()
    pending: deque[SimpleQueue[_Message]] = deque()

    def work(worker: Worker) -> None:
        while entry := todo.get():
            item, reply = entry
            try:
                reply.put(("result", task(worker, item)))
            except BaseException as error:
                reply.put(("raised", error))

    try:
        _start_all(workers, work)
        for item in chain(first, rest):
            pending.append(SimpleQueue())
            todo.put((item, pending[-1]))
            while pending and (len(pending) >= 32 * most or not pending[0].empty()):
                yield _result(pending.popleft())
        while pending:
            yield _result(pending.popleft())
    finally:
        with suppress(Empty):
            while True:
                todo.get_nowait()
        for worker in workers:
            todo.put(None)
            worker.close()


def _start_all(workers: list[Worker], work: Callable[[Worker], None]) -> None:
    for worker in workers:  # before any task runs, while this process can still be copied safely
        worker.start()
    for worker in workers:
        threading.Thread(target=work, args=[worker], daemon=True).start()


def _result(reply: SimpleQueue[_Message]) -> Any:
    while True:
        try:
            kind, value = reply.get(timeout=_GLANCE)
        except Empty:
            continue
        if kind == "raised":
            raise value
        return value
