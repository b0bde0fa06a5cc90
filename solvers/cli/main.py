"""`puzzlingo COMMAND ...`: find the command's module, run it, and turn errors into exit codes.

A command's module has `add_arguments(parser)` and `run(args) -> int`.
"""

import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from solvers.cli import console
from solvers.cli.arguments import Parser
from solvers.cli.console import Exit
from solvers.core.errors import InputError, Stopped, did_you_mean
from solvers.core.launching import allow_copies

COMMANDS = {
    "Puzzles": {
        "solve": "solve puzzles and say whether each solution is unique",
        "count": "count the solutions",
        "check": "name the rules that a solution breaks",
        "show": "draw a puzzle, or clingo's answers to it",
        "convert": "write a puzzle in another format",
        "explain": "solve a puzzle as a person would, one deduction at a time",
        "hint": "give the simplest next step on a partly filled board",
        "steps": "watch a solver work, step by step",
        "generate": "make new puzzles",
        "shapes": "list the shapes of Square-1",
    },
    "Encodings": {
        "test": "check an encoding against stored solutions",
        "record": "store an encoding's answer sets as solution files",
        "refute": "look for a board on which an encoding is wrong",
        "profile": "show which rules of an encoding ground large",
        "submit": "check an encoding and zip it to hand in",
        "grade": "grade a class's submissions",
    },
}
_SUMMARIES = {name: summary for group in COMMANDS.values() for name, summary in group.items()}


def run(argv: Sequence[str] | None = None, program: str | None = None) -> NoReturn:
    """Be the whole program: set the process up, run the command, and exit with its code."""
    console.prepare_streams()
    console.watch_interrupts()
    allow_copies()
    code = main(sys.argv[1:] if argv is None else argv, program)
    gc.freeze()  # collecting garbage on the way out only takes time
    sys.exit(code)


def main(argv: Sequence[str], program: str | None = None) -> int:
    """Run one command line and return its exit code."""
    try:
        code = _dispatch(list(argv), program)
        sys.stdout.flush()
        return code
    except InputError as error:
        console.error(str(error))
        return Exit.BAD_INPUT
    except Stopped as stop:
        console.note(str(stop))
        return Exit.STOPPED
    except MemoryError:
        console.note("ran out of memory")
        return Exit.STOPPED
    except KeyboardInterrupt:
        console.note("interrupted")
        return Exit.INTERRUPTED
    except BrokenPipeError:
        # The reader has seen enough. Point the stream elsewhere, or Python complains at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return Exit.BROKEN_PIPE
    except OSError as error:
        console.error(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        return Exit.BAD_INPUT
    except ModuleNotFoundError as error:
        if error.name not in ("clingo", "clorm"):
            raise
        console.error(f"this needs {error.name}: python -m pip install clingo clorm")
        return Exit.BAD_INPUT


def _dispatch(argv: list[str], program: str | None) -> int:
    if not argv:
        print(_overview(), file=sys.stderr)
        return Exit.BAD_INPUT
    name, *rest = argv
    if name in ("-h", "--help", "help"):
        print(_overview())
        return Exit.OK
    if name == "--version":
        from solvers import __version__

        print(f"puzzlingo {__version__}")
        return Exit.OK
    if name not in _SUMMARIES:
        hint = did_you_mean(name, _SUMMARIES) or "; puzzlingo --help lists the commands"
        raise InputError(f"unknown command {name}{hint}")
    command = import_module(f"solvers.cli.{name}")
    summary = _SUMMARIES[name]
    parser = Parser(program or f"puzzlingo {name}", f"{summary[0].upper()}{summary[1:]}.")
    command.add_arguments(parser)
    try:
        args = parser.read(rest)
    except SystemExit:  # argparse has printed the help
        return Exit.OK
    return command.run(args)


def _overview() -> str:
    lines = ["usage: puzzlingo COMMAND ...", "", "Logic puzzles in Answer Set Programming."]
    for heading, commands in COMMANDS.items():
        lines += ["", f"{heading}:", *(f"  {name:<9} {text}" for name, text in commands.items())]
    return "\n".join([*lines, "", "puzzlingo COMMAND --help describes one command."])
