"""Pairs of submissions whose rules match. They are something to read, never a verdict."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from heapq import nlargest
from itertools import chain, islice
from typing import NamedTuple

from solvers.course.grading.fingerprints import Rule

LEAST_SHARE = 0.7
MOST_MATCHES = 5  # listed for one submission, or a hundred copies would make 4,950 pairs
_LEAST_RULES, _LEAST_TOKENS = 3, 40  # fewer can be chance
_FEWEST_FOR_COMMON = 5  # three copies in a class of four are no common knowledge

Prints = frozenset[int]


class Pair(NamedTuple):
    """Two submissions, by their index, and how much of the smaller one the other has too."""

    share: float
    rules: int
    first: int
    second: int


class Matches(NamedTuple):
    """The pairs, the closest first, and the rules that did not count."""

    pairs: list[Pair]
    discounted: Prints


def match(encodings: Iterable[Sequence[Rule]], template: Sequence[Rule] = ()) -> Matches:
    """Compare a class, without the template's rules and those that most of it shares."""
    weights: dict[int, int] = {}
    alike: dict[Prints, list[int]] = defaultdict(list)
    for index, rules in enumerate(encodings):
        weights.update((rule.fingerprint, rule.weight) for rule in rules)
        if rules:
            alike[frozenset(rule.fingerprint for rule in rules)].append(index)
    holders = Counter[int]()
    for prints, members in alike.items():
        holders.update(dict.fromkeys(prints, len(members)))
    most = max(sum(map(len, alike.values())) // 2 + 1, _FEWEST_FOR_COMMON)
    common = (rule for rule, count in holders.items() if count >= most)
    discounted = frozenset([*common, *(rule.fingerprint for rule in template)])
    groups: dict[Prints, list[int]] = defaultdict(list)
    for prints, members in alike.items():
        groups[prints - discounted] += members
    pairs = set(_pairs(groups, _closest(list(groups), weights)))
    return Matches(sorted(pairs, key=lambda p: (-p.share, -p.rules, p.first, p.second)), discounted)


_Closest = dict[Prints, list[tuple[float, int, Prints]]]


def _closest(sets: list[Prints], weights: dict[int, int]) -> _Closest:
    """For each set of rules its best matches, itself among them, as share, rules and set."""

    def weight(rules: Iterable[int]) -> int:
        return sum(map(weights.__getitem__, rules))

    closest: _Closest = defaultdict(list)
    larger: dict[int, list[int]] = defaultdict(list)  # by rule, the sets so far that hold it
    sets = sorted(sets, key=weight, reverse=True)
    for index, own in enumerate(sets):
        for rule in own:
            larger[rule].append(index)
        # A match lacks only so much of this set, so it has one of the few rarest rules.
        total, missed, candidates = weight(own), 0, set[int]()
        for rule in sorted(own, key=lambda rule: len(larger[rule])):
            if total - missed >= LEAST_SHARE * total:
                candidates.update(larger[rule])
            missed += weights[rule]
        for other in map(sets.__getitem__, sorted(candidates)):
            shared = own & other
            tokens = weight(shared)
            if len(shared) >= _LEAST_RULES and tokens >= max(_LEAST_TOKENS, LEAST_SHARE * total):
                for one, two in {(own, other), (other, own)}:
                    found = [*closest[one], (tokens / total, len(shared), two)]
                    closest[one] = nlargest(MOST_MATCHES + 1, found, key=lambda each: each[:2])
    return closest


def _pairs(groups: dict[Prints, list[int]], closest: _Closest) -> Iterator[Pair]:
    for prints, members in groups.items():
        for position, member in enumerate(members):
            found = chain.from_iterable(
                # Each takes those next in the ring, so that every copy is in some pair.
                [
                    Pair(share, rules, *sorted((member, partner)))
                    for partner in _after(groups[other], position)
                    if partner != member
                ]
                for share, rules, other in closest[prints]
            )
            yield from islice(found, MOST_MATCHES)


def _after(ring: list[int], position: int) -> list[int]:
    return [ring[(position + 1 + step) % len(ring)] for step in range(min(len(ring), MOST_MATCHES))]
