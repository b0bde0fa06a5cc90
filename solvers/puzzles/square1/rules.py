"""What makes an answer right, checked on the model and never by an encoding."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from solvers.base.words import listing, plural
from solvers.core.puzzle import Violation
from solvers.puzzles.square1.board import Chart, Play, ShapePath, Square1Solution
from solvers.puzzles.square1.layers import CUBE, Shape
from solvers.puzzles.square1.position import SOLVED, Blocked, example, starts


@cache
def neighbours(shape: Shape) -> frozenset[Shape]:
    """The shapes that one slice can make of this one."""
    if shape.why_impossible():
        return frozenset()
    return frozenset(position.shape() for _, position in example(shape).successors())


def distances(goal: Shape) -> dict[Shape, int]:
    """The fewest slices from each shape to the goal, held either way up."""
    found = {} if goal.why_impossible() else {goal: 0, goal.inverted(): 0}
    queue = list(found)
    for shape in queue:
        for neighbour in neighbours(shape) - found.keys():
            found[neighbour] = found[shape] + 1
            queue.append(neighbour)
    return found


def violations(solution: Square1Solution) -> Iterator[Violation]:
    """Every broken rule."""
    if isinstance(solution, Play):
        return play_violations(solution)
    return (
        _chart_violations(solution) if isinstance(solution, Chart) else _path_violations(solution)
    )


def _path_violations(path: ShapePath) -> Iterator[Violation]:
    """How a path fails to be a shortest one from the start to the goal."""
    start, goal = path.board.start, path.board.goal
    shapes = [shape for _, shape in path.steps]
    if not shapes or [step for step, _ in path.steps] != list(range(len(shapes))):
        yield Violation("steps", "the steps must count from 0, with one shape each")
        return
    if shapes[0] != start:
        yield Violation("start", f"the path starts at {shapes[0]}, not at {start}")
    for step, (before, after) in enumerate(pairwise(shapes), 1):
        if after not in neighbours(before):
            yield Violation("slice", f"step {step}: no slice turns {before} into {after}")
    if shapes[-1].case() != goal.case():
        yield Violation("goal", f"the path ends at {shapes[-1]}, not at {goal}")
    fewest = distances(goal).get(start) if start else None
    if fewest is None:
        yield Violation("impossible", path.board.why_impossible() or "the board has no start")
    elif len(shapes) - 1 > fewest:
        taken = plural(len(shapes) - 1, "slice")
        yield Violation("shortest", f"the path takes {taken}, and {fewest} would do")


def _chart_violations(chart: Chart) -> Iterator[Violation]:
    """How a chart differs from the one that a breadth-first search draws."""
    true = {shape.case(): depth for shape, depth in distances(chart.board.goal).items()}
    if not true:
        yield Violation("impossible", chart.board.why_impossible() or "")
        return
    if missing := sorted({name for shape in true for name in shape} - set(chart.layers)):
        yield Violation("layers", f"layers are missing: {listing(missing, most=5)}")
    listed = Counter(shape.case() for shape, _ in chart.depths)
    if missing := sorted(map(str, true.keys() - listed.keys())):
        yield Violation("shapes", f"shapes are missing: {listing(missing, most=5)}")
    if repeated := sorted(str(shape) for shape, times in listed.items() if times > 1):
        yield Violation("shapes", f"shapes are listed twice: {listing(repeated, most=5)}")
    for shape, depth in chart.depths:
        if reason := shape.why_impossible():
            yield Violation("impossible", reason)
        elif depth != true[shape.case()]:
            away = plural(true[shape.case()], "slice")
            yield Violation("depth", f"{shape} is {away} from the goal, not {depth}")


def play_violations(play: Play) -> Iterator[Violation]:
    """How moves fail to reach the board's target."""
    position, target = play.board.position, play.board.target
    for number, turn in enumerate(play.moves[:-1], 1):
        try:
            position = position.turned(turn).sliced()
        except Blocked as blocked:
            yield Violation("blocked", f"slice {number} is blocked: {blocked}")
            return
    position = position.turned(play.moves[-1])
    if (turn := position.squared()) is None:
        yield Violation("shape", f"the moves end at {position.shape()}, not at {CUBE}")
    elif target != "shape" and position.turned(turn).parity():
        yield Violation("parity", "the moves end in cube shape, but parity is left")
    elif target == "solved":
        homes = {*starts(SOLVED.top)}, {*starts(SOLVED.bottom)}
        layers = zip((position.top, position.bottom), homes, strict=True)
        astray = [at[1] for layer, home in layers for at in starts(layer) if at not in home]
        if astray:
            yield Violation("colours", f"pieces are out of place: {listing(astray, most=6)}")
        if position.flipped:
            yield Violation("equator", "the equator is left out of shape")
