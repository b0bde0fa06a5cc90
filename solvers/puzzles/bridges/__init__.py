"""Bridges (Hashi): join all islands, each by as many bridges as its clue says, with no crossing."""

from typing import TYPE_CHECKING

from solvers.base.lazy import lazy_in
from solvers.base.words import plural
from solvers.core.cells import Cell
from solvers.core.puzzle import Puzzle
from solvers.core.view import View
from solvers.puzzles.bridges import filled, formats, picture, predicates, rules, search, text
from solvers.puzzles.bridges.board import BridgesBoard, BridgesSolution
from solvers.puzzles.bridges.layout import Layout

if TYPE_CHECKING:
    from solvers.puzzles.bridges import explanation, generator, samples, steps
else:
    explanation, generator, samples, steps = lazy_in(
        __name__, "explanation", "generator", "samples", "steps"
    )


def _describe(board: BridgesBoard) -> str:
    return f"{board.rows} x {board.cols}, {plural(len(board.islands), 'island')}"


def _extent(board: BridgesBoard) -> int:
    layout = Layout.of(board)
    return len(layout.rows) * len(layout.cols)


def _differences(first: BridgesSolution, second: BridgesSolution) -> set[Cell]:
    differing = set(first.bridges) ^ set(second.bridges)
    return {end for bridge in differing for end in (bridge.start, bridge.end)}


PUZZLE = BridgesBoard.puzzle = Puzzle[BridgesBoard, BridgesSolution](
    name="bridges",
    title="Bridges",
    stem="bridges",
    schema=predicates.SCHEMA,
    formats=formats.FORMATS,
    read_solution=filled.read_filled,
    violations=rules.violations,
    view=View(_describe, text.draw, picture.draw, _extent, _differences),
    search=search.SEARCH,
    generator=generator,
    samples=samples,
    explainer=explanation,
    stepper=steps,
)
