"""What a puzzle gives to `refute` where chance hardly draws a telling board from its space."""

from collections.abc import Iterable, Mapping
from random import Random
from typing import Protocol, TypeVar

B = TypeVar("B")


class BoardSamples(Protocol[B]):
    """A puzzle's `samples` module."""

    def draw(self, random: Random, /) -> B: ...

    def size(self, board: B, /) -> Mapping[str, int]:
        """The constants of the puzzle's space."""
        ...

    def simpler(self, board: B, /) -> Iterable[B]:
        """Cuts that change several facts together."""
        ...
