"""Atoms as clorm objects, and the predicates that all grid puzzles share."""

from collections.abc import Iterable, Sequence
from typing import TypeVar, cast

from clingo import Symbol
from clorm import Predicate, unify

from solvers.core.errors import InputError, did_you_mean
from solvers.core.words import excerpt, listing

P = TypeVar("P", bound=Predicate)


class Rows(Predicate):
    """How many rows the board has."""

    number: int


class Cols(Predicate):
    """How many columns the board has."""

    number: int


def typed(atoms: Iterable[Symbol], predicates: Sequence[type[P]]) -> list[P]:
    """Each atom as one of the predicates. clorm alone would drop a misfit in silence."""
    symbols = list(atoms)
    facts = cast(list[P], unify(predicates, symbols, ordered=True))
    if len(facts) < len(symbols):
        fitting = {fact.symbol for fact in facts}
        misfit = str(next(symbol for symbol in symbols if symbol not in fitting))
        names = [predicate.meta.name for predicate in predicates]
        expected = listing((f"{p.meta.name}/{p.meta.arity}" for p in predicates), "or")
        name = misfit.partition("(")[0]
        hint = " with such arguments" if name in names else did_you_mean(name, names)
        raise InputError(f"{excerpt(misfit)} is not an atom of {expected}{hint}")
    return facts
