"""Cells of a board: (row, column), counted from 1 at the top left."""

import re
from collections.abc import Iterable, Iterator

from solvers.base.words import listing

Cell = tuple[int, int]

STEPS = ((-1, 0), (0, -1), (0, 1), (1, 0))


def all_cells(rows: int, cols: int) -> Iterator[Cell]:
    """Every cell, row by row."""
    return ((row, col) for row in range(1, rows + 1) for col in range(1, cols + 1))


def adjacent(cell: Cell) -> list[Cell]:
    """The four cells beside this one, on the board or not."""
    return [(cell[0] + down, cell[1] + right) for down, right in STEPS]


def name(cell: Cell) -> str:
    """`(2,3)`."""
    return f"({cell[0]},{cell[1]})"


def names(cells: Iterable[Cell], most: int | None = 8) -> str:
    """`(1,1), (2,3) and (4,2)`."""
    return listing(map(name, sorted(cells)), most=most)


def named_in(text: str) -> set[Cell]:
    """The cells that a sentence names."""
    return {(int(row), int(col)) for row, col in re.findall(r"\((-?\d+),(-?\d+)\)", text)}
