"""The input and output of light.lp, as clorm classes."""

from collections.abc import Iterable, Iterator
from itertools import starmap

from clingo import Symbol
from clorm import Predicate

from solvers.core.schema import Cols, Rows, Schema, as_facts, size_atoms, spelling, typed
from solvers.puzzles.light.board import FREE, WALL, LightBoard, LightSolution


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


def _wall_atoms(grid: Iterable[str]) -> Iterator[list[str]]:
    """The atoms for the walls of each row."""
    digit, empty = spelling(Digit), spelling(Empty)
    return (
        [
            empty(row, col) if symbol == WALL else digit(row, col, symbol)
            for col, symbol in enumerate(line, 1)
            if symbol != FREE
        ]
        for row, line in enumerate(grid, 1)
    )


def facts(board: LightBoard) -> str:
    """The instance, one line to a row."""
    return as_facts([size_atoms(board.rows, board.cols), *_wall_atoms(board.grid)])


def decode(board: LightBoard, atoms: Iterable[Symbol]) -> LightSolution:
    """The lights of an answer set."""
    lights = typed(atoms, [Light])
    return LightSolution(board, frozenset((light.row, light.col) for light in lights))


def _atoms(solution: LightSolution) -> list[str]:
    return list(starmap(spelling(Light), sorted(solution.lights)))


INPUT = (Rows, Cols, Digit, Empty)
SCHEMA = Schema(INPUT, facts, decode, _atoms)
