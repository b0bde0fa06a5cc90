"""What a puzzle's `generator` module offers to the `generate` command."""

from random import Random
from typing import NamedTuple, Protocol

from solvers.core.errors import InputError
from solvers.core.puzzle import Board

SYMMETRIES = ("rotate", "mirror", "quarter", "none")


class Wishes(NamedTuple):
    """What the user asked for. None leaves the choice to the generator."""

    size: tuple[int, int] | None = None  # rows, columns
    difficulty: str | None = None
    shape: str | None = None
    symmetry: str | None = None


class Generator(Protocol):
    """The module `solvers.puzzles.NAME.generator`.

    It may also have `altered(random, board)`, a board with one small change. A suite takes its
    ambiguous and unsolvable boards from that.
    """

    WISHES: tuple[str, ...]  # the fields of `Wishes` that it can honour
    DEFAULT_FORMAT: str

    def generate(self, random: Random, wishes: Wishes) -> Board:
        """A new board that depends on `random` alone. An impossible wish is an `InputError`."""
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
