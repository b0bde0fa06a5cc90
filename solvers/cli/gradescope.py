"""`puzzlingo test --gradescope`: grade one submission as `grade` would, and always say how."""

import argparse
import json
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from solvers.base.errors import InputError
from solvers.base.files import Product, Target
from solvers.base.progress import Progress
from solvers.base.words import printable
from solvers.cli import console, suite_flags
from solvers.cli.console import Exit
from solvers.course.grades.grade import Grade
from solvers.course.grades.marks import figure
from solvers.course.grades.points import digits
from solvers.course.grades.single import Standing, grade_one
from solvers.course.gradescope import CUT_OFF, Results, read_submission, results, unscored
from solvers.engine.workers import Workers

# The error itself may quote the teacher's files, so it goes only where the staff read.
_BROKEN = "The autograder failed, which is no fault of yours. Please tell your teacher."
_RESULTS = Product.matching(
    "a results.json",
    r'\{(?=.*\n  "score": )(?=.*\n  "test_name_format": "text").*\n\}\n'
    r'|\{"score": 0, "output": "The autograder could not start[^"]*"\}\n',
)


def run(args: argparse.Namespace, progress: Progress) -> int:
    if args.allow_scripts:  # a script could write its own results.json
        raise InputError("--gradescope never runs a #script; leave out --allow-scripts")
    if args.assignment is None:
        raise InputError("--gradescope needs an assignment: give -a DIR")
    if args.json or args.junit:
        raise InputError("--gradescope does not go with --json or --junit")
    inputs = args.encoding or "", Path(args.assignment, "assignment.toml")
    output = Target(args.gradescope, _RESULTS, args.overwrite, inputs)
    _write(output, unscored(CUT_OFF))
    reported = False

    def report(standing: Standing) -> None:
        nonlocal reported
        _write(output, results(standing))
        reported = True

    try:
        grade = _graded(args, report, progress)
    except Exception:
        if not reported:  # else the points so far stay
            _write(output, unscored(_BROKEN))
        raise
    for name, no_result in grade.no_results:
        console.note(f"{name}: not graded: {no_result.cause}")
    mark = grade.mark
    earned = mark and figure(mark.points, digits(mark.points, mark.needed))
    points = mark and f"{earned} of {figure(mark.most)} points"
    print(printable("; ".join(filter(None, [grade.verdict, points, grade.reason]))))
    print(printable(f"wrote {output.path}"))
    return Exit.OK if all(grade.results.values()) else Exit.FAILED


def _graded(
    args: argparse.Namespace, report: Callable[[Standing], None], progress: Progress
) -> Grade:
    assignment = suite_flags.assignment(args)
    assignment = replace(assignment, settings=assignment.settings._replace(scripts=False))
    with Workers(args.jobs) as workers:
        contents = read_submission(workers, Path(args.encoding or assignment.file), assignment)
        progress("grading")
        return grade_one(workers, assignment, contents, report)


def _write(output: Target, document: Results) -> None:
    output.write(json.dumps(document, indent=2) + "\n")
