"""clingo's own command line, from its Python module. pip installs no executable."""

import sys
from collections.abc import Sequence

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
