"""Boards whose clues fit together, which those drawn from the space by chance hardly ever do."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import product
from random import Random

from solvers.core.cells import Cell, all_cells
from solvers.puzzles.bridges.board import USUAL_LIMIT, BridgesBoard


def draw(random: Random) -> BridgesBoard:
    """One of the kinds below."""
    return random.choice((_ordinary, _long, _degenerate))(random)


def size(board: BridgesBoard) -> dict[str, int]:
    """The constants of its space."""
    return {"r": board.rows, "c": board.cols}


def _ordinary(random: Random, limit: int = USUAL_LIMIT, side: int = 6) -> BridgesBoard:
    rows, cols = random.randint(2, side), random.randint(2, side)
    cells = list(all_cells(rows, cols))
    islands = random.sample(cells, random.randint(3, min(len(cells), 11)))
    return _with_clues(random, (rows, cols), islands, limit)


def _long(random: Random) -> BridgesBoard:
    """A long chain of islands, or a few that lie far apart."""
    length, breadth = random.randint(8, random.choice([24, 40, 110])), random.randint(1, 2)
    size = random.choice([(breadth, length), (length, breadth)])
    cells = list(all_cells(*size))
    number = random.choice([2, 4, min(length, 30 // breadth**2)])
    return _with_clues(random, size, random.sample(cells, number), USUAL_LIMIT, gaps=0)


def _degenerate(random: Random) -> BridgesBoard:
    """A crowded board, a crossing, or one of the optional rules."""
    match random.randint(1, 5):
        case 1:
            return _with_clues(random, (3, 3), list(all_cells(3, 3)), USUAL_LIMIT, gaps=0)
        case 2:
            return _ordinary(random, random.choice([1, 3, 4]), side=3)
        case 3:
            return replace(_ordinary(random, side=3), no_cycles=True)
        case 4:
            board = _ordinary(random, side=3)
            return _with(board, board.clues() | {random.choice(board.islands).cell: None})
        case _:  # two links that cross, in a ring of islands
            ring = [cell for cell in all_cells(3, 3) if cell != (2, 2)]
            return _with_clues(random, (3, 3), ring, USUAL_LIMIT)


def _with_clues(
    random: Random, size: tuple[int, int], cells: list[Cell], limit: int, gaps: float = 0.25
) -> BridgesBoard:
    """Clues from bridges laid at random. They may cross or fall apart, as a wrong answer does."""
    totals = Counter[Cell]()
    for link in BridgesBoard.of(dict.fromkeys(cells), size).links():
        if random.random() >= gaps:
            totals.update(dict.fromkeys(link, random.randint(1, limit)))
    clues = dict(totals) or dict.fromkeys(cells, 1)
    if random.random() < 0.1:
        clues[random.choice(sorted(clues))] += 1
    return BridgesBoard.of(clues, size, limit)


def _with(board: BridgesBoard, clues: Mapping[Cell, int | None]) -> BridgesBoard:
    return BridgesBoard.of(clues, (board.rows, board.cols), board.max_bridges, board.no_cycles)


def simpler(board: BridgesBoard) -> Iterator[BridgesBoard]:
    """Without an island or a bridge, and with the clues beside it lowered to match."""
    clues, links = board.clues(), board.links()
    for island, clue in board.islands if len(clues) > 1 else ():
        rest = {cell: other for cell, other in clues.items() if cell != island}
        facing = [end for link in links if island in link for end in link if end != island]
        for counts in product(range(board.max_bridges + 1), repeat=len(facing)):
            if sum(counts) in (0, clue):
                yield from _lowered(board, rest, dict(zip(facing, counts, strict=True)))
    for cells in [*links, *([cell] for cell in clues)]:
        if any(clues[cell] for cell in cells):
            yield from _lowered(board, clues, dict.fromkeys(cells, 1))


def _lowered(
    board: BridgesBoard, clues: Mapping[Cell, int | None], by: Mapping[Cell, int]
) -> Iterator[BridgesBoard]:
    """The board with lower clues, unless one would fall below 1."""
    lower = {cell: clue - by[cell] for cell in by if (clue := clues[cell])}
    if all(clue > 0 for clue in lower.values()):
        yield _with(board, {**clues, **lower})
