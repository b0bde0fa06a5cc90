"""`puzzlingo refute`: look for an instance on which an encoding is wrong."""

import argparse
import json
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from solvers import puzzles
from solvers.base.errors import InputError, Place
from solvers.base.files import DIFFERS, Target, protect_inputs, store_all
from solvers.base.lazy import lazy
from solvers.base.progress import Progress
from solvers.cli import arguments, console, suite_flags
from solvers.cli.console import Exit
from solvers.core.picture import PICTURE
from solvers.engine.program import Program, load
from solvers.engine.workers import Workers
from solvers.harness import suite
from solvers.review.assignment import Assignment
from solvers.review.refutation import Refutation
from solvers.review.refuter import SECONDS, refute
from solvers.review.search.counterexample import Counterexample

if TYPE_CHECKING:
    from solvers.review import boards
else:  # only a puzzle needs clorm
    boards = lazy("solvers.review.boards")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_named_assignment(parser)
    suite_flags.add_encoding(parser)
    arguments.add_timeout(parser, f"for the search (default: {SECONDS}, or none with --boards)")
    text = "compare N instances and prove nothing, for the same result on any machine"
    parser.add_argument("--boards", type=arguments.positive, metavar="N", help=text)
    text = "which random instances to try (default: 0)"
    parser.add_argument("--seed", type=int, default=0, metavar="N", help=text)
    suite_flags.add_memory(parser)
    text = "store the find as the instance FILE.lp, with its solutions"
    parser.add_argument("--save", type=Path, metavar="FILE.lp", help=text)
    text = "the folder for those solutions (default: that of FILE.lp, with solutions for instances)"
    parser.add_argument("-s", "--solutions", type=Path, metavar="DIR", help=text)
    arguments.add_overwrite(parser, "--save or --picture")
    text = "draw the find to an .svg file"
    parser.add_argument("--picture", type=Path, metavar="FILE", help=text)
    arguments.add_json(parser, "the result")
    arguments.add_ascii(parser)


def run(args: argparse.Namespace, progress: Progress) -> int:
    assignment = suite_flags.assignment(named(args))
    encoding = suite_flags.encoding(args, assignment)
    targets = _targets(args, encoding)
    if args.picture and args.picture.suffix.lower() != ".svg":
        raise InputError("--picture takes the name of an .svg file", Place(str(args.picture)))
    picture = args.picture and Target(args.picture, PICTURE, args.overwrite, encoding.files)
    if assignment.folder is None and args.boards is None:
        assignment = with_tests_at_hand(assignment)
    job = assignment, encoding, args.timeout, args.seed, args.boards
    with Workers() as workers:
        result = refute(workers, *job, rank=True)
    if result.errors:
        console.note("\n".join(result.errors))
        return Exit.BAD_INPUT
    print(json.dumps(_as_json(result)) if args.json else result.text(console.style(args.ascii)))
    if result.find and targets:
        _save(result.find, targets, args.overwrite)
    drawings = [finding.drawing for finding in result.findings() if finding.drawing]
    if picture and drawings:
        picture.write(drawings[0].svg)
    return Exit.FAILED if result.refuted else Exit.OK


def with_tests_at_hand(assignment: Assignment) -> Assignment:
    """A puzzle has no folder, so take those of the working folder's instances that are its own."""

    def is_board(path: Path) -> bool:
        found = boards.readings(load(path).text)
        return any(board.puzzle.name == assignment.name for board in found)

    with suppress(InputError):
        instances, solutions = map(suite.default_folder, ("instances", "solutions"))
        at_hand = suite.find(assignment.file, instances, solutions)
        own = tuple(filter(is_board, at_hand.instances))
        return replace(assignment, public=at_hand._replace(instances=own))
    return assignment


def add_named_assignment(parser: argparse.ArgumentParser) -> None:
    """The assignment, as the first word or after `-a`."""
    text = f"the same as -a: {', '.join(puzzles.NAMES)} or an assignment's folder"
    parser.add_argument("puzzle", nargs="?", metavar="PUZZLE", help=text)
    suite_flags.add_assignment(parser)


def named(args: argparse.Namespace) -> argparse.Namespace:
    """The arguments, with the assignment under `-a` however it was given."""
    if args.puzzle is None:
        suite_flags.assume_here(args)
    if (args.puzzle is None) == (args.assignment is None):
        raise InputError("name one assignment: a puzzle such as light, or -a FOLDER")
    args.assignment = args.puzzle if args.assignment is None else args.assignment
    return args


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


def _save(find: Counterexample, targets: tuple[Path, Path], overwrite: bool) -> None:
    texts = find.facts, (find.test.solution or b"").decode()
    store_all(dict(zip(targets, texts, strict=True)), overwrite)
    console.note("saved {} and {}".format(*targets))


def _as_json(result: Refutation) -> dict[str, object]:
    find = result.find
    return {
        "agrees": not result.refuted if result.tried or result.proved or find else None,
        "facts": find.facts if find else None,
        "missing": find.verdict.missing.examples if find else [],
        "extra": find.verdict.extra.examples if find else [],
        "duplicate": find.verdict.duplicate.examples if find else [],
        "tried": result.tried,
        "proved": result.proved,
        "kinds": result.compared,
        "unfinished": result.unfinished,
        "only_non_square": result.only_non_square,
        "feedback": result.text(),
    }
