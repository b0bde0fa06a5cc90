"""What a set of proved sizes comes to, in words."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import prod

from solvers.base.words import listing
from solvers.review.space import Size, Space, area

_SIDES = {"r", "c", "rows", "cols", "columns", "w", "h", "width", "height"}
_LISTED = 8  # sizes
_LONGEST = 10**9  # a larger count is given by its factors


def size_name(size: Size) -> str:
    """As `--size` takes it: `5x5` for a grid, and otherwise `n=4,k=2`."""
    if len(size) == 2 and set(size) <= _SIDES:
        return "x".join(map(str, size.values()))
    return ",".join(f"{name}={value}" for name, value in size.items())


def bound(
    space: Space,
    proved: Iterable[Size],
    noun: str = "instance",
    factors: Sequence[int] | None = None,
) -> str:
    """Words to follow "right on". `factors` count the instances of the largest size."""
    lowest = {name: low for name, (low, _) in space.ranges.items()}
    corners, apart = _corners(lowest, proved)
    start = f" from {size_name(lowest)}" if max(lowest.values(), default=0) > 1 else ""
    if len(corners) == 1 and not apart:
        (corner,) = corners
        of = f" of {size_name(corner)}" if corner else ""
        smaller = "" if corner == lowest else f", and on every smaller one{start}"
        if factors is not None and prod(factors) > 1:
            return f"all {_product(factors)} {noun}s{of}{smaller}"
        return f"every {noun}{of}{smaller}"
    up_to, besides = (listing(map(size_name, sizes), "or", _LISTED) for sizes in (corners, apart))
    parts = [f"every {noun}{start} up to {up_to}"] if corners else []
    if apart:
        parts.append(f"every {noun} of {besides}")
    return ", and on ".join(parts) or f"no size of {noun}"


def _corners(lowest: Size, proved: Iterable[Size]) -> tuple[list[Size], list[Size]]:
    """The largest sizes below which all are proved, and the sizes that lie under none of them."""
    lows = tuple(lowest.values())
    solid: set[tuple[int, ...]] = set()
    covered: set[tuple[int, ...]] = set()
    apart: list[tuple[int, ...]] = []
    for size in sorted({tuple(each[name] for name in lowest) for each in proved}):
        below = {(*size[:i], n - 1, *size[i + 1 :]) for i, n in enumerate(size) if n > lows[i]}
        if below <= solid:
            solid.add(size)
            covered |= below
        else:
            apart.append(size)

    def named(sizes: Iterable[tuple[int, ...]]) -> list[Size]:
        return [dict(zip(lowest, size, strict=True)) for size in sizes]

    return named(sorted(solid - covered)), sorted(named(apart), key=area, reverse=True)


def _product(factors: Sequence[int]) -> str:
    if prod(factors) < _LONGEST:
        return f"{prod(factors):,}"
    powers = sorted(Counter(factor for factor in factors if factor > 1).items())
    return " * ".join(f"{base}^{times}" if times > 1 else str(base) for base, times in powers)
