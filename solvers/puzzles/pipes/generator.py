"""New pipe mazes. The loop is the outline of a random tree, so it is long and never touches itself.

Some rows and columns of the maze are *lines*, which the loop may follow. Between them lie
*faces*. Every second face of every second row is a node, and the tree joins nodes through the
faces between them.
"""

from random import Random

from solvers.base.errors import InputError
from solvers.base.limits import check_size
from solvers.base.progress import Progress, silent
from solvers.core.cells import STEPS, Cell, adjacent
from solvers.core.generator import Wishes
from solvers.puzzles.pipes.board import GROUND, MOVES, OPPOSITE, PIPES, START, SYMBOLS, Maze

WISHES = ("size",)
DEFAULT_FORMAT = "grid"

_USUAL_SIZE = (20, 20)
_COVER = 0.8  # the share of the nodes that the tree reaches
_JUNK = "|-LJ7F.."


def generate(random: Random, wishes: Wishes, progress: Progress = silent) -> Maze:
    """A maze with one loop through S, with junk round it and inside it."""
    rows, cols = wishes.size or _USUAL_SIZE
    check_size(rows, cols, None)
    if min(rows, cols) < 2:
        raise InputError("a loop needs at least 2 rows and 2 columns")
    down, across = _lines(random, rows), _lines(random, cols)
    grid = [random.choices(_JUNK, k=cols) for _ in range(rows)]
    corners = _outline(grid, down, across, _tree(random, len(down) - 1, len(across) - 1))
    row, col = random.choice(corners)
    for side, (dy, dx) in MOVES.items():  # no junk may offer S a second loop
        beside = 0 <= row + dy < rows and 0 <= col + dx < cols and side not in PIPES[grid[row][col]]
        if beside and OPPOSITE[side] in PIPES.get(grid[row + dy][col + dx], ""):
            grid[row + dy][col + dx] = GROUND
    grid[row][col] = START
    return Maze(tuple(map("".join, grid)))


def altered(random: Random, maze: Maze) -> Maze:
    """The maze with a tile changed, or with a ring of pipes laid at a corner of S."""
    row, col = maze.start
    dy, dx = random.choice((-1, 1)), random.choice((-1, 1))
    ring = {
        (row, col + dx): (dy, -dx),
        (row + dy, col): (-dy, dx),
        (row + dy, col + dx): (-dy, -dx),
    }
    tiles = {cell: SYMBOLS["ns"[y > 0] + "we"[x > 0]] for cell, (y, x) in ring.items()}
    if random.random() < 0.5:
        tiles = {(random.randint(1, maze.rows), random.randint(1, maze.cols)): random.choice(_JUNK)}
    grid = [list(line) for line in maze.grid]
    for cell, symbol in tiles.items():
        if maze.at(cell) not in (None, START):
            grid[cell[0] - 1][cell[1] - 1] = symbol
    return Maze(tuple(map("".join, grid)))


def _lines(random: Random, length: int) -> list[int]:
    """An even number of lines, from 0. The gaps leave room for enclosed tiles."""
    lines = [random.randrange(2) if length > 5 else 0]
    lines.append(min(lines[0] + 2, length - 1))
    while True:
        first = lines[-1] + random.choice((1, 1, 1, 2))
        second = first + random.choice((1, 1, 2, 2, 3))
        if first >= length - 1:
            return lines
        lines += [first, min(second, length - 1)]


def _tree(random: Random, rows: int, cols: int) -> set[Cell]:
    """The faces inside the loop. The first face is among them: it always has a tile to enclose."""
    inside = {(0, 0)}
    wanted = _COVER * (rows + 1) * (cols + 1) / 4 - 1
    tips = [(0, 0)]
    while tips and wanted > 0:
        if random.random() < 0.2:  # mostly wind on, and sometimes branch
            other = random.randrange(len(tips))
            tips[other], tips[-1] = tips[-1], tips[other]
        row, col = tips[-1]
        ways = [
            (dy, dx)
            for dy, dx in STEPS
            if 0 <= row + 2 * dy < rows and 0 <= col + 2 * dx < cols
            if (row + 2 * dy, col + 2 * dx) not in inside
        ]
        if not ways:
            tips.pop()
            continue
        dy, dx = random.choice(ways)
        tips.append((row + 2 * dy, col + 2 * dx))
        inside.update((tips[-1], (row + dy, col + dx)))
        wanted -= 1
    # Filling in a bay that has the tree on three sides makes a wider region, and no hole.
    for row in range(1, rows, 2):
        for col in range(1, cols, 2):
            if random.random() < 0.3 and len(inside.intersection(adjacent((row, col)))) == 3:
                inside.update([(row, col), *adjacent((row, col))])
    return inside


def _outline(
    grid: list[list[str]], down: list[int], across: list[int], inside: set[Cell]
) -> list[Cell]:
    """Lay the loop round the faces. Gives its tiles that lie where two lines meet."""
    laid: list[Cell] = []
    for i, row in enumerate(down):
        for j, col in enumerate(across):
            nw, ne = (i - 1, j - 1) in inside, (i - 1, j) in inside
            sw, se = (i, j - 1) in inside, (i, j) in inside
            pipe = "n" * (nw != ne) + "s" * (sw != se) + "e" * (ne != se) + "w" * (nw != sw)
            if not pipe:
                continue
            laid.append((row, col))
            grid[row][col] = SYMBOLS[pipe]
            if "e" in pipe:
                grid[row][col + 1 : across[j + 1]] = "-" * (across[j + 1] - col - 1)
            for between in range(row + 1, down[i + 1]) if "s" in pipe else ():
                grid[between][col] = "|"
    return laid
