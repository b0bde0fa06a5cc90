"""When a long command's progress is on the terminal, and when it makes way.

A thread draws it, which it can while clingo grounds: clingo lets go of Python's lock. rich's own
live display is not used, since it sends standard output through its console, and hides the cursor
for good if the command is killed or suspended.
"""

import os
import sys
import threading
import time
from collections.abc import Generator
from contextlib import (
    AbstractContextManager,
    contextmanager,
    nullcontext,
    redirect_stderr,
    redirect_stdout,
    suppress,
)
from typing import TYPE_CHECKING, Any, TextIO, cast

from solvers.base.lazy import lazy
from solvers.base.progress import Progress, silent

if TYPE_CHECKING:
    from solvers.cli import progress_bar
else:
    progress_bar = lazy("solvers.cli.progress_bar")  # it needs rich

_DELAY = 2.0  # seconds before it first shows
_BEAT = 0.2  # seconds between drawings
_ERASE = "\r\x1b[K"


@contextmanager
def shown() -> Generator[Progress, None, None]:
    """A progress that is drawn meanwhile, if standard error is a terminal."""
    if not sys.stderr.isatty() or os.environ.get("TERM") == "dumb":
        yield silent
        return
    status = _Status(sys.stderr)
    threading.Thread(target=status.keep_drawing, daemon=True).start()
    out, err = (cast(TextIO, _Shared(stream, status)) for stream in (sys.stdout, sys.stderr))
    try:
        with redirect_stdout(out), redirect_stderr(err):
            yield status.report
    finally:
        status.close()


def hidden() -> AbstractContextManager[None]:
    """Draw nothing while the command waits for the user, or has the screen to itself."""
    return sys.stderr.status.hidden() if isinstance(sys.stderr, _Shared) else nullcontext()


class _Status:
    """The latest report, and the last line of the terminal."""

    def __init__(self, terminal: TextIO) -> None:
        self._terminal = terminal
        self._latest: tuple[str, int | None, int | None] = "", None, None
        self._lock = threading.RLock()
        self._closed = threading.Event()
        self._started = time.monotonic()
        self._drawn = False
        self._hidden = 0
        self._line_open = False  # other text is on the screen's last line

    def report(self, doing: str, done: int | None = None, total: int | None = None) -> None:
        self._latest = doing, done, total

    def keep_drawing(self) -> None:
        bar = None
        with suppress(ImportError):  # `test.py` runs without rich
            while not self._closed.wait(_BEAT):
                if self._is_due():
                    bar = bar or progress_bar.ProgressBar(self._terminal)
                    with suppress(OSError, ValueError):
                        self._draw(bar)

    def write(self, stream: TextIO, text: str, on_screen: bool) -> int:
        with self._lock:
            self._erase()
            if text and on_screen:
                self._line_open = not text.endswith("\n")
            return stream.write(text)

    def flush(self, stream: TextIO) -> None:
        with self._lock:  # held while a pager keeps the output waiting
            self._erase()
            stream.flush()

    @contextmanager
    def hidden(self) -> Generator[None, None, None]:
        self._hidden += 1
        self._erase()
        began = time.monotonic()
        try:
            yield
        finally:
            self._started += time.monotonic() - began
            self._hidden -= 1

    def close(self) -> None:
        self._closed.set()
        self._erase()

    def _is_due(self) -> bool:
        busy = self._hidden or self._line_open or self._closed.is_set()
        waited = time.monotonic() - self._started
        return not busy and waited >= _DELAY and _in_foreground(self._terminal)

    def _draw(self, bar: "progress_bar.ProgressBar") -> None:
        room = (os.get_terminal_size(self._terminal.fileno()).columns or 80) - 1
        line = bar.line(*self._latest, time.monotonic() - self._started, room)
        with self._lock:
            if self._is_due():  # still, for output did not wait while rich was at work
                self._drawn = True
                print(f"{_ERASE}{line}", end="\r", file=self._terminal, flush=True)

    def _erase(self) -> None:
        with self._lock, suppress(OSError):
            if self._drawn and _in_foreground(self._terminal):
                print(_ERASE, end="", file=self._terminal, flush=True)
            self._drawn = False


class _Shared:
    """A standard stream that takes the status off the screen before it writes."""

    def __init__(self, stream: TextIO, status: _Status) -> None:
        self._stream, self._on_screen, self.status = stream, stream.isatty(), status

    def write(self, text: str) -> int:
        return self.status.write(self._stream, text, self._on_screen)

    def flush(self) -> None:
        self.status.flush(self._stream)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


def _in_foreground(terminal: TextIO) -> bool:
    with suppress(AttributeError, OSError):  # on Windows, or on a terminal that is not our own
        return os.tcgetpgrp(terminal.fileno()) == os.getpgrp()
    return True
