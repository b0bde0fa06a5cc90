"""The rules of the pipe maze in plain Python. It floods, where the encoding measures an area."""

from collections.abc import Iterator
from itertools import pairwise

from solvers.base.words import excerpt
from solvers.core.cells import STEPS, Cell, name, names
from solvers.core.puzzle import Violation
from solvers.puzzles.pipes.board import GROUND, START, SYMBOLS, Maze, MazeSolution
from solvers.puzzles.pipes.predicates import Enclosed, Farthest, StartTile

SIDES = {"n": "north", "e": "east", "s": "south", "w": "west"}


def violations(solution: MazeSolution) -> Iterator[Violation]:
    """Every broken rule."""
    maze, pipe = solution.board, solution.start_tile
    if pipe not in SYMBOLS:
        message = f"{excerpt(pipe)} is not a pipe: expected ns, ew, ne, nw, se or sw"
        yield Violation("loop", message, (maze.start,), atoms=[StartTile(pipe)])
        return
    loop = maze.loop(pipe)
    if loop is None:
        last, how = walk_end(maze, pipe[0])
        message = f"{pipe} under S closes no loop: {how}"
        yield Violation("loop", message, (last,), atoms=[StartTile(pipe)])
        return
    if solution.farthest != len(loop) // 2:
        far = loop[len(loop) // 2 - 1]
        message = f"the farthest tile, {name(far)}, is {len(loop) // 2} steps from S"
        claim = Farthest(solution.farthest)
        yield Violation("farthest", f"{message}, not {claim.steps}", (far,), atoms=[claim])
    inside = enclosed_tiles(maze, loop)
    if solution.enclosed != len(inside):
        message = f"the loop encloses {len(inside)} of the tiles, not {solution.enclosed}"
        cells = tuple(sorted(inside))
        yield Violation("enclosed", message, cells, atoms=[Enclosed(solution.enclosed)])
    if solution.loop or solution.inside:
        for rule, wrong in (
            ("loop", solution.loop ^ set(loop)),
            ("inside", solution.inside ^ inside),
        ):
            if wrong:
                yield Violation(rule, f"{rule}/2 is wrong at {names(wrong)}", tuple(sorted(wrong)))


def walk_end(maze: Maze, side: str) -> tuple[Cell, str]:
    """The last tile that the way out of one side of S reaches, and what happens there."""
    steps = [(maze.start, ""), *maze.walk(side)]
    (last, _), (beyond, entry) = steps[-2:]
    symbol = maze.at(beyond)
    if symbol == START:
        ending = f"comes back to S from the {SIDES[entry]}"
    elif symbol is None:
        ending = f"leaves the maze at {name(last)}"
    elif symbol == GROUND:
        ending = f"runs into the ground at {name(beyond)}"
    else:
        ending = f"ends at the {symbol} at {name(beyond)}, which is closed to the {SIDES[entry]}"
    return last, f"the way {SIDES[side]} from S {ending}"


def enclosed_tiles(maze: Maze, loop: list[Cell]) -> set[Cell]:
    """Flood the corners between tiles from outside; water passes wherever no pipe bars it.

    The corner (r, c) lies below and to the right of the tile (r, c).
    """
    barred = {(a[0] + b[0] - 1, a[1] + b[1] - 1) for a, b in pairwise([loop[-1], *loop])}
    rows, cols = (
        range(min(cell[axis] for cell in loop) - 1, max(cell[axis] for cell in loop) + 1)
        for axis in (0, 1)
    )
    wet = {(rows[0], cols[0])}
    front = list(wet)
    while front:
        row, col = front.pop()
        for down, right in STEPS:
            corner = row + down, col + right
            passable = (2 * row + down, 2 * col + right) not in barred
            if passable and corner not in wet and corner[0] in rows and corner[1] in cols:
                wet.add(corner)
                front.append(corner)
    return {(row, col) for row in rows for col in cols} - wet - set(loop)
