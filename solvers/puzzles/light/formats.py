"""Light Up boards as facts, grids, Tatham ids and puzz.link addresses."""

import re

from solvers.base.limits import MAX_ASP_CELLS
from solvers.base.text import Source
from solvers.base.words import excerpt
from solvers.core import ids, pzpr
from solvers.core.alphabet import Alphabet
from solvers.core.cells import Cell
from solvers.core.facts import board_size, by_cell, facts_claim, read_facts
from solvers.core.formats import Claim, Format
from solvers.core.grid import grid_claim, read_grid, spaced
from solvers.puzzles.light.board import FREE, WALL, LightBoard
from solvers.puzzles.light.predicates import SCHEMA

ALPHABET = Alphabet(
    dict.fromkeys(".-_", FREE) | dict.fromkeys("#xXB", WALL) | {clue: clue for clue in "01234"},
    ". (free), # (wall) or a clue from 0 to 4",
    needs_blank=True,
)
_SAVED = Alphabet(  # puzz.link's # is a light that the player has placed, and + a dot
    dict.fromkeys(".#+", FREE) | {"-": WALL} | {clue: clue for clue in "01234"},
    ". (free), - (wall) or a clue from 0 to 4",
)
_TATHAM_PARAMS = r"(?:[bsd]\d+|r)*"
_LINK_NAMES = ("akari", "lightup")


def _read_facts(source: Source) -> LightBoard:
    facts = read_facts(source, SCHEMA.arities, MAX_ASP_CELLS)
    size = board_size(source, facts, MAX_ASP_CELLS)
    walls = {
        cell: WALL if fact.name == "empty" else str(fact.number(2, "a clue", 0, 4))
        for cell, fact in by_cell(facts["digit"] + facts["empty"], size).items()
    }
    return LightBoard.of(*size, walls)


def _read_grid(source: Source) -> LightBoard:
    return LightBoard(tuple(map("".join, read_grid(source, ALPHABET).rows)))


def _write_janko(board: LightBoard) -> str:
    rows = [row.replace(FREE, "-").replace(WALL, "x") for row in board.grid]
    return spaced(rows, f"{board.rows} {board.cols}")


def _read_tatham(source: Source) -> LightBoard:
    coded = ids.read_tatham(source, _TATHAM_PARAMS, "Light Up")
    walls = {cell: mark.replace("B", WALL) for cell, mark in ids.tatham_cells(coded, "B01234")}
    return LightBoard.of(coded.rows, coded.cols, walls)


def _write_tatham(board: LightBoard) -> str:
    walls = ((cell, symbol.replace(WALL, "B")) for cell, symbol in board.walls())
    return f"{board.cols}x{board.rows}:{ids.run_length(walls, board.rows, board.cols, 'a')}\n"


def _tatham_caveat(board: LightBoard) -> str | None:
    small = min(board.rows, board.cols) < 2
    return "Tatham's Light Up will refuse this id: it has a side under 2" if small else None


def _read_link(source: Source) -> LightBoard:
    if head := pzpr.opening(source):
        return LightBoard.of(*pzpr.read(source, head, _LINK_NAMES, _SAVED))
    coded = ids.read_link(source, _LINK_NAMES)
    walls: dict[Cell, str] = {}
    position = 0
    for index, mark in enumerate(coded.body):
        if "g" <= mark <= "z":
            position += ord(mark) - ord("f")
            continue
        if mark not in ".0123456789abcde":
            raise coded.error(f"'{excerpt(mark)}' cannot stand in an akari link", index)
        blanks, clue = (0, WALL) if mark == "." else divmod(int(mark, 16), 5)
        if position < coded.rows * coded.cols:
            walls[coded.cell(position)] = str(clue)
        position += 1 + blanks
    return LightBoard.of(coded.rows, coded.cols, walls)


def _write_link(board: LightBoard) -> str:
    def code(match: re.Match[str]) -> str:
        run = match[0]
        if run[0] == FREE:
            return ids.blanks(len(run), "g")
        return "." if run == WALL else f"{int(run[0]) + 5 * (len(run) - 1):x}"

    body = re.sub(r"[0-4]\.{0,2}|#|\.+", code, "".join(board.grid))
    return f"https://puzz.link/p?akari/{board.cols}/{board.rows}/{body}\n"


FORMATS: tuple[Format[LightBoard], ...] = (
    # A board without walls is `rows` and `cols` alone.
    Format(
        "facts",
        lambda s: facts_claim(s, ["digit", "empty"], Claim.POSSIBLE),
        _read_facts,
        SCHEMA.facts,
    ),
    Format(
        "grid", lambda s: grid_claim(s, ALPHABET), _read_grid, lambda b: "\n".join(b.grid) + "\n"
    ),
    Format("janko", lambda _: Claim.NONE, _read_grid, _write_janko),  # detected as a grid
    Format(
        "tatham",
        lambda s: ids.tatham_claim(s, _TATHAM_PARAMS),
        _read_tatham,
        _write_tatham,
        True,
        caveat=_tatham_caveat,
    ),
    Format("puzzlink", lambda s: ids.link_claim(s, _LINK_NAMES), _read_link, _write_link, True),
)
