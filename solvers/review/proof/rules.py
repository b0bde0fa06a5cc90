"""A ground program. An atom is a positive number, and `not atom` is its negative."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from clingo import Symbol

Weighted = Sequence[tuple[int, int]]  # literals with their weights
Costs = Mapping[int, Weighted]  # by priority


class GroundRule(NamedTuple):
    """With weights, the body holds if those of its true literals reach the bound."""

    heads: tuple[int, ...]  # none in a constraint, several in a disjunction
    body: tuple[int, ...]
    choice: bool = False
    weights: tuple[int, ...] | None = None
    bound: int = 0


class OpenProgram(NamedTuple):
    """Grounded with the facts left open.

    A choice has one head. So has a rule with weights, which is no choice.
    """

    rules: Sequence[GroundRule]
    inputs: Mapping[int, str]  # the atoms that stand for open facts of the instance
    shown: Mapping[str, int]  # the literal that holds when this is shown
    certain: frozenset[str]  # shown whatever happens
    costs: Costs
    names: Mapping[int, Symbol]
    conditions: Sequence[int]  # one literal for each way to show something
    projected: Sequence[int] | None  # the atoms of `#project`, if there is one
