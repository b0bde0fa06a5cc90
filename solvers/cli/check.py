"""`puzzlingo check`: name the rules that a solution breaks."""

import argparse
import json

from solvers.base.errors import InputError
from solvers.base.progress import Progress
from solvers.base.words import plural
from solvers.cli import arguments, console, inputs
from solvers.cli.console import Exit
from solvers.cli.sheet import Sheet
from solvers.play.checks import Checked, checked
from solvers.play.solver import configured


def add_arguments(parser: argparse.ArgumentParser) -> None:
    inputs.add_operands(parser, "[PUZZLE] INPUT SOLUTION")
    parser.epilog = "SOLUTION is a filled grid, a list of atoms, or clingo's output."
    arguments.add_json(parser, "each answer's broken rules")
    arguments.add_picture(parser)
    arguments.add_ascii(parser)
    inputs.add_options(parser, goals_only=True)


def run(args: argparse.Namespace, progress: Progress) -> int:
    sheet = Sheet(args, args.operands)
    board, _, rest = inputs.one_board(args, progress, further=1)
    board = configured(board, inputs.options(args))
    if not rest:
        raise InputError("SOLUTION is missing: give a filled grid, atoms, or clingo's output")
    answers, wrong = inputs.answers(board, rest[0], progress).solutions, 0
    for number, solution in enumerate(answers, 1):
        progress("checking", number - 1, len(answers))
        answer = checked(solution)
        wrong += bool(answer.violations)
        sheet.add(answer.drawing)
        if args.json:
            print(_as_json(answer))
        elif answer.violations or len(answers) == 1:
            print(answer.text(console.style(args.ascii), number if len(answers) > 1 else None))
    sheet.save(progress)
    if not answers:
        console.note("There is no answer set in this output, so there is nothing to check.")
    elif not args.json:
        print(_verdict(len(answers), wrong))
    return Exit.OK if answers and not wrong else Exit.FAILED


def _as_json(answer: Checked) -> str:
    broken = [violation._asdict() for violation in answer.violations]
    return json.dumps({"correct": not broken, "violations": broken})


def _verdict(answers: int, wrong: int) -> str:
    if answers == 1:
        return "The solution is wrong." if wrong else "The solution is correct."
    if wrong:
        return f"Wrong: {wrong:,} of {plural(answers, 'answer')}."
    return f"All {answers:,} answers are correct."
