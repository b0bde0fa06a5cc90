"""What the solvers ask about a board: which links meet or cross, and which islands are joined."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator

from solvers.base.words import plural
from solvers.core.cells import Cell, names
from solvers.puzzles.bridges.board import BridgesBoard
from solvers.puzzles.bridges.steps.moves import Link


class Links:
    """The places for bridges, in reading order."""

    def __init__(self, board: BridgesBoard) -> None:
        self.all = board.links()
        self.at: dict[Cell, list[Link]] = {island.cell: [] for island in board.islands}
        # The horizontal links by row, and the vertical ones by column.
        self._lanes: tuple[dict[int, list[Link]], ...] = ({}, {})
        for link in self.all:
            for end in link:
                self.at[end].append(link)
            axis = _fixed_axis(link)
            self._lanes[axis].setdefault(link[0][axis], []).append(link)
        self._numbers = [sorted(lanes) for lanes in self._lanes]

    def crossing(self, link: Link) -> Iterator[Link]:
        """The links that cross this one. Listing all pairs in advance would be quadratic."""
        fixed = _fixed_axis(link)
        along, line = 1 - fixed, link[0][fixed]
        numbers = self._numbers[along]
        start, stop = bisect_right(numbers, link[0][along]), bisect_left(numbers, link[1][along])
        for number in numbers[start:stop]:
            lane = self._lanes[along][number]
            before = bisect_left(lane, line, key=lambda other: other[0][fixed])
            if before and lane[before - 1][1][fixed] > line:
                yield lane[before - 1]


def _fixed_axis(link: Link) -> int:
    return 0 if link[0][0] == link[1][0] else 1


class Groups:
    """Which islands the bridges join: a union-find whose last join can be taken back."""

    def __init__(self, islands: Iterable[Cell]) -> None:
        self._parent = {cell: cell for cell in islands}
        self._size = dict.fromkeys(self._parent, 1)
        self._joins: list[Cell | None] = []
        self.count = len(self._parent)

    def _root(self, cell: Cell) -> Cell:
        while self._parent[cell] != cell:
            cell = self._parent[cell]
        return cell

    def joined(self, link: Link) -> bool:
        """Whether bridges already lead from one end to the other."""
        return self._root(link[0]) == self._root(link[1])

    def join(self, link: Link) -> None:
        """Note a bridge on the link."""
        smaller, larger = sorted(map(self._root, link), key=self._size.__getitem__)
        self._joins.append(None if smaller == larger else smaller)
        if smaller != larger:
            self._parent[smaller] = larger
            self._size[larger] += self._size[smaller]
            self.count -= 1

    def undo(self) -> None:
        """Take back the last join."""
        if smaller := self._joins.pop():
            self._size[self._parent[smaller]] -= self._size[smaller]
            self._parent[smaller] = smaller
            self.count += 1

    def cut_off(self) -> tuple[str, tuple[Cell, ...]]:
        """Words for how the islands fall apart, and the smallest group."""
        roots = {cell: self._root(cell) for cell in self._parent}
        least = min(roots.values(), key=self._size.__getitem__)
        group = tuple(cell for cell, root in roots.items() if root == least)
        subject = f"{names(group, 3)} {'is' if len(group) == 1 else 'are'}"
        return f"the islands form {plural(self.count, 'group')}: {subject} cut off", group
