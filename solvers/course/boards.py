"""From an instance and its atoms to a puzzle's board and solution, where there is such a puzzle."""

from collections.abc import Iterable
from contextlib import suppress

from solvers import puzzles
from solvers.core.errors import InputError
from solvers.core.puzzle import Board, Solution
from solvers.core.text import Source
from solvers.play.answers import decode


def readings(facts: str) -> list[Board]:
    """The instance as a board of each puzzle that can read it. Most have one reading or none."""
    boards: list[Board] = []
    source = Source(facts)
    for name in puzzles.NAMES:
        with suppress(InputError, ImportError):  # only plain facts can be read without clingo
            formats = puzzles.get(name).formats
            boards += [format.read(source) for format in formats if format.name == "facts"]
    return boards


def decoded(board: Board, atoms: Iterable[str]) -> Solution | None:
    """The answer that the atoms describe. None if they are not this puzzle's, or without clorm."""
    try:
        return decode(board, atoms)
    except (InputError, ImportError):
        return None


def recognise(facts: str, right_answer: Iterable[str] | None) -> Board | None:
    """The board of an instance. A stored answer must obey its rules, or the puzzle is another."""
    for board in readings(facts):
        if right_answer is None:
            return board
        solution = decoded(board, right_answer)
        if solution and not any(board.puzzle.violations(solution)):
            return board
    return None
