"""Light Up (Akari): light every free cell, with no light shining on another and every clue met."""

from typing import TYPE_CHECKING

from solvers.base.lazy import lazy_in
from solvers.core.puzzle import Puzzle
from solvers.core.view import View
from solvers.puzzles.light import filled, formats, picture, predicates, rules, search, text
from solvers.puzzles.light.board import LightBoard, LightSolution

if TYPE_CHECKING:
    from solvers.puzzles.light import explanation, generator
else:
    explanation, generator = lazy_in(__name__, "explanation", "generator")

PUZZLE = LightBoard.puzzle = Puzzle[LightBoard, LightSolution](
    name="light",
    title="Light Up",
    stem="light",
    schema=predicates.SCHEMA,
    formats=formats.FORMATS,
    read_solution=filled.read_filled,
    violations=rules.violations,
    view=View(
        describe=lambda board: f"{board.rows} x {board.cols}",
        text=text.draw,
        picture=picture.draw,
        extent=lambda board: board.rows * board.cols,
        differences=lambda first, second: set(first.lights ^ second.lights),
    ),
    search=search.SEARCH,
    generator=generator,
    explainer=explanation,
)
