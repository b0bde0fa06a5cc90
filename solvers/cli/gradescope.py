"""`puzzlingo test --gradescope`: grade one submission as `grade` would, and always say how."""

import argparse
import json
import time
from dataclasses import replace
from pathlib import Path

from solvers.base import activity
from solvers.base.errors import InputError
from solvers.base.files import protect_inputs, protect_work, write_atomically
from solvers.base.words import printable
from solvers.cli import console, suite_flags
from solvers.cli.console import Exit
from solvers.course.grades.marks import figure
from solvers.course.grades.single import grade_one
from solvers.course.gradescope import Results, read_submission, results, unscored

_CUT_OFF = (
    "Grading was stopped before it finished, most likely by Gradescope's limit on time or memory. "
    "Try your encoding with test.py; if it passes there, tell your teacher."
)
# The error itself may quote the teacher's files, so it goes only where the staff read.
_BROKEN = "The autograder failed, which is no fault of yours. Please tell your teacher."


def run(args: argparse.Namespace) -> int:
    if args.assignment is None:
        raise InputError("--gradescope needs an assignment: give -a DIR")
    if args.json or args.junit:
        raise InputError("--gradescope does not go with --json or --junit")
    output: Path = args.gradescope
    protect_inputs(output, [args.encoding or "", Path(args.assignment, "assignment.toml")])
    protect_work(output)
    _write(output, unscored(_CUT_OFF))
    try:
        return _grade(args, output)
    except Exception:
        _write(output, unscored(_BROKEN))
        raise


def _grade(args: argparse.Namespace, output: Path) -> int:
    start = time.monotonic()
    assignment = suite_flags.assignment(args)
    assignment = replace(assignment, settings=assignment.settings._replace(scripts=False))
    contents = read_submission(Path(args.encoding or assignment.file), assignment)
    activity.report("grading")
    grade, shown = grade_one(assignment, contents, args.jobs)
    _write(output, results(shown, time.monotonic() - start))
    for name, mishap in grade.mishaps:
        console.note(f"{name}: not graded: {mishap.cause}")
    mark = shown.mark
    points = mark and f"{figure(mark.points)} of {figure(mark.most)} points"
    print(printable("; ".join(filter(None, [shown.verdict, points, grade.reason]))))
    print(printable(f"wrote {output}"))
    passed = shown.tests and all(test.passed for test in shown.tests)
    return Exit.OK if passed else Exit.FAILED


def _write(output: Path, document: Results) -> None:
    write_atomically(output, json.dumps(document, indent=2) + "\n")
