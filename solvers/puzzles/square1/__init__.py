"""Square-1."""

from collections.abc import Collection, Generator, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, cast

from solvers.core.cells import Cell
from solvers.core.errors import InputError
from solvers.core.formats import Claim
from solvers.core.puzzle import Option, Puzzle, Request, Violation
from solvers.core.terminal import PLAIN, Style
from solvers.core.text import Source
from solvers.puzzles.square1 import formats, instances, notation
from solvers.puzzles.square1.board import (
    TARGETS,
    Answer,
    AnyBoard,
    Chart,
    Play,
    ScrambleBoard,
    ShapeBoard,
    ShapePath,
    Target,
)

if TYPE_CHECKING:
    from clingo import Symbol
    from clorm import Predicate

    from solvers.core.picture import Picture


class SquareOne(Puzzle[AnyBoard, Answer]):
    """Lead the puzzle from one shape to another, or from a scramble to the solved cube."""

    name = "square1"
    title = "Square-1"
    encoding = "reachability"
    board_types = (ShapeBoard, ScrambleBoard)
    formats = formats.FORMATS
    options = (
        Option("goal", "the shape to reach from a shape (default: square/square)", "SHAPE"),
        Option("to", "how far to solve a scramble (default: solved)", choices=tuple(TARGETS)),
        Option("fast", "solve a scramble in three stages: sooner, with more slices"),
    )

    def facts(self, board: AnyBoard) -> str:
        return instances.write(board)

    def input_predicates(self) -> Sequence[type["Predicate"]]:
        from solvers.puzzles.square1.predicates import INPUT

        return INPUT

    def decode(self, board: AnyBoard, atoms: Iterable["Symbol"]) -> Answer:
        from solvers.puzzles.square1.predicates import decode_play, decode_shapes

        if isinstance(board, ScrambleBoard):
            return decode_play(board, atoms)
        return decode_shapes(board, atoms)

    def violations(self, solution: Answer) -> Iterator[Violation]:
        from solvers.puzzles.square1 import rules

        if isinstance(solution, Play):
            return rules.play_violations(solution)
        if isinstance(solution, Chart):
            return rules.chart_violations(solution)
        return rules.path_violations(solution)

    def describe(self, board: AnyBoard) -> str:
        if isinstance(board, ScrambleBoard):
            return f"{board.position.shape()} to {TARGETS[board.target]}"
        return f"{board.start or 'every shape'} to {board.goal} in the fewest slices"

    def text(
        self,
        board: AnyBoard,
        solution: Answer | None = None,
        marks: Collection[Cell] = (),
        style: Style = PLAIN,
    ) -> str:
        from solvers.puzzles.square1.text import draw

        return draw(board, solution, style)

    def picture(
        self, board: AnyBoard, solution: Answer | None = None, marks: Collection[Cell] = ()
    ) -> "Picture":
        from solvers.puzzles.square1.chart import draw as draw_chart
        from solvers.puzzles.square1.picture import draw

        return draw_chart(solution) if isinstance(solution, Chart) else draw(board, solution)

    def configure(self, board: AnyBoard, options: Mapping[str, str | bool]) -> AnyBoard:
        goal, target, fast = options.get("goal"), options.get("to"), options.get("fast")
        if isinstance(board, ScrambleBoard):
            if goal is not None:
                shape = board.position.shape()
                raise InputError(f"--goal is for a shape, not a scramble; this one's is {shape}")
            target = cast(Target, target or board.target)
            return replace(board, target=target, fast=bool(fast) or board.fast)
        if fast or target not in (None, "shape"):
            flag = "--fast" if fast else f"--to {target}"
            raise InputError(f"{flag} needs a scramble: a shape has no colours")
        if goal is None:
            return board
        return replace(board, goal=notation.read_shape(str(goal), "--goal"))

    def search(self, board: AnyBoard, request: Request) -> Generator[Answer, None, None]:
        if isinstance(board, ShapeBoard):
            yield from super().search(board, request)
            return
        from solvers.puzzles.square1.search import solve

        yield solve(board, request.seconds)

    def enumerates(self, board: AnyBoard) -> bool:
        return isinstance(board, ShapeBoard)

    def why_unsolvable(self, board: AnyBoard) -> str | None:
        reason = board.why_impossible() if isinstance(board, ShapeBoard) else None
        return reason and f"{reason}."

    def read_solution(self, board: AnyBoard, source: Source) -> Answer:
        if isinstance(board, ScrambleBoard):
            return Play(board, notation.read_moves(source))
        if not board.start:
            return super().read_solution(board, source)
        if notation.scramble_claim(source) >= Claim.LIKELY:
            raise source.error(
                "moves can be checked only against a scramble; for a shape, give the shapes "
                "on the way, such as kite/kite -> square/square"
            )
        return ShapePath(board, tuple(enumerate(notation.read_shapes(source, possible=False))))


PUZZLE = SquareOne()
