"""One run of clingo's command line, under limits. It is started from within a `Worker`."""

import math
import re
import signal
import sys
import time
from importlib.util import find_spec
from typing import IO, TYPE_CHECKING, Literal, NamedTuple, Protocol

from solvers.base.errors import InputError, Place
from solvers.base.lazy import lazy
from solvers.base.limits import MAX_INTEGER
from solvers.base.words import INSTALL_CLINGO
from solvers.engine.clock import Clock
from solvers.engine.faults import MachineFault, ending, is_bus_error, is_crash
from solvers.engine.launcher import Launched, python_command
from solvers.engine.streams import Streams
from solvers.engine.supervisor import can_fork, is_used

if TYPE_CHECKING:
    import shutil

    from solvers.engine import resident
else:
    shutil = lazy("shutil")
    resident = lazy("solvers.engine.resident")  # it needs clingo's module

# Seconds for clingo to print its summary once its time is up. On Windows a `-c` program stops by
# its own clock, which starts later than ours.
_GRACE = 6.0 if sys.platform == "win32" else 1.0
_START_UP = 8.0  # seconds for a new Python to load clingo
_INTERRUPTED = (1, 11, 31)  # exit codes
# Scripts share this namespace, and clingo would take a `main` in it for theirs.
_BOOT = "import solvers.engine.application as _app; sys.exit(_app.main_on_cue(sys.argv[1:], *{}))"
_DAY = 86_400  # seconds; a far longer sleep is refused
_INSTALL = f"clingo is not installed: {INSTALL_CLINGO}"
_OUT_OF_MEMORY = re.compile(r"bad_alloc|MemoryError|[Cc]annot allocate memory|bad allocation")
_SIGNALLED = re.compile(r"\*\*\* Info : .*(?:INTERRUPTED by|Sending shutdown|Queueing) signal")
_NOT_INSTALLED = re.compile(r"ModuleNotFoundError: .*|(?:python|lua) support not available")

_Stop = Literal["time", "memory", "output"]


class Finished(NamedTuple):
    """What a process left behind."""

    code: int
    output: bytes
    messages: str
    seconds: float
    stop: _Stop | None
    stalled: bool = False  # it used no processor time while its limit ran out

    @property
    def answered(self) -> bool:
        """Whether clingo ended as it does after a search."""
        return self.code in (0, 10, 20, 30)


class _Child(Protocol):
    def poll(self) -> int | None: ...
    def cpu_seconds(self) -> float | None: ...
    def terminate(self) -> None: ...
    def kill(self) -> None: ...


def has_module() -> bool:
    """Whether pip's clingo is there. A mere folder of that name does not count."""
    return "clingo" in sys.modules or bool((spec := find_spec("clingo")) and spec.origin)


def find_binary(named: str | None) -> str | None:
    """The clingo program to run, or None for the Python module."""
    if named is None and has_module():
        return None
    if found := shutil.which(named or "clingo"):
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
    warm: bool = False,
) -> Finished:
    """Give clingo a program on its standard input, and wait for it.

    What this returns is the program's doing; anything else raises `MachineFault`. With `warm`,
    a plain program may run in the process of the worker's earlier runs.
    """
    plain = not scripts and "#include" not in text and binary is None and can_fork()
    try:
        finished = _warm(arguments, text, seconds, most_bytes) if warm and plain else None
        finished = finished or _cold(binary, arguments, text, seconds, most_bytes, scripts)
    except OSError as error:
        raise MachineFault(f"cannot run {binary or 'clingo'}: {error.strerror}") from None
    if finished.stop == "memory" and is_used():
        raise MemoryError  # clingo inherited what earlier jobs left, so the worker tries anew
    if fault := _machine_fault(finished, binary, scripts):
        raise MachineFault(fault)
    return finished


def _warm(arguments: list[str], text: str, seconds: float, most_bytes: int) -> Finished | None:
    """None for an error, which only a process of its own reports just as the command line does."""
    process = resident.Resident.take()
    used = process.age > 0
    process.start(arguments, text)
    finished = _finish(process, process.streams, seconds, most_bytes)
    process.release(finished.answered and not finished.stop)
    if used and finished.stop == "memory":  # of which earlier runs may have taken some
        return None
    return finished if finished.answered or finished.stop else None


def _cold(
    binary: str | None, arguments: list[str], text: str, seconds: float, most: int, scripts: bool
) -> Finished:
    def attempt(*further: str) -> Finished:
        with Streams(text) as streams:
            words = [*arguments, "--fast-exit", *further]
            process = _start(binary, words, streams, scripts, seconds)
            try:
                return _finish(process, streams, seconds, most)
            finally:
                process.kill()  # on Windows this ends what it left running

    if binary and sys.platform == "win32":
        # It can be sent no signal, so it stops by itself. Its own clock takes no heed of load.
        finished = attempt(f"--time-limit={min(math.ceil(seconds), MAX_INTEGER)}")
        if finished.stop or finished.code not in _INTERRUPTED:
            return finished
        if finished.seconds > 0.9 * seconds:
            return finished._replace(stop="time")
    return attempt()


def _start(
    binary: str | None, arguments: list[str], streams: Streams, scripts: bool, seconds: float
) -> _Child:
    if binary is None and can_fork():
        return resident.fork_clingo(arguments, streams, scripts)
    boot = _BOOT.format((scripts, max(0, min(seconds, _DAY))))
    command = [binary] if binary else python_command(boot)
    process = _Spawned(
        [*command, *arguments], stdin=streams.source, stdout=streams.output, stderr=streams.messages
    )
    if binary is None:
        process.cue = streams.source
        _wait(process, streams, Clock(_START_UP, process.cpu_seconds), 0)
        if not streams.size() and process.poll() is None:
            process.kill()
            raise MachineFault("Python did not start in time to run clingo")
    return process


class _Spawned(Launched):
    """A clingo that is no fork."""

    cue: IO[bytes] | None = None  # see `application.main_on_cue`

    def terminate(self) -> None:
        if self.cue:
            self.cue.truncate(0)
        elif sys.platform != "win32":
            self.signal_all(signal.SIGTERM)  # a wrapper would not pass it on


def _finish(process: _Child, streams: Streams, seconds: float, most_bytes: int) -> Finished:
    clock = Clock(seconds, process.cpu_seconds)
    stop = _wait(process, streams, clock, most_bytes)
    elapsed = clock.seconds()
    if stop == "time":
        process.terminate()
        _wait(process, streams, Clock(_GRACE, process.cpu_seconds), most_bytes)
    while (code := process.poll()) is None:
        process.kill()
        time.sleep(0.001)
    printed = b"" if stop == "output" else streams.printed()
    said = streams.said().removeprefix("\0")
    finished = Finished(code, printed, said, elapsed, stop, clock.stalled)
    if not stop and not finished.answered and _OUT_OF_MEMORY.search(said):
        return finished._replace(stop="memory")
    return finished


def _wait(process: _Child, streams: Streams, clock: Clock, most_bytes: int) -> _Stop | None:
    started = time.perf_counter()
    while True:
        ended = process.poll() is not None
        if streams.size() > most_bytes:
            return "output"
        if ended:
            return None
        if clock.expired():
            return "time"
        time.sleep(min(0.02, 0.0004 + (time.perf_counter() - started) / 50))


def _machine_fault(finished: Finished, binary: str | None, scripts: bool) -> str | None:
    """What went wrong, unless the program can have caused it. A script can cause almost all."""
    name, code, said = binary or "clingo", finished.code, finished.messages
    # A wrapper may run clingo where its processor time cannot be seen, as in a container.
    if finished.stalled and not scripts and not (binary and finished.output):
        return f"{name} stood still until its time was up"
    if finished.stop or (finished.answered and finished.output):
        return None
    # clingo sums up within its signal handler, and now and then crashes there.
    if (code in _INTERRUPTED or is_crash(code)) and _SIGNALLED.search(said):
        return f"{name} was stopped by a signal from outside"
    if is_crash(code):
        return None
    if is_bus_error(code):
        return ending(name, code)
    if scripts and (missing := _NOT_INSTALLED.search(said)):
        return f"a script needs what is not installed: {missing[0]}"
    script_ran = scripts and (finished.output or not binary)
    if (code == 65 and "*** ERROR" in said) or (script_ran and code >= 0):
        return None
    lines = said.strip().splitlines()
    cause = next((line for line in lines if "*** ERROR" in line), "".join(lines[-1:]))
    return f"{ending(name, code)}: {cause}" if cause else f"{ending(name, code)} without a result"
