"""Boards on which Bridges encodings go wrong, and ways to make such a board simpler."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import product
from random import Random

from solvers.core.cells import Cell, all_cells
from solvers.core.shrinking import cuts
from solvers.puzzles.bridges.board import USUAL_LIMIT, Bridge, BridgesBoard, BridgesSolution
from solvers.puzzles.bridges.rules import violations

TINY = "all of up to 1 x 3, 3 x 1 and 2 x 2 with clues from 1 to 3"

_FEW_CHOICES = 81


def tiny() -> Iterator[BridgesBoard]:
    """Every tiny board, the smallest first."""
    for size in ((1, 1), (1, 2), (2, 1), (1, 3), (3, 1), (2, 2)):
        cells = list(all_cells(*size))
        for clues in sorted(product(range(4), repeat=len(cells)), key=sum)[1:]:
            pairs = zip(cells, clues, strict=True)
            yield BridgesBoard.of({cell: clue for cell, clue in pairs if clue}, size)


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
    """A lone island, a crowded board, or one of the optional rules."""
    match random.randrange(6):
        case 0:
            return BridgesBoard.of({(1, 1): random.choice([0, None, 9])})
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


KINDS = {"random": _ordinary, "long": _long, "degenerate": _degenerate}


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


def _with(
    board: BridgesBoard, clues: Mapping[Cell, int | None], size: tuple[int, int] | None = None
) -> BridgesBoard:
    size = size or (board.rows, board.cols)
    return BridgesBoard.of(clues, size, board.max_bridges, board.no_cycles)


def smaller(board: BridgesBoard) -> Iterator[BridgesBoard]:
    """Without an optional rule, some rows or columns, an island, or one bridge's worth of clues."""
    if board.no_cycles:
        yield replace(board, no_cycles=False)
    if board.max_bridges != USUAL_LIMIT:
        yield replace(board, max_bridges=USUAL_LIMIT)
    if board.max_bridges > USUAL_LIMIT + 1:
        yield replace(board, max_bridges=board.max_bridges - 1)
    rows, cols = tuple(range(1, board.rows + 1)), tuple(range(1, board.cols + 1))
    crops = [*((kept, cols) for kept in cuts(rows)), *((rows, kept) for kept in cuts(cols))]
    yield from filter(lambda cropped: cropped.islands, (_cropped(board, *crop) for crop in crops))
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


def _cropped(board: BridgesBoard, rows: tuple[int, ...], cols: tuple[int, ...]) -> BridgesBoard:
    kept = ((row, col, clue) for (row, col), clue in board.islands if row in rows and col in cols)
    clues = {(rows.index(row) + 1, cols.index(col) + 1): clue for row, col, clue in kept}
    return _with(board, clues, (len(rows), len(cols)))


def _lowered(
    board: BridgesBoard, clues: Mapping[Cell, int | None], by: Mapping[Cell, int]
) -> Iterator[BridgesBoard]:
    """The board with lower clues, unless one would fall below 1."""
    lower = {cell: clue - by[cell] for cell in by if (clue := clues[cell])}
    if all(clue > 0 for clue in lower.values()):
        yield _with(board, {**clues, **lower})


def solutions(board: BridgesBoard) -> list[BridgesSolution] | None:
    """Every way to lay bridges on a board of few links that breaks no rule."""
    links, counts = board.links(), range(board.max_bridges + 1)
    if len(counts) ** len(links) > _FEW_CHOICES:
        return None
    found: list[BridgesSolution] = []
    clues = board.clues().values()
    for chosen in product(counts, repeat=len(links)):
        if None in clues or 2 * sum(chosen) == sum(filter(None, clues)):
            laid = (Bridge(*link, n) for link, n in zip(links, chosen, strict=True) if n)
            found.append(BridgesSolution(board, tuple(laid)))
    return [answer for answer in found if not any(violations(answer))]
