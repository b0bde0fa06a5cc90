"""`puzzlingo submit`: check an encoding, and zip it to hand in."""

import argparse
from pathlib import Path

from solvers.cli import arguments, console, suite_flags
from solvers.cli.console import Exit
from solvers.cli.test import Check
from solvers.core.errors import InputError, Place
from solvers.core.files import protect_inputs, write_atomically
from solvers.core.words import listing, plural, printable
from solvers.course.submitting import assignment_of, prepare


def add_arguments(parser: argparse.ArgumentParser) -> None:
    suite_flags.add_running(parser)
    text = "as -opt, but every optimal answer set must be found"
    parser.add_argument("--all-optima", action="store_true", help=text)
    text = "the file name that the assignment asks for (default: light.lp for Light Up, and so on)"
    parser.add_argument("--name", metavar="FILE.lp", help=text)
    text = "the zip to write (default: light.zip for light.lp)"
    parser.add_argument("-o", "--output", type=Path, metavar="ZIP", help=text)
    parser.add_argument("--force", action="store_true", help="write it even if a check fails")
    arguments.add_ascii(parser)


def run(args: argparse.Namespace) -> int:
    if args.name and Path(args.name).name != args.name:
        raise InputError("--name takes a file name without a folder")
    if args.output and args.output.suffix.lower() != ".zip":
        raise InputError("-o takes the name of a .zip file", Place(str(args.output)))
    check = Check(args)
    assignment = assignment_of(check.suite)
    assignment = assignment._replace(name=args.name or assignment.name)
    submission = prepare(Path(args.encoding), check.encoding, assignment)
    output: Path = args.output or Path(f"{Path(submission.name).stem}.zip")
    protect_inputs(output, check.inputs())

    problems = list(submission.problems)
    if not check.run():
        failed = sum(not verdict.passed for verdict in check.verdicts)
        problems.append(f"{failed:,} of {plural(len(check.verdicts), 'instance')} did not pass")
    for problem in problems:
        print(printable(f"problem: {problem}"))
    for warning in submission.warnings:
        console.note(f"warning: {warning}")
    if problems and not args.force:
        outcome = "still holds an earlier version" if output.exists() else "was not written"
        print(printable(f"{output} {outcome}. Mend the above, or use --force."))
        return Exit.FAILED

    write_atomically(output, submission.zipped())
    despite = f", despite {plural(len(problems), 'problem')}" if problems else ""
    print(printable(f"Wrote {output} with {listing(sorted(submission.files))}{despite}."))
    if assignment.puzzle and not problems:
        command = f"puzzlingo refute {assignment.puzzle.name} -e {args.encoding}"
        console.note(f"An encoding can pass every instance and still be wrong. Try: {command}")
    return Exit.OK
