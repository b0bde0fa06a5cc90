"""Brings ground rules into the few forms that the proof reads. No answer set changes."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import count

from solvers.review.proof.rules import GroundRule

_Frame = tuple[tuple[int, ...], bool, tuple[int, ...], tuple[int, ...]]  # a rule less one literal

_WORTH_MERGING = 4  # rules
_PLACES = 8  # in a body; a longer one is a conditional literal, and has no variants


class Normaliser:
    """New atoms are defined by the old ones, and numbered from `first`."""

    def __init__(self, rules: Iterable[GroundRule], first: int) -> None:
        self._fresh = count(first)
        self._definitions: dict[frozenset[tuple[int, ...]], int] = {}
        self.rules: list[GroundRule] = []
        plain = [each for rule in rules for each in self._split(rule)]
        for place in range(_PLACES):
            plain = self._merged(plain, place)
        self.rules += plain

    def all_of(self, literals: tuple[int, ...]) -> int:
        """A literal that holds if these do."""
        return literals[0] if len(literals) == 1 else self._defined([literals])

    def any_of(self, literals: Sequence[int]) -> int:
        """A literal that holds if one of these does."""
        return literals[0] if len(literals) == 1 else self._defined([(x,) for x in literals])

    def without_aliases(self, shown: dict[str, int]) -> dict[str, int]:
        """Where `a :- b` is the only rule for a shown `a`, show `b`: it is nearer to the guess."""
        times = Counter(head for rule in self.rules for head in rule.heads)
        same: dict[int, int] = {}
        for heads, body, choice, weights, _ in self.rules:
            if len(heads) == len(body) == 1 == times[heads[0]] and not choice and weights is None:
                same[heads[0]], same[-heads[0]] = body[0], -body[0]

        def source(literal: int) -> int:
            seen = {literal}
            while literal in same and same[literal] not in seen:
                seen.add(literal := same[literal])
            return literal

        return {text: source(literal) for text, literal in shown.items()}

    def _split(self, rule: GroundRule) -> Sequence[GroundRule]:
        """Rules without weights, and with one head to a choice."""
        if rule.weights is not None:
            if len(rule.heads) == 1 and not rule.choice:
                self.rules.append(rule)
                return ()
            holds = (next(self._fresh),)
            self.rules.append(rule._replace(heads=holds, choice=False))
            rule = GroundRule(rule.heads, holds, rule.choice)
        if rule.choice and len(rule.heads) != 1:
            return [GroundRule((head,), rule.body, True) for head in rule.heads]
        return (rule,)

    def _merged(self, rules: Sequence[GroundRule], place: int) -> list[GroundRule]:
        """Rules that differ only at this place become one.

        With open facts, `clue(X,N), clue(Y,M)` grounds to a rule for every two values.
        """
        kept: list[GroundRule] = []
        variants: dict[_Frame, list[GroundRule]] = defaultdict(list)
        for rule in rules:
            heads, body, choice, _, _ = rule
            if len(body) > max(place, 1):
                variants[heads, choice, body[:place], body[place + 1 :]].append(rule)
            else:
                kept.append(rule)
        for (heads, choice, before, after), alike in variants.items():
            if len(alike) < _WORTH_MERGING:
                kept += alike
            else:
                either = self.any_of([rule.body[place] for rule in alike])
                kept.append(GroundRule(heads, (*before, either, *after), choice))
        return kept

    def _defined(self, bodies: Sequence[tuple[int, ...]]) -> int:
        key = frozenset(bodies)
        if key not in self._definitions:
            head = (self._definitions.setdefault(key, next(self._fresh)),)
            self.rules += [GroundRule(head, body) for body in bodies]
        return self._definitions[key]
