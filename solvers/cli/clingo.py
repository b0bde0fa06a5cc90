"""`puzzlingo-clingo`: clingo's own command line and exit codes, for those who have only pip."""

import sys
from typing import TYPE_CHECKING, NoReturn

from solvers.base.lazy import lazy
from solvers.base.words import INSTALL_CLINGO
from solvers.cli import console, wildcards
from solvers.cli.console import Exit

if TYPE_CHECKING:
    from solvers.engine import application
else:
    application = lazy("solvers.engine.application")


def run() -> NoReturn:
    """Be clingo."""
    try:
        main = application.main
    except ImportError:
        console.error(f"this needs clingo: {INSTALL_CLINGO}")
        sys.exit(Exit.BAD_INPUT)
    sys.exit(main(wildcards.command_line(sys.argv[1:])))


if __name__ == "__main__":
    run()
