"""A forked clingo that stays for further quick runs of the same encoding.

On a small instance, a new process costs twice as much as grounding and solving do.
"""

import os
import pickle
import signal
import time
from select import select
from typing import IO, NoReturn

from solvers.core.supervisor import send

_LIFE = 0.5  # seconds of work; clingo never frees a symbol, and that must not add up

_idle: list["Resident"] = []


class Resident:
    """One run at a time, with the ways of a process: `poll` gives each run's exit code."""

    def __init__(self, output: IO[bytes], messages: IO[bytes]) -> None:
        from solvers.harness.application import solve_text

        self._age = self._started = 0.0
        self.streams = [output, messages]
        self._code: int | None = None
        (its_requests, requests), (self._codes, its_codes) = os.pipe(), os.pipe()

        def serve() -> NoReturn:
            try:
                ends = its_requests, output.fileno(), messages.fileno(), its_codes
                for descriptor, end in enumerate(ends):
                    os.dup2(end, descriptor)
                os.closerange(4, 64)  # the worker's own pipes
                incoming = os.fdopen(0, "rb")
                while True:
                    os.write(3, bytes([solve_text(*pickle.load(incoming))]))
            finally:
                os._exit(1)

        self._pid = os.fork() or serve()
        self._requests = os.fdopen(requests, "wb")
        os.close(its_requests)
        os.close(its_codes)

    @staticmethod
    def idle() -> "Resident | None":
        """The one that was kept, if any."""
        return _idle.pop() if _idle else None

    def start(self, arguments: list[str], text: str) -> None:
        """Begin a run."""
        for stream in self.streams:
            os.ftruncate(stream.fileno(), 0)
            os.lseek(stream.fileno(), 0, os.SEEK_SET)
        self._code, self._started = None, time.perf_counter()
        send(self._requests, (arguments, text))

    def poll(self) -> int | None:
        """The run's exit code, after a brief wait for it. 1 if the process has died."""
        if self._code is None and select([self._codes], [], [], 0.005)[0]:
            self._code = (os.read(self._codes, 1) or b"\1")[0]
        return self._code

    def terminate(self) -> None:
        """Ask clingo to sum up and stop."""
        os.kill(self._pid, signal.SIGTERM)

    def kill(self) -> None:
        """Stop it at once."""
        os.kill(self._pid, signal.SIGKILL)

    def release(self, sound: bool) -> None:
        """Keep it for the next run if this one ended well, and it is still young."""
        self._age += time.perf_counter() - self._started
        if sound and self._age < _LIFE:
            _idle.append(self)
        else:
            self.close()

    def close(self) -> None:
        """End the process."""
        self.kill()
        os.waitpid(self._pid, 0)
        os.close(self._codes)
        for stream in (self._requests, *self.streams):
            stream.close()
