"""Mazes with a loop, which those drawn from the space by chance hardly ever have.

A loop is kept as its set of joints. Toggling the four joints of a square of tiles makes it bulge
or dents it.
"""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from random import Random

from solvers.core.cells import Cell, all_cells
from solvers.puzzles.pipes.board import GROUND, MOVES, PIPES, START, SYMBOLS, Maze

_Joints = frozenset[frozenset[Cell]]
_TILES = (GROUND, *PIPES)


def draw(random: Random) -> Maze:
    """One of the kinds below."""
    return random.choice((_ordinary, _long, _degenerate))(random)


def size(maze: Maze) -> dict[str, int]:
    """The constants of its space."""
    return {"r": maze.rows, "c": maze.cols}


def _ordinary(random: Random) -> Maze:
    return _looped(random, (random.randint(3, 8), random.randint(3, 8)))


def _long(random: Random) -> Maze:
    """A thin loop from end to end, which finds a bound on coordinates or on distance."""
    length, breadth = random.randint(8, random.choice([24, 40, 110])), random.randint(2, 3)
    size = random.choice([(breadth, length), (length, breadth)])
    tiles = _tiles(_outline(list(all_cells(size[0] - 1, size[1] - 1))))
    return _maze(size, tiles | {random.choice(sorted(tiles)): START})


def _degenerate(random: Random) -> Maze:
    """A broken loop, two loops that meet in S, or two of which only one has it."""
    if random.random() < 0.4:
        maze = _looped(random, (random.randint(2, 4), random.randint(2, 4)))
        tiles = _symbols(maze)
        broken = random.choice([cell for cell in tiles if cell != maze.start])
        return _maze((maze.rows, maze.cols), tiles | {broken: random.choice(_TILES)})
    row, col, side, gap = *(random.randint(2, 4) for _ in range(3)), random.randint(0, 1)
    first = _tiles(_outline(list(all_cells(row - 1, col - 1))))
    moved = [(r + row - 1 + gap, c + col - 1) for r, c in all_cells(side - 1, side - 1)]
    tiles = first | _tiles(_outline(moved)) | {(row, col): START}
    maze = _maze((row + gap + side - 1, col + side - 1), tiles)
    mirror = str.maketrans("LJF7", "JL7F")
    return random.choice([maze, Maze(tuple(line[::-1].translate(mirror) for line in maze.grid))])


def _looped(random: Random, size: tuple[int, int]) -> Maze:
    """A winding loop, among junk or on bare ground."""
    squares = list(all_cells(size[0] - 1, size[1] - 1))
    joints = _outline([random.choice(squares)])
    for square in random.choices(squares, k=6 * len(squares)):
        toggled = joints ^ _outline([square])
        if (len(toggled) >= len(joints) or random.random() < 0.5) and _is_loop(toggled):
            joints = toggled
    loop = _tiles(joints)
    junk = _TILES if random.random() < 0.7 else GROUND
    tiles = {cell: random.choice(junk) for cell in all_cells(*size)}
    return _maze(size, tiles | loop | {random.choice(sorted(loop)): START})


def _outline(squares: list[Cell]) -> _Joints:
    """The joints round some squares of four tiles, each named after its top left tile."""
    joints: _Joints = frozenset()
    for row, col in squares:
        corners = [(row, col), (row, col + 1), (row + 1, col + 1), (row + 1, col), (row, col)]
        joints ^= frozenset(map(frozenset, pairwise(corners)))
    return joints


def _neighbours(joints: _Joints) -> dict[Cell, list[Cell]]:
    joined: dict[Cell, list[Cell]] = {}
    for one, other in joints:
        joined.setdefault(one, []).append(other)
        joined.setdefault(other, []).append(one)
    return joined


def _is_loop(joints: _Joints) -> bool:
    joined = _neighbours(joints)
    if {len(ends) for ends in joined.values()} != {2}:
        return False
    reached = [min(joined)]
    for cell in reached:
        reached += [end for end in joined[cell] if end not in reached]
    return len(reached) == len(joined)


def _tiles(joints: _Joints) -> dict[Cell, str]:
    tiles: dict[Cell, str] = {}
    for (row, col), ends in _neighbours(joints).items():
        sides = {side for side, (down, right) in MOVES.items() if (row + down, col + right) in ends}
        tiles[row, col] = next(symbol for symbol, pipe in PIPES.items() if set(pipe) == sides)
    return tiles


def _maze(size: tuple[int, int], tiles: Mapping[Cell, str]) -> Maze:
    rows, cols = range(1, size[0] + 1), range(1, size[1] + 1)
    return Maze(tuple("".join(tiles.get((row, col), GROUND) for col in cols) for row in rows))


def _symbols(maze: Maze) -> dict[Cell, str]:
    return dict(zip(all_cells(maze.rows, maze.cols), "".join(maze.grid), strict=True))


def simpler(maze: Maze) -> Iterator[Maze]:
    """Without the junk, or with a shorter loop."""
    size, tiles = (maze.rows, maze.cols), _symbols(maze)
    loops = list(filter(None, map(maze.loop, SYMBOLS)))
    clean = _maze(size, {cell: tiles[cell] for loop in loops for cell in loop})
    if loops and clean != maze:
        yield clean
    for loop in loops:
        yield from _shortened(maze, loop)


def _shortened(maze: Maze, loop: list[Cell]) -> Iterator[Maze]:
    """The loop round one square less. If that leaves S behind, S moves along."""
    joints = frozenset(map(frozenset, pairwise([loop[-1], *loop])))
    junk = _symbols(maze) | dict.fromkeys(loop, GROUND)
    upright = [min(joint) for joint in joints if len({col for _, col in joint}) == 1]
    for row, col in all_cells(maze.rows - 1, maze.cols - 1):
        inside = sum(r == row and c <= col for r, c in upright) % 2
        if inside and _is_loop(toggled := joints ^ _outline([(row, col)])):
            tiles = _tiles(toggled)
            start = next(cell for cell in reversed(loop) if cell in tiles)
            yield _maze((maze.rows, maze.cols), junk | tiles | {start: START})
