"""Which predicates speak of the cells of a grid, by how the teacher's programs use them.

Two numbers alone are no cell: they may be an edge, or an item and its weight. They are one where a
rule goes from cell to cell by arithmetic on both, and wherever the same two variables then stand.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from solvers.diagnosis.fragments import Fragment, tokens_of
from solvers.diagnosis.statement import Statement, statements_of
from solvers.diagnosis.syntax import Signature
from solvers.engine.program import Program

_OPERATORS = ("+", "-", "*", "/", "\\")

_Slot = tuple[Signature, int]  # two arguments side by side, by the index of the first


class _Pair(NamedTuple):
    """A slot in one atom, with the first variable of each argument."""

    slot: _Slot
    variables: tuple[str, str]
    shifted: tuple[bool, bool]  # whether the argument is more than its variable


class Usage(NamedTuple):
    """What the programs tell of their predicates. The default is that of no program."""

    cells: frozenset[Signature] = frozenset()  # the first two arguments are a cell
    routes: frozenset[Signature] = frozenset()  # the third counts steps, and is no cell's value
    kin: tuple[frozenset[Signature], ...] = ()  # those that share their first two arguments


def usage_of(programs: Iterable[Program]) -> Usage:
    """Of a model and its space."""
    statements = [each for program in programs for each in statements_of(program.text)]
    groups: dict[_Slot, frozenset[_Slot]] = {}
    axes: dict[_Slot, set[int]] = defaultdict(set)  # along which a rule moves
    for statement in statements:
        pairs = list(_pairs(statement))
        for pair in pairs:
            alike = [other.slot for other in pairs if other.variables == pair.variables]
            group = frozenset(slot for each in alike for slot in groups.get(each, [each]))
            groups.update(dict.fromkeys(group, group))
            axes[pair.slot].update(_moves(statement, pair, pairs))

    def leading(group: frozenset[_Slot]) -> frozenset[Signature]:
        return frozenset(predicate for predicate, index in group if not index)

    kin = list(dict.fromkeys(groups.values()))
    planes = (group for group in kin if len({axis for slot in group for axis in axes[slot]}) == 2)
    return Usage(
        frozenset(predicate for group in planes for predicate in leading(group)),
        frozenset(predicate for each in statements for predicate in _routes(each)),
        tuple(map(leading, kin)),
    )


def _pairs(statement: Statement) -> Iterator[_Pair]:
    for atom in statement.atoms:
        for case in atom.cases:
            for index, (first, second) in enumerate(pairwise(each.text for each in case)):
                if (row := _variable(first)) and (col := _variable(second)) and row != col:
                    slot = (atom.predicate[0], len(case)), index
                    yield _Pair(slot, (row, col), (first != row, second != col))


def _variable(term: str) -> str | None:
    return next((token.text for token in tokens_of(term) if token.is_variable), None)


def _moves(statement: Statement, pair: _Pair, pairs: list[_Pair]) -> Iterator[int]:
    """One axis for `p(X+1,Y)` beside `q(X,Y)`. Both where one literal calculates with both."""
    if sum(pair.shifted) == 1 and any(
        other.variables == pair.variables and not any(other.shifted) for other in pairs
    ):
        yield pair.shifted.index(True)
    cells = {other.variables for other in pairs if other.slot == pair.slot}
    rows, cols = ({cell[axis] for cell in cells} for axis in (0, 1))
    if rows & cols:  # as along the edges of a path
        return
    for literal in (*statement.body, *(atom.whole for atom in statement.atoms)):
        # A lone `E-S` may be the length of an interval.
        sums = [each for each in _operands(literal) if len(cells) > 1 or each != rows | cols]
        if len(sums) > 1 and all(any(each & axis for each in sums) for axis in (rows, cols)):
            yield from (0, 1)


def _operands(fragment: Fragment) -> list[set[str]]:
    """What stands on either side of each operator."""
    words = [token.text for token in tokens_of(fragment.text)]
    triples = zip(words, words[1:], words[2:], strict=False)
    return [{left, right} for left, sign, right in triples if sign in _OPERATORS]


def _routes(statement: Statement) -> Iterator[Signature]:
    sums = _operands(statement.whole)
    for atom in statement.atoms:
        if len(atom.arguments) == 3 and {_variable(atom.arguments[2].text), "1"} in sums:
            yield atom.predicate
