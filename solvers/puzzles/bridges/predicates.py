"""The input and output of bridges.lp, as clorm classes."""

from collections.abc import Iterable

from clingo import Symbol
from clorm import ConstantStr, Predicate

from solvers.core.atoms import Cols, Rows, typed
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


INPUT = (Rows, Cols, Island, MaxBridges, NoCycles)


def decode(board: plain.BridgesBoard, atoms: Iterable[Symbol]) -> plain.BridgesSolution:
    """The bridges of an answer set."""
    found = typed(atoms, [Bridge])
    bridges = {plain.Bridge((b.row1, b.col1), (b.row2, b.col2), b.number) for b in found}
    return plain.BridgesSolution(board, tuple(sorted(bridges)))
