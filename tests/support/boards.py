"""Hypothesis strategies for small boards."""

from hypothesis import strategies as st

from solvers.puzzles.bridges.board import BridgesBoard
from solvers.puzzles.light.board import LightBoard
from solvers.puzzles.pipes.board import Maze


@st.composite
def _grids(draw, symbols, most):
    rows, cols = draw(st.integers(1, most)), draw(st.integers(1, most))
    random = draw(st.randoms(use_true_random=True))
    return ["".join(random.choices(symbols, k=cols)) for _ in range(rows)]


def light_boards(most=5):
    return _grids("." * 24 + "####011234", most).map(lambda grid: LightBoard(tuple(grid)))


@st.composite
def bridges_boards(draw, most=4, options=True):
    """Islands with the clues of some bridges, which may cross, so that many can be solved."""
    random = draw(st.randoms(use_true_random=True))
    size = draw(st.integers(1, most)), draw(st.integers(1, most))
    cells = [(r, c) for r in range(1, size[0] + 1) for c in range(1, size[1] + 1)]
    clues = dict.fromkeys(random.sample(cells, min(len(cells), random.randint(1, 8))), 0)
    limit = draw(st.integers(1, 4)) if options else 2
    for ends in BridgesBoard.of(clues).links():
        count = random.choice([0, 1, 1, limit, random.randint(1, limit)])
        for end in ends:
            clues[end] += count
    clues = {cell: max(1, clue) for cell, clue in clues.items()}
    if options:
        clues |= dict.fromkeys(random.sample(list(clues), min(len(clues), random.randint(0, 2))))
    return BridgesBoard.of(clues, size, limit, options and random.random() < 0.3)


@st.composite
def mazes(draw, most=7):
    """Junk, and over it the outline of a random region, which falls into one or more loops."""
    grid = [list(row) for row in draw(_grids("|-LJ7F.", most))]
    random = draw(st.randoms(use_true_random=True))
    corners = [(r, c) for r in range(1, len(grid)) for c in range(1, len(grid[0]))]
    region = {corner for corner in corners if random.random() < 0.65}
    starts = []
    for r, row in enumerate(grid):
        for c in range(len(row)):
            nw, ne, sw, se = ((r + i, c + j) in region for i in (0, 1) for j in (0, 1))
            sides = "n" * (nw != ne) + "s" * (sw != se) + "e" * (ne != se) + "w" * (nw != sw)
            if sides:
                pipes = {"ns": "|", "ew": "-", "ne": "L", "nw": "J", "se": "F", "sw": "7"}
                row[c] = pipes.get(sides, row[c])
                starts += [(r, c)] * (8 if len(sides) == 4 else 1)  # where two loops touch
    r, c = random.choice(starts or [(0, 0)])
    grid[r][c] = "S"
    return Maze(tuple(map("".join, grid)))


BOARDS = {"light": light_boards(), "bridges": bridges_boards(), "pipes": mazes()}
