"""Boards on which Light Up encodings go wrong, and ways to make such a board simpler."""

from collections.abc import Iterator
from itertools import compress, product
from random import Random

from solvers.core.cells import STEPS, Cell, adjacent, all_cells
from solvers.core.shrinking import cuts
from solvers.puzzles.light.board import FREE, WALL, LightBoard, LightSolution
from solvers.puzzles.light.rules import violations

TINY = "all of 1 or 2 cells, and all of 1 x 3, 3 x 1 and 2 x 2 with clues up to 2"

_SYMBOLS = FREE + WALL + "01234"  # the simplest first
_FEW_CELLS = 4


def tiny() -> Iterator[LightBoard]:
    """Every tiny board, the smallest first."""
    for rows, cols in ((1, 1), (1, 2), (2, 1), (1, 3), (3, 1), (2, 2)):
        symbols = _SYMBOLS if rows * cols <= 2 else _SYMBOLS[:5]
        for cells in sorted(product(symbols, repeat=rows * cols), key=lambda c: -c.count(FREE)):
            yield LightBoard.of(rows, cols, dict(zip(all_cells(rows, cols), cells, strict=True)))


def _ordinary(random: Random) -> LightBoard:
    rows = random.randint(2, 7)
    cols = random.choice([rows, random.randint(2, 7)])
    share = random.uniform(0.15, 0.5)
    walls = [cell for cell in all_cells(rows, cols) if random.random() < share]
    return _with_clues(random, rows, cols, walls)


def _long(random: Random) -> LightBoard:
    """A strip, which finds a bound on coordinates or on the reach of a light."""
    length, breadth = random.randint(8, random.choice([24, 40, 40, 110])), 1
    if length < 24:
        breadth = random.randint(1, 2)
    rows, cols = random.choice([(breadth, length), (length, breadth)])
    walls = random.sample(list(all_cells(rows, cols)), random.choice([0, 0, 1, 2]))
    board = _with_clues(random, rows, cols, walls)
    return squared(board) if length < 24 and random.random() < 0.3 else board


def _degenerate(random: Random) -> LightBoard:
    """No walls, only walls, walled-in cells, a frame, or walls that stand alone."""
    rows = random.randint(1, 5)
    cols = random.choice([rows, random.randint(1, 5)])
    cells = list(all_cells(rows, cols))
    patterns = [
        [],
        cells,
        [(row, col) for row, col in cells if (row + col) % 2],
        [(row, col) for row, col in cells if (row + col) % 2 == 0],
        [(row, col) for row, col in cells if row in (1, rows) or col in (1, cols)],
        [(row, col) for row, col in cells if row % 2 == col % 2 == 0],
    ]
    return _with_clues(random, rows, cols, random.choice(patterns))


KINDS = {"random": _ordinary, "long": _long, "degenerate": _degenerate}


def _with_clues(random: Random, rows: int, cols: int, walls: list[Cell]) -> LightBoard:
    """Clues that some lighting meets, so that most boards have a solution. Some get a wrong one."""
    symbols = dict.fromkeys(walls, WALL)
    bare = LightBoard.of(rows, cols, symbols)
    lights: set[Cell] = set()
    lit = set(walls)
    for cell in random.sample(list(all_cells(rows, cols)), rows * cols):
        if cell not in lit:
            lights.add(cell)
            lit.update(seen for step in STEPS for seen in bare.ray(cell, step))
    share = random.choice([0.3, 0.7, 1])
    for wall in walls:
        if random.random() < share:
            symbols[wall] = str(len(lights.intersection(adjacent(wall))))
    if walls and random.random() < 0.25:
        symbols[random.choice(walls)] = random.choice("01234")
    return LightBoard.of(rows, cols, symbols)


def smaller(board: LightBoard) -> Iterator[LightBoard]:
    """Without some rows or columns, then with a simpler symbol in one cell."""
    columns = tuple(map("".join, zip(*board.grid, strict=True)))
    yield from map(LightBoard, cuts(board.grid))
    for kept in cuts(columns):
        yield LightBoard(tuple(map("".join, zip(*kept, strict=True))))
    walls = dict(board.walls())
    for cell, symbol in walls.items():
        for simpler in _SYMBOLS[: _SYMBOLS.index(symbol)]:
            yield LightBoard.of(board.rows, board.cols, walls | {cell: simpler})


def squared(board: LightBoard) -> LightBoard:
    """The board, filled up with walls to a square."""
    side = max(board.rows, board.cols)
    rows = (*board.grid, *[""] * (side - board.rows))
    return LightBoard(tuple(row.ljust(side, WALL) for row in rows))


def solutions(board: LightBoard) -> list[LightSolution] | None:
    """Every lighting of a tiny board that breaks no rule."""
    if board.rows * board.cols > _FEW_CELLS:
        return None
    free = [cell for cell in all_cells(board.rows, board.cols) if board.at(cell) == FREE]
    choices = product((False, True), repeat=len(free))
    answers = (LightSolution(board, frozenset(compress(free, chosen))) for chosen in choices)
    return [answer for answer in answers if not any(violations(answer))]
