"""`puzzlingo hint`: the simplest next step on a partly filled board, or the move that is wrong."""

import argparse

from solvers.base.errors import InputError
from solvers.base.progress import Progress
from solvers.base.text import Source
from solvers.base.words import plural
from solvers.cli import console, inputs, narrator
from solvers.cli.deadline import within
from solvers.core.puzzle import Board, Solution
from solvers.deduction.explanation import explanation, hint
from solvers.play.progress import moves_of, read_in_progress

_MOST_STEPS = 3


def add_arguments(parser: argparse.ArgumentParser) -> None:
    inputs.add_operands(parser, "[PUZZLE] INPUT [PARTIAL]")
    parser.epilog = (
        "PARTIAL is your moves so far: a grid, or a list of atoms. In a Light Up grid, o is a "
        "light and x on a free cell is no light. In a Bridges grid, - = | H are bridges. A grid "
        "with moves in it can also be the INPUT."
    )
    text = f"give every step up to the next move, though there be more than {_MOST_STEPS}"
    parser.add_argument("--to-move", action="store_true", help=text)
    narrator.add_arguments(parser)


def run(args: argparse.Namespace, progress: Progress) -> int:
    board, partial = _position(args, progress)
    explanation(board)
    steps = list(within(args.timeout, hint, board, partial, progress=progress))
    moves = moves_of(partial) if partial else []
    shown = steps if args.to_move else steps[:_MOST_STEPS]
    told = list(narrator.tell(args, board, shown, moves, numbered=len(steps) > 1))
    if more := len(steps) - len(shown):
        console.note(f"The next move takes {plural(more, 'more step')}; --to-move shows them.")
    return narrator.exit_code(told)


def _position(args: argparse.Namespace, progress: Progress) -> tuple[Board, Solution | None]:
    puzzle, words = inputs.operands(args, 2)
    if len(words) == 2:
        board = inputs.one_board(args, progress, further=1).board
        answers = inputs.answers(board, words[1], progress).solutions
        if len(answers) != 1:
            raise InputError(f"PARTIAL must hold one position, not {len(answers):,}")
        return board, answers[0]
    progress("reading the input")
    entry = inputs.one_entry(words[0], puzzle, args.format)
    source = entry.origin if isinstance(entry.origin, Source) else None
    try:
        board = entry.board()
    except InputError:
        partial = source and read_in_progress(source, puzzle)
        if not partial:
            raise
        return partial.board, partial
    # A plain grid may spell its blanks `-`, but beside `.` that is a move.
    if source and "-" in source.text and "." in source.text:
        partial = read_in_progress(source, board.puzzle.name)
        if partial and partial.board == board and moves_of(partial):
            return board, partial
    return board, None
