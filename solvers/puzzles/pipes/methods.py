"""Two solvers in plain Python, for mazes too large for ASP. They use a few bytes per tile."""

from collections import deque
from collections.abc import Callable, Generator, Iterator

from solvers.puzzles.pipes.board import MOVES, OPPOSITE, PIPES, START, SYMBOLS, Maze, MazeSolution


class _Flat:
    """The maze as one string with ground all round, so that a move is one addition."""

    def __init__(self, maze: Maze) -> None:
        self.width = maze.cols + 1
        edge = "." * self.width
        self.tiles = ".".join([edge[1:], *maze.grid, edge]).encode()
        self.start = self.tiles.index(START.encode())
        self.step = {side: down * self.width + right for side, (down, right) in MOVES.items()}
        self.turns = {
            self.step[OPPOSITE[entry]]: {
                ord(symbol): self.step[pipe.replace(entry, "")]
                for symbol, pipe in PIPES.items()
                if entry in pipe
            }
            for entry in MOVES
        }

    def walk(self, side: str) -> Iterator[tuple[int, int]]:
        """Each position reached from one side of S, and the step that led there."""
        tiles, turns, position, step = self.tiles, self.turns, self.start, self.step[side]
        while step:
            position += step
            yield position, step
            step = turns[step].get(tiles[position], 0)

    def start_tiles(self) -> Iterator[str]:
        """Each pipe that closes a loop when put under S."""
        unused = list(MOVES)
        while len(unused) > 1:
            side = unused.pop(0)
            position, step = deque(self.walk(side), maxlen=1).pop()
            if position == self.start:
                back = next(other for other in unused if self.step[other] == -step)
                unused.remove(back)
                yield next(pipe for pipe in SYMBOLS if set(pipe) == {side, back})


def _scanline(flat: _Flat, pipe: str) -> tuple[int, int]:
    """A tile is enclosed if an odd number of loop tiles to its left point north."""
    plain, northward = 1, 2
    loop = bytearray(len(flat.tiles))
    for position, _ in flat.walk(pipe[0]):
        loop[position] = northward if flat.tiles[position] in b"|LJ" else plain
    loop[flat.start] = northward if "n" in pipe else plain
    enclosed = 0
    for first in range(0, len(loop), flat.width):
        stretches = loop[first : first + flat.width].split(bytes([northward]))
        enclosed += b"".join(stretches[1::2]).count(0)
    return len(loop) - loop.count(0), enclosed


def _shoelace(flat: _Flat, pipe: str) -> tuple[int, int]:
    """The shoelace formula gives the area, and Pick's theorem the points within it."""
    length = area = 0
    for position, step in flat.walk(pipe[0]):
        length += 1
        if step in (1, -1):  # on an upright polygon, only level edges add to the sum of y dx
            area += position // flat.width * step
    return length, abs(area) - length // 2 + 1


_MEASURES: dict[str, Callable[[_Flat, str], tuple[int, int]]] = {
    "scanline": _scanline,
    "shoelace": _shoelace,
}


def solve(maze: Maze, method: str) -> Generator[MazeSolution, None, None]:
    """One solution for each loop through S."""
    flat = _Flat(maze)
    for pipe in flat.start_tiles():
        length, enclosed = _MEASURES[method](flat, pipe)
        yield MazeSolution(maze, pipe, length // 2, enclosed)
