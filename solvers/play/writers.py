"""Boards in the format that the user asks for."""

from collections.abc import Callable
from typing import Any

from solvers.base.errors import InputError, suggestion
from solvers.base.words import excerpt
from solvers.core.puzzle import AnyPuzzle, Board


def write(board: Board, format: str) -> str:
    """The board as text. A format that would lose something is refused."""
    return writer(board.puzzle, format)(board)


def caveat(board: Board, format: str) -> str | None:
    """Why the program that a format comes from would refuse this board, if it would."""
    return next(its.caveat(board) for its in board.puzzle.formats if its.name == format)


def writer(puzzle: AnyPuzzle, format: str) -> Callable[[Any], str]:
    """The function that writes a puzzle's boards in a format."""
    writers = {its.name: its.write for its in puzzle.formats if its.write}
    if format not in writers:
        hint = suggestion(format, writers)
        raise InputError(f"{puzzle.name} cannot be written as {excerpt(format)}{hint}")
    return writers[format]
