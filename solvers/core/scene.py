"""A picture that changes step by step, as data. Puzzles make it; `solvers.viewer` shows it."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Literal, NamedTuple

from solvers.core.picture import Shape

Tone = Literal["plain", "good", "bad", "note"]


class Overlay(NamedTuple):
    """Shapes that come and go together.

    The base picture is layer 0. Higher layers cover it, and negative ones lie behind it.
    """

    shapes: Sequence[Shape]
    layer: int = 1


class Frame(NamedTuple):
    """A step, or one part of a step: a sentence, and what happens to the picture."""

    text: str
    # Each drawing stays until a later frame gives its name another, or None to take it away.
    keep: Mapping[Hashable, Overlay | None] = MappingProxyType({})
    # Shown for this frame only, the chief one first. A zoomed view shows that, and as many of the
    # next as it has room for. A far view rings it.
    flash: Sequence[Overlay] = ()
    # A word or two that label the step, and the colour of that label.
    kind: str = ""
    tone: Tone = "plain"
    phase: str = ""  # the part of its method that the step belongs to
    continues: bool = False  # the step of the frame before: the page numbers them 7.1, 7.2
    aside: bool = False  # off the main line of work: while the film plays, the view stays put


class Key(NamedTuple):
    """A line of the legend. The shapes may be drawn anywhere; the page crops to them."""

    text: str
    shapes: Sequence[Shape]


class Film(NamedTuple):
    """One run of steps over a base picture. `opening` is step 0; `frames` is read once."""

    name: str
    opening: Frame
    frames: Iterable[Frame]
    legend: Sequence[Key] = ()
    summary: str = ""  # a few words under the name
    about: str = ""  # what holds for every step, shown under its sentence
