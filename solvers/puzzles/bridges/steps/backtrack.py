"""Backtracking: decide the links in reading order, most bridges first, and undo dead ends."""

from solvers.core.cells import Cell, name
from solvers.core.stepper import Step, Steps
from solvers.puzzles.bridges.board import BridgesBoard
from solvers.puzzles.bridges.steps.moves import SOLVED, BridgeStep, Link, Standing, between, bridges
from solvers.puzzles.bridges.steps.network import Groups, Links


def backtrack(board: BridgesBoard) -> Steps:
    """The moves, ending in `solved` or `unsolvable`."""
    return _Search(board).moves()


class _Search:
    def __init__(self, board: BridgesBoard) -> None:
        self.board = board
        self.links = Links(board)
        self.position = Standing(board)
        self.groups = Groups(self.links.at)
        self.undecided = {cell: len(links) for cell, links in self.links.at.items()}
        # A choice changes only its two ends, and is rejected if it leaves either short. So any
        # other island that is short was short from the start.
        self.hopeless = [cell for cell in self.undecided if self._shortfall(cell)]

    def moves(self) -> Steps:
        links, limit = self.links.all, self.board.max_bridges
        chosen: list[int] = []  # the stack: a count for each of the first links
        count = limit  # to try next, on the link after those
        while True:
            if len(chosen) == len(links):
                verdict = self._verdict()
                yield verdict
                if verdict is SOLVED:
                    return
            elif count >= 0:
                link = links[len(chosen)]
                if rejection := self._check(link, count):
                    yield rejection
                    count -= 1
                else:
                    yield self._choose(link, count)
                    chosen.append(count)
                    count = limit
                continue
            else:
                link = links[len(chosen)]
                reason = f"Every number of bridges {between(link)} has failed, so go back."
                yield BridgeStep("retreat", reason, link, reopens=(link,))
            if not chosen:
                yield Step("unsolvable", "Every choice has failed, so the board has no solution.")
                return
            count = chosen.pop()
            yield from self._undo(links[len(chosen)], count)
            count -= 1

    def _check(self, link: Link, count: int) -> BridgeStep | None:
        """The first check that so many bridges on the link fail."""

        def reject(why: str, *islands: Cell, obstacle: Link | None = None) -> BridgeStep:
            reason = f"Try {bridges(count)} {between(link)}: {why}."
            return BridgeStep("reject", reason, link, count, islands, obstacle)

        for end in link:
            need = self.position.need[end]
            if need is not None and count > need:
                return reject(f"{name(end)} needs {f'only {need}' if need else 'no'} more", end)
        for end in link:
            if short := self._shortfall(end, count):
                return reject(short, end)
        crossed = filter(self.position.built.get, self.links.crossing(link))
        if count and (obstacle := next(crossed, None)):
            return reject(f"that would cross the bridge {between(obstacle)}", obstacle=obstacle)
        if self.hopeless:
            return reject(f"elsewhere, {self._shortfall(self.hopeless[0])}", self.hopeless[0])
        if count and self.board.no_cycles and self.groups.joined(link):
            return reject("that would close a cycle")
        return None

    def _shortfall(self, island: Cell, count: int | None = None) -> str | None:
        """Why the island cannot get enough, now or once a link of its own has `count` bridges."""
        need = (self.position.need[island] or 0) - (count or 0)
        left = self.undecided[island] - (count is not None)
        room = left * self.board.max_bridges
        if need <= room:
            return None
        needs = f"needs {need}" if count is None else f"would still need {need}"
        if not left:
            return f"{name(island)} {needs}, with no neighbour left"
        others = "neighbour" if left == 1 else f"{left} neighbours"
        return f"{name(island)} {needs}, but the {others} left can take at most {room}"

    def _choose(self, link: Link, count: int) -> BridgeStep:
        for end in link:
            self.undecided[end] -= 1
        reason = f"Try {bridges(count)} {between(link)}: every check passes."
        if not count:
            return BridgeStep("skip", reason, link, closes=True)
        self.position.build(link, count)
        self.groups.join(link)
        return BridgeStep("add", reason, link, count)

    def _undo(self, link: Link, count: int) -> Steps:
        for end in link:
            self.undecided[end] += 1
        if count:
            self.position.build(link, -count)
            self.groups.undo()
            reason = f"Take back the {bridges(count)} {between(link)}, which led to a dead end."
            yield BridgeStep("remove", reason, link, count)

    def _verdict(self) -> Step:
        """The final test, once every link is decided."""
        if self.hopeless:  # only on a board without links: any other never gets this far
            island = self.hopeless[0]
            return BridgeStep("reject", f"{self._shortfall(island)}.", islands=(island,))
        if self.groups.count > 1:
            how, group = self.groups.cut_off()
            return BridgeStep("reject", f"Every clue is met, but {how}.", islands=group)
        return SOLVED
