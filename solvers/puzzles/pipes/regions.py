"""The tiles that a picture highlights. The numbers in an answer never come from here."""

from solvers.core.cells import Cell
from solvers.puzzles.pipes.board import MazeSolution
from solvers.puzzles.pipes.rules import enclosed_tiles


def regions(solution: MazeSolution | None) -> tuple[list[Cell], set[Cell]]:
    """The loop that the answer's start tile closes, if it does, and the tiles within it."""
    loop = solution and solution.board.loop(solution.start_tile)
    return (loop, enclosed_tiles(solution.board, loop)) if solution and loop else ([], set())
