"""`puzzlingo-clingo`: clingo's own command line and exit codes, for those who have only pip."""

import sys
from typing import TYPE_CHECKING, NoReturn

from solvers.base.lazy import lazy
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
        console.error("this needs clingo: python -m pip install clingo")
        sys.exit(Exit.BAD_INPUT)
    sys.exit(main(wildcards.command_line(sys.argv[1:])))


if __name__ == "__main__":
    run()
