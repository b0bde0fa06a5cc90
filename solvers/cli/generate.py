"""`puzzlingo generate`: make new puzzles."""

import argparse
import os
import re
import shlex
import subprocess
from pathlib import Path

from solvers import puzzles
from solvers.cli import arguments, console
from solvers.cli.console import Exit
from solvers.cli.sheet import Sheet
from solvers.cli.timing import within
from solvers.core.deduction.rating import DIFFICULTIES
from solvers.core.errors import InputError
from solvers.core.files import store_all
from solvers.core.generating import SYMMETRIES, Wishes
from solvers.core.puzzle import AnyPuzzle
from solvers.core.words import listing, plural, printable
from solvers.play import generating
from solvers.play.drawing import Drawing
from solvers.play.writing import writer

_SUITE = 12  # instances


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("puzzle", metavar="PUZZLE", help=listing(puzzles.NAMES, "or"))
    add("--size", type=_size, metavar="ROWSxCOLS", help="default: 10x10, and 20x20 for pipes")
    add("--seed", type=int, metavar="N", help="the same seed gives the same puzzles")
    text = f"how many (default: 1, and {_SUITE} for a suite)"
    add("--count", type=arguments.positive, metavar="N", help=text)
    add("--difficulty", choices=DIFFICULTIES, help="of the hardest step (default: any)")
    add("--symmetry", choices=SYMMETRIES, help="of Light Up's walls (default: rotate)")
    add("--shape", metavar="SHAPE", help="the shape in which a Square-1 scramble ends")
    add("--to", metavar="FORMAT", help="any format that convert writes, such as facts or tatham")
    arguments.add_picture(parser)
    text = "write instances and their solutions into this folder, some ambiguous or unsolvable"
    add("--suite", type=Path, metavar="DIR", help=text)
    add("--overwrite", action="store_true", help="replace files of a suite that differ")
    arguments.add_timeout(parser, "for the whole run")


def _size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"([0-9]{1,9})(?:\s*[xX×]\s*([0-9]{1,9}))?", text.strip())
    if not match:
        raise argparse.ArgumentTypeError(f"expected rows and columns such as 10x14, not {text!r}")
    return int(match[1]), int(match[2] or match[1])


def run(args: argparse.Namespace) -> int:
    puzzle = puzzles.get(args.puzzle)
    wishes = Wishes(args.size, args.difficulty, args.shape, args.symmetry)
    module, sheet = generating.generator(puzzle, wishes), Sheet(args, [])
    if args.suite and args.to not in (None, "facts"):
        raise InputError("a suite is always written as facts; leave out --to")
    write = writer(puzzle, args.to or module.DEFAULT_FORMAT)
    seed = args.seed if args.seed is not None else int.from_bytes(os.urandom(4), "big")
    if args.suite:
        _write_suite(args, puzzle, wishes, seed, sheet)
    else:
        number = args.count or 1
        boards = within(args.timeout, generating.generate, puzzle.name, wishes, seed, number)
        with console.progress("generating", number) as advance:
            for index, board in enumerate(boards):
                sheet.add(Drawing(board))
                text = write(board).removesuffix("\n")
                advance(f"\n{text}" if index and "\n" in text else text)
    sheet.save()
    if args.seed is None:
        console.note(f"--seed {seed} makes the same again")
    return Exit.OK


def _write_suite(
    args: argparse.Namespace, puzzle: AnyPuzzle, wishes: Wishes, seed: int, sheet: Sheet
) -> None:
    from solvers.core.clingo_output import Witness
    from solvers.harness.recording import solution_text

    number = args.count or _SUITE
    instances, solutions = (
        args.suite / each / puzzle.encoding for each in ("instances", "solutions")
    )
    files: dict[Path, str] = {}
    counts: list[int] = []
    made = within(args.timeout, generating.suite, puzzle.name, wishes, seed, number)
    with console.progress("generating", number) as advance:
        for index, (board, answers) in enumerate(made, 1):
            name = f"ex{index:0{max(2, len(str(number)))}}"
            files[instances / f"{name}.lp"] = puzzle.facts(board)
            files[solutions / f"{name}.json"] = solution_text(Witness(tuple(a)) for a in answers)
            counts.append(len(answers))
            sheet.add(Drawing(board))
            advance()
    store_all(files, args.overwrite)
    unique, none = counts.count(1), counts.count(0)
    kinds = f"{unique} with one solution, {number - unique - none} with several, {none} with none"
    print(f"Wrote {plural(number, 'instance')}: {kinds}. To test an encoding on them:")
    words = ["-e", f"{puzzle.encoding}.lp", "-i", str(instances), "-s", str(solutions)]
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    print(printable(f"puzzlingo test {join(words)}"))
