"""The rules of one board, read from the ground atoms that asp/explain/rules.lp describes."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from operator import itemgetter

from clingo import Tuple_

from solvers.core.proofs import Name
from solvers.engine.control import answer_sets, ground

_TERM = r"([a-z_]+(?:\([-\d,]*\))?|-?\d+)"
_SHOW = """
#show unknown/2. #show counts/2. #show notices/2. #show at_least/2. #show at_most/2. #show either/2.
#show evident/1. #show place/1. #show joins/3. #show connects/1. #show forbids_cycles/1.
"""


@dataclass(eq=False)
class Total:
    """One side of a counting rule: its unknowns add up to at least, or at most, the limit."""

    rule: Name
    at_least: bool
    limit: int
    own: tuple[int, ...] = ()  # positions in `Rulebook.unknowns`
    once: bool = False  # an unknown adds at most 1
    evident: bool = False
    widest: int = 1  # the most that one unknown can add
    # An `either` rule counts the unknowns of other totals. On an open board, listing those for
    # every such rule would take the cube of its side.
    parts: "list[Total]" = field(default_factory=list["Total"], repr=False)
    part_of: "list[Total]" = field(default_factory=list["Total"], repr=False)

    @cached_property
    def unknowns(self) -> tuple[int, ...]:
        """All that it counts."""
        if not self.parts:
            return self.own
        return tuple(sorted({unknown for part in self.parts for unknown in part.own}))

    @cached_property
    def pick(self) -> Callable[[list[int]], Sequence[int]]:
        """Takes the values of its unknowns from a list of all."""
        return picker(self.unknowns)


def picker(unknowns: Sequence[int]) -> Callable[[list[int]], Sequence[int]]:
    """Takes the values of these unknowns from a list of all."""
    if len(unknowns) > 1:
        return itemgetter(*unknowns)
    first = unknowns[0] if unknowns else 0
    return itemgetter(slice(first, first + len(unknowns)))


class Rulebook:
    """Everything in it is sorted, so nothing that follows depends on clingo's order."""

    def __init__(self, encoding: str, facts: str) -> None:
        self.encoding, self.facts = encoding, facts
        atoms = _Atoms(encoding, facts)
        name = atoms.name
        tops = sorted((name(unknown), int(top)) for unknown, top in atoms.of("unknown", 2))
        self.unknowns = [unknown for unknown, _ in tops]
        self.tops = [top for _, top in tops]
        self.index = {unknown: position for position, unknown in enumerate(self.unknowns)}

        self.totals = sorted(self._totals(atoms), key=lambda total: (total.rule, total.at_least))
        # The totals that may have something to say once an unknown's bound has moved.
        self.on_rise: list[list[Total]] = [[] for _ in tops]
        self.on_fall: list[list[Total]] = [[] for _ in tops]
        self.parts: list[list[Total]] = [[] for _ in tops]  # and those that `either` rules count
        self.sides: dict[Name, list[Total]] = {}
        for total in self.totals:
            self.sides.setdefault(total.rule, []).append(total)
            for unknown in total.own:
                (self.on_fall if total.at_least else self.on_rise)[unknown].append(total)
                if total.part_of:
                    self.parts[unknown].append(total)
        self.has_parts = any(self.parts)

        self.connects = next(map(name, atoms.each("connects")), None)
        self.acyclic = next(map(name, atoms.each("forbids_cycles")), None)
        self.places = sorted(map(name, atoms.each("place")))
        self.ends: dict[int, tuple[int, int]] = {}
        self.edges: list[list[tuple[int, int]]] = [[] for _ in self.places]  # unknown, far end
        where = {place: position for position, place in enumerate(self.places)}
        for edge, start, end in sorted(tuple(map(name, row)) for row in atoms.of("joins", 3)):
            self.ends[self.index[edge]] = where[start], where[end]
            self.edges[where[start]].append((self.index[edge], where[end]))
            self.edges[where[end]].append((self.index[edge], where[start]))

        self.rules = [*self.sides, *filter(None, [self.connects, self.acyclic])]

    def _totals(self, atoms: "_Atoms") -> Iterator[Total]:
        members: dict[str, list[int]] = {}
        noticed = atoms.of("notices", 2)
        for rule, unknown in atoms.of("counts", 2) + noticed:
            members.setdefault(rule, []).append(self.index[atoms.name(unknown)])
        once = {rule for rule, _ in noticed}
        evident = set(atoms.each("evident"))
        counting: dict[str, Total] = {}
        for side, at_least in (("at_least", True), ("at_most", False)):
            for rule, limit in atoms.of(side, 2):
                own = tuple(sorted(members.get(rule, ())))
                widest = 1 if rule in once else max(map(self.tops.__getitem__, own), default=0)
                looks = rule in once, rule in evident and not at_least, widest
                counting[rule] = Total(atoms.name(rule), at_least, int(limit), own, *looks)
                yield counting[rule]
        wholes: dict[str, Total] = {}
        for rule, part in atoms.of("either", 2):
            if rule not in wholes:
                wholes[rule] = Total(atoms.name(rule), True, 1, once=True)
            wholes[rule].parts.append(counting[part])
            counting[part].part_of.append(wholes[rule])
        yield from wholes.values()


class _Atoms:
    """The atoms that name the rules, as text: taking symbols apart costs ten times as much."""

    def __init__(self, encoding: str, facts: str) -> None:
        (shown,) = answer_sets(ground(encoding, f"{facts} names_only. {_SHOW}"))
        self._text = str(Tuple_(shown))
        self.name = cache(_name)

    def of(self, predicate: str, arity: int) -> list[tuple[str, ...]]:
        """The arguments of each atom."""
        return re.findall(rf"{predicate}\({','.join([_TERM] * arity)}\)", self._text)

    def each(self, predicate: str) -> list[str]:
        """The same, where there is only one."""
        return re.findall(rf"{predicate}\({_TERM}\)", self._text)


def _name(term: str) -> Name:
    kind, _, numbers = term.partition("(")
    return Name(kind, tuple(map(int, numbers[:-1].split(","))) if numbers else ())
