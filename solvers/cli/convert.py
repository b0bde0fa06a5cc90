"""`puzzlingo convert`: write a puzzle in another format."""

import argparse

from solvers import puzzles
from solvers.cli import inputs
from solvers.cli.console import Exit
from solvers.core.errors import InputError, Place
from solvers.core.words import excerpt, listing
from solvers.play.reading import Entry, only
from solvers.play.writing import write


def add_arguments(parser: argparse.ArgumentParser) -> None:
    inputs.add_operands(parser)
    formats = {its.name: None for puzzle in puzzles.every() for its in puzzle.formats if its.write}
    parser.add_argument("--to", required=True, metavar="FORMAT", help=listing(formats, "or"))


def run(args: argparse.Namespace) -> int:
    puzzle, (word,) = inputs.operands(args)
    entries = inputs.entries(word, puzzle, args.format)
    texts = [_converted(entry, args.to) for entry in entries]
    listable = {its.name for one in puzzles.every() for its in one.formats if its.one_line}
    if args.to not in listable:  # such boards could not be told apart again
        only(entries, word)
    print("".join(texts), end="")
    return Exit.OK


def _converted(entry: Entry, format: str) -> str:
    board = entry.board()
    try:
        return write(board, format)
    except InputError as error:
        raise InputError(error.cause, Place(excerpt(entry.name, 200))) from None
