"""A pipe maze, and an answer to one."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from solvers.core.cells import Cell
from solvers.core.puzzle import GridBoard, Solution

GROUND = "."
START = "S"
# A pipe's name is the two sides that it joins.
PIPES = {"|": "ns", "-": "ew", "L": "ne", "J": "nw", "F": "se", "7": "sw"}
SYMBOLS = {pipe: symbol for symbol, pipe in PIPES.items()}
MOVES = {"n": (-1, 0), "e": (0, 1), "s": (1, 0), "w": (0, -1)}
OPPOSITE = {"n": "s", "e": "w", "s": "n", "w": "e"}


@dataclass(frozen=True)
class Maze(GridBoard):
    """Rows of `| - L J F 7` and `.`, with exactly one `S`."""

    @cached_property
    def start(self) -> Cell:
        """Where S is."""
        rows = enumerate(self.grid, 1)
        return next((row, line.index(START) + 1) for row, line in rows if START in line)

    def walk(self, side: str) -> Iterator[tuple[Cell, str]]:
        """Each tile entered after leaving S by a side, and the side by which it is entered.

        The last is S again, or the tile at which the way breaks off.
        """
        cell = self.start
        while True:
            cell, entry = (cell[0] + MOVES[side][0], cell[1] + MOVES[side][1]), OPPOSITE[side]
            yield cell, entry
            pipe = PIPES.get(self.at(cell) or GROUND, "")
            if entry not in pipe:
                return
            side = pipe.replace(entry, "")

    def loop(self, start_tile: str) -> list[Cell] | None:
        """The loop that this pipe under S would close, ending in S."""
        if start_tile not in SYMBOLS:
            return None
        steps = list(self.walk(start_tile[0]))
        return [cell for cell, _ in steps] if steps[-1] == (self.start, start_tile[1]) else None


@dataclass(frozen=True)
class MazeSolution(Solution):
    """The pipe under S, and the two numbers. The tiles are listed only if the answer gave them."""

    board: Maze
    start_tile: str
    farthest: int
    enclosed: int
    loop: frozenset[Cell] = frozenset()
    inside: frozenset[Cell] = frozenset()

    def summary(self) -> list[str]:
        return [
            f"S hides: {SYMBOLS.get(self.start_tile, '?')} ({self.start_tile})",
            f"Part 1, steps to the farthest tile: {self.farthest}",
            f"Part 2, enclosed tiles: {self.enclosed}",
        ]
