"""The one killable worker. Grounding ignores interrupts, so only a process can be timed out.

A job is a module-level function and its arguments, all picklable. It may be run twice. Never send
a `clingo.Symbol`: unpickling one crashes the process.
"""

import os
import pickle
import sys
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import suppress
from queue import Empty, Queue
from subprocess import DEVNULL, PIPE, TimeoutExpired
from typing import Any, BinaryIO, NamedTuple, TypeVar, cast

from solvers.base import activity
from solvers.base.errors import Stopped
from solvers.engine.clock import GLANCE, Clock
from solvers.engine.faults import MachineFault, ending, is_bus_error, is_crash
from solvers.engine.launcher import Launched, python_command
from solvers.engine.supervisor import can_fork, send

Item = TypeVar("Item")
R = TypeVar("R")
_Message = tuple[str, Any]

_SERVE = "from solvers.engine.supervisor import serve; serve({}, {!a})"


class Limits(NamedTuple):
    """What one job may use. The clock starts when the job does."""

    seconds: float | None = None
    megabytes: int | None = None


UNLIMITED = Limits()


class Worker:
    """Runs one job at a time in another process, which starts on demand and dies with this one."""

    def __init__(self, preload: tuple[str, ...] = (), reports: bool = False) -> None:
        """`preload` names modules to import once, ahead of all jobs.

        With `reports`, what a job reports of its `activity` counts as this process's.
        """
        self._preload, self._reports = preload, reports
        self._process: _Process | None = None
        self._owner: object = None
        self._used = False  # the process has run a job
        self._hungry = False  # a job of this owner has run out of memory
        self._spent = 0.0  # processor seconds of the processes before this one
        self._closed = False
        self._lock = threading.Lock()

    def __enter__(self) -> "Worker":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def call(
        self,
        function: Callable[..., R],
        *arguments: object,
        limits: Limits = UNLIMITED,
        fresh: bool = False,
    ) -> R:
        """The function's result. See `stream`.

        What earlier jobs left in the process counts against the memory limit. So a job that runs
        out of memory there is repeated in a new one.
        """
        if self._used and not self._hungry:
            try:
                (result,) = self._run(_once, (function, arguments), limits, fresh)
                return cast(R, result)
            except Stopped as stop:
                if stop.reason != "memory":
                    raise
                self._hungry = True
        (result,) = self.stream(_once, function, arguments, limits=limits, fresh=fresh)
        return cast(R, result)

    def stream(
        self,
        function: Callable[..., Iterable[Item]],
        *arguments: object,
        limits: Limits = UNLIMITED,
        fresh: bool = False,
    ) -> Generator[Item, None, None]:
        """What the function yields, as it comes. Under a memory limit it gets a new process.

        Raises `Stopped` at a limit or a crash, `MachineFault` if it was ended from outside, and
        otherwise whatever the function raises. With `fresh`, no later job runs in its process.
        """
        if limits.megabytes:
            self._renew()
        yield from self._run(function, arguments, limits, fresh)

    def dedicate(self, owner: object, preload: tuple[str, ...] | None = None) -> None:
        """Say whose jobs follow, such as which submission's. Two owners never share a process."""
        if preload not in (None, self._preload):
            self._preload = preload or ()
            self.restart()
        if owner != self._owner:
            self._owner, self._hungry = owner, False
            self._renew()

    def start(self) -> "_Process":
        """Start the process now, so that it loads while this one does something else."""
        with self._lock:
            if self._closed:
                raise MachineFault("the worker is closed")
            try:
                self._process = self._process or _Process(self._preload)
            except OSError as error:
                raise MachineFault(f"cannot start a process: {error.strerror}") from None
            return self._process

    def cpu_seconds(self) -> float | None:
        """The processor time of all its processes so far, if the system tells."""
        present = process.cpu_seconds() if (process := self._process) else 0.0
        return None if present is None else self._spent + present

    def restart(self) -> None:
        """Kill the process and all that its jobs have started. The next job starts another."""
        with self._lock:
            process, self._process, self._used = self._process, None, False
        if process:
            self._spent += process.cpu_seconds() or 0
            process.kill()

    def close(self) -> None:
        """Kill the process for good, even in the middle of a job. Any thread may call this."""
        self._closed = True
        self.restart()

    def _renew(self) -> None:
        """Leave a process that has run a job. Where there is `fork`, the next is had at once."""
        if self._used:
            with suppress(Stopped):  # which ends the process too
                list(self._run(tuple, (), UNLIMITED, fresh=True))

    def _run(
        self,
        function: Callable[..., Iterable[Item]],
        arguments: tuple[object, ...],
        limits: Limits,
        fresh: bool,
    ) -> Generator[Item, None, None]:
        job = pickle.dumps((function, arguments, limits.megabytes, fresh, self._reports))
        process = self.start()
        self._used, reusable = not fresh, False
        try:
            process.send(job)
            kind, value = yield from process.items(limits.seconds)
            reusable = kind != "died" and (process.forks or not fresh)
        finally:
            if not reusable:
                self.restart()
        if kind == "died":
            raise _death(value)
        if kind == "raised":
            error, trace = value
            if isinstance(error, MemoryError):
                self.restart()
                raise Stopped("memory", _memory_message(limits))
            raise error from RuntimeError(f"in the worker:\n{trace}")


def _once(function: Callable[..., Any], arguments: tuple[object, ...]) -> Iterator[Any]:
    yield function(*arguments)


def _memory_message(limits: Limits) -> str:
    if limits.megabytes:
        return f"stopped by the memory limit of {limits.megabytes} MB"
    return "ran out of memory"


def _death(code: int | None) -> Stopped:
    if code is None:
        return MachineFault("the process died")
    message = ending("the process", code)
    own = is_crash(code) or (code >= 0 and sys.platform != "win32")  # there a kill is an exit too
    return Stopped("crash", message) if own and not is_bus_error(code) else MachineFault(message)


class _Process:
    """A running supervisor and the pipes to it."""

    def __init__(self, preload: tuple[str, ...]) -> None:
        self.forks = can_fork()
        watched, self._lifeline = os.pipe()
        try:
            self._child = Launched(
                python_command(_SERVE.format(watched if self.forks else None, preload)),
                leader=True,
                stdin=PIPE,
                stdout=PIPE,
                stderr=DEVNULL,
                # Unbuffered, clingo would make a system call for each atom that it prints.
                # With a fixed seed, sets have one order, and a search counts the same work.
                env={**os.environ, "PYTHONUNBUFFERED": "", "PYTHONHASHSEED": "0"},
                pass_fds=[watched] if self.forks else [],
            )
        finally:
            os.close(watched)
        self.cpu_seconds = self._child.cpu_seconds
        self._jobs = cast(BinaryIO, self._child.stdin)
        self._messages: Queue[_Message] = Queue(maxsize=64)
        self._killed = False
        threading.Thread(target=self._listen, daemon=True).start()

    def send(self, job: bytes) -> None:
        with suppress(OSError, ValueError):  # a dead process is reported by `items`
            send(self._jobs, job)

    def items(self, seconds: float | None) -> Generator[Any, None, _Message]:
        """Yield the job's items, and return the message that ends it."""
        clock, started, gone = None, False, False
        while not (clock and clock.expired()):
            try:
                kind, value = self._messages.get(timeout=GLANCE)
            except Empty:
                if gone:  # but what it started keeps the pipe open
                    return "died", None
                gone = self._child.poll() is not None
                continue
            if kind == "item":
                yield value
            elif kind == "report":
                activity.report(*value)
            elif kind == "started":
                started = True
                clock = None if seconds is None else Clock(seconds, self.cpu_seconds)
            else:
                return kind, None if kind == "died" and not started else value
        message = f"stopped by the time limit of {seconds:g} s"
        if clock.stalled:
            raise MachineFault(f"{message}, during which the process stood still", "time")
        raise Stopped("time", message)

    def kill(self) -> None:
        self._killed = True
        self._child.kill()
        self._child.wait()
        os.close(self._lifeline)
        with suppress(OSError):
            self._jobs.close()
        with suppress(Empty):  # make room, in case the listener waits to add a message
            while True:
                self._messages.get_nowait()

    def _listen(self) -> None:
        # A process that dies in mid-message leaves bytes that fail to unpickle in many ways.
        with cast(BinaryIO, self._child.stdout) as replies, suppress(Exception):
            while not self._killed:
                self._messages.put(pickle.load(replies))
        with suppress(TimeoutExpired):
            self._child.wait(1)
        self._messages.put(("died", self._child.returncode))
