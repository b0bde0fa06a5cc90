"""Questions on which encodings of the shapes go wrong, and ways to make one simpler."""

from collections.abc import Iterator
from functools import cache
from random import Random

from solvers.puzzles.square1.board import Chart, ShapeBoard, ShapePath
from solvers.puzzles.square1.layers import CUBE, LAYERS, Shape
from solvers.puzzles.square1.rules import distances, neighbours

TINY = "all that start within two slices of the cube"

_distances = cache(distances)


def _by_distance(goal: Shape) -> list[Shape]:
    depths = _distances(goal)
    return sorted(depths, key=lambda shape: (depths[shape], shape))


def tiny() -> Iterator[ShapeBoard]:
    """Every start near the cube, the nearest first."""
    return (ShapeBoard(shape) for shape in _by_distance(CUBE) if _distances(CUBE)[shape] <= 2)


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


KINDS = {"degenerate": _degenerate, "long": _long, "random": _ordinary}


def smaller(board: ShapeBoard) -> Iterator[ShapeBoard]:
    """With a simpler goal, one path for the map, or an end moved by a slice."""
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


def solutions(board: ShapeBoard) -> Iterator[ShapePath | Chart]:
    """The map, or every shortest path, by breadth-first search on the model."""
    if board.why_impossible():
        return
    if board.start is None:
        cases = {shape.case(): depth for shape, depth in _distances(board.goal).items()}
        yield Chart(board, tuple(sorted(LAYERS)), tuple(cases.items()))
        return
    paths = [[board.start]]
    for _ in range(_distances(board.goal)[board.start]):
        paths = [[*path, shape] for path in paths for shape in _nearer(path[-1], board.goal)]
    yield from (ShapePath(board, tuple(enumerate(path))) for path in paths)
