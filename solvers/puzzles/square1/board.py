"""The questions that can be asked of a Square-1, and their answers."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from solvers.core.puzzle import Board, Solution
from solvers.core.words import plural
from solvers.puzzles.square1.layers import CUBE, Shape
from solvers.puzzles.square1.moves import written
from solvers.puzzles.square1.position import Moves, Position


@dataclass(frozen=True)
class ShapeBoard(Board):
    """From one shape to another. With no start: how far every shape is from the goal."""

    start: Shape | None
    goal: Shape = CUBE

    def why_impossible(self) -> str | None:
        """Why one of the two shapes cannot exist, if one cannot."""
        return (self.start and self.start.why_impossible()) or self.goal.why_impossible()


class Route(NamedTuple):
    """How to hold the puzzle, and what to do from there."""

    hold: Position
    moves: Moves


@dataclass(frozen=True)
class ShapePath(Solution):
    """The shape after each number of slices."""

    board: ShapeBoard
    steps: tuple[tuple[int, Shape], ...]  # in order

    @cached_property
    def route(self) -> Route | None:
        """Moves that pass through these shapes, unless the path is wrong and none do."""
        from solvers.puzzles.square1.routes import route_through

        return route_through([shape for _, shape in self.steps])

    def atoms(self) -> list[str]:
        return [f'at({step},"{top}","{bottom}")' for step, (top, bottom) in self.steps]

    def summary(self) -> list[str]:
        if not self.route:
            return []
        if len(self.steps) == 1:
            return [f"{self.board.start} is the goal already: no slices are needed."]
        slices = plural(len(self.steps) - 1, "slice")
        return [f"{slices}, from the first picture: {written(self.route.moves)}"]

    def details(self) -> dict[str, object]:
        if not self.route:
            return {}
        from solvers.puzzles.square1.position import spelling

        hold = "/".join(map(spelling, self.route.hold[:2]))
        return {"hold": hold, "moves": written(self.route.moves), "slices": len(self.steps) - 1}


@dataclass(frozen=True)
class Chart(Solution):
    """Every layer, and every shape with its distance from the goal."""

    board: ShapeBoard
    layers: tuple[str, ...]
    depths: tuple[tuple[Shape, int], ...]

    def atoms(self) -> list[str]:
        cubes = [f'cube("{top}","{bottom}",{depth})' for (top, bottom), depth in self.depths]
        return [*(f'layer("{name}")' for name in self.layers), *cubes]

    def summary(self) -> list[str]:
        return [f"{plural(len(self.layers), 'layer')} make {plural(len(self.depths), 'shape')}."]
