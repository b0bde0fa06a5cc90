"""The pipe maze of Advent of Code 2023, day 10: the loop through S, and what it encloses."""

from typing import TYPE_CHECKING

from solvers.base.lazy import lazy_in
from solvers.core.cells import Cell
from solvers.core.puzzle import Puzzle
from solvers.core.view import View
from solvers.puzzles.pipes import filled, formats, picture, predicates, rules, search, text
from solvers.puzzles.pipes.board import MOVES, Maze, MazeSolution

if TYPE_CHECKING:
    from solvers.puzzles.pipes import explanation, generator, samples
else:
    explanation, generator, samples = lazy_in(__name__, "explanation", "generator", "samples")


def _differences(first: MazeSolution, second: MazeSolution) -> set[Cell]:
    # Two loops share only S, so point at the tiles by which each leaves it.
    row, col = first.board.start
    sides = first.start_tile + second.start_tile
    return {(row + MOVES[side][0], col + MOVES[side][1]) for side in sides}


PUZZLE = Maze.puzzle = Puzzle[Maze, MazeSolution](
    name="pipes",
    title="Pipe maze",
    stem="pipes",
    schema=predicates.SCHEMA,
    formats=formats.FORMATS,
    read_solution=filled.read_filled,
    violations=rules.violations,
    view=View(
        describe=lambda maze: f"{maze.rows} x {maze.cols}",
        text=text.draw,
        picture=picture.draw,
        extent=lambda maze: maze.rows * maze.cols,
        differences=_differences,
    ),
    search=search.SEARCH,
    generator=generator,
    samples=samples,
    explainer=explanation,
)
