"""`puzzlingo convert`: write a puzzle in another format."""

import argparse

from solvers import puzzles
from solvers.base.errors import InputError, Place
from solvers.base.progress import Progress
from solvers.base.words import excerpt, listing
from solvers.cli import console, inputs
from solvers.cli.console import Exit
from solvers.play.reader import Entry, only
from solvers.play.writers import caveat, write


def add_arguments(parser: argparse.ArgumentParser) -> None:
    inputs.add_operands(parser)
    formats = {its.name: None for puzzle in puzzles.every() for its in puzzle.formats if its.write}
    parser.add_argument("--to", required=True, metavar="FORMAT", help=listing(formats, "or"))


def run(args: argparse.Namespace, progress: Progress) -> int:
    puzzle, (word,) = inputs.operands(args)
    progress("reading the input")
    entries = inputs.entries(word, puzzle, args.format)
    texts: list[str] = []
    for entry in entries:
        progress("converting", len(texts), len(entries))
        texts.append(_converted(entry, args.to))
    listable = {its.name for one in puzzles.every() for its in one.formats if its.one_line}
    if args.to not in listable:  # such boards could not be told apart again
        only(entries, word)
    print("".join(texts), end="")
    return Exit.OK


def _converted(entry: Entry, format: str) -> str:
    board, place = entry.board(), Place(excerpt(entry.name, 200))
    try:
        text = write(board, format)
    except InputError as error:
        raise InputError(error.cause, place) from None
    if warning := caveat(board, format):
        console.note(f"warning: {place}: {warning}")
    return text
