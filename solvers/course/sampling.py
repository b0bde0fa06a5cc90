"""What a puzzle's `samples` module gives to `refute`."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from random import Random
from typing import Protocol, cast

from solvers.core.errors import InputError
from solvers.core.puzzle import AnyPuzzle, Board, Solution


class Samples(Protocol):
    """Boards on which encodings go wrong.

    A puzzle that is set on square boards also has `squared(board)`: the board, filled up to a
    square in a way that keeps its solutions.
    """

    TINY: str  # what `tiny` gives, in words
    KINDS: Mapping[str, Callable[[Random], Board]]  # each makes one board; they take turns

    def tiny(self) -> Iterator[Board]:
        """Every tiny board, the smallest first."""
        ...

    def smaller(self, board: Board) -> Iterator[Board]:
        """Boards that are a little simpler, the boldest cut first. No chain of them is endless."""
        ...

    def solutions(self, board: Board) -> Iterable[Solution] | None:
        """Every solution, straight from the rules. None if the encoding finds them faster."""
        ...


def samples_of(puzzle: AnyPuzzle) -> Samples:
    """The puzzle's module."""
    module = puzzle.extension("samples")
    if module is None:
        raise InputError(f"there are no sample boards for {puzzle.title}")
    return cast(Samples, module)
