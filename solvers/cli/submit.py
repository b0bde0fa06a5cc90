"""`puzzlingo submit`: check an encoding, and zip it to hand in."""

import argparse
from pathlib import Path

from solvers.base.errors import InputError, Place, Stopped
from solvers.base.files import Target
from solvers.base.progress import Progress
from solvers.base.words import listing, plural, printable
from solvers.cli import arguments, console, suite_flags
from solvers.cli.console import Exit
from solvers.cli.test import Check
from solvers.course import demands
from solvers.course.builtin import puzzle_of
from solvers.course.hand_in import prepare
from solvers.course.zips import SUBMISSION, zipped
from solvers.engine.workers import Workers
from solvers.review.assignment import Assignment
from solvers.review.questions import with_word_on_squares
from solvers.review.search.report import refutation_report
from solvers.review.search.searches import SUBMIT, refute

_SEARCH = 3  # seconds


def add_arguments(parser: argparse.ArgumentParser) -> None:
    suite_flags.add_running(parser)
    suite_flags.add_judging(parser)
    text = "the file name to hand in (default: the assignment's, such as light.lp for Light Up)"
    parser.add_argument("--name", metavar="FILE.lp", help=text)
    text = "the zip to write (default: named after the file to hand in, such as light.zip)"
    parser.add_argument("-o", "--output", type=Path, metavar="ZIP", help=text)
    arguments.add_overwrite(parser, "the zip")
    parser.add_argument("--force", action="store_true", help="write the zip even if a check fails")
    text = f"seconds of work for a proof or a counterexample; 0 for none (default: {_SEARCH})"
    parser.add_argument("--refute-time", type=_time, default=_SEARCH, metavar="SECONDS", help=text)
    arguments.add_ascii(parser)


def _time(text: str) -> float:
    return 0 if text == "0" else arguments.seconds(text)


def run(args: argparse.Namespace, progress: Progress) -> int:
    if args.name and Path(args.name).name != args.name:
        raise InputError("--name takes a file name without a folder")
    if args.output and args.output.suffix.lower() != ".zip":
        raise InputError("-o takes the name of a .zip file", Place(str(args.output)))
    check = Check(args, progress)
    assignment = _assignment(args, check)
    hand_in = prepare(
        Path(args.encoding), check.encoding, assignment.file, _show(assignment, check)
    )
    output: Path = args.output or Path(f"{Path(assignment.file).stem}.zip")
    target = Target(output, SUBMISSION, args.overwrite, check.inputs())

    problems = list(hand_in.problems)
    if not check.run():
        failed = sum(not verdict.passed for verdict in check.verdicts)
        problems.append(f"{failed:,} of {plural(len(check.verdicts), 'instance')} did not pass")
    for problem in problems:
        print(printable(f"problem: {problem}"))
    for warning in hand_in.warnings:
        console.note(f"warning: {warning}")
    if problems and not args.force:
        outcome = "still holds an earlier version" if output.exists() else "was not written"
        print(printable(f"{output} {outcome}. Mend the above, or use --force."))
        return Exit.FAILED

    target.write(zipped(hand_in.files))
    despite = f", despite {plural(len(problems), 'problem')}" if problems else ""
    print(printable(f"Wrote {output} with {listing(sorted(hand_in.files))}{despite}."), flush=True)
    if not problems:
        _tell_coverage(args, check, assignment)
    return Exit.OK


def _assignment(args: argparse.Namespace, check: Check) -> Assignment:
    """That of `-a`, else the puzzle that the stored answers solve, else what the flags describe."""
    if args.assignment is None and (puzzle := puzzle_of(check.suite)):
        args = argparse.Namespace(**vars(args) | {"assignment": puzzle})
    return suite_flags.assignment(args, tests=False)


def _show(assignment: Assignment, check: Check) -> str | None:
    """The course asks for exactly one `#show`. A folder asks only for the right answers."""
    if assignment.folder:
        return None
    model = assignment.model
    return demands.only_show(model) if model else demands.stored_show(check.suite)


def _tell_coverage(args: argparse.Namespace, check: Check, assignment: Assignment) -> None:
    """The zip is written by now, and nothing that the search comes to takes it back."""
    tested = f"Passed {plural(len(check.verdicts), 'instance')}. That is a sample, and no proof."
    if not (assignment.model and assignment.space):
        print(tested)
        return
    command = f"puzzlingo refute -a {assignment.name} -e {args.encoding}"
    result = None
    try:
        if seconds := args.refute_time:
            with Workers(1, check.progress) as workers:
                job = workers, assignment, check.encoding, seconds
                result = with_word_on_squares(refute(*job, SUBMIT))
    except (InputError, Stopped, ImportError) as error:
        console.note(f"warning: there was no search for a counterexample: {error}")
    style = console.style(args.ascii)
    print(f"\n{refutation_report(result).text(style)}" if result else tested)
    if result and (result.refuted or result.errors):
        console.note("warning: it passes the tests, yet is wrong. Mend it, and submit again.")
    elif not (result and result.complete):
        console.note(f"An encoding can pass every instance and still be wrong. Try: {command}")
