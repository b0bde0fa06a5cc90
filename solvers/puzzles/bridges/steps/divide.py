"""Divide: halve the board as merge sort halves a list. The splits are shown, and decide nothing.

The halves are no puzzles of their own: what is right in one depends on the bridges over the cut. A
search that finishes both before it joins them learns of its mistakes late, and needs many times
the steps of one in reading order.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, pairwise
from typing import NamedTuple

from solvers.core.cells import Cell
from solvers.core.stepper import ENDINGS, Step, Steps
from solvers.puzzles.bridges.board import BridgesBoard


class Region(NamedTuple):
    """Some consecutive ones of the rows and columns that hold islands."""

    rows: tuple[int, ...]
    cols: tuple[int, ...]

    @staticmethod
    def of(board: BridgesBoard) -> "Region":
        """The whole board. A coordinate's place in its tuple is its rank."""
        return Region(
            *(tuple(sorted({cell[axis] for cell, _ in board.islands})) for axis in (0, 1))
        )

    def holds(self, cell: Cell) -> bool:
        """Whether the cell lies inside."""
        return self.rows[0] <= cell[0] <= self.rows[-1] and self.cols[0] <= cell[1] <= self.cols[-1]

    def corners(self) -> list[int]:
        """Top, left, bottom, right."""
        return [self.rows[0], self.cols[0], self.rows[-1], self.cols[-1]]

    def __str__(self) -> str:
        return ", ".join(
            f"{noun} {side[0]}" if len(side) == 1 else f"{noun}s {side[0]} to {side[-1]}"
            for noun, side in zip(("row", "column"), self, strict=True)
        )


@dataclass(frozen=True)
class Split(Step):
    """A region cut in two, the left or upper half first."""

    region: Region
    halves: tuple[Region, Region]
    vertical: bool
    depth: int
    upcoming: Region | None = None  # of the next split in the queue

    def details(self) -> dict[str, object]:
        return {
            "region": self.region.corners(),
            "halves": [half.corners() for half in self.halves],
            "vertical": self.vertical,
            "depth": self.depth,
        }


def splits(board: BridgesBoard) -> Iterator[Split]:
    """The queue of splits: a region, then all in its first half, then all in its second."""
    planned = _plan(Region.of(board), list(board.clues()), 0)
    for split, following in pairwise(chain(planned, [None])):
        if split:
            yield replace(split, upcoming=following and following.region)


def _plan(region: Region, islands: list[Cell], depth: int) -> Iterator[Split]:
    if len(islands) < 2:
        return
    rows, cols = region
    vertical = len(cols) >= len(rows)
    side = cols if vertical else rows
    before, after = side[: len(side) // 2], side[len(side) // 2 :]
    first, second = (Region(rows, s) if vertical else Region(s, cols) for s in (before, after))
    reason = (
        f"The region of {region} holds {len(islands):,} islands. It spans {len(cols)} of the "
        f"columns and {len(rows)} of the rows in which the board has islands, so cut it between "
        f"{'columns' if vertical else 'rows'} {before[-1]} and {after[0]}."
    )
    yield Split("split", reason, region, (first, second), vertical, depth)
    for half in (first, second):
        yield from _plan(half, list(filter(half.holds, islands)), depth + 1)


def alternate(board: BridgesBoard, moves: Steps) -> Steps:
    """A split, then a move, until the queue is empty. An early ending waits for the last split."""
    queue = splits(board)
    for move in moves:
        for split in queue:
            yield split
            if move.kind not in ENDINGS:
                break
        yield move
