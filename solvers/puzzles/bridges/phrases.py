"""The rules in asp/explain/bridges.lp, as a player would put them."""

from collections.abc import Mapping, Sequence

from solvers.base.words import listing
from solvers.core.cells import Cell, name, names
from solvers.core.explainer import spelt
from solvers.core.proofs import Bound, Name, Range, Reason
from solvers.puzzles.bridges.board import BridgesBoard

_ORDINALS = ("", "", "second ", "third ", "fourth ")
_MOST_NAMED = 6  # islands of a group


def ends(link: Name) -> tuple[Cell, Cell]:
    """The two islands of a link."""
    return link.cell, (link.numbers[2], link.numbers[3])


class BridgesWords:
    """Fills `solvers.core.explainer.Words`."""

    def __init__(self, board: BridgesBoard) -> None:
        self._clues, self._limit = board.clues(), board.max_bridges

    def claim(self, bound: Bound, supposed: bool = False) -> str:
        number = spelt(bound.value, "bridge")
        if supposed and bound.at_least and bound.value == 1:
            number = "a bridge"
        elif 0 < bound.value < self._limit:
            number = f"at {'least' if bound.at_least else 'most'} {number}"
        return f"{number} {'join' if bound.value > 1 else 'joins'} {names(ends(bound.unknown))}"

    def move(self, bound: Bound) -> str:
        return f"the {_ORDINALS[bound.value]}bridge between {names(ends(bound.unknown))}"

    def rule(self, rule: Name) -> str:
        if rule.kind == "clue":
            bridges = spelt(self._clues[rule.cell] or 0, "bridge")
            return f"{self._the(rule.cell)} must have {bridges}"
        if rule.kind == "crossing":
            return f"no bridges may cross at {name(rule.cell)}"
        return "all islands must be connected" if rule.kind == "connected" else "no cycle may form"

    def deduction(self, reason: Reason) -> str:
        if not reason.at_least:
            return listing(self.effects([reason], ()))
        island, room = self._the(reason.rule.cell), _room(reason)
        need = reason.limit - _built(reason)
        spare = sum(room.values()) - need
        fresh = not _built(reason) and len(room) == len(reason.before)
        if fresh and (len(room) == 1 or min(room.values()) == self._limit):
            has = f"{island} has only {spelt(len(room), 'neighbour')}"
            if len(room) == 1:
                its = {1: "its bridge goes", 2: "both its bridges go"}
                return f"{has}, so {its.get(need, 'all its bridges go')} to {names(room)}"
            if spare:
                return f"{has}, and {_evenly(room, spare, 'bridge')}: {names(room)}"
            return f"{has}, so {_go(self._limit, 'bridge')} to each: {names(room)}"
        needs = f"{island} needs {_needs(reason)}"
        if len(room) == 1:
            some, they = ("one", "it goes") if need == 1 else ("any", f"{_all(need)} go")
            return f"{needs}, and only {names(room)} can still take {some}, so {they} there"
        if not spare:
            return f"{needs} and has room for only {_shares(room)}, so {_all(need)} are built"
        among = f"{'between' if len(room) == 2 else 'among'} {names(room)}"
        return f"{island} has {_needs(reason)} to share {among}, {_sharing(reason, room, spare)}"

    def effects(self, reasons: Sequence[Reason], after: Sequence[Bound]) -> list[str]:
        full: list[str] = []
        nearly: list[str] = []
        blocked: dict[Name, list[str]] = {}
        for reason in reasons:
            if reason.rule.kind == "crossing":
                bridge = next(link for link, known in reason.before.items() if known.low)
                way = f"between {names(ends(reason.forces[0].unknown))}"
                blocked.setdefault(bridge, []).append(way)
            elif left := reason.limit - _built(reason):
                more = spelt(left, "more bridge" if _built(reason) else "bridge")
                nearly.append(f"{self._the(reason.rule.cell)} can take only {more}")
            elif reason.limit:
                full.append(self._the(reason.rule.cell))
            else:
                nearly.append(f"{self._the(reason.rule.cell)} can take no bridge")
        clauses: list[str] = []
        for bridge, ways in blocked.items():
            just_named = not clauses and [bound.unknown for bound in after] == [bridge]
            subject = "that" if just_named else f"the bridge between {names(ends(bridge))}"
            clauses.append(f"{subject} blocks the way {listing(ways)}")
        if full:
            clauses.append(f"{listing(full)} {'is' if len(full) == 1 else 'are'} now full")
        return clauses + ([listing(nearly)] if nearly else [])

    def failure(self, reason: Reason) -> str:
        group = [place.cell for place in reason.places]
        if reason.rule.kind == "connected":
            return f"{self._group(group)} cut off from the rest"
        if reason.rule.kind == "acyclic":
            return f"the bridges form a cycle through {names(group)}"
        if reason.rule.kind == "crossing":
            first, second = (names(ends(link)) for link in reason.before)
            return f"the bridge between {first} crosses the one between {second}"
        island = self._the(reason.rule.cell)
        if not reason.at_least:
            return f"{island} has {spelt(_built(reason), 'bridge')}"
        if not reason.before:
            return f"{island} has no neighbour"
        room = _room(reason)
        has = f"has room for only {_shares(room)}" if room else "no neighbour can take any"
        return f"{island} needs {_needs(reason)}{' and' if room else ', and'} {has}"

    def choice(self, unknown: Name, known: Range) -> str:
        either = f"{spelt(known.low, 'bridge')} or by {spelt(known.high)}"
        return f"the islands at {names(ends(unknown))} may be joined by {either}"

    def cells(self, name: Name) -> list[Cell]:
        if name.kind == "link":
            return list(ends(name))
        return [name.cell] if name.numbers else []

    def _the(self, cell: Cell) -> str:
        clue = self._clues[cell]
        return f"the {'island' if clue is None else clue} at {name(cell)}"

    def _group(self, cells: list[Cell]) -> str:
        if len(cells) == 1:
            return f"{self._the(cells[0])} is"
        if len(cells) <= _MOST_NAMED:
            return f"the islands at {names(cells)} are"
        span = f"from {name(cells[0])} to {name(cells[-1])}"
        return f"a group of {spelt(len(cells))} islands, {span}, is"


def _far(reason: Reason, link: Name) -> Cell:
    start, end = ends(link)
    return end if start == reason.rule.cell else start


def _built(reason: Reason) -> int:
    return sum(known.low for known in reason.before.values())


def _needs(reason: Reason) -> str:
    return spelt(reason.limit - _built(reason), "more bridge" if _built(reason) else "bridge")


def _room(reason: Reason) -> dict[Cell, int]:
    """How many more bridges each neighbour of an island can take, if any."""
    open_links = ((link, high - low) for link, (low, high) in reason.before.items() if low < high)
    return dict(sorted((_far(reason, link), room) for link, room in open_links))


def _shares(shares: Mapping[Cell, int]) -> str:
    """`one to (1,3) and two to (4,1)`, or `one each to (1,3) and (4,1)`."""
    numbers = set(shares.values())
    if len(numbers) == 1 < len(shares):
        return f"{spelt(numbers.pop())} each to {names(shares)}"
    return listing(f"{spelt(number)} to {name(far)}" for far, number in shares.items())


def _sharing(reason: Reason, room: Mapping[Cell, int], spare: int) -> str:
    """Why some neighbours must get a share, though there is room to spare."""
    sure = sorted(_far(reason, bound.unknown) for bound in reason.forces)
    if len(sure) == 1:
        others = {far: number for far, number in room.items() if far != sure[0]}
        can = f"{names(others)} {'together ' if len(others) > 1 else ''}can take"
        go = f"at least {_go(room[sure[0]] - spare)} to {name(sure[0])}"
        return f"and {can} only {spelt(sum(others.values()))} of them, so {go}"
    if len(set(room.values())) == 1:
        return f"and {_evenly(room, spare)}"
    least = _shares({far: room[far] - spare for far in sure})
    return (
        f"which can take {listing(map(spelt, room.values()))} of them; "
        f"that is room for only {spelt(spare)} extra, so it sends at least {least}"
    )


def _evenly(room: Mapping[Cell, int], spare: int, noun: str = "") -> str:
    """The same, where all the neighbours have equal room."""
    each, others = max(room.values()), len(room) - 1
    rest = "neither can" if others == 1 else f"no {spelt(others)} of them can"
    most = spelt(others * each, noun)
    return f"{rest} take more than {most}, so at least {_go(each - spare)} to each"


def _go(number: int, noun: str = "") -> str:
    return f"{spelt(number, noun)} {'goes' if number == 1 else 'go'}"


def _all(number: int) -> str:
    return "both" if number == 2 else f"all {spelt(number)}"
