"""The answer to a pipe maze, as `solve` prints it."""

import re

from solvers.base.text import Source
from solvers.puzzles.pipes.board import Maze, MazeSolution

_SUMMARY = r"S hides: . \((\w\w)\)\s+Part 1.*: ([0-9]{1,9})\s+Part 2.*: ([0-9]{1,9})\b"


def read_filled(maze: Maze, source: Source) -> MazeSolution:
    """The answer in the lines below the drawing."""
    found = re.search(_SUMMARY, source.text)
    if not found:
        atoms = "start_tile(se) farthest(4) enclosed(1)"
        raise source.error(f"expected atoms such as {atoms}, or the output of clingo or solve")
    return MazeSolution(maze, found[1], int(found[2]), int(found[3]))
