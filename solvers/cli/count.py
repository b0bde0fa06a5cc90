"""`puzzlingo count`: count the solutions without keeping them."""

import argparse
from collections.abc import Iterator

from solvers.base.progress import Progress
from solvers.base.words import excerpt
from solvers.cli import arguments, batch, console, inputs
from solvers.play.solver import Attempt, tally


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--limit", type=arguments.positive, metavar="N", help="stop counting at N")
    batch.add_arguments(parser)


def run(args: argparse.Namespace, progress: Progress) -> int:
    entries = inputs.all_entries(args, progress)

    def line(search: Attempt) -> str:
        found, complete, stop = search.outcome
        if args.json:
            return batch.as_json(search, count=found)
        name = f"{excerpt(search.name, 200)}: " if len(entries) > 1 else ""
        number = f"{'' if complete else 'at least '}{found} solution{'s' * (found != 1)}"
        return name + number + (f" ({stop})" if stop else "")

    def tell(search: Attempt, totals: Iterator[int]) -> Iterator[str]:
        try:
            for _ in totals:  # the search's outcome keeps the last
                pass
        except KeyboardInterrupt:
            if search.outcome.found:
                console.note(line(search))
            raise
        if args.json or search.outcome.status != "error":
            yield line(search)

    return batch.run(tally, entries, batch.request(args, args.limit), args.jobs, tell, progress)
