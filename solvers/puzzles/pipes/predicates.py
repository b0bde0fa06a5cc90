"""The input and output of pipes.lp, as clorm classes."""

from collections.abc import Iterable
from itertools import chain, starmap
from typing import TypeVar

from clingo import Symbol
from clorm import ConstantStr, Predicate

from solvers.base.errors import InputError
from solvers.core.schema import Cols, Rows, Schema, as_facts, size_atoms, spelling, typed
from solvers.puzzles.pipes.board import PIPES, Maze, MazeSolution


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


_P = TypeVar("_P", bound=Predicate)


def frame_atoms(maze: Maze) -> list[str]:
    """All of the instance but its tiles."""
    return [*size_atoms(maze.rows, maze.cols), str(Start(*maze.start))]


def facts(maze: Maze) -> str:
    """The instance, one line to a row."""
    tile = spelling(Tile)
    lines = (
        [tile(row, col, PIPES[symbol]) for col, symbol in enumerate(line, 1) if symbol in PIPES]
        for row, line in enumerate(maze.grid, 1)
    )
    return as_facts(chain([frame_atoms(maze)], lines))


def decode(maze: Maze, atoms: Iterable[Symbol]) -> MazeSolution:
    """The answer in an answer set."""
    shown = set(typed(atoms, [StartTile, Farthest, Enclosed, Loop, Inside]))

    def only(predicate: type[_P]) -> _P:
        found = [fact for fact in shown if isinstance(fact, predicate)]
        if len(found) != 1:
            raise InputError(f"an answer has one {predicate.meta.name} atom, not {len(found)}")
        return found[0]

    return MazeSolution(
        maze,
        only(StartTile).pipe,
        only(Farthest).steps,
        only(Enclosed).tiles,
        frozenset((fact.row, fact.col) for fact in shown if isinstance(fact, Loop)),
        frozenset((fact.row, fact.col) for fact in shown if isinstance(fact, Inside)),
    )


def _atoms(solution: MazeSolution) -> list[str]:
    return [
        spelling(Enclosed)(solution.enclosed),
        spelling(Farthest)(solution.farthest),
        *starmap(spelling(Inside), sorted(solution.inside)),
        *starmap(spelling(Loop), sorted(solution.loop)),
        spelling(StartTile)(solution.start_tile),
    ]


INPUT = (Rows, Cols, Start, Tile)
SCHEMA = Schema(INPUT, facts, decode, _atoms)
