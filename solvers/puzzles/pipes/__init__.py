"""The pipe maze of Advent of Code 2023, day 10."""

from collections.abc import Collection, Generator, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from solvers.core import engine
from solvers.core.cells import Cell
from solvers.core.errors import InputError
from solvers.core.limits import MAX_ASP_CELLS
from solvers.core.puzzle import Option, Puzzle, Request, Violation
from solvers.core.terminal import PLAIN, Style
from solvers.core.text import Source
from solvers.puzzles.pipes import formats, rules
from solvers.puzzles.pipes.board import MOVES, Maze, MazeSolution

if TYPE_CHECKING:
    from clingo import Control, Symbol
    from clorm import Predicate

    from solvers.core.picture import Picture

_WIDE = 30  # columns; in a narrower maze the calls for each row cost more than parsing does


class Pipes(Puzzle[Maze, MazeSolution]):
    """Find the loop through S, its farthest tile and the tiles that it encloses."""

    name = "pipes"
    title = "Pipe maze"
    encoding = "pipes"
    board_types = (Maze,)
    formats = formats.FORMATS
    options = (
        Option(
            "method",
            "asp (the default), or plain Python for huge mazes",
            choices=("asp", "scanline", "shoelace"),
        ),
    )

    def facts(self, board: Maze) -> str:
        return formats.write_facts(board)

    def input_predicates(self) -> Sequence[type["Predicate"]]:
        from solvers.puzzles.pipes.predicates import INPUT

        return INPUT

    def decode(self, board: Maze, atoms: Iterable["Symbol"]) -> MazeSolution:
        from solvers.puzzles.pipes.predicates import decode

        return decode(board, atoms)

    def decode_own(self, board: Maze, atoms: Sequence["Symbol"]) -> MazeSolution:
        shown = {atom.name: atom.arguments[0] for atom in atoms}
        numbers = shown["farthest"].number, shown["enclosed"].number
        return MazeSolution(board, shown["start_tile"].name, *numbers)

    def violations(self, solution: MazeSolution) -> Iterator[Violation]:
        return rules.violations(solution)

    def describe(self, board: Maze) -> str:
        return f"{board.rows} x {board.cols}"

    def text(
        self,
        board: Maze,
        solution: MazeSolution | None = None,
        marks: Collection[Cell] = (),
        style: Style = PLAIN,
    ) -> str:
        from solvers.puzzles.pipes.text import draw

        return draw(board, solution, marks, style)

    def picture(
        self, board: Maze, solution: MazeSolution | None = None, marks: Collection[Cell] = ()
    ) -> "Picture":
        from solvers.puzzles.pipes.picture import draw

        return draw(board, solution, marks)

    def ground(self, board: Maze) -> "Control":
        from solvers.puzzles.pipes.loading import TileSource

        if board.cols < _WIDE:
            return super().ground(board)
        source = TileSource(board)
        return engine.ground(self.encoding, source.facts, context=source)

    def search(self, board: Maze, request: Request) -> Generator[MazeSolution, None, None]:
        method = request.options.get("method", "asp")
        if method != "asp":
            from solvers.puzzles.pipes.methods import solve

            return solve(board, str(method))
        if board.rows * board.cols > MAX_ASP_CELLS:
            limit = f"the limit of {MAX_ASP_CELLS:,} cells for ASP"
            raise InputError(f"the maze is past {limit}; use solve --method scanline")
        return super().search(board, request)

    def why_unsolvable(self, board: Maze) -> str | None:
        return "\n".join(rules.walk_end(board, side)[1] for side in MOVES)

    def extent(self, board: Maze) -> int:
        return board.rows * board.cols

    def differences(self, first: MazeSolution, second: MazeSolution) -> set[Cell]:
        # Two loops share only S, so point at the tiles by which each leaves it.
        row, col = first.board.start
        sides = first.start_tile + second.start_tile
        return {(row + MOVES[side][0], col + MOVES[side][1]) for side in sides}

    def read_solution(self, board: Maze, source: Source) -> MazeSolution:
        from solvers.puzzles.pipes.filled import read_filled

        return read_filled(board, source)


PUZZLE = Pipes()
