"""The rules of Bridges in plain Python."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator

from solvers.base.words import plural
from solvers.core.cells import Cell, name, names
from solvers.core.puzzle import Violation
from solvers.puzzles.bridges.board import Bridge, BridgesBoard, BridgesSolution
from solvers.puzzles.bridges.predicates import Island, atom


def violations(solution: BridgesSolution) -> Iterator[Violation]:
    """Every broken rule. A bridge that cannot stand counts for nothing in the other rules."""
    board = solution.board
    links, clues = set(board.links()), board.clues()
    built: dict[tuple[Cell, Cell], Bridge] = {}
    for bridge in solution.bridges:
        ends = bridge.start, bridge.end
        if ends not in links:
            yield _refused("placement", f"{_the(bridge)} {_misplaced(bridge, clues)}", bridge)
        elif bridge.number < 1:
            yield _refused("limit", f"{_the(bridge)} is listed with a count below 1", bridge)
        elif ends in built:
            yield _refused("limit", f"{_the(bridge)} is listed with more than one count", bridge)
        else:
            built[ends] = bridge
            if bridge.number > board.max_bridges:
                message = f"{bridge.number} bridges join {names(ends)}, but the limit is "
                yield _refused("limit", message + str(board.max_bridges), bridge)
    bridges = list(built.values())
    yield from _crossings(bridges)
    yield from _totals(board, bridges)
    yield from _network(board, bridges)


def _refused(rule: str, message: str, bridge: Bridge) -> Violation:
    return Violation(rule, message, (bridge.start, bridge.end), "misplaced", [atom(bridge)])


def _the(bridge: Bridge) -> str:
    return f"the bridge from {name(bridge.start)} to {name(bridge.end)}"


def _misplaced(bridge: Bridge, clues: dict[Cell, int | None]) -> str:
    if bridge.start not in clues or bridge.end not in clues:
        return "does not have an island at each end"
    if bridge.start == bridge.end:
        return "joins an island to itself"
    if not bridge.horizontal and bridge.start[1] != bridge.end[1]:
        return "is neither horizontal nor vertical"
    if bridge.start > bridge.end:
        return "must name the upper or left island first"
    return "passes over another island"


def _crossings(bridges: list[Bridge]) -> Iterator[Violation]:
    by_col: dict[int, list[Bridge]] = {}
    for bridge in sorted(bridges):
        if not bridge.horizontal:
            by_col.setdefault(bridge.start[1], []).append(bridge)
    cols = sorted(by_col)
    for across in (bridge for bridge in bridges if bridge.horizontal):
        (row, left), (_, right) = across.start, across.end
        for col in cols[bisect_right(cols, left) : bisect_left(cols, right)]:
            above = bisect_left(by_col[col], row, key=lambda bridge: bridge.start[0])
            if above and (down := by_col[col][above - 1]).end[0] > row:
                message = f"{_the(across)} crosses {_the(down)} at {name((row, col))}"
                both = atom(across), atom(down)
                yield Violation("crossing", message, ((row, col),), "unchecked", both)


def _totals(board: BridgesBoard, bridges: list[Bridge]) -> Iterator[Violation]:
    totals = Counter[Cell]()
    for bridge in bridges:
        totals[bridge.start] += bridge.number
        totals[bridge.end] += bridge.number
    for cell, clue in board.islands:
        if clue is not None and totals[cell] != clue:
            message = f"the {clue} at {name(cell)} has {plural(totals[cell], 'bridge')}"
            yield Violation("clue", message, (cell,), "unchecked", [Island(*cell, clue)])


def _network(board: BridgesBoard, bridges: list[Bridge]) -> Iterator[Violation]:
    group = {island.cell: [island.cell] for island in board.islands}
    for bridge in bridges:
        smaller, larger = sorted((group[bridge.start], group[bridge.end]), key=len)
        if smaller is not larger:
            larger += smaller
            group.update(dict.fromkeys(smaller, larger))
        elif board.no_cycles:
            message, ends = f"{_the(bridge)} closes a cycle", (bridge.start, bridge.end)
            yield Violation("cycle", message, ends, "unchecked", [atom(bridge)])
    main = max(group.values(), key=len, default=None)
    if apart := tuple(cell for cell in group if group[cell] is not main):
        subject = "the island at {} is" if len(apart) == 1 else "the islands at {} are"
        message = f"{subject.format(names(apart))} cut off from the rest"
        yield Violation("connected", message, apart, "lacking")
