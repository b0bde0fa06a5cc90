"""Bridges boards as facts, grids, Tatham ids, puzz.link addresses and lists of islands."""

import re
from collections.abc import Callable

from solvers.base.errors import InputError
from solvers.base.limits import MAX_FILE_BYTES, check_size
from solvers.base.text import Source
from solvers.base.words import excerpt, listing, plural
from solvers.core import ids, pzpr
from solvers.core.alphabet import Alphabet
from solvers.core.cells import Cell, adjacent, name, names
from solvers.core.facts import board_size, by_cell, facts_claim, read_facts, single
from solvers.core.formats import Claim, Format
from solvers.core.grid import grid_claim, read_grid, spaced
from solvers.puzzles.bridges import island_list
from solvers.puzzles.bridges.board import MAX_ISLANDS, USUAL_LIMIT, BridgesBoard, check_count
from solvers.puzzles.bridges.predicates import SCHEMA

_WATER = "."
ALPHABET = Alphabet(
    dict.fromkeys(".-_0", _WATER) | {clue: clue for clue in "123456789?"},
    ". (water), a number or ?",
    numbers=True,
)
_SAVED = Alphabet({".": _WATER, "-": "?"}, ". (water), a number or -", numbers=True)
_TATHAM_CLUES = "123456789ABCDEFG"
_TATHAM_PARAMS = r"(?:[iedm]\d+|L)"
_LINK_NAMES = ("hashi", "hashikake", "bridges")


def _read_facts(source: Source) -> BridgesBoard:
    facts = read_facts(source, SCHEMA.arities, MAX_ISLANDS, "islands")
    size = board_size(source, facts, None) if facts["rows"] or facts["cols"] else None
    clues = {
        cell: None if fact.values[2] == "any" else fact.number(2, "a clue other than any", 0)
        for cell, fact in by_cell(facts["island"], size).items()
    }
    limit = single(facts["max_bridges"])
    most = limit.number(0, "the limit", 1, 4) if limit else USUAL_LIMIT
    return BridgesBoard.of(clues, size, most, bool(facts["no_cycles"]))


def _claims_grid(source: Source) -> Claim:
    claim = grid_claim(source, ALPHABET)
    return claim if re.search(r"[1-9?]", source.text) else min(claim, Claim.IF_NAMED)


def _read_grid(source: Source) -> BridgesBoard:
    grid = read_grid(source, ALPHABET, most=MAX_FILE_BYTES)
    check_count(sum(len(row) - row.count(_WATER) for row in grid.rows), source)
    clues = {
        (row, col): _clue(symbol)
        for row, line in enumerate(grid.rows, 1)
        for col, symbol in enumerate(line, 1)
        if symbol != _WATER
    }
    return BridgesBoard.of(clues, (len(grid.rows), len(grid.rows[0])))


def _clue(symbol: str) -> int | None:
    return None if symbol == "?" else int(symbol)


def _check_fits(
    board: BridgesBoard, format: str, holds: Callable[[int | None], bool], options: bool = False
) -> None:
    """Refuse a conversion that would lose something."""
    lost = [
        f"the limit of {plural(board.max_bridges, 'bridge')} between two islands"
        if board.max_bridges != USUAL_LIMIT and not options
        else "",
        "the rule against cycles" if board.no_cycles and not options else "",
        "" if board.starts_at_one() else "coordinates below 1",
        *(
            f"the {'missing clue' if clue is None else f'clue {clue}'} at {name(cell)}"
            for cell, clue in board.islands
            if not holds(clue)
        ),
    ]
    if cause := next(filter(None, lost), None):
        raise InputError(f"the {format} format cannot hold {cause}; facts can")
    if format != "islands":
        check_size(board.rows, board.cols, None)


def _cells(board: BridgesBoard, water: str) -> list[list[str]]:
    rows = [[water] * board.cols for _ in range(board.rows)]
    for (row, col), clue in board.islands:
        rows[row - 1][col - 1] = "?" if clue is None else str(clue)
    return rows


def _write_grid(board: BridgesBoard) -> str:
    _check_fits(board, "grid", lambda clue: clue != 0)
    rows = _cells(board, _WATER)
    if all((island.clue or 0) < 10 for island in board.islands):
        return "".join("".join(row) + "\n" for row in rows)
    # Without a header, the first row of a narrow board could pass for one.
    return spaced(rows, f"{board.rows}x{board.cols}" if board.cols <= 3 else None)


def _write_janko(board: BridgesBoard) -> str:
    _check_fits(board, "janko", lambda clue: clue != 0)
    return spaced(_cells(board, "-"), f"{board.rows} {board.cols}")


def _write_has(board: BridgesBoard) -> str:
    _check_fits(board, "has", bool)
    return spaced(_cells(board, "0"), f"{board.rows} {board.cols} {len(board.islands)}")


def _write_islands(board: BridgesBoard) -> str:
    _check_fits(board, "islands", lambda _: True)
    if not board.islands:
        raise InputError("the islands format cannot hold a board without islands; facts can")
    return island_list.write(board)


def _read_tatham(source: Source) -> BridgesBoard:
    coded = ids.read_tatham(source, _TATHAM_PARAMS + "*", "Bridges")
    limit = re.search(r"m(\d+)", coded.params)
    if limit and limit[1] not in ("1", "2", "3", "4"):
        cause = f"{excerpt(limit[0])}: the most bridges between two islands must be from 1 to 4"
        raise coded.error(cause, limit.start() - len(coded.params) - 1)
    cells = ids.tatham_cells(coded, _TATHAM_CLUES)
    clues = {cell: _TATHAM_CLUES.index(mark) + 1 for cell, mark in cells}
    check_count(len(clues), source)
    most = int(limit[1]) if limit else USUAL_LIMIT
    return BridgesBoard.of(clues, (coded.rows, coded.cols), most, "L" in coded.params)


def _write_tatham(board: BridgesBoard) -> str:
    _check_fits(board, "tatham", lambda clue: 0 < (clue or 0) <= 16, options=True)
    clues = ((cell, _TATHAM_CLUES[(clue or 0) - 1]) for cell, clue in board.islands)
    params = f"m{board.max_bridges}{'L' if board.no_cycles else ''}"
    return (
        f"{board.cols}x{board.rows}{params}:{ids.run_length(clues, board.rows, board.cols, 'a')}\n"
    )


def _tatham_caveat(board: BridgesBoard) -> str | None:
    touching = [link for link in board.links() if link[1] in adjacent(link[0])]
    causes = [
        "it has a side under 3" * (min(board.rows, board.cols) < 3),
        "it has fewer than two islands" * (len(board.islands) < 2),
        *(f"the islands at {names(link)} are adjacent" for link in touching[:1]),
    ]
    cause = listing(filter(None, causes))
    return f"Tatham's Bridges will refuse this id: {cause}" if cause else None


def _read_link(source: Source) -> BridgesBoard:
    if head := pzpr.opening(source):
        rows, cols, cells = pzpr.read(source, head, _LINK_NAMES, _SAVED)
        check_count(len(cells), source)
        return BridgesBoard.of({cell: _clue(mark) for cell, mark in cells.items()}, (rows, cols))
    coded = ids.read_link(source, _LINK_NAMES)
    clues: dict[Cell, int | None] = {}
    position = 0
    for match in re.finditer(r"([g-z])|(-[0-9a-f]{2}|[0-9a-f.])|.", coded.body):
        if match[1]:
            position += ord(match[1]) - ord("f")
            continue
        if not match[2]:
            raise coded.error(f"'{excerpt(match[0])}' cannot stand in a hashi link", match.start())
        if position < coded.rows * coded.cols:
            clues[coded.cell(position)] = None if match[2] == "." else abs(int(match[2], 16))
        position += 1
    check_count(len(clues), source)
    return BridgesBoard.of(clues, (coded.rows, coded.cols))


def _write_link(board: BridgesBoard) -> str:
    def code(clue: int | None) -> str:
        return "." if clue is None else f"{'-' if clue > 15 else ''}{clue:x}"

    _check_fits(board, "puzzlink", lambda clue: (clue or 0) < 256)
    clues = ((cell, code(clue)) for cell, clue in board.islands)
    body = ids.run_length(clues, board.rows, board.cols, "g")
    return f"https://puzz.link/p?hashi/{board.cols}/{board.rows}/{body}\n"


FORMATS: tuple[Format[BridgesBoard], ...] = (
    Format("facts", lambda s: facts_claim(s, ["island", "max_bridges"]), _read_facts, SCHEMA.facts),
    Format("grid", _claims_grid, _read_grid, _write_grid),
    Format("janko", lambda _: Claim.NONE, _read_grid, _write_janko),  # detected as a grid
    Format("has", lambda _: Claim.NONE, _read_grid, _write_has),  # likewise
    Format("islands", island_list.claims, island_list.read, _write_islands),
    Format(
        "tatham",
        lambda s: ids.tatham_claim(s, _TATHAM_PARAMS + "+"),
        _read_tatham,
        _write_tatham,
        True,
        caveat=_tatham_caveat,
    ),
    Format("puzzlink", lambda s: ids.link_claim(s, _LINK_NAMES), _read_link, _write_link, True),
)
