"""`puzzlingo-clingo`: clingo's own command line and exit codes, for those who have only pip."""

import sys
from typing import NoReturn

from solvers.cli import console
from solvers.cli.console import Exit


def run() -> NoReturn:
    """Be clingo."""
    try:
        from solvers.harness.application import main
    except ImportError:
        console.error("this needs clingo: python -m pip install clingo")
        sys.exit(Exit.BAD_INPUT)
    sys.exit(main(sys.argv[1:]))


if __name__ == "__main__":
    run()
