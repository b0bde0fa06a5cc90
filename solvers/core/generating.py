"""What a puzzle's `generator` module offers to the `generate` command."""

from random import Random
from typing import NamedTuple, Protocol

from solvers.core.puzzle import Board


class Wishes(NamedTuple):
    """What the user asked for. None leaves the choice to the generator."""

    size: tuple[int, int] | None = None  # rows, columns
    difficulty: str | None = None
    shape: str | None = None


class Generator(Protocol):
    """The module `solvers.puzzles.NAME.generator`."""

    WISHES: tuple[str, ...]  # the fields of `Wishes` that it can honour
    DEFAULT_FORMAT: str

    def generate(self, random: Random, wishes: Wishes) -> Board:
        """A new board that depends on `random` alone. An impossible wish is an `InputError`."""
        ...
