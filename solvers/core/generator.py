"""What a puzzle's `generator` module offers to the `generate` command."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple, Protocol, TypeVar

from solvers.base.errors import InputError
from solvers.base.progress import Progress

B = TypeVar("B")

SYMMETRIES = ("rotate", "mirror", "quarter", "none")


class Wishes(NamedTuple):
    """What the user asked for. None leaves the choice to the generator."""

    size: tuple[int, int] | None = None  # rows, columns
    difficulty: str | None = None
    shape: str | None = None
    symmetry: str | None = None


class Generator(Protocol[B]):
    """A puzzle's `generator` module."""

    @property
    def WISHES(self) -> tuple[str, ...]:
        """The fields of `Wishes` that it can honour."""
        ...

    @property
    def DEFAULT_FORMAT(self) -> str: ...

    @property
    def generate(self) -> Callable[[Random, Wishes, Progress], B]:
        """A new board that depends on `Random` alone. An impossible wish is an `InputError`."""
        ...

    @property
    def altered(self) -> Callable[[Random, B], B] | None:
        """One small change, from which a suite takes its ambiguous and unsolvable boards."""
        ...


def attempts(size: tuple[int, int]) -> range:
    """The fresh starts that a generator makes before it gives up.

    Small boards fail most often, but the tiniest have little to try.
    """
    cells = size[0] * size[1]
    return range(max(10, min(cells * cells, 10_000 // cells)))


def not_found(title: str, size: tuple[int, int], wishes: Wishes) -> InputError:
    """The error for a wish that no attempt met."""
    wanted = f"{wishes.difficulty or ''} {title} puzzle of {size[0]} x {size[1]}".strip()
    advice = f"a larger board or another {'difficulty' if wishes.difficulty else 'seed'}"
    return InputError(f"found no {wanted} in {len(attempts(size))} attempts; try {advice}")
