"""`puzzlingo explain`: solve a puzzle as a person would, one deduction at a time."""

import argparse
from pathlib import Path

from solvers.cli import console, inputs, telling
from solvers.cli.timing import within
from solvers.core.explaining import Step
from solvers.core.files import protect_inputs, write_atomically
from solvers.core.puzzle import Board
from solvers.core.words import excerpt
from solvers.play.drawing import Drawing
from solvers.play.explaining import explain, explanation, film, summary

_MOST_DRAWN = 900  # cells; a larger board after every step would drown the sentences


def add_arguments(parser: argparse.ArgumentParser) -> None:
    inputs.add_operands(parser)
    text = "write a page that plays the steps, in place of printing them"
    parser.add_argument("--html", metavar="FILE", type=Path, help=text)
    telling.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    if args.html:
        protect_inputs(args.html, args.operands)
    board, name, _ = inputs.one_board(args)
    explanation(board)
    found = within(args.timeout, explain, board)
    if args.html and not args.json:
        steps = list(found)
    else:
        large = board.puzzle.extent(board) > _MOST_DRAWN
        steps = list(telling.tell(args, board, found, every_board=not large))
    if args.html:
        _write_page(args.html, name, board, steps)
    if not args.json and (args.html or not steps or steps[-1].kind == "deduction"):
        print(summary(steps))
    return telling.exit_code(steps)


def _write_page(path: Path, name: str, board: Board, steps: list[Step]) -> None:
    from solvers.player import page

    subtitle = board.puzzle.caption(board)
    films = [film(board, steps)]
    write_atomically(path, page(excerpt(name, 80), Drawing(board).picture(), films, subtitle))
    console.note(f"wrote {path}")
