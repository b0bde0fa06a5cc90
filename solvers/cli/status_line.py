"""The line on a terminal that says what a long command is doing.

A thread draws it, which it can while clingo grounds: clingo lets go of Python's lock. It shows
what has been reported to `base.activity`.
"""

import os
import re
import sys
import threading
import time
from collections.abc import Generator, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from typing import Any, TextIO, cast

from solvers.base import activity
from solvers.base.words import printable

_DELAY = 2.0  # seconds before it first shows
_BEAT = 0.2  # seconds between drawings
_BAR = 20  # characters


def text_of(activities: Sequence[activity.Activity], seconds: float, room: int) -> str:
    """Such as `checking  [#####---------------] 3/12  0:07`. Only the first count gets a bar."""
    parts: list[str] = []
    barred = False
    for doing, done, total in activities:
        parts.append(printable(doing))
        if done is not None and total is None:
            parts.append(f"{done:,}")
        elif done is not None and total and total > 1:
            bar = "" if barred else f"[{'#' * min(_BAR, _BAR * done // total):-<{_BAR}}] "
            parts.append(f"{bar}{done:,}/{total:,}")
            barred = True
    clock = f"  {seconds // 60:.0f}:{int(seconds % 60):02}"
    text = "  ".join(parts) + clock
    if len(text) > room:
        text = re.sub(r"\[[#-]+\] ", "", text)
    return text if len(text) <= room else "..." * (room > 3) + text[len(text) - max(0, room - 3) :]


class _Line:
    def __init__(self) -> None:
        self._terminal: TextIO = sys.stderr
        self._lock = threading.RLock()
        self._started = 0.0
        self._width = 0  # of what is on the screen
        self._hidden = 0
        self._line_open = False  # other text is on the screen's last line

    def keep_drawing(self, terminal: TextIO, stop: threading.Event) -> None:
        self._terminal, self._started = terminal, time.monotonic()
        while not stop.wait(_BEAT):
            with self._lock, suppress(OSError, ValueError):
                seconds = time.monotonic() - self._started
                busy = self._hidden or self._line_open or stop.is_set()
                if seconds >= _DELAY and not busy and _in_foreground(terminal):
                    room = (os.get_terminal_size(terminal.fileno()).columns or 80) - 1
                    self._draw(text_of(activity.current(), seconds, room))

    def write(self, stream: TextIO, text: str, on_screen: bool) -> int:
        with self._lock:
            self.erase()
            if text and on_screen:
                self._line_open = not text.endswith("\n")
            return stream.write(text)

    def flush(self, stream: TextIO) -> None:
        with self._lock:  # held while a pager keeps the output waiting
            self.erase()
            stream.flush()

    def erase(self) -> None:
        with self._lock, suppress(OSError):
            if self._width:
                self._draw("")

    @contextmanager
    def hidden(self) -> Generator[None, None, None]:
        self._hidden += 1
        self.erase()
        began = time.monotonic()
        try:
            yield
        finally:
            self._started += time.monotonic() - began
            self._hidden -= 1

    def _draw(self, text: str) -> None:
        self._terminal.write(f"\r{text:<{self._width}}\r")
        self._terminal.flush()
        self._width = len(text)


LINE = _Line()


class _Shared:
    """A standard stream that takes the line off the screen before it writes."""

    def __init__(self, stream: TextIO) -> None:
        self._stream, self._on_screen = stream, stream.isatty()

    def write(self, text: str) -> int:
        return LINE.write(self._stream, text, self._on_screen)

    def flush(self) -> None:
        LINE.flush(self._stream)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


@contextmanager
def shown() -> Generator[None, None, None]:
    """Keep the line up to date meanwhile, if standard error is a terminal."""
    if not sys.stderr.isatty() or os.environ.get("TERM") == "dumb":
        yield
        return
    stop = threading.Event()
    threading.Thread(target=LINE.keep_drawing, args=[sys.stderr, stop], daemon=True).start()
    out, err = (cast(TextIO, _Shared(stream)) for stream in (sys.stdout, sys.stderr))
    try:
        with redirect_stdout(out), redirect_stderr(err):
            yield
    finally:
        stop.set()
        LINE.erase()


def _in_foreground(terminal: TextIO) -> bool:
    with suppress(AttributeError, OSError):  # on Windows, or on a terminal that is not our own
        return os.tcgetpgrp(terminal.fileno()) == os.getpgrp()
    return True
