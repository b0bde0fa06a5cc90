"""clingo's own command line, from its Python module. pip installs no executable."""

import sys
from collections.abc import Sequence

from clingo import Control
from clingo.application import Application, clingo_main


class _Clingo(Application):
    """Without a `main` of its own it behaves as the native program, `#include <incmode>` too."""

    program_name = "clingo"


def main(arguments: Sequence[str], scripts: bool = True) -> int:
    """Run clingo and return its exit code. It takes over the process's signals for good."""
    if scripts:
        from clingo.script import enable_python

        sys.path.append("")  # a script may import a module from the working folder
        enable_python()
    return clingo_main(_Clingo(), arguments)  # pyright: ignore[reportAbstractUsage]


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
