"""What `solve` and `count` share: many inputs, in order, each costing only itself."""

import argparse
import json
from collections.abc import Callable, Iterator
from contextlib import closing
from typing import Any

from solvers.base.errors import InputError
from solvers.base.progress import Batch, Progress
from solvers.base.words import excerpt
from solvers.cli import arguments, console, inputs
from solvers.cli.console import Exit
from solvers.core.search import Request
from solvers.play.reader import INLINE, Entry
from solvers.play.solver import Attempt, Outcome, Query, searches

# Turns a search and what it finds into pieces of standard output.
Printer = Callable[[Attempt, Iterator[Any]], Iterator[str]]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The inputs, the limits, and each puzzle's own options."""
    inputs.add_operands(parser, "[PUZZLE] INPUT...")
    arguments.add_timeout(parser, "time limit for each puzzle")
    arguments.add_jobs(parser)
    arguments.add_json(parser, "each puzzle's result")
    inputs.add_options(parser)


def request(args: argparse.Namespace, limit: int | None) -> Request:
    """What the flags ask of each search."""
    return Request(limit, args.timeout, inputs.options(args))


def run(
    job: Query,
    entries: list[Entry],
    asked: Request,
    jobs: int | None,
    tell: Printer,
    progress: Progress,
) -> int:
    """Run the job on every entry, print what `tell` makes of it, and give the exit code."""
    codes: set[int] = set()
    puzzles = Batch(progress, "puzzles", len(entries))
    with closing(searches(job, entries, asked, jobs, puzzles)) as running:
        for search, items in running:
            pieces = tell(search, items)
            if len(entries) == 1:
                for piece in pieces:
                    print(piece, flush=True)
            elif text := "\n".join(pieces):
                print(text, flush=True)
            puzzles.advance()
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


def as_json(search: Attempt, **fields: object) -> str:
    """The line of JSON for a search that has ended."""
    outcome, board = search.outcome, search.board
    reason = (
        board.puzzle.search.why_unsolvable(board) if board and outcome.status == "none" else None
    )
    message = str(outcome.failure) if outcome.failure else reason
    head = {"input": search.name, "puzzle": board and board.puzzle.name}
    head |= {"status": outcome.status, "complete": outcome.complete}
    return json.dumps({**head, **fields, **({"message": message} if message else {})})
