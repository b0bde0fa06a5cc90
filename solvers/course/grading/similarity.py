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

_Prints = frozenset[int]


class Pair(NamedTuple):
    """Two submissions, by their index, and how much of the smaller one the other has too."""

    first: int
    second: int
    share: float
    shared: _Prints


class _Match(NamedTuple):
    share: float
    shared: _Prints
    members: list[int]


class _Weights(dict[int, int]):
    """The tokens of each rule."""

    def of(self, rules: _Prints) -> int:
        return sum(map(self.__getitem__, rules))

    def telling(self, rules: _Prints) -> bool:
        return len(rules) >= _LEAST_RULES and self.of(rules) >= _LEAST_TOKENS


def match(encodings: Iterable[Sequence[Rule]], template: Sequence[Rule] = ()) -> list[Pair]:
    """The closest first. The template's rules do not count, nor those that most of a class has."""
    given = {rule.fingerprint for rule in template}
    weights = _Weights()
    alike: dict[_Prints, list[int]] = defaultdict(list)
    for index, rules in enumerate(encodings):
        weights.update((rule.fingerprint, rule.weight) for rule in rules)
        if rules:
            alike[frozenset(rule.fingerprint for rule in rules) - given].append(index)
    holders = Counter(rule for prints, members in alike.items() for _ in members for rule in prints)
    most = max(sum(map(len, alike.values())) // 2 + 1, _FEWEST_FOR_COMMON)
    common = {rule for rule, count in holders.items() if count >= most}
    groups: dict[_Prints, list[int]] = defaultdict(list)
    for prints, members in alike.items():
        groups[prints - common] += members
    found = [_pairs(groups[prints], best) for prints, best in _closest(groups, weights).items()]
    # Common rules do count between exact copies, unless most of the class has them all together.
    for prints, members in alike.items():
        if len(members) > 1 and weights.telling(prints):
            holding = (len(others) for theirs, others in alike.items() if prints <= theirs)
            if not prints <= common or sum(holding) < most:
                found.append(_pairs(members, [_Match(1, prints, members)]))
    pairs = {pair[:2]: pair for pair in chain.from_iterable(found)}
    return sorted(pairs.values(), key=lambda pair: (-pair.share, -len(pair.shared), pair[:2]))


def _closest(groups: dict[_Prints, list[int]], weights: _Weights) -> dict[_Prints, list[_Match]]:
    """For each set of rules its best matches, itself among them."""
    closest: dict[_Prints, list[_Match]] = defaultdict(list)
    larger: dict[int, list[int]] = defaultdict(list)  # by rule, the sets so far that hold it
    sets = sorted(filter(weights.telling, groups), key=weights.of, reverse=True)
    for index, own in enumerate(sets):
        for rule in own:
            larger[rule].append(index)
        # A match lacks only so much of this set, so it has one of the few rarest rules.
        total, missed, candidates = weights.of(own), 0, set[int]()
        for rule in sorted(own, key=lambda rule: len(larger[rule])):
            if (total - missed) / total >= LEAST_SHARE:
                candidates.update(larger[rule])
            missed += weights[rule]
        for other in map(sets.__getitem__, sorted(candidates, reverse=True)):
            shared = own & other
            share = weights.of(shared) / total
            if share >= LEAST_SHARE and weights.telling(shared):
                _keep(closest[own], _Match(share, shared, groups[other]))
                if other is not own:
                    _keep(closest[other], _Match(share, shared, groups[own]))
    return closest


def _keep(best: list[_Match], new: _Match) -> None:
    if len(best) <= MOST_MATCHES or new.share > best[-1].share:
        best[:] = nlargest(MOST_MATCHES + 1, [*best, new], key=lambda each: each.share)


def _pairs(members: list[int], best: list[_Match]) -> Iterator[Pair]:
    for position, member in enumerate(members):
        found = (
            Pair(min(member, partner), max(member, partner), share, shared)
            for share, shared, others in best
            for partner in _after(others, position)
            if partner != member
        )
        yield from islice(found, MOST_MATCHES)


def _after(ring: list[int], position: int) -> list[int]:
    """Each takes those next in the ring, so that every copy is in some pair."""
    return [ring[(position + 1 + step) % len(ring)] for step in range(min(len(ring), MOST_MATCHES))]
