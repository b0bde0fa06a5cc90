"""Square-1: lead the puzzle from one shape to another, or from a scramble to the solved cube."""

from solvers.core.picture import Picture
from solvers.core.puzzle import Puzzle
from solvers.core.view import View
from solvers.puzzles.square1 import (
    chart,
    formats,
    generator,
    picture,
    predicates,
    rules,
    samples,
    search,
    text,
)
from solvers.puzzles.square1.board import (
    TARGETS,
    AnyBoard,
    Chart,
    ScrambleBoard,
    ShapeBoard,
    Square1Solution,
)


def _describe(board: AnyBoard) -> str:
    if isinstance(board, ScrambleBoard):
        return f"{board.position.shape()} to {TARGETS[board.target]}"
    return f"{board.start or 'every shape'} to {board.goal} in the fewest slices"


def _picture(board: AnyBoard, solution: Square1Solution | None, _: object) -> Picture:
    return chart.draw(solution) if isinstance(solution, Chart) else picture.draw(board, solution)


PUZZLE = ShapeBoard.puzzle = ScrambleBoard.puzzle = Puzzle[AnyBoard, Square1Solution](
    name="square1",
    title="Square-1",
    stem="reachability",
    schema=predicates.SCHEMA,
    formats=formats.FORMATS,
    read_solution=formats.read_solution,
    violations=rules.violations,
    view=View(
        describe=_describe,
        text=lambda board, solution, _, style: text.draw(board, solution, style),
        picture=_picture,
        extent=lambda _: 0,
        differences=lambda first, second: set(),
    ),
    search=search.SEARCH,
    generator=generator,
    samples=samples,
)
