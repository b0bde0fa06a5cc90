"""The questions that can be asked of a Square-1, and their answers."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from solvers.base.words import plural
from solvers.core.puzzle import Board, Solution
from solvers.puzzles.square1.layers import CUBE, Shape
from solvers.puzzles.square1.moves import NO_MOVES, written
from solvers.puzzles.square1.position import Moves, Position, spelling
from solvers.puzzles.square1.routes import Route, route_through

Target = Literal["shape", "parity", "solved"]
Method = Literal["fewest", "two stages", "three stages", "undo"]

TARGETS: dict[Target, str] = {
    "shape": "cube shape",
    "parity": "cube shape with no parity left",
    "solved": "solved",
}
_CLAIMS: dict[Method, str] = {
    "fewest": "the fewest possible",
    "two stages": "two stages; fewer may do",
    "three stages": "three stages; fewer may do",
    "undo": "the scramble undone; fewer may do",
}


@dataclass(frozen=True)
class ShapeBoard(Board):
    """From one shape to another. With no start: how far every shape is from the goal."""

    start: Shape | None
    goal: Shape = CUBE

    def why_impossible(self) -> str | None:
        """Why one of the two shapes cannot exist, if one cannot."""
        return (self.start and self.start.why_impossible()) or self.goal.why_impossible()


@dataclass(frozen=True)
class ScrambleBoard(Board):
    """A position with its colours, and how far to solve it."""

    position: Position
    scramble: Moves | None = field(default=None, compare=False)  # how it came about, if known
    target: Target = "solved"
    fast: bool = False


@dataclass(frozen=True)
class ShapePath(Solution):
    """The shape after each number of slices."""

    board: ShapeBoard
    steps: tuple[tuple[int, Shape], ...]  # in order

    @cached_property
    def route(self) -> Route | None:
        """Moves that pass through these shapes, unless the path is wrong and none do."""
        return route_through([shape for _, shape in self.steps])

    def summary(self) -> list[str]:
        if not self.route:
            return []
        if len(self.steps) == 1:
            arrived = self.steps[0][1].case() == self.board.goal.case()
            return ["No slices are needed."] if arrived else []
        slices = plural(len(self.steps) - 1, "slice")
        return [f"{slices}. Hold the puzzle as in the first picture:", written(self.route.moves)]

    def details(self) -> dict[str, object]:
        if not self.route:
            return {}
        hold = "/".join(map(spelling, self.route.hold[:2]))
        return {"hold": hold, "moves": written(self.route.moves), "slices": len(self.steps) - 1}


@dataclass(frozen=True)
class Chart(Solution):
    """Every layer, and every shape with its distance from the goal."""

    board: ShapeBoard
    layers: tuple[str, ...]
    depths: tuple[tuple[Shape, int], ...]

    def summary(self) -> list[str]:
        return [f"{plural(len(self.layers), 'layer')} make {plural(len(self.depths), 'shape')}."]


@dataclass(frozen=True)
class Play(Solution):
    """Moves to play after a scramble. Only the project's own search names a method."""

    board: ScrambleBoard
    moves: Moves
    method: Method | None = field(default=None, compare=False)

    @property
    def slices(self) -> int:
        """The length of the solution, since turns cost nothing."""
        return len(self.moves) - 1

    def summary(self) -> list[str]:
        slices = plural(self.slices, "slice")
        if not self.method:
            return [f"{slices}: {written(self.moves) or 'no moves'}"]
        if self.moves == NO_MOVES:
            return ["No moves are needed."]
        way = f"{self.board.position.shape()} to {TARGETS[self.board.target]} in {slices}"
        claim = f" ({_CLAIMS[self.method]})" if self.slices else ""
        return [f"From {way}{claim}:", written(self.moves)]

    def details(self) -> dict[str, object]:
        return {
            "shape": str(self.board.position.shape()),
            "to": self.board.target,
            "method": self.method,
            "moves": written(self.moves),
            "slices": self.slices,
        }


AnyBoard = ShapeBoard | ScrambleBoard
Square1Solution = ShapePath | Chart | Play
