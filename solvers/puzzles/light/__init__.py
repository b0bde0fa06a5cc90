"""Light Up (Akari)."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from solvers.core import engine
from solvers.core.cells import Cell
from solvers.core.puzzle import Puzzle, Request, Violation
from solvers.core.terminal import PLAIN, Style
from solvers.core.text import Source
from solvers.puzzles.light import formats, rules
from solvers.puzzles.light.board import LightBoard, LightSolution

if TYPE_CHECKING:
    from clingo import Symbol
    from clorm import Predicate

    from solvers.core.picture import Picture


class LightUp(Puzzle[LightBoard, LightSolution]):
    """Light every free cell, with no light shining on another and every clue met."""

    name = "light"
    title = "Light Up"
    encoding = "light"
    board_types = (LightBoard,)
    formats = formats.FORMATS

    def facts(self, board: LightBoard) -> str:
        return formats.write_facts(board)

    def input_predicates(self) -> Sequence[type["Predicate"]]:
        from solvers.puzzles.light.predicates import INPUT

        return INPUT

    def decode(self, board: LightBoard, atoms: Iterable["Symbol"]) -> LightSolution:
        from solvers.puzzles.light.predicates import decode

        return decode(board, atoms)

    def decode_own(self, board: LightBoard, atoms: Sequence["Symbol"]) -> LightSolution:
        return LightSolution(board, frozenset((r, c) for r, c in engine.numbers(atoms, 2)))

    def violations(self, solution: LightSolution) -> Iterator[Violation]:
        return rules.violations(solution)

    def describe(self, board: LightBoard) -> str:
        return f"{board.rows} x {board.cols}"

    def text(
        self,
        board: LightBoard,
        solution: LightSolution | None = None,
        marks: Collection[Cell] = (),
        style: Style = PLAIN,
    ) -> str:
        from solvers.puzzles.light.text import draw

        return draw(board, solution, marks, style)

    def picture(
        self, board: LightBoard, solution: LightSolution | None = None, marks: Collection[Cell] = ()
    ) -> "Picture":
        from solvers.puzzles.light.picture import draw

        return draw(board, solution, marks)

    def solver_options(self, board: LightBoard) -> Sequence[str]:
        cells = board.rows * board.cols
        if cells <= 2000:
            return ["--trans-ext=no"]  # rewriting the counts takes longer than the search
        # Probing each cell once settles a board of clues. On an open one it is all cost.
        clues = sum(row.count(clue) for row in board.grid for clue in "01234")
        return ["--sign-def=pos", *(["--lookahead=atom,1"] if clues > cells // 100 else [])]

    def extent(self, board: LightBoard) -> int:
        return board.rows * board.cols

    def tally(self, board: LightBoard, request: Request) -> Iterator[int]:
        return engine.tally(self.ground(board), request.limit)

    def differences(self, first: LightSolution, second: LightSolution) -> set[Cell]:
        return set(first.lights ^ second.lights)

    def read_solution(self, board: LightBoard, source: Source) -> LightSolution:
        from solvers.puzzles.light.filled import read_filled

        return read_filled(board, source)


PUZZLE = LightUp()
