"""Which rows and columns a picture of a Bridges board shows."""

from collections.abc import Iterable
from typing import NamedTuple

from solvers.core.cells import Cell
from solvers.puzzles.bridges.board import Bridge, BridgesBoard

_LONGEST_SIDE = 200


class Layout(NamedTuple):
    """The position in the picture, from 1, of each row and column that is drawn."""

    rows: dict[int, int]
    cols: dict[int, int]

    @staticmethod
    def of(board: BridgesBoard) -> "Layout":
        """The whole grid, or for a vast one only the rows and columns with islands."""
        sides: list[dict[int, int]] = []
        for axis, length in enumerate((board.rows, board.cols)):
            used = sorted({island.cell[axis] for island in board.islands}) or [1]
            first = min(1, used[0])
            whole = range(first, max(first + length, used[-1] + 1))
            shown = whole if whole.stop - first <= _LONGEST_SIDE else used
            sides.append({number: position for position, number in enumerate(shown, 1)})
        return Layout(*sides)

    def has(self, cell: Cell) -> bool:
        """Whether the cell is drawn."""
        return cell[0] in self.rows and cell[1] in self.cols

    def at(self, cell: Cell) -> Cell:
        """Where the cell is drawn."""
        return self.rows[cell[0]], self.cols[cell[1]]

    def placed(self, bridges: Iterable[Bridge]) -> list[Bridge]:
        """The bridges where they are drawn, leaving out a wrong answer's undrawable ones."""
        return [
            Bridge(self.at(min(start, end)), self.at(max(start, end)), min(number, 5))
            for start, end, number in bridges
            if self.has(start) and self.has(end) and start != end and number > 0
        ]
