"""The rules of one board, read from the ground atoms that asp/explain/rules.lp describes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from solvers.core import engine
from solvers.core.cells import Cell

_TERM = re.compile(r"[a-z_]+(?:\([-\d,]*\))?|-?\d+")


class Name(NamedTuple):
    """A rule, unknown or place, such as `clue(4,5)`."""

    kind: str
    numbers: tuple[int, ...] = ()

    @property
    def cell(self) -> Cell:
        """Its first two numbers."""
        return self.numbers[0], self.numbers[1]

    def __str__(self) -> str:
        return f"{self.kind}({','.join(map(str, self.numbers))})" if self.numbers else self.kind


@dataclass(eq=False, slots=True)
class Total:
    """One side of a counting rule: its unknowns add up to at least, or at most, the limit."""

    rule: Name
    unknowns: tuple[int, ...]  # positions in `Rulebook.unknowns`
    at_least: bool
    limit: int
    once: bool  # an unknown adds at most 1
    evident: bool
    widest: int  # the most that one unknown can add


class Rulebook:
    """Everything in it is sorted, so nothing that follows depends on clingo's order."""

    def __init__(self, encoding: str, facts: str) -> None:
        self.control = engine.ground(encoding, facts)
        tops = sorted((_name(unknown), int(top)) for unknown, top in self._facts("unknown", 2))
        self.unknowns = [unknown for unknown, _ in tops]
        self.tops = [top for _, top in tops]
        self.index = {unknown: position for position, unknown in enumerate(self.unknowns)}

        self.totals = sorted(self._totals(), key=lambda total: (total.rule, total.at_least))
        # The totals that may have something to say once an unknown's bound has moved.
        self.on_rise: list[list[Total]] = [[] for _ in tops]
        self.on_fall: list[list[Total]] = [[] for _ in tops]
        self.sides: dict[Name, list[Total]] = {}
        for total in self.totals:
            self.sides.setdefault(total.rule, []).append(total)
            for unknown in total.unknowns:
                (self.on_fall if total.at_least else self.on_rise)[unknown].append(total)

        self.connects = next((_name(rule) for (rule,) in self._facts("connects", 1)), None)
        self.acyclic = next((_name(rule) for (rule,) in self._facts("forbids_cycles", 1)), None)
        self.places = sorted(_name(place) for (place,) in self._facts("place", 1))
        self.ends: dict[int, tuple[int, int]] = {}
        self.edges: list[list[tuple[int, int]]] = [[] for _ in self.places]  # unknown, far end
        where = {place: position for position, place in enumerate(self.places)}
        for edge, start, end in sorted(tuple(map(_name, row)) for row in self._facts("joins", 3)):
            self.ends[self.index[edge]] = where[start], where[end]
            self.edges[where[start]].append((self.index[edge], where[end]))
            self.edges[where[end]].append((self.index[edge], where[start]))

        named = [*(total.rule for total in self.totals), self.connects, self.acyclic]
        self.rules = list(dict.fromkeys(filter(None, named)))

    def _facts(self, predicate: str, arity: int) -> Iterator[list[str]]:
        # Taking a symbol apart through the API costs several times as much as its text.
        for atom in self.control.symbolic_atoms.by_signature(predicate, arity):
            yield _TERM.findall(str(atom.symbol), len(predicate))

    def _totals(self) -> Iterator[Total]:
        members: dict[str, list[int]] = {}
        noticed = list(self._facts("notices", 2))
        for rule, unknown in [*self._facts("counts", 2), *noticed]:
            members.setdefault(rule, []).append(self.index[_name(unknown)])
        once = {rule for rule, _ in noticed}
        evident = {rule for (rule,) in self._facts("evident", 1)}
        for side, at_least in (("at_least", True), ("at_most", False)):
            for rule, limit in self._facts(side, 2):
                unknowns = tuple(sorted(members.get(rule, ())))
                widest = 1 if rule in once else max((self.tops[u] for u in unknowns), default=0)
                plain = rule in evident and not at_least
                yield Total(
                    _name(rule), unknowns, at_least, int(limit), rule in once, plain, widest
                )


@lru_cache(maxsize=1 << 15)
def _name(term: str) -> Name:
    kind, _, numbers = term.partition("(")
    return Name(kind, tuple(map(int, numbers[:-1].split(","))) if numbers else ())
