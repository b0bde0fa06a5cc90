"""A solver at work, as a lazy stream of steps."""

from collections.abc import Callable, Generator, Iterable, Mapping
from contextlib import closing
from dataclasses import dataclass
from typing import Protocol, TypeVar

from solvers.base.style import Style
from solvers.base.words import plural
from solvers.core.picture import Picture
from solvers.core.scene import Film, Tone

B = TypeVar("B", contravariant=True)

ENDINGS = ("solved", "stuck", "unsolvable", "limit")

_TONES: dict[str, Tone] = {
    **dict.fromkeys(("add", "solved"), "good"),
    **dict.fromkeys(("remove", "conflict", "stuck", "unsolvable"), "bad"),
    **dict.fromkeys(("split", "restart", "limit"), "note"),
}
_PAINTS = {"plain": "dim", "good": "green", "bad": "red", "note": "blue"}


@dataclass(frozen=True)
class Step:
    """What a solver did and why. The last step of a stream, and no other, is one of `ENDINGS`."""

    kind: str
    reason: str

    @property
    def tone(self) -> Tone:
        """How to colour the name of its kind."""
        return _TONES.get(self.kind, "plain")

    def label(self, style: Style, width: int = 0) -> str:
        """The name of its kind, for the terminal."""
        return style.paint(self.kind.ljust(width), _PAINTS[self.tone])

    def details(self) -> dict[str, object]:
        """Further fields for `steps --json`."""
        return {}


Steps = Generator[Step, None, None]


def limited(steps: Steps, most: int | None, advice: str = "") -> Steps:
    """At most so many steps and then an ending: the solver's own if it is next, or `limit`."""
    with closing(steps):
        for taken, step in enumerate(steps):
            if taken == most and step.kind not in ENDINGS:
                reason = f"Stopped at the limit of {plural(taken, 'step')}, unfinished. {advice}"
                yield Step("limit", reason.strip())
                return
            yield step


@dataclass
class Tally:
    """What a run has come to so far. An undo is a `remove` step."""

    steps: int = 0
    undos: int = 0
    outcome: str = ""

    def count(self, step: Step) -> None:
        """Take in the next step."""
        self.steps += 1
        self.undos += step.kind == "remove"
        if step.kind in ENDINGS:
            self.outcome = step.kind

    def __str__(self) -> str:
        return f"{self.outcome}, {plural(self.steps, 'step')}, {plural(self.undos, 'undo')}"


class Screen(Protocol):
    """A board in the terminal that follows the steps."""

    def apply(self, step: Step) -> None:
        """Take the next step."""

    def draw(self, style: Style, columns: int = ..., lines: int = ...) -> str:
        """The board now; if it does not fit, the part round the last step."""
        ...


class Stepper(Protocol[B]):
    """A puzzle's `steps` module."""

    @property
    def DEFAULT_METHOD(self) -> str: ...

    @property
    def QUICKEST_METHOD(self) -> str: ...

    @property
    def METHODS(self) -> Mapping[str, Callable[[B], Steps]]:
        """Each solver by its name."""
        ...

    def screen_of(self, board: B) -> Screen:
        """The board in the terminal, before any step."""
        ...

    def backdrop(self, board: B) -> Picture:
        """The picture that the frames are drawn on."""
        ...

    def film(self, board: B, method: str, steps: Iterable[Step], /) -> Film:
        """The steps for the viewer."""
        ...
