"""Sizes past those that an assignment sets: long and thin ones, and larger ones."""

from math import ceil
from random import Random

from solvers.review.space import Size, Space

_GROWTH = 1.5
_MOST_ATOMS = 600  # that an instance may hold; the next size up could take minutes to ground
_LONGEST = 110  # past a bound of 100
_WIDEST = 3  # times the assignment's sizes


class Frontier:
    """Each direction, one constant alone or all together, is pushed out while that stays cheap."""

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
