"""One killable process. Grounding ignores interrupts, so only a process can be timed out."""

import os
import pickle
import sys
import threading
from collections.abc import Callable, Generator, Iterable
from contextlib import suppress
from queue import Empty, Queue
from subprocess import DEVNULL, PIPE, TimeoutExpired
from typing import Any, BinaryIO, NamedTuple, cast

from solvers.base.errors import Stopped
from solvers.base.progress import Progress, silent
from solvers.engine import family
from solvers.engine.clock import GLANCE, Clock, stopwatch
from solvers.engine.faults import LimitMet, MachineFault, ending, is_bus_error, is_crash
from solvers.engine.launcher import Launched, python_command
from solvers.engine.supervisor import can_fork, send

_Message = tuple[str, Any]

_SERVE = "from solvers.engine.supervisor import serve; serve({}, {!a})"
_SYSTEM_CAPS_MEMORY = sys.platform != "darwin"  # macOS does not enforce RLIMIT_AS
_WEIGH_EVERY = 0.25  # seconds; each time, psutil goes through all processes of the machine


class Limits(NamedTuple):
    """What one job may use. The clock starts when the job does."""

    seconds: float | None = None
    megabytes: int | None = None


UNLIMITED = Limits()


class Order(NamedTuple):
    """A generator to be run, and how."""

    function: Callable[..., Iterable[Any]]
    arguments: tuple[object, ...]
    module: str = __name__  # where its code lies, which a new process imports ahead of all jobs
    limits: Limits = UNLIMITED
    fresh: bool = False  # no later job runs in its process
    progress: Progress | None = None  # the function then gets one that leads here


class Worker:
    """Runs one job at a time in another process, which starts on demand and dies with this one."""

    def __init__(self) -> None:
        self._process: _Process | None = None
        self._owner: object = None
        self._used = False  # the process has run a job
        self._hungry = False  # a job of this owner has run out of memory
        self._spent = 0.0  # processor seconds of the processes before this one
        self._closed = False
        self._lock = threading.Lock()
        self.faults = 0  # how many of its jobs the machine has spoilt

    def run(self, order: Order) -> Generator[Any, None, None]:
        """All that it yields, once it has ended.

        What earlier jobs left in the process counts against the memory limit. So a job that runs
        out of memory there is repeated in a new one.
        """
        if self._used and not self._hungry:
            try:
                yield from list(self._run(order))
                return
            except Stopped as stop:
                if stop.reason != "memory":
                    raise
                self._hungry = True
        yield from list(self.stream(order))

    def stream(self, order: Order) -> Generator[Any, None, None]:
        """What it yields, as it comes. Under a memory limit it gets a new process."""
        if order.limits.megabytes:
            self._renew()
        yield from self._run(order)

    def start(self, *modules: str) -> None:
        """Have the process start and import these, without waiting for it."""
        self._started(" ".join(modules))

    def dedicate(self, owner: object) -> None:
        """Two owners never share a process."""
        if owner != self._owner:
            self._owner, self._hungry = owner, False
            self._renew()

    def cpu_seconds(self) -> float | None:
        """The processor time of all its processes so far, if the system tells."""
        present = process.cpu_seconds() if (process := self._process) else 0.0
        return None if present is None else self._spent + present

    def restart(self) -> None:
        """Kill the process and all that its jobs have started. The next job starts another."""
        with self._lock:
            process, self._process, self._used = self._process, None, False
        if process:
            if not self._closed:  # or every command would load psutil on its way out
                self._spent += process.cpu_seconds() or 0
            process.kill()

    def suspend(self) -> None:
        """Halt its job, which must have no time limit, and all that the job has started."""
        if process := self._process:
            family.suspend(process.pid)

    def resume(self) -> None:
        """Let them go on."""
        if process := self._process:
            family.resume(process.pid)

    def close(self) -> None:
        """Kill the process for good, even in the middle of a job. Any thread may call this."""
        self._closed = True
        self.restart()

    def _started(self, module: str) -> "_Process":
        with self._lock:
            if self._closed:
                raise MachineFault("the worker is closed")
            try:
                self._process = self._process or _Process(module)
            except OSError as error:
                raise MachineFault(f"cannot start a process: {error.strerror}") from None
            return self._process

    def _renew(self) -> None:
        """Leave a process that has run a job. Where there is `fork`, the next is had at once."""
        if self._used:
            with suppress(Stopped):  # which ends the process too
                list(self._run(Order(tuple, (), fresh=True)))

    def _run(self, order: Order) -> Generator[Any, None, None]:
        try:
            yield from self._replies(order)
        except MachineFault:
            self.faults += 1
            raise

    def _replies(self, order: Order) -> Generator[Any, None, None]:
        function, arguments, module, limits, fresh, progress = order
        cap = limits.megabytes if _SYSTEM_CAPS_MEMORY else None
        job = pickle.dumps((function, arguments, cap, fresh, progress is not None))
        process = self._started(module)
        self._used, reusable = not fresh, False
        try:
            process.send(job)
            kind, value = yield from process.items(limits, progress or silent)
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
                raise LimitMet("memory", _memory_message(limits))
            raise error from RuntimeError(f"in the worker:\n{trace}")


def _memory_message(limits: Limits) -> str:
    if limits.megabytes:
        return f"stopped by the memory limit of {limits.megabytes} MB"
    return "ran out of memory"


def _death(code: int | None) -> Stopped:
    if code is None:
        return MachineFault("the process died")
    message = ending("the process", code)
    own = is_crash(code) or (code >= 0 and sys.platform != "win32")  # there a kill is an exit too
    return LimitMet("crash", message) if own and not is_bus_error(code) else MachineFault(message)


class _Process:
    """A running supervisor and the pipes to it."""

    def __init__(self, module: str) -> None:
        self.forks = can_fork()
        watched, self._lifeline = os.pipe()
        try:
            self._child = Launched(
                python_command(_SERVE.format(watched if self.forks else None, module)),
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
        self.pid, self.cpu_seconds = self._child.pid, self._child.cpu_seconds
        self._jobs = cast(BinaryIO, self._child.stdin)
        self._messages: Queue[_Message] = Queue(maxsize=64)
        self._killed = False
        threading.Thread(target=self._listen, daemon=True).start()

    def send(self, job: bytes) -> None:
        with suppress(OSError, ValueError):  # a dead process is reported by `items`
            send(self._jobs, job)

    def items(self, limits: Limits, progress: Progress) -> Generator[Any, None, _Message]:
        """Yield the job's items, and return the message that ends it."""
        seconds, watched = limits.seconds, None if _SYSTEM_CAPS_MEMORY else limits.megabytes
        clock, started, gone, unweighed = None, False, False, stopwatch()
        while not (clock and clock.expired()):
            if watched and started and unweighed() >= _WEIGH_EVERY:
                if family.largest_megabytes(self._child.pid) > watched:
                    raise LimitMet("memory", _memory_message(limits))
                unweighed = stopwatch()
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
                progress(*value)
            elif kind == "started":
                started = True
                clock = None if seconds is None else Clock(seconds, self.cpu_seconds)
            else:
                return kind, None if kind == "died" and not started else value
        message = f"stopped by the time limit of {seconds:g} s"
        if clock.stalled:
            raise MachineFault(f"{message}, during which the process stood still", "time")
        raise LimitMet("time", message)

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
