"""From a sequence of shapes to the turns that a person makes between the slices."""

from collections.abc import Sequence
from typing import NamedTuple

from solvers.puzzles.square1.layers import Shape
from solvers.puzzles.square1.position import STILL, Moves, Position, Turn, example


class Route(NamedTuple):
    """How to hold the puzzle, and what to do from there."""

    hold: Position
    moves: Moves


def route_through(shapes: Sequence[Shape]) -> Route | None:
    """The least turns that lead through the shapes, held so that a slice comes first."""
    if not shapes or shapes[0].why_impossible():
        return None
    first = position = example(shapes[0])
    turns: list[Turn] = []
    for shape in shapes[1:]:
        step = next((pair for pair in position.successors() if pair[1].shape() == shape), None)
        if not step:
            return None
        turn, position = step
        turns.append(turn)
    turns.append(position.squared() or STILL)
    return Route(first.turned(turns[0]), (STILL, *turns[1:]))
