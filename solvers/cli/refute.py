"""`puzzlingo refute`: look for an instance on which an encoding is wrong."""

import argparse
import json
from pathlib import Path

from solvers.base.errors import InputError, Place
from solvers.base.files import DIFFERS, Target, protect_inputs, store_all
from solvers.base.progress import Progress
from solvers.cli import arguments, console, remote, suite_flags
from solvers.cli.console import Exit
from solvers.core.picture import PICTURE
from solvers.course.builtin import with_tests_at_hand
from solvers.engine.program import Program
from solvers.engine.workers import Workers
from solvers.review.questions import refutation
from solvers.review.search.report import Report, refutation_report
from solvers.review.search.searches import REFUTE_SECONDS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    suite_flags.add_named_assignment(parser)
    suite_flags.add_encoding(parser)
    remote.add_server(parser)
    arguments.add_timeout(
        parser, f"seconds of work for the search (default: {REFUTE_SECONDS}, or none with --boards)"
    )
    text = "only try N instances, one by one, and prove nothing"
    parser.add_argument("--boards", type=arguments.positive, metavar="N", help=text)
    text = "which random instances to try (default: 0)"
    parser.add_argument("--seed", type=int, default=0, metavar="N", help=text)
    suite_flags.add_memory(parser)
    text = "store the instance that is found as FILE.lp, with its solutions"
    parser.add_argument("--save", type=Path, metavar="FILE.lp", help=text)
    text = "the folder for those solutions (default: solutions/ for a file in instances/, "
    text += "else the file's own)"
    parser.add_argument("-s", "--solutions", type=Path, metavar="DIR", help=text)
    arguments.add_overwrite(parser, "--save or --picture")
    text = "draw the instance that is found into an .svg file"
    parser.add_argument("--picture", type=Path, metavar="FILE", help=text)
    arguments.add_json(parser, "the result")
    arguments.add_ascii(parser)


def run(args: argparse.Namespace, progress: Progress) -> int:
    assignment = remote.named_assignment(args)
    server, encoding = remote.remote_of(args, assignment), suite_flags.encoding(args, assignment)
    targets = _targets(args, encoding)
    if args.picture and args.picture.suffix.lower() != ".svg":
        raise InputError("--picture takes the name of an .svg file", Place(str(args.picture)))
    picture = args.picture and Target(args.picture, PICTURE, args.overwrite, encoding.files)
    flags = {"seconds": args.timeout, "boards": args.boards, "seed": args.seed}
    if server:
        report = server.report("refute", encoding, remote.sources_of(encoding), progress, **flags)
    else:
        assert assignment
        if assignment.folder is None and args.boards is None:
            assignment = with_tests_at_hand(assignment)
        with Workers(1, progress) as workers:
            report = refutation_report(refutation(workers, assignment, encoding, **flags))
    if report.errors:
        console.note(report.text())
        return Exit.BAD_INPUT
    print(json.dumps(report.as_json()) if args.json else report.text(console.style(args.ascii)))
    if report.solution and targets:
        _save(report, targets, args.overwrite)
    drawings = [finding.drawing for finding in report.findings if finding.drawing]
    if picture and drawings:
        picture.write(drawings[0].svg)
    return Exit.FAILED if report.result == "refuted" else Exit.OK


def _targets(args: argparse.Namespace, encoding: Program) -> tuple[Path, Path] | None:
    """Where a find and its solutions go: `instances/light/a.lp` has `solutions/light/a.json`."""
    instance: Path | None = args.save
    if instance is None:
        return None
    if instance.suffix != ".lp":
        raise InputError("--save takes the name of an .lp file", Place(str(instance)))
    parts = list(instance.parent.parts)
    if "instances" in parts[-2:]:
        parts[len(parts) - 1 - parts[::-1].index("instances")] = "solutions"
    solution = (args.solutions or Path(*parts)) / f"{instance.stem}.json"
    for path in (instance, solution):
        protect_inputs(path, encoding.files)
    # An earlier find is known only once this one is made, but it would have both files.
    if not args.overwrite and instance.exists() != solution.exists():
        raise InputError(DIFFERS, Place(str(instance if instance.exists() else solution)))
    return instance, solution


def _save(report: Report, targets: tuple[Path, Path], overwrite: bool) -> None:
    store_all(dict(zip(targets, (report.facts, report.solution), strict=True)), overwrite)
    console.note("saved {} and {}".format(*targets))
