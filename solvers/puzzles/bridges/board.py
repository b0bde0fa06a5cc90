"""A Bridges board, and bridges built on one."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from solvers.base.text import Source
from solvers.core.cells import Cell
from solvers.core.puzzle import Board, Solution

MAX_ISLANDS = 20_000
USUAL_LIMIT = 2


def check_count(islands: int, source: Source) -> None:
    """Refuse a board with too many islands."""
    if islands > MAX_ISLANDS:
        raise source.error(f"the board is past the limit of {MAX_ISLANDS:,} islands")


class Island(NamedTuple):
    """An island. A clue of None allows any number of bridges."""

    cell: Cell
    clue: int | None


@dataclass(frozen=True)
class BridgesBoard(Board):
    """Islands in reading order. Only facts can put one in a row or column below 1."""

    rows: int
    cols: int
    islands: tuple[Island, ...]
    max_bridges: int = USUAL_LIMIT
    no_cycles: bool = False

    @staticmethod
    def of(
        clues: Mapping[Cell, int | None],
        size: tuple[int, int] | None = None,
        max_bridges: int = USUAL_LIMIT,
        no_cycles: bool = False,
    ) -> "BridgesBoard":
        """A board from each island's clue. Without a size it ends at its last island."""
        axes = ([cell[axis] for cell in clues] or [1] for axis in (0, 1))
        rows, cols = size or (max(used) - min(1, *used) + 1 for used in axes)
        islands = tuple(Island(cell, clues[cell]) for cell in sorted(clues))
        return BridgesBoard(rows, cols, islands, max_bridges, no_cycles)

    def clues(self) -> dict[Cell, int | None]:
        """Each island's clue."""
        return dict(self.islands)

    def starts_at_one(self) -> bool:
        """Whether every island lies in the grid of `rows` by `cols`."""
        return all(min(island.cell) >= 1 for island in self.islands)

    def links(self) -> list[tuple[Cell, Cell]]:
        """Each pair of islands that face each other, the upper or left one first."""
        by_row = [island.cell for island in self.islands]
        by_col = sorted(by_row, key=lambda cell: cell[::-1])
        across = [(a, b) for a, b in pairwise(by_row) if a[0] == b[0]]
        return sorted(across + [(a, b) for a, b in pairwise(by_col) if a[1] == b[1]])


class Bridge(NamedTuple):
    """`number` parallel bridges, from the upper or left island to the other."""

    start: Cell
    end: Cell
    number: int

    @property
    def horizontal(self) -> bool:
        """Whether both ends are in one row."""
        return self.start[0] == self.end[0]

    def __str__(self) -> str:
        return "bridge({},{},{},{},{})".format(*self.start, *self.end, self.number)


@dataclass(frozen=True)
class BridgesSolution(Solution):
    """Bridges, in sorted order."""

    board: BridgesBoard
    bridges: tuple[Bridge, ...]
