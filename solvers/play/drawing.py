"""Drawing boards and answers, within the limits on a picture's size."""

from collections.abc import Collection
from typing import NamedTuple

from solvers.base.errors import InputError
from solvers.base.style import Style
from solvers.core.cells import Cell
from solvers.core.picture import Picture
from solvers.core.puzzle import Board, Solution

MAX_TERMINAL_CELLS = 250_000
MAX_PICTURE_CELLS = 1_000_000


class Drawing(NamedTuple):
    """A board, perhaps with an answer on it and cells to point at."""

    board: Board
    solution: Solution | None = None
    marks: Collection[Cell] = ()

    def text(self, style: Style) -> str:
        """For the terminal, with the answer's summary below."""
        puzzle = self.board.puzzle
        summary = self.solution.summary() if self.solution else []
        if puzzle.view.extent(self.board) > MAX_TERMINAL_CELLS:
            left_out = f"(Not drawn: more than {MAX_TERMINAL_CELLS:,} cells. --json lists atoms.)"
            return "\n".join(summary or [left_out])
        return "\n".join([puzzle.view.text(self.board, self.solution, self.marks, style), *summary])

    def picture(self) -> Picture:
        """For paper."""
        if self.board.puzzle.view.extent(self.board) > MAX_PICTURE_CELLS:
            raise InputError(f"the picture is past the limit of {MAX_PICTURE_CELLS:,} cells")
        return self.board.puzzle.view.picture(self.board, self.solution, self.marks)
