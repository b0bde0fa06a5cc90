"""What `solve` and `count` share: many inputs, in order, each costing only itself."""

import argparse
import json
from collections.abc import Callable, Iterator
from contextlib import closing
from typing import Any

from solvers import puzzles
from solvers.cli import arguments, console, inputs
from solvers.cli.console import Exit
from solvers.core.errors import InputError
from solvers.core.puzzle import Request
from solvers.core.words import excerpt
from solvers.play.reading import INLINE, Entry
from solvers.play.solving import Job, Outcome, Search, searches

# Turns a search and what it finds into pieces of standard output.
Teller = Callable[[Search, Iterator[Any]], Iterator[str]]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The inputs, the limits, and each puzzle's own options."""
    inputs.add_operands(parser, "[PUZZLE] INPUT...")
    arguments.add_timeout(parser, "for each puzzle")
    arguments.add_jobs(parser)
    arguments.add_json(parser, "each puzzle's result")
    for puzzle in (puzzle for puzzle in puzzles.every() if puzzle.options):
        group = parser.add_argument_group(puzzle.title)
        for name, text, metavar, choices in puzzle.options:
            if metavar or choices:
                group.add_argument(f"--{name}", help=text, metavar=metavar, choices=choices or None)
            else:
                group.add_argument(f"--{name}", help=text, action="store_const", const=True)


def request(args: argparse.Namespace, limit: int | None) -> Request:
    """What the flags ask of each search."""
    names = [option.name for puzzle in puzzles.every() for option in puzzle.options]
    given = {name: value for name in names if (value := getattr(args, name)) is not None}
    return Request(limit, args.timeout, given)


def run(job: Job, entries: list[Entry], asked: Request, jobs: int | None, tell: Teller) -> int:
    """Run the job on every entry, print what `tell` makes of it, and give the exit code."""
    codes: set[int] = set()
    with (
        console.progress("Solving", len(entries)) as advance,
        closing(searches(job, entries, asked, jobs)) as running,
    ):
        for search, items in running:
            pieces = tell(search, items)
            if len(entries) == 1:
                for piece in pieces:
                    print(piece, flush=True)
            else:
                advance("\n".join(pieces))
            if isinstance(failure := search.outcome.failure, InputError):
                # Of several puzzles on the command line, the place alone does not say which.
                name = failure.place and failure.place.name
                unnamed = len(entries) > 1 and name == INLINE and not search.name.startswith(INLINE)
                console.error(f"{excerpt(search.name)}: {failure}" if unnamed else str(failure))
            codes.add(_code(search.outcome))
    return console.worst(codes)


def _code(outcome: Outcome) -> int:
    if outcome.failure:
        return Exit.BAD_INPUT if isinstance(outcome.failure, InputError) else Exit.STOPPED
    return Exit.OK if outcome.found else Exit.FAILED


def as_json(search: Search, **fields: object) -> str:
    """The line of JSON for a search that has ended."""
    outcome, board = search.outcome, search.board
    reason = board.puzzle.why_unsolvable(board) if board and outcome.status == "none" else None
    message = str(outcome.failure) if outcome.failure else reason
    head = {"input": search.name, "puzzle": board and board.puzzle.name}
    head |= {"status": outcome.status, "complete": outcome.complete}
    return json.dumps({**head, **fields, **({"message": message} if message else {})})
