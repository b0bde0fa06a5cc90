"""`puzzlingo grade`: grade a class's submissions."""

import argparse
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import closing
from pathlib import Path
from typing import TypeVar

from solvers import puzzles
from solvers.cli import arguments, console, suite_flags
from solvers.cli.console import Exit
from solvers.core.words import plural, printable
from solvers.course.grading import reports, runners, store
from solvers.course.grading.assignment import Assignment, prepare
from solvers.course.grading.fingerprints import rules_of
from solvers.course.grading.gradebook import Grade, Gradebook
from solvers.course.grading.submissions import read_all, survey
from solvers.course.sampling import samples_of
from solvers.harness.program import load
from solvers.harness.suite import find

Item = TypeVar("Item")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    text = "a folder or zip with a file, zip or folder from each student"
    parser.add_argument("submissions", type=Path, metavar="SUBMISSIONS", help=text)
    text = "the file that was to be handed in, such as light.lp"
    parser.add_argument("--name", required=True, metavar="FILE", help=text)
    text = "the folder for grades.csv, the pages and the saved results"
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="DIR", help=text)
    suite_flags.add_suite(parser)
    suite_flags.add_judging(parser)
    text = "also search for a board of this puzzle on which a passing encoding is wrong"
    parser.add_argument("--refute", metavar="PUZZLE", help=text)
    text = "time for each such search (default: 10)"
    parser.add_argument(
        "--refute-time", type=arguments.seconds, default=10.0, metavar="SECONDS", help=text
    )
    text = "the encoding that was handed out; its rules make no submissions similar"
    parser.add_argument("--template", type=Path, metavar="FILE", help=text)
    text = "run #script blocks, which can do anything that you can"
    parser.add_argument("--allow-scripts", action="store_true", help=text)
    text = "run on the workers of this Dask scheduler, such as tcp://host:8786"
    parser.add_argument("--cluster", metavar="ADDRESS", help=text)


def run(args: argparse.Namespace) -> int:
    assignment = _assignment(args)
    template = rules_of(load(args.template), assignment.fixed) if args.template else ()
    pile, submissions = survey(args.submissions, assignment.name)
    reports.protect(args.output, args.submissions)
    total = len(submissions)
    where = runners.cluster(args.cluster) if args.cluster else runners.local(args.jobs)
    with where as runner, store.opened(args.output) as saved:
        if not runner.slots:
            console.note("the cluster has no workers yet; grading starts when one joins")
        book = Gradebook(assignment, saved)
        works = read_all(pile, submissions, assignment.name, assignment.fixed, args.jobs)
        with closing(works):
            _follow("reading", total, map(book.enter, submissions, works))
        done, runs = book.runs()
        console.note(
            f"{plural(total, 'submission')}: {done:,} of {plural(runs, 'run')} saved earlier"
        )
        _follow("checking", total, book.check(runner), _line)
        _follow("explaining", total, book.explain(runner))
        written = reports.Reports(book, args.output)
        _follow("writing", total, written.write_students())
        written.write_class(template)
    counts = Counter(line.verdict for line in written.lines)
    verdicts = ", ".join(f"{counts[word]:,} {word}" for word in ("pass", "fail", "invalid"))
    refuted = sum(line.refute == "refuted" for line in written.lines)
    found = [verdicts, *[f"{refuted:,} refuted"] * bool(args.refute)]
    print("; ".join([*found, plural(len(written.pairs), "similar pair")]))
    print(printable(f"wrote {args.output / 'grades.csv'} and {args.output / 'index.html'}"))
    return Exit.OK


def _assignment(args: argparse.Namespace) -> Assignment:
    name = Path(args.name).name
    name += "" if Path(name).suffix else ".lp"
    puzzle = puzzles.get(args.refute) if args.refute else None
    if puzzle:
        samples_of(puzzle)  # refuse now, not after the whole class is checked
    settings = suite_flags.settings(args)._replace(scripts=args.allow_scripts)
    assignment = prepare(name, find(name, *suite_flags.folders(args)), settings)
    return assignment._replace(puzzle=puzzle and puzzle.name, search_seconds=args.refute_time)


def _follow(
    doing: str, total: int, items: Iterable[Item], text: Callable[[Item], str] = lambda _: ""
) -> None:
    with console.progress(doing, total) as advance:
        for item in items:
            advance(text(item))


def _line(grade: Grade) -> str:
    result = grade.entry.invalid or f"{grade.passed} of {grade.total}"
    return printable(f"{grade.entry.name}: {grade.verdict}, {result}")
