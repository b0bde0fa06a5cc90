"""Greedy: give the neediest island one bridge, and never take one back."""

from collections.abc import Generator
from heapq import heapify, heappop, heappush

from solvers.core.cells import Cell, name
from solvers.core.stepper import Step, Steps
from solvers.puzzles.bridges.board import BridgesBoard
from solvers.puzzles.bridges.steps.moves import SOLVED, BridgeStep, Link, Standing, between, bridges
from solvers.puzzles.bridges.steps.network import Groups, Links

_NO_UNDO = "Greedy never takes a bridge back."


def greedy(board: BridgesBoard) -> Steps:
    """The moves, ending in `solved` or `stuck`. Ties go to the first island in reading order."""
    return _Greedy(board).moves()


class _Greedy:
    def __init__(self, board: BridgesBoard) -> None:
        self.board = board
        self.links = Links(board)
        self.position = Standing(board)
        self.groups = Groups(self.links.at)

    def moves(self) -> Steps:
        needs = self.position.need
        queue = [(-need, cell) for cell, need in needs.items() if need]
        heapify(queue)
        while queue:
            priority, island = heappop(queue)
            if needs[island] != -priority:  # it has had a bridge since, and was queued again
                continue
            link = yield from self._serve(island, -priority)
            if link is None:
                lack = "no neighbour can take one" if self.links.at[island] else "has no neighbour"
                reason = f"{name(island)} still needs {bridges(-priority)}, but {lack}. {_NO_UNDO}"
                yield BridgeStep("stuck", reason, islands=(island,))
                return
            for end in link:
                if need := needs[end]:
                    heappush(queue, (-need, end))
        yield from self._join_unnumbered()
        if self.groups.count > 1:
            how, group = self.groups.cut_off()
            yield BridgeStep("stuck", f"Every clue is met, but {how}. {_NO_UNDO}", islands=group)
        else:
            yield SOLVED

    def _serve(self, island: Cell, need: int) -> Generator[Step, None, Link | None]:
        """Bridge the island to the first neighbour that allows it, and return that link."""
        for link in self.links.at[island]:
            other = link[link[0] == island]
            opening = f"{name(island)} has the highest need, {need}"
            if objection := self._objection(link, other):
                why, obstacle = objection
                reason = f"{opening}, but cannot be bridged to {name(other)}: {why}."
                yield BridgeStep("reject", reason, link, 1, (island,), obstacle)
            else:
                reason = f"{opening}. Bridge it to {name(other)}, the first neighbour with room."
                yield self._add(link, reason)
                return link
        return None

    def _objection(self, link: Link, other: Cell) -> tuple[str, Link | None] | None:
        built = self.position.built
        if built[link] == self.board.max_bridges:
            return f"they already share {bridges(built[link])}, the limit", None
        if self.position.need[other] == 0:
            return "that island needs no more", None
        if obstacle := next(filter(built.get, self.links.crossing(link)), None):
            return f"that would cross the bridge {between(obstacle)}", obstacle
        if self.board.no_cycles and not built[link] and self.groups.joined(link):
            return "that would close a cycle", None
        return None

    def _join_unnumbered(self) -> Steps:
        """Islands without a clue need nothing, so only they can still join what is apart."""
        for link in self.links.all:
            free = all(self.position.need[end] is None for end in link)
            if free and not self.groups.joined(link) and not self._objection(link, link[1]):
                reason = f"Every clue is met. A bridge {between(link)}, which have none, joins "
                yield self._add(link, reason + "two groups.")

    def _add(self, link: Link, reason: str) -> BridgeStep:
        self.position.build(link, 1)
        self.groups.join(link)
        return BridgeStep("add", reason, link, 1)
