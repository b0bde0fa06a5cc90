"""The input and output of bridges.lp, as clorm classes."""

from collections.abc import Iterable

from clingo import Symbol
from clorm import ConstantStr, Predicate

from solvers.core.schema import Cols, Rows, Schema, as_facts, size_atoms, spelling, typed
from solvers.puzzles.bridges import board as plain


class Island(Predicate):
    """An island, with a number or the constant `any` as its clue."""

    row: int
    col: int
    clue: int | ConstantStr


class MaxBridges(Predicate, name="max_bridges"):
    """The most bridges between two islands."""

    number: int


class NoCycles(Predicate, name="no_cycles"):
    """The bridges form no cycle."""


class Bridge(Predicate):
    """Parallel bridges between two islands."""

    row1: int
    col1: int
    row2: int
    col2: int
    number: int


def facts(board: plain.BridgesBoard) -> str:
    """The instance, one line to a row."""
    head = size_atoms(board.rows, board.cols) if board.starts_at_one() else []
    head += [str(MaxBridges(board.max_bridges))] * (board.max_bridges != plain.USUAL_LIMIT)
    head += [str(NoCycles())] * board.no_cycles
    island = spelling(Island)
    rows: dict[int, list[str]] = {}
    for (row, col), clue in board.islands:
        rows.setdefault(row, []).append(island(row, col, "any" if clue is None else clue))
    return as_facts([head, *rows.values()])


def atom(bridge: plain.Bridge) -> str:
    """A bridge as clingo shows it."""
    return spelling(Bridge)(*bridge.start, *bridge.end, bridge.number)


def decode(board: plain.BridgesBoard, atoms: Iterable[Symbol]) -> plain.BridgesSolution:
    """The bridges of an answer set."""
    found = typed(atoms, [Bridge])
    bridges = {plain.Bridge((b.row1, b.col1), (b.row2, b.col2), b.number) for b in found}
    return plain.BridgesSolution(board, tuple(sorted(bridges)))


def _atoms(solution: plain.BridgesSolution) -> list[str]:
    return list(map(atom, solution.bridges))


INPUT = (Island, MaxBridges, NoCycles, Rows, Cols)
SCHEMA = Schema(INPUT, facts, decode, _atoms)
