"""`puzzlingo explain`: solve a puzzle as a person would, one deduction at a time."""

import argparse
from pathlib import Path

from solvers.base.files import Target
from solvers.base.progress import Progress
from solvers.cli import arguments, console, inputs, narrator
from solvers.cli.deadline import within
from solvers.core.explainer import Insight
from solvers.core.puzzle import Board
from solvers.deduction.explanation import explain, explanation
from solvers.deduction.film import film, summary
from solvers.play.drawing import Drawing
from solvers.viewer import PAGE, page

_MOST_DRAWN = 900  # cells; a larger board after every step would drown the sentences


def add_arguments(parser: argparse.ArgumentParser) -> None:
    inputs.add_operands(parser)
    text = "write a page that plays the steps, in place of printing them"
    parser.add_argument("--html", metavar="FILE", type=Path, help=text)
    arguments.add_overwrite(parser, "--html")
    narrator.add_arguments(parser)


def run(args: argparse.Namespace, progress: Progress) -> int:
    target = Target(args.html, PAGE, args.overwrite, args.operands) if args.html else None
    board, name, _ = inputs.one_board(args, progress)
    explanation(board)
    found = within(args.timeout, explain, board, progress=progress)
    if args.html and not args.json:
        steps = list(found)
    else:
        large = board.puzzle.view.extent(board) > _MOST_DRAWN
        steps = list(narrator.tell(args, board, found, every_board=not large))
    if target:
        _write_page(target, name, board, steps, progress)
    if not args.json and (args.html or not steps or steps[-1].kind == "deduction"):
        print(summary(steps))
    return narrator.exit_code(steps)


def _write_page(
    target: Target, name: str, board: Board, steps: list[Insight], progress: Progress
) -> None:
    subtitle = board.puzzle.caption(board)
    films = [film(board, steps)]
    target.write(page(inputs.title(name), Drawing(board).picture(), films, subtitle, progress))
    console.note(f"wrote {target.path}")
