"""Pairs of submissions whose rules match. They are something to read, never a verdict."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from heapq import nlargest
from itertools import chain, groupby, islice
from operator import attrgetter
from typing import NamedTuple

from solvers.course.grades.fingerprints import Rule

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
        groups[prints if prints.isdisjoint(common) else prints - common] += members
    found = [_pairs(groups[prints], best) for prints, best in _closest(groups, weights).items()]
    # Common rules do count between exact copies, unless most of the class has them all together.
    for prints, members in alike.items():
        if len(members) > 1 and weights.telling(prints):
            holding = (len(others) for theirs, others in alike.items() if prints <= theirs)
            if not prints <= common or sum(holding) < most:
                found.append(_pairs(members, [_Match(1, prints, members)]))
    return _ranked(chain.from_iterable(found))


def _ranked(found: Iterable[Pair]) -> list[Pair]:
    """Each pair once, as it was found last. No key is a new object, which keeps memory low."""
    pairs = sorted(found, key=attrgetter("second"))
    pairs.sort(key=attrgetter("first"))
    pairs = [[*same][-1] for _, same in groupby(pairs, key=attrgetter("first", "second"))]
    pairs.sort(key=lambda pair: len(pair.shared), reverse=True)
    pairs.sort(key=attrgetter("share"), reverse=True)
    return pairs


def _closest(groups: dict[_Prints, list[int]], weights: _Weights) -> dict[_Prints, list[_Match]]:
    """For each set of rules its best matches, itself among them."""
    closest: dict[_Prints, list[_Match]] = defaultdict(list)
    known: dict[_Prints, _Prints] = {}  # many matches share the same rules, so keep one copy
    for smaller, larger in _candidates(filter(weights.telling, groups), weights):
        shared = smaller & larger
        share = weights.of(shared) / weights.of(smaller)
        if share < LEAST_SHARE or not weights.telling(shared):
            continue
        for own, other in {smaller: larger, larger: smaller}.items():
            best = closest[own]
            if len(best) <= MOST_MATCHES or share > best[-1].share:
                best.append(_Match(share, known.setdefault(shared, shared), groups[other]))
                best[:] = nlargest(MOST_MATCHES + 1, best, key=attrgetter("share"))
    return closest


def _candidates(sets: Iterable[_Prints], weights: _Weights) -> Iterator[tuple[_Prints, _Prints]]:
    """A match lacks only so much of the smaller set, so it has one of its few rarest rules."""
    ordered = sorted(sets, key=weights.of, reverse=True)
    holders: dict[int, list[int]] = defaultdict(list)  # of each rule, among the sets so far
    for index, own in enumerate(ordered):
        for rule in own:
            holders[rule].append(index)
        total, missed, others = weights.of(own), 0, set[int]()
        for rule in sorted(own, key=lambda rule: len(holders[rule])):
            if (total - missed) / total >= LEAST_SHARE:
                others.update(holders[rule])
            missed += weights[rule]
        yield from ((own, ordered[other]) for other in sorted(others, reverse=True))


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
