"""`puzzlingo grade`: grade a class's submissions."""

import argparse
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, nullcontext
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from solvers import puzzles
from solvers.base.errors import InputError, Place
from solvers.base.files import protect_inputs
from solvers.base.progress import Progress
from solvers.base.words import listing, plural, printable
from solvers.cli import arguments, cluster_flags, console, suite_flags
from solvers.cli.console import Exit
from solvers.course.builtin import open_assignment, recognised
from solvers.course.grades import cluster_jobs, intake, jobs, output, store, uploads
from solvers.course.grades.exam import Allowances, Exam, prepare
from solvers.course.grades.fingerprints import rules_of
from solvers.course.grades.grade import Grade
from solvers.course.grades.gradebook import Gradebook
from solvers.course.grades.marks import figure
from solvers.course.grades.output import OutputFolder
from solvers.course.grades.reports import Reports, student_pages
from solvers.course.grades.submissions import Wanted, read_all
from solvers.course.grades.tables import Row
from solvers.course.platforms import moodle
from solvers.course.platforms.feedback_zip import without_shared_addresses
from solvers.course.platforms.layout import Roster, survey
from solvers.engine.program import load
from solvers.engine.workers import Workers

Item = TypeVar("Item")

_ALLOWED = Allowances()
_CARGO = "the model and the secret tests"
_MOST_ALIKE = 5  # warnings of one kind


def add_arguments(parser: argparse.ArgumentParser) -> None:
    text = "a platform's export, or a folder or zip with a file, zip or folder from each student"
    parser.add_argument("submissions", type=Path, metavar="SUBMISSIONS", help=text)
    text = "the folder for grades.csv, the pages and the saved results"
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="DIR", help=text)
    text = "the file that was to be handed in, such as light.lp (default: the assignment's)"
    parser.add_argument("--name", metavar="FILE", help=text)
    suite_flags.add_suite(parser)
    suite_flags.add_judging(parser)
    text = "the submissions lie N folders down; 1 is the top (default: find out)"
    parser.add_argument("--depth", type=arguments.positive, metavar="N", help=text)
    text = "grade a lone .lp file that has the wrong name, with a note"
    parser.add_argument("--any-name", action="store_true", help=text)
    text = "fill in Moodle's grading worksheet or Canvas's gradebook, as worksheet.csv"
    parser.add_argument("--worksheet", type=Path, metavar="FILE", help=text)
    text = "by heading or number: Moodle's IDENTIFIER,GRADE,MAXIMUM[,GROUP], or Canvas's assignment"
    parser.add_argument("--columns", type=_columns, default=(), metavar="COLUMNS", help=text)
    for flag, text in (
        ("--replace-grades", "replace the grades that the worksheet has, unless locked or excused"),
        ("--grade-drafts", "give a mark to work that the worksheet calls a draft"),
        ("--no-teams", "the ids in Moodle's export are people's, not groups'"),
        ("--teams", "a name in Canvas's export that is not its id's is that of a group"),
    ):
        parser.add_argument(flag, action="store_true", help=text)
    text = "stop running an encoding that meets a limit on the N smallest instances"
    parser.add_argument("--give-up-after", type=arguments.positive, metavar="N", help=text)
    text = "also search for a board of this puzzle on which a passing encoding is wrong"
    parser.add_argument("--refute", metavar="PUZZLE", help=text)
    for flag, kind, default, text in (
        ("--refute-time", arguments.seconds, _ALLOWED.search, "each proof or other search"),
        ("--repair-time", arguments.seconds_or_zero, _ALLOWED.repair, "each repair; 0 for none"),
    ):
        text = f"seconds of work for {text} (default: {default:g})"
        parser.add_argument(flag, type=kind, default=default, metavar="SECONDS", help=text)
    text = "the encoding that was handed out; its rules make no submissions similar"
    parser.add_argument("--template", type=Path, metavar="FILE", help=text)
    text = "run #script blocks, which can do anything that you can"
    parser.add_argument("--allow-scripts", action="store_true", help=text)
    cluster_flags.add_cluster(parser, _CARGO)


def _columns(text: str) -> list[str]:
    return [column.strip() for column in text.split(",")]


def run(args: argparse.Namespace, progress: Progress) -> int:
    with Workers(args.jobs) as workers:
        return _grade(args, workers, progress)


def _grade(args: argparse.Namespace, workers: Workers, progress: Progress) -> int:
    route = cluster_flags.route(args, _CARGO)
    exam = _exam(args, workers)
    template = load(args.template) if args.template else exam.assignment.template
    roster, sheet = _class(args, exam)
    total = len(roster.submissions)
    uploaded = uploads.upload_names(roster.submissions, sheet)
    names = [output.GRADES, output.INDEX, output.SIMILAR, *uploaded]
    _protect(args, [*names, *student_pages(roster.submissions)])
    for note in uploads.upload_notes(sheet):
        console.note(note)
    warnings: list[str] = []
    _warn(warnings, [*exam.warnings, *uploads.upload_warnings(roster.submissions, sheet)])
    if roster.ignored:
        _warn(
            warnings, [f"ignored, as it lies beside the class: {listing(roster.ignored, most=5)}"]
        )
    where = cluster_jobs.connected(route) if route else nullcontext(jobs.local(workers))
    with where as executor, store.opened(args.output) as saved:
        if not executor.slots:
            near = " on loopback" if route and route.loopback_only else ""
            console.note(f"the cluster has no workers yet; grading starts when one joins{near}")
        book = Gradebook(exam, saved)
        _warn(warnings, _read(workers, book, roster, args, progress)[:_MOST_ALIKE])
        done, runs = book.runs()
        console.note(
            f"{plural(total, 'submission')}: {done:,} of {plural(runs, 'run')} saved earlier"
        )
        for grade in _counted(progress, "grading", total, book.work_through(executor)):
            print(_line(grade, with_points=bool(args.assignment)), flush=True)
        folder = OutputFolder(args.output, saved)
        reports = Reports(book, folder)
        list(_counted(progress, "writing", total, reports.write_students()))
        if shared := reports.shared_fault():
            print(
                f"\n{shared.text()}\nSee {output.INDEX} before you give these marks.\n", flush=True
            )
        _warn(warnings, [*_doubts(book, reports.rows), *sorted(reports.flaws)[:1]])
        reports.write_class(rules_of(template, exam.fixed) if template else (), warnings)
        uploads.write_uploads(folder, reports.rows, exam.assignment.points, sheet)
        folder.remove_stale()
    if folder.kept:
        kept = listing(map(str, folder.kept), most=2)
        console.note(f"what may have been edited since the last run is kept as {kept}")
    print(_summary(exam, reports))
    written = [output.GRADES, output.INDEX, *uploaded]
    print(printable(f"wrote {listing(str(args.output / name) for name in written)}"))
    if not _unmarked(reports.rows):
        return Exit.OK
    return (
        Exit.BAD_INPUT if any(each.blame == "suite" for each in book.no_results()) else Exit.STOPPED
    )


def _exam(args: argparse.Namespace, workers: Workers) -> Exam:
    if not (args.assignment or args.name):
        raise InputError("name an assignment with -a, or the file to hand in with --name")
    puzzle = open_assignment(puzzles.get(args.refute).name) if args.refute else None
    assignment = suite_flags.assignment(args)
    settings = assignment.settings._replace(scripts=args.allow_scripts)
    allowances = Allowances(args.refute_time, args.repair_time, args.give_up_after)
    assignment = replace(assignment, settings=settings)
    return prepare(workers, assignment, allowances, puzzle, recognised(assignment))


def _class(args: argparse.Namespace, exam: Exam) -> tuple[Roster, uploads.Sheet | None]:
    roster = survey(args.submissions, exam.assignment.file, args.depth)
    submissions, sheet = roster.submissions, None
    if args.no_teams:
        submissions = moodle.as_people(submissions)
    if args.worksheet:
        choices = uploads.Choices(args.columns, args.replace_grades, args.grade_drafts, args.teams)
        title = Path(exam.assignment.file).stem
        submissions, sheet = uploads.with_sheet(submissions, args.worksheet, title, choices)
    return roster._replace(submissions=without_shared_addresses(submissions)), sheet


def _protect(args: argparse.Namespace, names: Sequence[str]) -> None:
    """Refuse now, not after the whole class is graded."""
    output.protect(args.output, args.submissions)
    if args.worksheet:
        for name in (output.GRADES, output.SIMILAR, output.WORKSHEET):
            protect_inputs(args.output / name, [args.worksheet])
    with store.opened(args.output if (args.output / store.FILE_NAME).exists() else None) as saved:
        OutputFolder(args.output, saved).require_free(names)


def _read(
    workers: Workers, book: Gradebook, roster: Roster, args: argparse.Namespace, progress: Progress
) -> list[str]:
    """Enter everyone, and say which rows may be several people's."""
    wanted = Wanted(book.exam.assignment.file, args.any_name, book.exam.fixed)
    crowds: list[intake.Crowd] = []
    with closing(read_all(workers, roster.pile, roster.submissions, wanted)) as found:
        read = _counted(progress, "reading", len(roster.submissions), found)
        for submission, contents in zip(roster.submissions, read, strict=True):
            book.enter(submission, contents)
            if contents.several and (contents.invalid or len(roster.submissions) == 1):
                crowds.append((submission, contents.several))
    place = Place(str(args.submissions))
    if not args.depth:
        intake.require_told_apart(crowds, len(roster.submissions), place)
    intake.require_some_valid(book.entries, place)
    return [intake.crowded(*crowd) for crowd in crowds]


def _unmarked(rows: Sequence[Row]) -> list[str]:
    """Those whom a fault has kept from their points."""
    return [row.submission.name for row in rows if row.points is None and not row.submission.draft]


def _doubts(book: Gradebook, rows: Sequence[Row]) -> Iterator[str]:
    if capped := [row.submission.name for row in rows if row.capped]:
        yield f"capped: not every answer set was checked for {listing(capped, most=3)}"
    for no_result, count in book.no_results().most_common(_MOST_ALIKE):
        runs = plural(count, "run")
        yield f"by a fault of the {no_result.blame}, {runs} gave no result: {no_result.cause}"
    if unmarked := _unmarked(rows):
        yield f"no points yet for {listing(unmarked, most=5)}; mend the fault and grade again"


def _warn(said: list[str], warnings: Iterable[str]) -> None:
    for warning in warnings:
        console.note(f"warning: {warning}")
        said.append(warning)


def _counted(progress: Progress, doing: str, total: int, items: Iterable[Item]) -> Iterator[Item]:
    progress(doing, 0, total)
    for done, item in enumerate(items, 1):
        yield item
        progress(doing, done, total)


def _line(grade: Grade, with_points: bool) -> str:
    if grade.is_draft:
        return printable(f"{grade.entry.name}: ungraded, a draft")
    parts = [grade.verdict, grade.entry.invalid or f"{grade.passed} of {grade.total}"]
    if grade.mark and not grade.entry.invalid and with_points:
        points = figure(grade.mark.points)
        parts += filter(None, [grade.proof, f"{points} point{'s' * (points != '1')}"])
    return printable(f"{grade.entry.name}: {', '.join(parts)}")


def _summary(exam: Exam, reports: Reports) -> str:
    counts = Counter(row.verdict for row in reports.rows)
    words = ["pass", "fail", "invalid", *["ungraded"] * ("ungraded" in counts)]
    parts = [", ".join(f"{counts[word]:,} {word}" for word in words)]
    if exam.searched:
        proofs = Counter(row.proof for row in reports.rows)
        words = ["refuted"] if exam.beyond else ["proved", "refuted"]
        parts.append(", ".join(f"{proofs[word]:,} {word}" for word in words))
    return "; ".join([*parts, plural(len(reports.pairs), "similar pair")])
