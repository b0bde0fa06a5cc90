"""Boards in the format that the user asks for."""

from solvers.core.errors import InputError, did_you_mean
from solvers.core.puzzle import Board
from solvers.core.words import excerpt, listing


def write(board: Board, format: str) -> str:
    """The board as text. A format that would lose something is refused."""
    writers = {its.name: its.write for its in board.puzzle.formats if its.write}
    if format not in writers:
        hint = did_you_mean(format, writers) or f"; expected {listing(writers, 'or')}"
        raise InputError(f"{board.puzzle.name} cannot be written as {excerpt(format)}{hint}")
    return writers[format](board)
