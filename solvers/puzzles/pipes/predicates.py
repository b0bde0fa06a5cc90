"""The input and output of pipes.lp, as clorm classes."""

from collections.abc import Iterable
from typing import TypeVar

from clingo import Symbol
from clorm import ConstantStr, Predicate

from solvers.core.atoms import Cols, Rows, typed
from solvers.core.errors import InputError
from solvers.puzzles.pipes.board import Maze, MazeSolution


class Start(Predicate):
    """Where S is."""

    row: int
    col: int


class Tile(Predicate):
    """A pipe, named after the sides that it joins."""

    row: int
    col: int
    pipe: ConstantStr


class StartTile(Predicate, name="start_tile"):
    """The pipe under S."""

    pipe: ConstantStr


class Farthest(Predicate):
    """The steps along the loop from S to its farthest tile."""

    steps: int


class Enclosed(Predicate):
    """How many tiles the loop encloses."""

    tiles: int


class Loop(Predicate):
    """A tile of the loop."""

    row: int
    col: int


class Inside(Predicate):
    """A tile that the loop encloses."""

    row: int
    col: int


INPUT = (Rows, Cols, Start, Tile)
_P = TypeVar("_P", bound=Predicate)


def decode(maze: Maze, atoms: Iterable[Symbol]) -> MazeSolution:
    """The answer in an answer set."""
    facts = set(typed(atoms, [StartTile, Farthest, Enclosed, Loop, Inside]))

    def only(predicate: type[_P]) -> _P:
        found = [fact for fact in facts if isinstance(fact, predicate)]
        if len(found) != 1:
            raise InputError(f"an answer has one {predicate.meta.name} atom, not {len(found)}")
        return found[0]

    return MazeSolution(
        maze,
        only(StartTile).pipe,
        only(Farthest).steps,
        only(Enclosed).tiles,
        frozenset((fact.row, fact.col) for fact in facts if isinstance(fact, Loop)),
        frozenset((fact.row, fact.col) for fact in facts if isinstance(fact, Inside)),
    )
