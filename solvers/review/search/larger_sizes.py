"""Sizes past those that an assignment sets: long and thin ones, and larger ones."""

from collections.abc import Iterator
from itertools import chain, islice, product
from math import ceil
from random import Random

from solvers.review.space import Size, Space, area

_GROWTH = 1.5
_MOST_ATOMS = 600  # that an instance may hold; the next size up could take minutes to ground
_LONGEST = 110  # past a bound of 100
_WIDEST = 3  # times the assignment's sizes
_MOST_SIZES = 2000  # to prove
_RUNGS = (1.4, 2.4, 4.8, 9.6)  # times an upper end: from 5 to 7, 12, 24 and 48
_LEAP = 2  # times the largest area


def to_prove(space: Space) -> Iterator[Size]:
    """In leaps first: a fault of one size mostly shows in those that contain it as well."""
    ladders = (
        sorted({low, min(high, low + 1), *(ceil(high * rung) for rung in _RUNGS)})
        for low, high in space.ranges.values()
    )
    every = (dict(zip(space.ranges, each, strict=True)) for each in product(*ladders))
    most = _LEAP * area(space.sizes()[-1])[0]
    leaps = sorted((s for s in islice(every, _MOST_SIZES) if area(s)[0] <= most), key=area)
    others = (size for size in islice(space.by_area(), _MOST_SIZES) if size not in leaps)
    return (size for size in chain(leaps, others) if not space.covers(size))


def thin(space: Space) -> list[Size]:
    """One constant at its upper end or just past it, and the others at or near their lower ends."""
    lows = {name: low for name, (low, _) in space.ranges.items()}
    bases = lows, {name: min(high, low + 1) for name, (low, high) in space.ranges.items()}
    found: list[Size] = []
    if sum(low < high for low, high in space.ranges.values()) < 2:
        return found
    for base, step, (name, (low, high)) in product(bases, range(3), space.ranges.items()):
        size = {**base, name: high + step}
        found += [size] if low < high and size not in found else []
    return sorted(found, key=area)


class Frontier:
    """Those to sample. Each direction, one constant alone or all together, is pushed out
    while that stays cheap.
    """

    def __init__(self, space: Space) -> None:
        self._ranges = space.ranges
        directions = dict.fromkeys([*((name,) for name in space.ranges), tuple(space.ranges)])
        self._scales = {names: 1.0 for names in directions if names}  # known to be within reach
        self._growing = set(self._scales)

    def pick(self, random: Random, long: bool) -> tuple[Size, tuple[str, ...] | None] | None:
        """A size, if any is left, and its direction if it is a step further than any before."""
        together = tuple(self._ranges)
        reached = (n for n, scale in self._scales.items() if scale > 1 or n in self._growing)
        if not (directions := [names for names in reached if (names != together) == long]):
            return None
        names = random.choice(directions)
        further = names in self._growing and (self._scales[names] == 1 or random.random() < 0.5)
        size: dict[str, int] = {}
        for name, (low, high) in self._ranges.items():
            most = self._reach(name, self._scales[names] * (_GROWTH if further else 1))
            if name not in names:
                size[name] = random.randint(low, min(high, low + 1))
            else:
                size[name] = most if further else random.randint(min(high + long, most), most)
        return size, names if further else None

    def advance(self, names: tuple[str, ...], atoms: int | None) -> None:
        """Record a step: how many atoms its instances may hold, or None if it led nowhere."""
        self._scales[names] *= 1 if atoms is None else _GROWTH
        scale = self._scales[names]
        far = scale >= _WIDEST if names[1:] else self._reach(names[0], scale) >= _LONGEST
        if atoms is None or atoms > _MOST_ATOMS or far:
            self._growing.discard(names)

    def _reach(self, name: str, scale: float) -> int:
        high = self._ranges[name][1]
        return max(high, min(_LONGEST, ceil(max(1, high) * scale)))
