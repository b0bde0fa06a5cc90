"""Which puzzle's board some facts are, and which of its solutions some atoms are."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from solvers import puzzles
from solvers.base.errors import InputError
from solvers.base.text import Source
from solvers.core.puzzle import Board, Solution
from solvers.engine import lexer
from solvers.play.answers import decode

_OF_ANY_GRID = {"rows", "cols"}


def board_of(puzzle: str, facts: str) -> Board | None:
    """The instance as a board, if the puzzle can read it."""
    with suppress(InputError):
        for format in puzzles.get(puzzle).formats:
            if format.name == "facts":
                return format.read(Source(facts))
    return None


def decoded(board: Board, atoms: Iterable[str]) -> Solution | None:
    """The answer that the atoms describe. None if they are not this puzzle's."""
    try:
        return decode(board, atoms)
    except InputError:
        return None


def readings(facts: str, answer: Sequence[str] = ()) -> Iterator[Board]:
    """The instance as a board of each puzzle that a fact or the answer is peculiar to.

    That a puzzle can read it is no evidence: Bridges can read `#const n=4.`
    """
    words = {token[0] for token in lexer.tokens(facts)} - _OF_ANY_GRID
    for name in puzzles.NAMES:
        board = board_of(name, facts)
        if board and (decoded(board, answer) if answer else words & {*board.puzzle.schema.arities}):
            yield board


def recognise(facts: str, right_answer: Sequence[str] | None) -> Board | None:
    """The board of an instance. A stored answer must obey its rules, or the puzzle is another."""
    for board in readings(facts, right_answer or ()):
        if right_answer is None:
            return board
        solution = decoded(board, right_answer)
        if solution and not any(board.puzzle.violations(solution)):
            return board
    return None
