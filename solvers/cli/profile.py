"""`puzzlingo profile`: show which rules of an encoding ground large."""

import argparse
import json

from solvers.cli import arguments, suite_flags
from solvers.cli.console import Exit
from solvers.core.worker import Worker
from solvers.course.profiling import Profile, profile
from solvers.harness.program import Program, from_text, load
from solvers.harness.settings import Settings
from solvers.play.reading import read


def add_arguments(parser: argparse.ArgumentParser) -> None:
    suite_flags.add_encoding(parser)
    text = "the puzzle's name, if a grid leaves it open"
    parser.add_argument("puzzle", nargs="?", metavar="PUZZLE", help=text)
    text = "an .lp file, or a puzzle in any format that solve reads"
    parser.add_argument("instance", metavar="INSTANCE", help=text)
    arguments.add_timeout(parser, "for the run, and again for measuring", 30)
    suite_flags.add_memory(parser)
    text = "list at most N rules (default: 10)"
    parser.add_argument("--top", type=arguments.positive, default=10, metavar="N", help=text)
    arguments.add_json(parser, "the times and every rule")


def run(args: argparse.Namespace) -> int:
    encoding, instance = suite_flags.encoding(args), _instance(args.instance, args.puzzle)
    settings = Settings(seconds=args.timeout, megabytes=args.memory)
    with Worker(("solvers.course.profiling",)) as worker:
        result = profile(worker, encoding, instance, settings)
    print(json.dumps(_as_json(result)) if args.json else result.text(args.top))
    return Exit.STOPPED if result.stopped else Exit.OK


def _instance(given: str, puzzle: str | None) -> Program:
    if puzzle is None and given.lower().endswith((".lp", ".asp")):
        return load(given)
    board = read(given, puzzle)
    return from_text(board.puzzle.facts(board), "<board>")


def _as_json(result: Profile) -> dict[str, object]:
    rules = [
        {**size._asdict(), "file": size.rule.place.name, "line": size.rule.place.line}
        | {"rule": size.rule.text}
        for size in result.sizes
    ]
    return {**result._asdict(), "sizes": rules}
