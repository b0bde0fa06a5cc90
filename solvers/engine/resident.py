"""clingo in a fork of the worker, at a tenth of the cost of a new Python.

On a small instance even a fork costs twice as much as grounding and solving do. So a resident
stays for further quick runs, until the worker's process makes way for another owner's.
"""

import os
import pickle
import signal
import time
from collections.abc import Callable
from select import select
from typing import NoReturn

from solvers.engine import application, family
from solvers.engine.streams import Streams
from solvers.engine.supervisor import before_leaving, send

_LIFE = 0.5  # seconds of work; clingo never frees a symbol, and that must not add up

_idle: list["Resident"] = []


class Fork:
    """A copy of this process that runs `main`, with these as its first file descriptors."""

    def __init__(self, main: Callable[[], int], descriptors: list[int]) -> None:
        def become() -> NoReturn:
            try:
                for number, descriptor in enumerate(descriptors):
                    os.dup2(descriptor, number)
                os.closerange(len(descriptors), 64)  # the worker's own pipes
                os._exit(main())
            finally:
                os._exit(1)

        self._exit: int | None = None
        self._pid = os.fork() or become()

    def poll(self, wait: bool = False) -> int | None:
        """The exit code, once it has ended."""
        if self._exit is None:
            pid, status = os.waitpid(self._pid, 0 if wait else os.WNOHANG)
            self._exit = os.waitstatus_to_exitcode(status) if pid else None
        return self._exit

    def cpu_seconds(self) -> float | None:
        """Its processor time so far."""
        return family.cpu_seconds(self._pid)

    def terminate(self) -> None:
        """Ask clingo to sum up and stop."""
        os.kill(self._pid, signal.SIGTERM)

    def kill(self) -> None:
        """Stop it at once."""
        if self._exit is None:
            os.kill(self._pid, signal.SIGKILL)


def fork_clingo(arguments: list[str], streams: Streams, scripts: bool) -> Fork:
    """One run of the command line."""
    descriptors = [file.fileno() for file in streams.files]
    return Fork(lambda: application.main(arguments, scripts), descriptors)


class Resident(Fork):
    """One run at a time, with the ways of a process: `poll` gives each run's exit code."""

    def __init__(self) -> None:
        self.streams = Streams()
        self.age = self._started = 0.0
        self._code: int | None = None
        (its_requests, requests), (self._codes, its_codes) = os.pipe(), os.pipe()
        outputs = self.streams.output.fileno(), self.streams.messages.fileno()
        super().__init__(_serve, [its_requests, *outputs, its_codes])
        self._requests = os.fdopen(requests, "wb")
        os.close(its_requests)
        os.close(its_codes)

    @staticmethod
    def take() -> "Resident":
        """The one that was kept, or a new one."""
        return _idle.pop() if _idle else Resident()

    def start(self, arguments: list[str], text: str) -> None:
        """Begin a run."""
        self.streams.clear()
        self._code, self._started = None, time.perf_counter()
        send(self._requests, (arguments, text))

    def poll(self, wait: bool = False) -> int | None:
        """The run's exit code, after a brief wait for it. The process's own, if it has died."""
        if self._code is None and select([self._codes], [], [], 0.005)[0]:
            reply = os.read(self._codes, 1)
            self._code = reply[0] if reply else super().poll(wait=True)
        return self._code

    def release(self, sound: bool) -> None:
        """Keep it for the next run if this one ended well, and it is still young."""
        self.age += time.perf_counter() - self._started
        if sound and self.age < _LIFE:
            _idle.append(self)
            return
        self.kill()
        super().poll(wait=True)
        os.close(self._codes)
        self._requests.close()
        self.streams.close()


def _serve() -> NoReturn:
    incoming = os.fdopen(0, "rb")
    while True:
        os.write(3, bytes([application.solve_text(*pickle.load(incoming))]))


def _dismiss() -> None:
    while _idle:
        _idle.pop().release(sound=False)


before_leaving.append(_dismiss)
