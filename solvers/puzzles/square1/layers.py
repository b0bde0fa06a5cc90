"""The shapes of a layer, and what cubers call them.

A layer is spelt by its pieces, clockwise from its own face: `c` for a corner, `e` for an edge.
"""

from typing import NamedTuple

from solvers.base.words import plural

LAYERS = {
    "square": "cececece",
    "kite": "cceceece",
    "barrel": "cceeccee",
    "shield": "ccceecee",
    "left-fist": "ccececee",
    "right-fist": "cceecece",
    "left-pawn": "ccceeece",
    "right-pawn": "ccceceee",
    "mushroom": "ccecceee",
    "scallop": "cccceeee",
    "pair": "cccccee",
    "L": "ccccece",
    "line": "cccecce",
    "star": "cccccc",
    "2-2-2": "ceeceecee",
    "3-3": "cceeeceee",
    "3-2-1": "ceceeecee",
    "3-1-2": "ceceeceee",
    "left-4-2": "cceeeecee",
    "right-4-2": "cceeceeee",
    "4-1-1": "cececeeee",
    "left-5-1": "cceeeeece",
    "right-5-1": "cceceeeee",
    "6": "ccceeeeee",
    "4-4": "ceeeeceeee",
    "5-3": "ceeeceeeee",
    "6-2": "ceeceeeeee",
    "7-1": "ceceeeeeee",
    "8": "cceeeeeeee",
}


def name_of(pieces: str) -> str | None:
    """The name of a layer, read from any of its pieces."""
    fitting = (
        n for n, known in LAYERS.items() if len(known) == len(pieces) and pieces in known * 2
    )
    return next(fitting, None)


def mirrored(name: str) -> str:
    """The layer as a mirror shows it."""
    return name_of(LAYERS[name][::-1]) or name


class Shape(NamedTuple):
    """The shape of the whole puzzle: the names of its layers."""

    top: str
    bottom: str

    def __str__(self) -> str:
        return f"{self.top}/{self.bottom}"

    def inverted(self) -> "Shape":
        """The same puzzle, the other way up."""
        return Shape(self.bottom, self.top)

    def case(self) -> "Shape":
        """The one spelling that stands for both ways up."""
        return min(self, self.inverted())

    def why_impossible(self) -> str | None:
        """Why no Square-1 has these two layers, if none has."""
        corners = (LAYERS[self.top] + LAYERS[self.bottom]).count("c")
        if corners == 8:
            return None
        held = plural(corners, "corner")
        return f"{self} is impossible: these layers hold {held}, and a Square-1 has 8"


CUBE = Shape("square", "square")
