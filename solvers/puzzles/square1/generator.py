"""Random-state scrambles: every position that can be sliced is equally likely."""

from functools import cache
from itertools import product
from random import Random

from solvers.base.progress import Progress, silent
from solvers.core.generator import Wishes
from solvers.puzzles.square1.board import ScrambleBoard
from solvers.puzzles.square1.layers import LAYERS, Shape
from solvers.puzzles.square1.names import read_shape
from solvers.puzzles.square1.position import CORNERS, EDGES, Position, Turn, example
from solvers.puzzles.square1.stages import scramble_for

WISHES = ("shape",)
DEFAULT_FORMAT = "scramble"


@cache
def alignments() -> list[tuple[Shape, Turn]]:
    """Every shape in each of its different alignments that allow a slice."""
    found: dict[tuple[int, ...], tuple[Shape, Turn]] = {}
    for shape in map(Shape._make, product(LAYERS, repeat=2)):
        if not shape.why_impossible():
            position = example(shape)
            for turn, after in position.successors():
                found.setdefault(tuple(map(len, after.top + after.bottom)), (shape, turn))
    return list(found.values())


def random_position(random: Random, shape: Shape | None = None) -> Position:
    """Any position, or any of this shape. Every order of the pieces can be solved."""
    chosen, turn = random.choice([each for each in alignments() if shape in (None, each[0])])
    position = example(chosen, random.sample(CORNERS, 8), random.sample(EDGES, 8)).turned(turn)
    return position._replace(flipped=random.random() < 0.5)


def generate(random: Random, wishes: Wishes, progress: Progress = silent) -> ScrambleBoard:
    """The position is drawn first, and its scramble is a solution played backwards."""
    shape = None if wishes.shape is None else read_shape(wishes.shape, "--shape")
    position = random_position(random, shape)
    return ScrambleBoard(position, scramble_for(position, progress))


altered = None  # every position can be solved
