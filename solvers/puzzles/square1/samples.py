"""Questions chosen by how far apart their shapes lie, which the space does not know."""

from collections.abc import Iterator
from functools import cache
from random import Random

from solvers.puzzles.square1.board import AnyBoard, ShapeBoard
from solvers.puzzles.square1.layers import CUBE, LAYERS, Shape
from solvers.puzzles.square1.rules import distances, neighbours

_distances = cache(distances)


def _by_distance(goal: Shape) -> list[Shape]:
    depths = _distances(goal)
    return sorted(depths, key=lambda shape: (depths[shape], shape))


def draw(random: Random) -> ShapeBoard:
    """One of the kinds below."""
    return random.choice((_ordinary, _long, _degenerate))(random)


def size(board: AnyBoard) -> dict[str, int]:
    """The constants of its space. A board's facts always name a goal."""
    return {"ends": 2}


def _ordinary(random: Random) -> ShapeBoard:
    start, goal = random.sample(_by_distance(CUBE), 2)
    return ShapeBoard(start, goal)


def _long(random: Random) -> ShapeBoard:
    """One of the shapes that lie farthest from the goal."""
    goal = random.choice([CUBE, CUBE, random.choice(_by_distance(CUBE))])
    return ShapeBoard(random.choice(_by_distance(goal)[-2:]), goal)


def _degenerate(random: Random) -> ShapeBoard:
    """The whole map, a start that is the goal either way up, or layers that do not go together."""
    shape = random.choice(_by_distance(CUBE))
    unfit = Shape(*random.sample(sorted(LAYERS), 2))
    whole, upside_down = ShapeBoard(None), ShapeBoard(shape, shape.inverted())
    paths = [upside_down, ShapeBoard(shape, shape), ShapeBoard(unfit)]
    return random.choice([whole, whole, ShapeBoard(None, shape), ShapeBoard(None, unfit), *paths])


def simpler(board: AnyBoard) -> Iterator[ShapeBoard]:
    """With a simpler goal, one path for the map, or an end moved by a slice."""
    if not isinstance(board, ShapeBoard):
        return
    start, goal = board.start, board.goal
    if goal != CUBE:
        yield ShapeBoard(start)
    if start is None and board.why_impossible():
        yield ShapeBoard(None, _by_distance(CUBE)[1])
    elif start is None:
        yield from (ShapeBoard(far, goal) for far in _by_distance(goal)[-2:])
    elif start.case() == goal.case():
        for nearer in _nearer(goal, CUBE):
            yield ShapeBoard(nearer if start == goal else nearer.inverted(), nearer)
    elif not board.why_impossible():
        yield from (ShapeBoard(nearer, goal) for nearer in _nearer(start, goal))
        if goal != CUBE:
            yield from (ShapeBoard(start, nearer) for nearer in _nearer(goal, start))


def _nearer(shape: Shape, goal: Shape) -> list[Shape]:
    depths = _distances(goal)
    return sorted(other for other in neighbours(shape) if depths[other] < depths[shape])
