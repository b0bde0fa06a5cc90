"""What the pictures show, and the geometry of a layer, shared by the terminal and by paper."""

import math
from typing import NamedTuple

from solvers.core.picture import Point
from solvers.puzzles.square1.board import AnyBoard, Play, ScrambleBoard, ShapePath
from solvers.puzzles.square1.layers import LAYERS
from solvers.puzzles.square1.moves import written
from solvers.puzzles.square1.position import (
    CORNERS,
    EDGES,
    STILL,
    Blocked,
    Moves,
    Position,
    Slots,
    is_corner,
    slots,
)

# The top is seen from above with the front at the foot, and the bottom from below with the front
# at the head, as when the puzzle is tipped away. The cut is half a slot off the middle.
TILTS = (0.5, -0.5)
RIM = 1 / math.cos(math.pi / 12)  # where pieces meet, if the side of the cube is 2
TIP = math.sqrt(2)


class Pose(NamedTuple):
    """One picture of the puzzle: what was done to get here, and what it looks like."""

    caption: str
    position: Position


def blank(name: str) -> Slots:
    """A layer of this shape, whose colours mean nothing."""
    supply = {"c": iter(CORNERS), "e": iter(EDGES)}
    return slots([next(supply[kind]) for kind in LAYERS[name]])


def frames(board: AnyBoard, answer: ShapePath | Play | None) -> list[Pose]:
    """The start, and the puzzle after each slice. A wrong path is drawn shape by shape."""
    if isinstance(board, ScrambleBoard):
        moves = answer.moves if isinstance(answer, Play) else (STILL,)
        return _played("scrambled", board.position, moves)
    if isinstance(answer, ShapePath) and answer.route:
        return _played("hold it so", *answer.route)
    if isinstance(answer, ShapePath) and answer.steps:
        shapes = [(f"step {step}", shape) for step, shape in answer.steps]
    else:
        shapes = [("start", board.start), ("goal", board.goal)]
    return [Pose(text, Position(blank(s.top), blank(s.bottom))) for text, s in shapes if s]


def _played(caption: str, position: Position, moves: Moves) -> list[Pose]:
    shown = [Pose(caption, position)]
    if len(moves) == 1 and moves[0] != STILL:
        return [*shown, Pose(written(moves), position.after(moves))]
    for number, turn in enumerate(moves[:-1], 1):
        part = turn, moves[-1] if number == len(moves) - 1 else STILL
        try:
            position = position.after(part)
        except Blocked:
            break
        shown.append(Pose(f"{number}. {written(part)}", position))
    return shown


def ray(slot: float, radius: float) -> Point:
    """A point so many slots clockwise from straight up. `y` grows downwards."""
    return radius * math.sin(slot * math.pi / 6), -radius * math.cos(slot * math.pi / 6)


def rim(piece: str, slot: float) -> list[Point]:
    """The outer points of a piece that begins here, clockwise: one more than it has sides."""
    radii = (RIM, TIP, RIM) if is_corner(piece) else (RIM, RIM)
    return [ray(slot + step, radius) for step, radius in enumerate(radii)]
