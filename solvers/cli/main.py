"""`puzzlingo COMMAND ...`: find the command's module, run it, and turn errors into exit codes.

A command's module has `add_arguments(parser)` and `run(args, progress) -> int`.
"""

import gc
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from solvers import __version__
from solvers.base.errors import InputError, Stopped, did_you_mean
from solvers.base.progress import Progress, silent
from solvers.base.words import INSTALL_CLINGO
from solvers.cli import console, status, wildcards
from solvers.cli.arguments import Parser
from solvers.cli.console import Exit

COMMANDS = {
    "With just your program": {
        "why": "say why it has no answer or a wrong one, is refused or never ends",
        "lint": "find its typos and traps before you run it",
        "compare": "tell whether a rewrite gives the same answers on every instance",
        "serve": "edit and run programs in a browser; with -a, let a class practise",
    },
    "With instances and their solutions, as in a hand-out": {
        "test": "check an encoding against the stored solutions; start here",
        "profile": "show which rules make a slow encoding ground large",
        "submit": "check an encoding and zip it to hand in",
    },
    "With the teacher's model too, a practice server's link or a built-in puzzle": {
        "refute": "find where an encoding is still wrong, though it passes the tests",
        "prove": "prove an encoding right on every instance up to a size",
        "repair": "find the line that makes an encoding fail, and a change to mend it",
    },
    "For teachers": {
        "assignment": "start an assignment, draft its space, add tests, check or pack it",
        "record": "store an encoding's answer sets as solution files",
        "grade": "mark a class's submissions",
    },
    "For puzzle fans": {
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
}
_ABOUT = "Test, prove, mend and mark Answer Set Programs, and solve logic puzzles."
_SUMMARIES = {name: summary for group in COMMANDS.values() for name, summary in group.items()}


def run(argv: Sequence[str] | None = None, program: str | None = None) -> NoReturn:
    """Be the whole program: set the process up, run the command, and exit with its code."""
    gc.set_threshold(50_000)  # at the usual 700, a large puzzle spends a fifth of its time there
    console.prepare_streams()
    console.watch_interrupts()
    words = wildcards.command_line(sys.argv[1:] if argv is None else argv)
    with status.shown() as progress:
        code = main(words, program, progress)
    gc.freeze()  # collecting garbage on the way out only takes time
    sys.exit(code)


def main(argv: Sequence[str], program: str | None = None, progress: Progress = silent) -> int:
    """Run one command line and return its exit code."""
    try:
        code = _dispatch(list(argv), program, progress)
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
    except OSError as error:
        if console.is_closed_pipe(error):  # the reader has seen enough
            console.silence()
            return Exit.BROKEN_PIPE
        console.error(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        return Exit.BAD_INPUT
    except ModuleNotFoundError as error:
        if error.name not in ("clingo", "clorm"):
            raise
        console.error(f'this needs {error.name}: {INSTALL_CLINGO} "clorm>=1.6,<2"')
        return Exit.BAD_INPUT


def _dispatch(argv: list[str], program: str | None, progress: Progress) -> int:
    if not argv:
        print(_overview(), file=sys.stderr)
        return Exit.BAD_INPUT
    name, *rest = argv
    if name in ("-h", "--help", "help"):
        print(_overview())
        return Exit.OK
    if name == "--version":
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
    progress(name)
    return command.run(args, progress)


def _overview() -> str:
    lines = ["usage: puzzlingo COMMAND ...", "", _ABOUT]
    for heading, commands in COMMANDS.items():
        lines += ["", f"{heading}:", *(f"  {name:<10} {text}" for name, text in commands.items())]
    return "\n".join([*lines, "", "puzzlingo COMMAND --help describes one command."])
