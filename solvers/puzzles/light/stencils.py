"""Groundings that a batch of Light Up boards shares.

Grounding a size with its walls left open costs as much as seven boards do, and then solves each in
under half the time. So it is made only for a size that keeps coming, and serves smaller boards too.
"""

from collections import Counter
from functools import cache
from threading import Lock

from clingo import Function, Number, Symbol

from solvers.core.schema import as_facts, size_atoms
from solvers.core.shortcut import AnswerSets, Stencil
from solvers.puzzles.light.board import FREE, WALL, LightBoard
from solvers.puzzles.light.predicates import Digit, Empty

_WORTH_IT = 3  # boards of one size
_LARGEST = 1000  # cells
_MOST_KEPT = 12
_MOST_USES = 5000  # each leaves a little behind in the solver

_Square = tuple[int, int, str]  # row, column, and what the grid shows there


class Stencils:
    """The sizes that were grounded, the last used last."""

    def __init__(self) -> None:
        self._kept: dict[tuple[int, int], Stencil[_Square]] = {}
        self._missed = Counter[tuple[int, int]]()
        self._lock = Lock()

    def settled(self, board: LightBoard) -> AnswerSets | None:
        """The board's answer sets, if a stencil fits it and finds at most one."""
        if board.rows * board.cols > _LARGEST or not self._lock.acquire(blocking=False):
            return None
        try:
            size = self._fitting(board) or self._grounded(board.rows, board.cols)
            return self._solved(board, *size) if size else None
        finally:
            self._lock.release()

    def _fitting(self, board: LightBoard) -> tuple[int, int] | None:
        room = 2 * board.rows * board.cols
        fits = [
            (r, c) for r, c in self._kept if r >= board.rows and c >= board.cols and r * c <= room
        ]
        return min(fits, key=lambda size: size[0] * size[1], default=None)

    def _grounded(self, rows: int, cols: int) -> tuple[int, int] | None:
        self._missed[rows, cols] += 1
        if self._missed[rows, cols] < _WORTH_IT:
            return None
        del self._missed[rows, cols]
        if len(self._kept) == _MOST_KEPT:
            del self._kept[next(iter(self._kept))]
        self._kept[rows, cols] = Stencil("open/light", as_facts([size_atoms(rows, cols)]), _claim)
        return rows, cols

    def _solved(self, board: LightBoard, rows: int, cols: int) -> AnswerSets | None:
        stencil = self._kept.pop((rows, cols))
        grid = [row.ljust(cols, WALL) for row in (*board.grid, *[""] * (rows - board.rows))]
        found = stencil.settled(
            (r, c, symbol) for r, row in enumerate(grid, 1) for c, symbol in enumerate(row, 1)
        )
        if stencil.uses < _MOST_USES:
            self._kept[rows, cols] = stencil
        return found


@cache
def _claim(square: _Square) -> tuple[Symbol, bool]:
    row, col, symbol = square
    place = [Number(row), Number(col)]
    if symbol == FREE:
        return Function("wall", place), False
    if symbol == WALL:
        return Function(Empty.meta.name, place), True
    return Function(Digit.meta.name, [*place, Number(int(symbol))]), True
