"""The input and output of light.lp, as clorm classes."""

from collections.abc import Iterable

from clingo import Symbol
from clorm import Predicate

from solvers.core.atoms import Cols, Rows, typed
from solvers.puzzles.light.board import LightBoard, LightSolution


class Digit(Predicate):
    """A wall with a clue."""

    row: int
    col: int
    clue: int


class Empty(Predicate):
    """A wall without a clue."""

    row: int
    col: int


class Light(Predicate):
    """A cell that holds a light."""

    row: int
    col: int


INPUT = (Rows, Cols, Digit, Empty)


def decode(board: LightBoard, atoms: Iterable[Symbol]) -> LightSolution:
    """The lights of an answer set."""
    lights = typed(atoms, [Light])
    return LightSolution(board, frozenset((light.row, light.col) for light in lights))
