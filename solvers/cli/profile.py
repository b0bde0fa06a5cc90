"""`puzzlingo profile`: show which rules of an encoding ground large."""

import argparse
import json

from solvers.base.errors import InputError
from solvers.base.files import exists
from solvers.base.progress import Progress
from solvers.cli import arguments, suite_flags
from solvers.cli.console import Exit
from solvers.diagnosis.profile import Profile, profile
from solvers.engine import lexer
from solvers.engine.program import Program, from_text, load
from solvers.engine.workers import Workers
from solvers.play.reader import read
from solvers.review.assignment import Assignment


def add_arguments(parser: argparse.ArgumentParser) -> None:
    suite_flags.add_encoding(parser)
    suite_flags.add_assignment(parser)
    text = "the puzzle's name, if INSTANCE is a grid that could be of several"
    parser.add_argument("puzzle", nargs="?", metavar="PUZZLE", help=text)
    text = "an .lp file, a public test's name, or a puzzle in any format that solve reads "
    text += "(default in an assignment's folder: its longest public test)"
    parser.add_argument("instance", nargs="?", metavar="INSTANCE", help=text)
    arguments.add_timeout(parser, "time limit for the run, and again for measuring", 30)
    suite_flags.add_memory(parser)
    text = "list at most N rules (default: 10)"
    parser.add_argument("--top", type=arguments.positive, default=10, metavar="N", help=text)
    arguments.add_json(parser, "the times, every rule and clingo's warnings")


def run(args: argparse.Namespace, progress: Progress) -> int:
    if args.instance is None:  # argparse gives a lone word to the first
        args.puzzle, args.instance = None, args.puzzle
    if args.puzzle is None:
        suite_flags.assume_here(args)
    assignment = suite_flags.assignment(args)
    encoding = suite_flags.encoding(args, assignment)
    instance = _instance(args.instance, args.puzzle, assignment)
    settings = assignment.settings._replace(seconds=args.timeout)
    with Workers(progress=progress) as workers:
        result = profile(workers, encoding, instance, settings)
    if suite := assignment.public:
        elsewhere = {n for w in result.warnings for n in w.names if suite.has_name(n)}
        elsewhere -= lexer.names(instance.text)  # as in the harness: those of other instances
        kept = (each for each in result.warnings if elsewhere.isdisjoint(each.names))
        result = result._replace(warnings=tuple(kept))
    print(json.dumps(_as_json(result)) if args.json else result.text(args.top))
    return Exit.STOPPED if result.stopped else Exit.OK


def _instance(given: str | None, puzzle: str | None, assignment: Assignment) -> Program:
    stored = assignment.public.instances if assignment.public else ()
    if given is None:
        if not stored:
            raise InputError("name the instance, as in: puzzlingo profile -e light.lp ex01.lp")
        return load(max(stored, key=lambda path: path.stat().st_size))
    if not exists(given) and (
        named := [path for path in stored if given in (path.name, path.stem)]
    ):
        return load(named[0])
    if assignment.folder or (puzzle is None and given.lower().endswith((".lp", ".asp"))):
        return load(given)
    board = read(given, puzzle or assignment.name)
    schema = board.puzzle.schema
    # A board need not have every kind of fact, so that is worth no warning.
    declared = (f"#defined {name}/{arity}." for name, arity in schema.arities.items())
    return from_text(" ".join([schema.facts(board), *declared]), "<board>")


def _as_json(result: Profile) -> dict[str, object]:
    rules = [
        {**size._asdict(), "file": size.rule.file, "line": size.rule.line}
        | {"rule": size.rule.quote}
        for size in result.sizes
    ]
    warnings = [warning.as_json() for warning in result.warnings]
    return {**result._asdict(), "sizes": rules, "warnings": warnings}
