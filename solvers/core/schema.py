"""A puzzle's clorm classes are its only schema: facts are written, and answers read, by them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, Generic, TypeVar, cast

from clingo import Symbol, SymbolType
from clorm import Predicate, StringField, Unifier

from solvers.base.errors import InputError, did_you_mean
from solvers.base.words import excerpt, listing

B = TypeVar("B")
S = TypeVar("S")
P = TypeVar("P", bound=Predicate)


@dataclass(frozen=True)
class Schema(Generic[B, S]):
    """The way from a board to clingo, and back from an answer set."""

    inputs: tuple[type[Predicate], ...]
    facts: Callable[[B], str]  # the instance
    decode: Callable[[B, Iterable[Symbol]], S]  # however wrong; a foreign atom is an InputError
    atoms: Callable[[S], list[str]]  # the way back, spelt as clingo prints them

    @property
    def arities(self) -> dict[str, int]:
        """The arity of each input predicate, by its name."""
        return {predicate.meta.name: predicate.meta.arity for predicate in self.inputs}


class Rows(Predicate):
    """How many rows the board has."""

    number: int


class Cols(Predicate):
    """How many columns the board has."""

    number: int


@cache
def spelling(predicate: type[Predicate]) -> Callable[..., str]:
    """Writes an atom from its arguments, as `str(predicate(...))` does but without the object.

    A board may have a million facts. A string among the arguments must need no escapes.
    """
    fields = cast(Iterable[Any], predicate.meta)
    slots = ",".join('"{}"' if isinstance(field.defn, StringField) else "{}" for field in fields)
    return (predicate.meta.name + (f"({slots})" if slots else "")).format


def as_facts(lines: Iterable[Sequence[str]]) -> str:
    """An instance with these atoms on each line."""
    return "".join(". ".join(atoms) + ".\n" for atoms in lines if atoms)


def size_atoms(rows: int, cols: int) -> list[str]:
    """How an instance states its size."""
    return [spelling(Rows)(rows), spelling(Cols)(cols)]


def typed(atoms: Iterable[Symbol], predicates: Sequence[type[P]]) -> list[P]:
    """Each atom as one of the predicates. clorm alone would drop a misfit in silence."""
    return list(map(_unifier(tuple(predicates)), atoms))


@cache
def _unifier(predicates: tuple[type[P], ...]) -> Callable[[Symbol], P]:
    unifier = Unifier(predicates)

    @lru_cache(maxsize=1 << 15)  # the answers of a batch share most of their atoms
    def unified(symbol: Symbol) -> P:
        fact = unifier.unify_symbol(symbol) if symbol.type == SymbolType.Function else None
        if fact is not None:
            return cast(P, fact)
        names = [predicate.meta.name for predicate in predicates]
        expected = listing((f"{p.meta.name}/{p.meta.arity}" for p in predicates), "or")
        name = str(symbol).partition("(")[0]
        hint = " with such arguments" if name in names else did_you_mean(name, names)
        raise InputError(f"{excerpt(str(symbol))} is not an atom of {expected}{hint}")

    return unified
