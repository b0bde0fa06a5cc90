"""What the puzzles share in making a board simpler."""

from collections.abc import Iterator
from typing import TypeVar

T = TypeVar("T")


def cuts(lines: tuple[T, ...]) -> Iterator[tuple[T, ...]]:
    """The rows or columns without a stretch of them: a half, then a quarter, down to one."""
    length = len(lines) // 2
    while length:
        for start in range(0, len(lines), length):
            yield lines[:start] + lines[start + length :]
        length //= 2
