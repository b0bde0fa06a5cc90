"""Square-1."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from solvers.core.cells import Cell
from solvers.core.puzzle import Puzzle, Violation
from solvers.core.terminal import PLAIN, Style
from solvers.puzzles.square1 import formats
from solvers.puzzles.square1.board import Chart, ShapeBoard, ShapePath

if TYPE_CHECKING:
    from clingo import Symbol
    from clorm import Predicate

    from solvers.core.picture import Picture

Answer = ShapePath | Chart


class SquareOne(Puzzle[ShapeBoard, Answer]):
    """Lead the puzzle from one shape to another in the fewest slices."""

    name = "square1"
    title = "Square-1"
    encoding = "reachability"
    board_types = (ShapeBoard,)
    formats = formats.FORMATS

    def facts(self, board: ShapeBoard) -> str:
        return formats.write_facts(board)

    def input_predicates(self) -> Sequence[type["Predicate"]]:
        from solvers.puzzles.square1.predicates import INPUT

        return INPUT

    def decode(self, board: ShapeBoard, atoms: Iterable["Symbol"]) -> Answer:
        from solvers.puzzles.square1.predicates import decode_shapes

        return decode_shapes(board, atoms)

    def violations(self, solution: Answer) -> Iterator[Violation]:
        from solvers.puzzles.square1 import rules

        if isinstance(solution, Chart):
            return rules.chart_violations(solution)
        return rules.path_violations(solution)

    def describe(self, board: ShapeBoard) -> str:
        return f"{board.start or 'every shape'} to {board.goal}"

    def text(
        self,
        board: ShapeBoard,
        solution: Answer | None = None,
        marks: Collection[Cell] = (),
        style: Style = PLAIN,
    ) -> str:
        return "\n".join(solution.atoms()) if solution else self.describe(board)

    def picture(
        self, board: ShapeBoard, solution: Answer | None = None, marks: Collection[Cell] = ()
    ) -> "Picture":
        from solvers.core.picture import Picture, label

        lines = self.text(board, solution).split("\n")
        labels = (label((200, 20 * row), line, 14) for row, line in enumerate(lines, 1))
        return Picture(400, 20 * len(lines) + 20, tuple(labels), self.title)

    def why_unsolvable(self, board: ShapeBoard) -> str | None:
        return board.why_impossible()


PUZZLE = SquareOne()
