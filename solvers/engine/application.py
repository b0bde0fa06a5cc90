"""clingo's own command line, from its Python module. pip installs no executable."""

import os
import signal
import sys
import time
from collections.abc import Sequence
from threading import Thread
from typing import TYPE_CHECKING

from clingo import Control
from clingo.application import Application, clingo_main

from solvers.base.lazy import lazy

if TYPE_CHECKING:
    from clingo import script
else:
    script = lazy("clingo.script")


class _Clingo(Application):
    """Without a `main` of its own it behaves as the native program, `#include <incmode>` too."""

    program_name = "clingo"


def main(arguments: Sequence[str], scripts: bool = True) -> int:
    """Run clingo and return its exit code. It takes over the process's signals for good."""
    if scripts:
        sys.path.append("")  # a script may import a module from the working folder
        script.enable_python()
    return clingo_main(_Clingo(), arguments)  # pyright: ignore[reportAbstractUsage]


def main_on_cue(arguments: Sequence[str], scripts: bool, seconds: float) -> int:
    """As `main`, in a new Python whose streams are files, and which no signal may be able to reach.

    A zero byte on standard error says that Python has started. When standard input is emptied,
    which is not before so many seconds, clingo sums up and stops.
    """
    source = os.dup(0)

    def watch() -> None:
        time.sleep(seconds)  # under Wine, an exit can hang for good if this thread is at work
        while os.fstat(source).st_size:
            time.sleep(0.05)
        signal.raise_signal(signal.SIGTERM)

    os.write(2, b"\0")  # first, since the cue may have been given already
    Thread(target=watch, daemon=True).start()
    return main(arguments, scripts)


class _OnText(_Clingo):
    """Takes its program as text, since a process can read its standard input only once."""

    def __init__(self, text: str) -> None:
        self._text = text

    def main(self, control: Control, files: Sequence[str]) -> None:
        control.add(self._text)
        control.ground()
        control.solve()


def solve_text(arguments: Sequence[str], text: str) -> int:
    """As `main`, but it can be called again. The program has no script and no `#include`."""
    return clingo_main(_OnText(text), arguments)
