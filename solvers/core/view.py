"""How a puzzle's boards and solutions are shown."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Generic, TypeVar

from solvers.base.style import Style
from solvers.core.cells import Cell
from solvers.core.picture import Picture

B = TypeVar("B")
S = TypeVar("S")


@dataclass(frozen=True)
class View(Generic[B, S]):
    """`text` is for the terminal and `picture` for paper. Both point out some cells."""

    describe: Callable[[B], str]  # in a few words, such as `7 x 7`
    text: Callable[[B, S | None, Collection[Cell], Style], str]
    picture: Callable[[B, S | None, Collection[Cell]], Picture]
    extent: Callable[[B], int]  # the cells in a picture, where they can be too many to draw
    differences: Callable[[S, S], set[Cell]]
