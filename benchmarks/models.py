"""Light Up and Bridges as Boolean models, which each peer solves with its own engine.

Variables count from 1, and a negative number is a negated variable.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby

from solvers.core.cells import Cell, adjacent
from solvers.puzzles.bridges.board import Bridge, BridgesBoard, BridgesSolution
from solvers.puzzles.light.board import FREE, LightBoard, LightSolution


@dataclass
class Model:
    """Clauses and cardinality constraints."""

    size: int = 0
    clauses: list[list[int]] = field(default_factory=list)
    at_most_one: list[list[int]] = field(default_factory=list)
    exactly: list[tuple[list[int], int]] = field(default_factory=list)

    def variable(self) -> int:
        """A new variable."""
        self.size += 1
        return self.size

    def cuts(self, true: set[int]) -> list[list[int]]:
        """Clauses, left out at first, that this assignment breaks."""
        return []


class LightModel(Model):
    """A variable for each free cell, and one for each run of them that says it is lit."""

    def __init__(self, board: LightBoard) -> None:
        super().__init__()
        self.board = board
        rows = [
            [(r, c) if symbol == FREE else None for c, symbol in enumerate(line, 1)]
            for r, line in enumerate(board.grid, 1)
        ]
        self.light = {cell: self.variable() for row in rows for cell in row if cell}
        sources: dict[int, list[int]] = {variable: [] for variable in self.light.values()}
        for line in (*rows, *zip(*rows, strict=True)):
            for free, cells in groupby(line, key=bool):
                if free:
                    self._add_run([self.light[cell] for cell in cells], sources)
        self.clauses += sources.values()
        for wall, clue in board.clues().items():
            self.exactly.append(([self.light[c] for c in adjacent(wall) if c in self.light], clue))

    def _add_run(self, run: list[int], sources: dict[int, list[int]]) -> None:
        lit = run[0]
        if len(run) > 1:
            lit = self.variable()
            self.clauses.append([-lit, *run])
            self.at_most_one.append([-lit, *run])
        for variable in run:
            sources[variable].append(lit)

    def decode(self, true: set[int]) -> LightSolution:
        """The lights."""
        return LightSolution(self.board, frozenset(c for c, v in self.light.items() if v in true))


class BridgesModel(Model):
    """Two variables for each link: at least one bridge, and two. Connectivity is added lazily."""

    def __init__(self, board: BridgesBoard) -> None:
        super().__init__()
        self.board = board
        self.links = {link: (self.variable(), self.variable()) for link in board.links()}
        self.around: dict[Cell, list[tuple[Cell, int, int]]] = defaultdict(list)
        clues = board.clues()
        passing: dict[Cell, int] = {}
        for (start, end), (one, two) in self.links.items():
            self.clauses.append([-two, one])
            self.around[start].append((end, one, two))
            self.around[end].append((start, one, two))
            if clues[start] == clues[end] in (1, 2) and len(clues) > 2:  # a pair cut off
                self.clauses.append([-one if clues[start] == 1 else -two])
            for cell in _between(start, end):
                if (other := passing.setdefault(cell, one)) != one:
                    self.clauses.append([-one, -other])
        for cell, clue in board.islands:
            self.exactly.append(([v for _, *both in self.around[cell] for v in both], clue or 0))

    def cuts(self, true: set[int]) -> list[list[int]]:
        cuts: list[list[int]] = []
        left = {island.cell for island in self.board.islands}
        while left:
            group = [left.pop()]
            for cell in group:
                for other, one, _ in self.around[cell]:
                    if one in true and other in left:
                        left.remove(other)
                        group.append(other)
            inside = set(group)
            cuts.append([v for c in group for other, v, _ in self.around[c] if other not in inside])
        return cuts if len(cuts) > 1 else []

    def decode(self, true: set[int]) -> BridgesSolution:
        """The bridges."""
        built = (
            (link, 1 + (two in true)) for link, (one, two) in self.links.items() if one in true
        )
        return BridgesSolution(self.board, tuple(Bridge(*link, number) for link, number in built))


def _between(start: Cell, end: Cell) -> Iterator[Cell]:
    yield from ((start[0], col) for col in range(start[1] + 1, end[1]))
    yield from ((row, start[1]) for row in range(start[0] + 1, end[0]))
