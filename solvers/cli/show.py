"""`puzzlingo show`: draw a puzzle, or clingo's answers to it."""

import argparse

from solvers.base.progress import Progress
from solvers.cli import arguments, console, inputs
from solvers.cli.console import Exit
from solvers.cli.sheet import Sheet
from solvers.play.answers import GivenAnswers
from solvers.play.checks import checked
from solvers.play.drawing import Drawing
from solvers.play.solver import configured


def add_arguments(parser: argparse.ArgumentParser) -> None:
    inputs.add_operands(parser, "[PUZZLE] INPUT [ANSWER]")
    parser.epilog = "ANSWER is clingo's text or JSON output, or - to read it."
    arguments.add_picture(parser)
    arguments.add_ascii(parser)
    inputs.add_options(parser, goals_only=True)


def run(args: argparse.Namespace, progress: Progress) -> int:
    sheet = Sheet(args, args.operands)
    style = console.style(args.ascii)
    board, _, rest = inputs.one_board(args, progress, further=1)
    board = configured(board, inputs.options(args))
    solutions, unsatisfiable = (
        inputs.answers(board, rest[0], progress) if rest else GivenAnswers([])
    )
    progress("drawing")
    for number, answer in enumerate(map(checked, solutions), 1):
        progress("drawing", number - 1, len(solutions))
        sheet.add(answer.drawing)
        print(answer.text(style, number if len(solutions) > 1 else None))
    if not solutions:
        sheet.add(Drawing(board))
        print(Drawing(board).text(style))
    sheet.save(progress)
    if solutions or not rest:
        return Exit.OK
    print("There is no solution." if unsatisfiable else "The search ended without an answer.")
    return Exit.FAILED
