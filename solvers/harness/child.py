"""One clingo process, under limits on time and output. It is started from within a `Worker`."""

import math
import os
import signal
import sys
import time
from contextlib import ExitStack
from typing import IO, Literal, NamedTuple, NoReturn, Protocol

from solvers.core.errors import InputError, Place
from solvers.core.launching import python_command
from solvers.core.supervisor import can_fork

_GRACE = 1.0  # seconds for clingo to print its summary once it is told to stop
_MAX_MESSAGE_BYTES = 1 << 16
# Scripts share this namespace, and clingo would take a `main` in it for theirs.
_BOOT = "import solvers.harness.application as _app; sys.exit(_app.main(sys.argv[1:], {}))"
_INSTALL = "clingo is not installed: python -m pip install clingo"


class Finished(NamedTuple):
    """What a process left behind."""

    code: int
    output: bytes
    messages: str
    seconds: float
    stop: Literal["time", "output"] | None

    @property
    def answered(self) -> bool:
        """Whether clingo ended as it does after a search."""
        return self.code in (0, 10, 20, 30)


class _Process(Protocol):
    def poll(self) -> int | None: ...
    def terminate(self) -> None: ...
    def kill(self) -> None: ...


def has_module() -> bool:
    """Whether pip's clingo is there. A mere folder of that name does not count."""
    from importlib.util import find_spec

    return "clingo" in sys.modules or bool((spec := find_spec("clingo")) and spec.origin)


def find_binary(named: str | None) -> str | None:
    """The clingo program to run, or None for the Python module."""
    if named is None and has_module():
        return None
    from shutil import which

    if found := which(named or "clingo"):
        return found
    if named not in (None, "clingo"):
        raise InputError("no such program; -c takes the path of a clingo binary", Place(named))
    if has_module():
        return None
    raise InputError(_INSTALL)


def execute(
    binary: str | None,
    arguments: list[str],
    text: str,
    seconds: float,
    most_bytes: int,
    scripts: bool = True,
) -> Finished:
    """Give clingo a program on its standard input, and wait for it."""
    if sys.platform == "win32":  # there is no signal to send, so it must stop by itself
        arguments = [*arguments, f"--time-limit={math.ceil(seconds)}"]
    with ExitStack() as stack:
        source, output, messages = streams = [stack.enter_context(_nameless()) for _ in range(3)]
        source.write(text.encode(errors="replace"))
        source.seek(0)
        started = time.perf_counter()
        process = _start(binary, arguments, streams, scripts)
        return _finish(process, started, seconds, [output, messages], most_bytes)


def execute_warm(arguments: list[str], text: str, seconds: float, most_bytes: int) -> Finished:
    """As `execute`, in a process that may have made earlier runs."""
    from solvers.harness.resident import Resident

    resident = Resident.idle() or Resident(_nameless(), _nameless())
    started = time.perf_counter()
    resident.start(arguments, text)
    finished = _finish(resident, started, seconds, resident.streams, most_bytes)
    resident.release(finished.answered and not finished.stop)
    return finished


def _finish(
    process: _Process, started: float, seconds: float, outputs: list[IO[bytes]], most_bytes: int
) -> Finished:
    stop = _wait(process, seconds, outputs, most_bytes)
    elapsed = time.perf_counter() - started
    if stop == "time":
        if sys.platform != "win32":
            process.terminate()
        _wait(process, _GRACE, outputs, most_bytes)
    while (code := process.poll()) is None:
        process.kill()
        time.sleep(0.001)
    output, messages = outputs
    output.seek(0)
    messages.seek(0)
    printed = b"" if stop == "output" else output.read()
    said = messages.read(_MAX_MESSAGE_BYTES).decode(errors="replace")
    return Finished(code, printed, said.replace("\r\n", "\n"), elapsed, stop)


def _nameless() -> IO[bytes]:
    """A file that no kill can leave behind."""
    if sys.platform == "linux" and hasattr(os, "memfd_create"):
        return os.fdopen(os.memfd_create("clingo"), "w+b", buffering=0)
    from tempfile import TemporaryFile

    return TemporaryFile(buffering=0)


def _wait(
    process: _Process, seconds: float, outputs: list[IO[bytes]], most_bytes: int
) -> Literal["time", "output"] | None:
    started = time.perf_counter()
    while True:
        finished = process.poll() is not None
        elapsed = time.perf_counter() - started
        if sum(os.fstat(stream.fileno()).st_size for stream in outputs) > most_bytes:
            return "output"
        if finished:
            return None
        if elapsed >= seconds:
            return "time"
        time.sleep(min(0.02, 0.0004 + elapsed / 50))


def _start(
    binary: str | None, arguments: list[str], streams: list[IO[bytes]], scripts: bool
) -> _Process:
    if binary is None and can_fork():
        return _Fork(arguments, streams, scripts)
    from subprocess import Popen

    command = [binary] if binary else python_command(_BOOT.format(scripts))
    try:
        return Popen([*command, *arguments], stdin=streams[0], stdout=streams[1], stderr=streams[2])
    except OSError as error:
        raise InputError(f"cannot run it: {error.strerror}", Place(command[0])) from None


class _Fork:
    """A copy of this process that becomes clingo, at a tenth of the cost of a new Python."""

    def __init__(self, arguments: list[str], streams: list[IO[bytes]], scripts: bool) -> None:
        from solvers.harness.application import main

        def become_clingo() -> NoReturn:
            try:
                for descriptor, stream in enumerate(streams):
                    os.dup2(stream.fileno(), descriptor)
                os.closerange(3, 64)  # the worker's own pipes
                os._exit(main(arguments, scripts))
            finally:
                os._exit(1)

        self._code: int | None = None
        self._pid = os.fork() or become_clingo()

    def poll(self) -> int | None:
        if self._code is None:
            pid, status = os.waitpid(self._pid, os.WNOHANG)
            self._code = os.waitstatus_to_exitcode(status) if pid else None
        return self._code

    def terminate(self) -> None:
        os.kill(self._pid, signal.SIGTERM)

    def kill(self) -> None:
        os.kill(self._pid, signal.SIGKILL)
