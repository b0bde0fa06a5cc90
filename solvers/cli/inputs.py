"""The operands `[PUZZLE] INPUT ...` and `--from`, which every command on puzzles takes."""

import argparse
import re
import sys
from pathlib import Path
from typing import NamedTuple

from solvers import puzzles
from solvers.base.errors import InputError, Place, closest
from solvers.base.files import exists
from solvers.base.progress import Progress
from solvers.base.text import Source, decode, read_stream, read_text
from solvers.base.words import excerpt, listing
from solvers.cli import status
from solvers.core.puzzle import Board
from solvers.play import reader
from solvers.play.answers import GivenAnswers, read_answers
from solvers.play.reader import Entry

_STDIN = "<stdin>"


def add_operands(parser: argparse.ArgumentParser, usage: str = "[PUZZLE] INPUT") -> None:
    """The operands as `args.operands`, and `--from` as `args.format`."""
    parser.usage = f"%(prog)s {usage} [options]"
    parser.add_argument(
        "operands",
        nargs="*",
        metavar=usage,
        help=f"PUZZLE is {listing(puzzles.NAMES, 'or')}, and may be left out where the input says "
        "which. INPUT is a file, - for standard input, or the puzzle itself: an id, a link, a "
        "scramble, or a grid with / between its rows",
    )
    parser.add_argument(
        "--from", dest="format", metavar="FORMAT", help="the input's format (default: detect it)"
    )


def add_options(parser: argparse.ArgumentParser, goals_only: bool = False) -> None:
    """Each puzzle's own flags."""
    for puzzle in puzzles.every():
        own = [option for option in puzzle.search.options if option.sets_goal or not goals_only]
        group = parser.add_argument_group(puzzle.title)
        for name, text, metavar, choices, _ in own:
            if metavar or choices:
                group.add_argument(f"--{name}", help=text, metavar=metavar, choices=choices or None)
            else:
                group.add_argument(f"--{name}", help=text, action="store_const", const=True)


def options(args: argparse.Namespace) -> dict[str, str | bool]:
    """Those of the puzzles' own flags that were given."""
    names = [option.name for puzzle in puzzles.every() for option in puzzle.search.options]
    return {name: value for name in names if (value := getattr(args, name, None)) is not None}


class Operands(NamedTuple):
    """The puzzle, if it was named, and the words after it."""

    puzzle: str | None
    words: list[str]


def operands(args: argparse.Namespace, most: int | None = 1) -> Operands:
    """The operands, of which one to `most` must follow the puzzle's name."""
    words: list[str] = args.operands
    named = words and _names_puzzle(words[0], words[1:])
    found = Operands(puzzles.get(words[0]).name, words[1:]) if named else Operands(None, words)
    if not found.words:
        raise InputError("INPUT is missing: give a file, the puzzle itself, or - to read it")
    if most is not None and len(found.words) > most:
        raise InputError(f"unexpected argument {excerpt(found.words[most])}")
    if found.words.count("-") > 1:
        raise InputError("only one input can be read from standard input")
    return found


def _names_puzzle(word: str, rest: list[str]) -> bool:
    if exists(word):  # such as `solve light bridges` among folders of these names
        siblings = any(other != word and puzzles.is_name(other) and exists(other) for other in rest)
        return puzzles.is_name(word) and bool(rest) and not siblings
    misspelt = rest and word.isalnum() and closest(word, (*puzzles.NAMES, *puzzles.ALIASES))
    return puzzles.is_name(word) or bool(misspelt)


def entries(word: str, puzzle: str | None, format: str | None) -> list[Entry]:
    """The puzzles in one INPUT."""
    if word == "-":
        return reader.text_entries(_standard_input(), _STDIN, puzzle, format)
    return reader.entries(word, puzzle, format)


def all_entries(args: argparse.Namespace, progress: Progress) -> list[Entry]:
    """The puzzles in `[PUZZLE] INPUT...`."""
    progress("reading the input")
    puzzle, words = operands(args, None)
    return [entry for word in words for entry in entries(word, puzzle, args.format)]


class Given(NamedTuple):
    """The board of a command that takes one, its name, and the operands after it."""

    board: Board
    name: str
    rest: list[str]


def one_board(args: argparse.Namespace, progress: Progress, further: int = 0) -> Given:
    """The board in `[PUZZLE] INPUT`, which up to `further` operands may follow."""
    progress("reading the input")
    puzzle, (word, *rest) = operands(args, 1 + further)
    entry = one_entry(word, puzzle, args.format)
    return Given(entry.board(), entry.name, rest)


def title(name: str) -> str:
    """An input's name as a page's title: a file without its folders."""
    return Path(name).name if exists(re.sub(r":\d+$", "", name)) else excerpt(name, 80)


def one_entry(word: str, puzzle: str | None, format: str | None) -> Entry:
    """The puzzle in an INPUT that must hold just one."""
    if word == "-":
        return reader.only(entries(word, puzzle, format), word)
    return reader.entry(word, puzzle, format)


def source(word: str) -> Source:
    """The text that an operand names: a file, standard input, or the operand itself."""
    if word == "-":
        return Source(_standard_input(), _STDIN)
    return Source(read_text(Path(word)), word) if exists(word) else Source(word, "<answer>")


def answers(board: Board, word: str, progress: Progress) -> GivenAnswers:
    """The answers in an operand."""
    progress("reading the answers")
    given = source(word)
    if word == "-" and not given.text.strip():  # the program before us in the pipe has failed
        raise InputError("there is no answer on standard input")
    try:
        return read_answers(board, given)
    except InputError:
        numbered = re.fullmatch(r"(?![xo]{3})[a-z]{3}[\w/-]*[0-9]", word)  # such as answers/1
        if not exists(word) and (numbered or reader.looks_like_path(word)):
            raise InputError("no such file", Place(excerpt(word, 200))) from None
        raise


def _standard_input() -> str:
    if not sys.stdin:
        raise InputError("standard input is closed")
    with status.hidden():
        return decode(read_stream(sys.stdin.buffer, _STDIN))
