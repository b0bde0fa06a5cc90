"""Pipe mazes as facts and grids."""

import re

from solvers.base.errors import did_you_mean
from solvers.base.text import Source
from solvers.core.alphabet import Alphabet
from solvers.core.facts import board_size, by_cell, facts_claim, read_facts, single
from solvers.core.formats import Claim, Format
from solvers.core.grid import grid_claim, read_grid
from solvers.puzzles.pipes.board import GROUND, START, SYMBOLS, Maze
from solvers.puzzles.pipes.predicates import SCHEMA

MAX_CELLS = 25_000_000  # for the plain Python methods

_DRAWN = ("|-LJ7F", "│─└┘┐┌", "║═╚╝╗╔", "┃━┗┛┓┏", "│─╰╯╮╭")
ALPHABET = Alphabet(
    {mark: symbol for marks in _DRAWN for mark, symbol in zip(marks, _DRAWN[0], strict=True)}
    | dict.fromkeys(".IO", GROUND)
    | {START: START},
    "one of | - L J 7 F . S",
)


def _claims_facts(source: Source) -> Claim:
    # Other puzzles have a start too, but not in a numbered row.
    numbered = "start" in source.text and re.search(r"\bstart\s*\(\s*\d", source.text)
    return facts_claim(source, ["tile", "start"] if numbered else ["tile"])


def _read_facts(source: Source) -> Maze:
    facts = read_facts(source, SCHEMA.arities)
    rows, cols = board_size(source, facts, MAX_CELLS)
    if not single(facts["start"]):
        raise source.error("start/2 is missing: add a fact such as start(1,1).")
    grid = [[GROUND] * cols for _ in range(rows)]
    for (row, col), fact in by_cell(facts["start"] + facts["tile"], (rows, cols)).items():
        pipe = str(fact.values[-1])
        if fact.name == "tile" and pipe not in SYMBOLS:
            hint = did_you_mean(pipe[::-1], SYMBOLS) if pipe[::-1] in SYMBOLS else ""
            raise fact.error(f"a pipe is one of ns, ew, ne, nw, se and sw{hint}")
        grid[row - 1][col - 1] = SYMBOLS.get(pipe, START)
    return Maze(tuple(map("".join, grid)))


def _read_grid(source: Source) -> Maze:
    grid = read_grid(source, ALPHABET, MAX_CELLS)
    rows = tuple(row if isinstance(row, str) else "".join(row) for row in grid.rows)
    starts = (
        (row, match.end()) for row, line in enumerate(rows, 1) for match in re.finditer(START, line)
    )
    if not next(starts, None):
        raise source.error("the maze has no start: mark one tile of the loop with S")
    if second := next(starts, None):
        raise grid.error(second, "this is a second S; a maze has one start")
    return Maze(rows)


FORMATS: tuple[Format[Maze], ...] = (
    Format("facts", _claims_facts, _read_facts, SCHEMA.facts),
    Format(
        "grid", lambda s: grid_claim(s, ALPHABET), _read_grid, lambda m: "\n".join(m.grid) + "\n"
    ),
)
