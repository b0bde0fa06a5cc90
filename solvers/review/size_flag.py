"""`--size`: other upper ends for the sizes of a space."""

import re
from math import prod

from solvers.base.errors import InputError, suggestion
from solvers.base.words import excerpt
from solvers.review.space import Space

_MOST_SIZES = 10_000
_NUMBER = r"-?[0-9]{1,9}"


def resized(space: Space, text: str) -> Space:
    """The space with other upper ends."""
    ranges = dict(space.ranges)
    for name, high in _upper_ends(list(ranges), text).items():
        if name not in ranges:
            raise InputError(f"--size: no size is called {name}{suggestion(name, ranges)}")
        if high < (low := ranges[name][0]):
            raise InputError(f"--size: {name} starts at {low}, so it cannot end at {high}")
        ranges[name] = low, high
    if (sizes := prod(high - low + 1 for low, high in ranges.values())) > _MOST_SIZES:
        raise InputError(f"--size: that makes {sizes:,} sizes, past the limit of {_MOST_SIZES:,}")
    return space._replace(ranges=ranges)


def _upper_ends(names: list[str], text: str) -> dict[str, int]:
    if not names:
        raise InputError("--size: this assignment has no [sizes]")
    compact = "".join(text.split())
    if re.fullmatch("[xX×]".join([_NUMBER] * len(names)), compact):
        return dict(zip(names, map(int, re.findall(_NUMBER, compact)), strict=True))
    pairs = [re.fullmatch(rf"([\w']+)=({_NUMBER})", part) for part in compact.split(",")]
    ends = {pair[1]: int(pair[2]) for pair in pairs if pair}
    if len(ends) < len(pairs):
        forms = "x".join("4" * len(names)), ",".join(f"{name}=4" for name in names)
        raise InputError(
            f"--size: expected a size like {' or '.join(forms)}, not {excerpt(text)!r}"
        )
    return ends
