"""Boards to measure on: published ones from the data folder, or else generated ones."""

import json
from pathlib import Path
from random import Random

import solvers
from solvers.core.cells import STEPS, Cell
from solvers.core.generator import Wishes
from solvers.play.generation import generate
from solvers.puzzles.bridges.board import BridgesBoard
from solvers.puzzles.light.board import LightBoard


def janko(puzzle: str, data: Path) -> list[dict[str, str]]:
    """The published puzzles, each with its id, problem and solution."""
    path = data / "janko" / {"light": "akari.jsonl", "bridges": "hashi.jsonl"}[puzzle]
    return [json.loads(line) for line in path.read_text().splitlines()]


def unique_puzzles(puzzle: str, data: Path | None) -> list[str]:
    """Puzzles with one solution each, as janko text."""
    if data:
        return [entry["problem"] for entry in janko(puzzle, data)]
    return [
        solvers.write(board, "janko")
        for side, number in ((10, 30), (17, 10), (25, 3))
        for board in generate(puzzle, Wishes((side, side)), 1, number)
    ]


def dense_bridges(data: Path | None) -> list[str]:
    """Boards of 400 islands with many solutions, as .has text."""
    if data:
        return [path.read_text() for path in sorted(data.glob("coelho/*_400_*.has"))]
    return [solvers.write(planted_bridges(400, seed), "has") for seed in range(12)]


def maze(side: int) -> solvers.Board:
    """A maze with a long loop."""
    return next(generate("pipes", Wishes((side, side)), 1, 1))


def open_light(side: int) -> LightBoard:
    """No walls at all."""
    return LightBoard(("." * side,) * side)


def tiled_light(side: int) -> LightBoard:
    """One puzzle over and over, with walls between the copies, and wall where none fits."""
    (tile,) = generate("light", Wishes((10, 10)), 1, 1)
    copies = side // 11
    rows = [((row + "#") * copies).ljust(side, "#") for row in (*tile.grid, "#" * 10)] * copies
    return LightBoard(tuple(rows + ["#" * side] * (side - len(rows))))


def planted_bridges(islands: int, seed: int = 1, scale: int = 1) -> BridgesBoard:
    """A random network with rings in it, on a third of a grid's cells, `scale` apart."""
    random, side = Random(seed), round(1.75 * islands**0.5)
    clues: dict[Cell, int] = {(side // 2, side // 2): 0}
    taken: set[object] = set()  # water under a bridge, and pairs that are joined
    cells = list(clues)
    while len(clues) < islands:
        (row, col), (down, right) = random.choice(cells), random.choice(STEPS)
        *way, end = [(row + i * down, col + i * right) for i in range(1, random.randint(2, 4))]
        pair = frozenset([(row, col), end])
        blocked = any(cell in clues for cell in way) or taken & {*way, end, pair}
        if blocked or not 0 < min(end) <= max(end) <= side:
            continue
        if end in clues and random.random() > 0.03:
            continue
        cells += [] if end in clues else [end]
        taken |= {*way, pair}
        number = random.randint(1, 2)
        clues |= {cell: clues.get(cell, 0) + number for cell in pair}
    return BridgesBoard.of({(row * scale, col * scale): n for (row, col), n in clues.items()})


def row_of_islands(islands: int) -> BridgesBoard:
    """A chain of single bridges."""
    return BridgesBoard.of({(1, 2 * i + 1): 1 + (0 < i < islands - 1) for i in range(islands)})


def lattice(side: int) -> BridgesBoard:
    """Islands of 2 in every other row and column. Each solution is a ring through them all."""
    places = range(1, 2 * side, 2)
    return BridgesBoard.of({(row, col): 2 for row in places for col in places})
