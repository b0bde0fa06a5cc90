"""`puzzlingo lint`: read a program for the traps of the language, without solving it."""

import argparse
import json

from solvers.base.progress import Progress
from solvers.base.words import printable
from solvers.cli import arguments
from solvers.cli.console import Exit
from solvers.diagnosis.finding import Finding
from solvers.diagnosis.lint import findings
from solvers.engine.program import load_all


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.description = "Read a program for errors and traps. It prints nothing if it finds none."
    text = "an encoding, and perhaps its instance; together they are one program"
    parser.add_argument("files", nargs="+", metavar="FILE", help=text)
    text = "take each file as a program of its own"
    parser.add_argument("--each", action="store_true", help=text)
    arguments.add_json(parser, "the findings")


def run(args: argparse.Namespace, progress: Progress) -> int:
    groups: list[list[str]] = [[file] for file in args.files] if args.each else [args.files]
    programs = [load_all(group) for group in groups]
    # A file that several others include is read with each of them.
    found = {_line(each): each for program in programs for each in findings(program)}
    if args.json:
        print(json.dumps({"findings": [each.as_json() for each in found.values()]}))
    elif found:
        print("\n".join(found))
    return Exit.FAILED if any(each.level != "note" for each in found.values()) else Exit.OK


def _line(finding: Finding) -> str:
    """Editors need a line and a column, so what has none is put at the start of its file."""
    file, line, column, *_ = finding.span
    place = f"{file}:{line or 1}:{column or 1}"
    return printable(f"{place}: {finding.level}: {finding.summary} [{finding.code}]")
