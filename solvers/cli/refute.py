"""`puzzlingo refute`: look for a board on which an encoding disagrees with a puzzle's rules."""

import argparse
import json
from pathlib import Path

from solvers import puzzles
from solvers.cli import arguments, console, suite_flags
from solvers.cli.console import Exit
from solvers.core.errors import InputError, Place
from solvers.core.files import protect_inputs, store_all
from solvers.core.words import listing
from solvers.core.worker import Worker
from solvers.course.refutation import Find, Refutation
from solvers.course.refuting import PRELOAD, refute
from solvers.harness.program import Program
from solvers.harness.settings import Settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("puzzle", metavar="PUZZLE", help=listing(puzzles.NAMES, "or"))
    suite_flags.add_encoding(parser)
    arguments.add_timeout(parser, "for the search", 10)
    text = "stop after N boards, for the same result on any machine"
    parser.add_argument("--boards", type=arguments.positive, metavar="N", help=text)
    text = "which random boards to try (default: 0)"
    parser.add_argument("--seed", type=int, default=0, metavar="N", help=text)
    suite_flags.add_memory(parser)
    text = "store the find as the instance FILE.lp, with its solutions"
    parser.add_argument("--save", type=Path, metavar="FILE.lp", help=text)
    text = "the folder for those solutions (default: that of FILE.lp, with solutions for instances)"
    parser.add_argument("-s", "--solutions", type=Path, metavar="DIR", help=text)
    text = "let --save replace files that differ"
    parser.add_argument("--overwrite", action="store_true", help=text)
    arguments.add_json(parser, "the result")
    arguments.add_ascii(parser)


def run(args: argparse.Namespace) -> int:
    puzzle, encoding = puzzles.get(args.puzzle), suite_flags.encoding(args)
    targets = _targets(args, encoding)
    settings = Settings(megabytes=args.memory)
    with Worker(PRELOAD) as worker:
        result = refute(
            worker, puzzle.name, encoding, settings, args.timeout, args.seed, args.boards
        )
    if result.errors:
        console.note("\n".join(result.errors))
        return Exit.BAD_INPUT
    print(json.dumps(_as_json(result)) if args.json else result.text(console.style(args.ascii)))
    if result.find and targets:
        _save(result.find, targets, args.overwrite)
    return Exit.FAILED if result.find else Exit.OK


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
    return instance, solution


def _save(find: Find, targets: tuple[Path, Path], overwrite: bool) -> None:
    store_all(dict(zip(targets, (find.facts, find.solution_file), strict=True)), overwrite)
    console.note("saved {} and {}".format(*targets))


def _as_json(result: Refutation) -> dict[str, object]:
    find = result.find
    return {
        "agrees": find is None if result.tried else None,
        "facts": find.facts if find else None,
        "missing": find.verdict.missing.examples if find else [],
        "extra": find.verdict.extra.examples if find else [],
        "duplicate": find.verdict.duplicate.examples if find else [],
        "tried": result.tried,
        "kinds": result.compared,
        "unfinished": result.unfinished,
        "only_non_square": bool(find and find.squares_agreed),
        "feedback": result.text(),
    }
