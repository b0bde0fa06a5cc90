"""Tests that are worth having whatever the mistakes, since a class makes more than mutants do."""

from collections.abc import Iterable, Iterator
from itertools import chain
from random import Random

from solvers.course.suites.candidates import Candidate, corners
from solvers.review.space import Space

_MOST_TINY = 8
_MOST_CORNERS = 4
_UNSOLVABLE = 3
_VARIED = 8


def edges(space: Space, pool: list[Candidate]) -> Iterator[Candidate]:
    """The tiniest, the emptiest of the largest size, and a full one at each end of the ranges.

    An instance of the least size has so few facts that nothing can hide the effect of one.
    """
    tiniest = [each for each in pool if each.instance.size == pool[0].instance.size]
    yield from tiniest if len(tiniest) <= _MOST_TINY else tiniest[:1]
    yield from [each for each in pool if each.instance.size == pool[-1].instance.size][:1]
    sizes = corners(space)
    for size in sizes[:: -(-len(sizes) // _MOST_CORNERS)]:
        own = [each for each in pool if each.instance.size == size]
        yield from ([each for each in own if each.answers] or own)[-1:]


def unsolvable(pool: list[Candidate]) -> list[Candidate]:
    """Of each size the one with the fewest facts, which is the nearest to having an answer."""
    barely = {str(each.instance.size): each for each in reversed(pool) if not each.answers}
    return list(barely.values())[:_UNSOLVABLE]


def varied(pool: list[Candidate], seed: str) -> list[Candidate]:
    """Larger solvable instances, each as unlike the others as can be.

    Half have very few answers. Where any answer will do, a rule that is too strict shows only
    when it takes the last one.
    """
    solvable = [each for each in pool if each.answers]
    larger = solvable[len(solvable) // 3 :]
    Random(seed).shuffle(larger)
    tight = sorted(larger, key=lambda each: each.answers)[: 1 + len(larger) // 3]
    chosen: list[Candidate] = []
    for turn in range(_VARIED):
        if left := [each for each in (larger if turn % 2 else tight) if each not in chosen]:
            chosen.append(max(left, key=lambda each: _distance(each, chosen)))
    return chosen


def large(pools: Iterable[list[Candidate]]) -> list[Candidate]:
    """Of each large size the solvable instance with the most facts, and one unsolvable in all."""
    ordered = [sorted(pool, key=lambda each: each.bulk) for pool in pools]
    solvable = [[each for each in pool if each.answers][-1:] for pool in ordered]
    return [*chain(*solvable), *[each for each in chain(*ordered) if not each.answers][:1]]


def _distance(one: Candidate, others: list[Candidate]) -> int:
    atoms = set(one.facts.split())
    return min((len(atoms ^ set(other.facts.split())) for other in others), default=0)
