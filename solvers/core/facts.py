"""Reading an instance as clingo would, but with the place of every fact and nothing ever run."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from solvers.base.errors import InputError, closest, did_you_mean
from solvers.base.limits import MAX_INTEGER, check_size
from solvers.base.text import Source
from solvers.base.words import excerpt, listing
from solvers.core.cells import Cell, name
from solvers.core.formats import Claim
from solvers.core.terms import expand
from solvers.engine.lexer import STRING, blanked

Value = int | str  # a number, a constant such as `any`, or a string with its quotes

_PLAIN_VALUE = r'(?:0|-?[1-9][0-9]{0,8}|[a-z]+|"[^"\\\n,]*")'
_PLAIN_FACT = rf"\s*([a-z][a-z_]*)(?:\(({_PLAIN_VALUE}(?:, ?{_PLAIN_VALUE})*)\))?\.(?!\.)"
_STATEMENT = rf'\s*((?:[^".]+(?![^".])|\.\.|{STRING})*)(\.?)'
_GLANCE = 20_000  # characters in which to look for predicates


class Fact(NamedTuple):
    """One ground fact, and the statement that it came from."""

    name: str
    values: tuple[Value, ...]
    source: Source
    offset: int

    def __str__(self) -> str:
        return self.name + (f"({','.join(map(str, self.values))})" if self.values else "")

    def error(self, cause: str) -> InputError:
        """An error at this fact."""
        return InputError(f"{excerpt(str(self))}: {cause}", self.source.place(self.offset))

    def number(
        self, index: int, what: str, low: int = -MAX_INTEGER - 1, high: int = MAX_INTEGER
    ) -> int:
        """An argument that must be a number within bounds."""
        value = self.values[index]
        if not isinstance(value, int):
            raise self.error(f"{what} must be a number")
        if not low <= value <= high:
            bounds = f"at least {low}" if high == MAX_INTEGER else f"from {low} to {high}"
            raise self.error(f"{what} must be {bounds}")
        return value

    def cell(self, size: tuple[int, int] | None) -> Cell:
        """The first two arguments, which must be a cell of the board if that has a size."""
        row, col = self.number(0, "the row"), self.number(1, "the column")
        if size and not (1 <= row <= size[0] and 1 <= col <= size[1]):
            raise self.error(f"this cell is off the {size[0]} x {size[1]} board")
        return row, col


def facts_claim(source: Source, own: Iterable[str], otherwise: Claim = Claim.IF_NAMED) -> Claim:
    """Whether a text is facts with one of the predicates that only this puzzle has."""
    if "(" not in source.text:
        return Claim.NONE
    code = blanked(source.text[: 10 * _GLANCE], "", lenient=True).strip()
    code = (code or blanked(source.text, "", lenient=True).strip())[:_GLANCE]
    names = set(re.findall(r"\b([a-z]\w*)\s*\(\s*[-\w\"(|]", code))
    own = set(own)
    if names & own and re.search(r"\)\s*\.|\w\(", code):
        return Claim.CERTAIN
    if not re.search(r"\b[a-z]\w*\([^\n]*\)\s*(?:\.|$)", code):
        return Claim.NONE
    return Claim.LIKELY if any(closest(n, own) for n in names - {"rows", "cols"}) else otherwise


def read_facts(
    source: Source, arities: Mapping[str, int], most: int | None = None, what: str = "cells"
) -> dict[str, list[Fact]]:
    """The facts of each predicate, at `most` so many. Any other predicate is an error."""
    found: dict[str, dict[tuple[Value, ...], Fact]] = {predicate: {} for predicate in arities}
    for fact in all_facts(source):
        if fact.name not in arities:
            known = listing(f"{predicate}/{arity}" for predicate, arity in arities.items())
            hint = did_you_mean(fact.name, arities) or f"; expected {known}"
            raise fact.error(f"unknown predicate{hint}")
        if len(fact.values) != arities[fact.name]:
            raise fact.error(f"expected {fact.name}/{arities[fact.name]}")
        found[fact.name].setdefault(fact.values, fact)
        if most and len(found[fact.name]) > most:
            raise source.error(f"the board is past the limit of {most:,} {what}")
    return {predicate: list(facts.values()) for predicate, facts in found.items()}


def all_facts(source: Source) -> Iterator[Fact]:
    """Every fact, with pools, intervals, arithmetic and `#const` worked out."""
    code = blanked(source.text, source.name, first_line=source.first_line)
    # Most instances are plain facts, which a pattern reads many times faster than clingo's AST.
    plain = re.compile(_PLAIN_FACT if "#const" not in code else r"(?!)")
    statement = re.compile(_STATEMENT)
    others: list[tuple[int, str]] = []
    position, end = 0, len(code.rstrip())
    while position < end:
        if match := plain.match(code, position):
            values = tuple(map(_value, match[2].split(","))) if match[2] else ()
            yield Fact(match[1], values, source, match.start(1))
        else:
            match = statement.match(code, position)
            assert match  # the pattern also matches nothing at all
            if not match[2]:
                cause = "this statement does not end in a full stop"
                raise InputError(cause, source.place(match.start(1)))
            others.append((match.start(1), match[1] + "."))
        position = match.end()
    if others:
        for offset, predicate, values in expand(source, others):
            yield Fact(predicate, values, source, offset)


def _value(text: str) -> Value:
    text = text.lstrip()
    return int(text) if text[0] in "-0123456789" else text


def single(facts: list[Fact]) -> Fact | None:
    """The one fact of a predicate, if there is one. It may be repeated but not contradicted."""
    for fact in facts:
        if fact.values != facts[0].values:
            raise fact.error(f"there is already {excerpt(str(facts[0]))}")
    return facts[0] if facts else None


def board_size(
    source: Source, facts: Mapping[str, list[Fact]], most: int | None
) -> tuple[int, int]:
    """The numbers in `rows` and `cols`, which must both be there."""
    size: list[int] = []
    for predicate in ("rows", "cols"):
        fact = single(facts[predicate])
        if not fact:
            raise source.error(f"{predicate}/1 is missing: add a fact such as {predicate}(7).")
        size.append(fact.number(0, "the size", 1))
    if most:
        check_size(size[0], size[1], source.place(facts["cols"][0].offset), most)
    return size[0], size[1]


def by_cell(facts: Iterable[Fact], size: tuple[int, int] | None) -> dict[Cell, Fact]:
    """The fact in each cell. Two different facts in one cell are an error."""
    placed: dict[Cell, Fact] = {}
    for fact in facts:
        cell = fact.cell(size)
        first = placed.setdefault(cell, fact)
        if first is not fact and first[:2] != fact[:2]:
            earlier, later = sorted((first, fact), key=lambda one: one.offset)
            raise later.error(f"{name(cell)} already holds {excerpt(str(earlier))}")
    return placed
