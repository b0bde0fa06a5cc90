"""The steps that touch bridges, and the position that they lead to."""

from collections import Counter
from dataclasses import dataclass
from typing import Literal

from solvers.base.words import plural
from solvers.core.cells import Cell, name
from solvers.core.stepper import Step
from solvers.puzzles.bridges.board import Bridge, BridgesBoard, BridgesSolution

Link = tuple[Cell, Cell]  # two islands that face each other, the upper or left one first


@dataclass(frozen=True)
class BridgeStep(Step):
    """A step about a link or some islands. Only `add` and `remove` change the bridges."""

    link: Link | None = None
    count: int = 0  # the bridges added, removed or rejected
    islands: tuple[Cell, ...] = ()  # those that the reason points to
    obstacle: Link | None = None  # the bridge that is in the way
    closes: bool = False  # the link is now decided to stay empty
    reopens: tuple[Link, ...] = ()  # and these no longer are
    cause: Literal["guess", "forced"] | None = None  # clingo only, as is the level
    level: int | None = None  # how many guesses stand

    def details(self) -> dict[str, object]:
        fields: dict[str, object] = {
            "bridge": self.link and [*self.link[0], *self.link[1]],
            "count": self.count if self.link else None,
            "islands": [list(cell) for cell in self.islands] or None,
            "cause": self.cause,
            "level": self.level,
        }
        return {key: value for key, value in fields.items() if value is not None}


def between(link: Link) -> str:
    """`between (1,1) and (1,3)`."""
    return f"between {name(link[0])} and {name(link[1])}"


def bridges(count: int) -> str:
    """`no bridge`, `1 bridge`, `2 bridges`."""
    return plural(count, "bridge") if count else "no bridge"


SOLVED = Step("solved", "Every island has its bridges, and all the islands are connected.")


class Standing:
    """The bridges that stand, and what each island still needs: None if any number will do."""

    def __init__(self, board: BridgesBoard) -> None:
        self.board = board
        self.need = board.clues()
        self.built = Counter[Link]()
        self.closed: set[Link] = set()

    def build(self, link: Link, count: int) -> None:
        """Add bridges to a link, or with a negative count take them away."""
        self.built[link] += count
        for end in link:
            if (need := self.need[end]) is not None:
                self.need[end] = need - count

    def apply(self, step: Step) -> None:
        """Follow a solver's step."""
        if not isinstance(step, BridgeStep):
            return
        self.closed.difference_update(step.reopens)
        if step.link and step.closes:
            self.closed.add(step.link)
        if step.link and step.kind in ("add", "remove"):
            self.build(step.link, step.count if step.kind == "add" else -step.count)

    def solution(self) -> BridgesSolution:
        """The bridges that stand, finished or not."""
        standing = (Bridge(*link, count) for link, count in self.built.items() if count)
        return BridgesSolution(self.board, tuple(sorted(standing)))
