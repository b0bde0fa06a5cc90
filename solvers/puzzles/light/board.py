"""A Light Up board, and lights placed on one."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from solvers.core.cells import Cell
from solvers.core.puzzle import GridBoard, Solution

FREE = "."
WALL = "#"  # without a clue; a wall with one is its digit


@dataclass(frozen=True)
class LightBoard(GridBoard):
    """Rows of `.` (free), `#` (wall) and `0` to `4` (a wall with a clue)."""

    @staticmethod
    def of(rows: int, cols: int, walls: Mapping[Cell, str]) -> "LightBoard":
        """A board from its size and the symbol of each wall."""
        grid = [[FREE] * cols for _ in range(rows)]
        for (row, col), symbol in walls.items():
            grid[row - 1][col - 1] = symbol
        return LightBoard(tuple(map("".join, grid)))

    def walls(self) -> Iterator[tuple[Cell, str]]:
        """Each wall and its symbol, row by row."""
        for row, line in enumerate(self.grid, 1):
            for col, symbol in enumerate(line, 1):
                if symbol != FREE:
                    yield (row, col), symbol

    def clues(self) -> dict[Cell, int]:
        """The number on each wall that has one."""
        return {cell: int(symbol) for cell, symbol in self.walls() if symbol != WALL}

    def ray(self, cell: Cell, step: Cell) -> Iterator[Cell]:
        """The free cells from this one, which is left out, to the next wall in one direction."""
        while self.at(cell := (cell[0] + step[0], cell[1] + step[1])) == FREE:
            yield cell


@dataclass(frozen=True)
class LightSolution(Solution):
    """The cells that hold lights."""

    board: LightBoard
    lights: frozenset[Cell]
    # The cells that a player has marked as holding no light. They are no part of the answer.
    crosses: frozenset[Cell] = field(default=frozenset(), compare=False, repr=False)
