"""The puzzle piece by piece, in plain Python. Every answer of an encoding is replayed on it.

A layer is twelve slots of 30 degrees, clockwise from its own face. Slots 0 to 5 are on the right
of the cut. A piece is named by its colours, and a corner stands in both of its slots.
"""

from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import NamedTuple

from solvers.puzzles.square1.layers import LAYERS, Shape, name_of

Slots = tuple[str, ...]
Turn = tuple[int, int]  # of the top and the bottom, in slots clockwise
Moves = tuple[Turn, ...]  # turns with a slice between each two, so `/` is ((0, 0), (0, 0))

STILL: Turn = (0, 0)
AMOUNTS = (0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6)
TURNS = sorted(((a, b) for a in AMOUNTS for b in AMOUNTS), key=lambda t: abs(t[0]) + abs(t[1]))

# A name gives the colour of the face, then those of the sides, clockwise from that face.
CORNERS = ("UBR", "URF", "UFL", "ULB", "DFR", "DRB", "DBL", "DLF")
EDGES = ("UR", "UF", "UL", "UB", "DR", "DB", "DL", "DF")


def is_corner(piece: str) -> bool:
    """Whether a piece fills two slots."""
    return len(piece) == 3


def slots(pieces: Iterable[str]) -> Slots:
    """The layer that these pieces fill, from slot 0."""
    return tuple(piece for piece in pieces for _ in range(1 + is_corner(piece)))


def starts(layer: Slots) -> list[tuple[int, str]]:
    """Each piece of a layer, after the slot in which it begins."""
    return [(slot, piece) for slot, piece in enumerate(layer) if piece != layer[slot - 1]]


def spelling(layer: Slots) -> str:
    """A layer's pieces as `c` and `e`."""
    return "".join("c" if is_corner(piece) else "e" for _, piece in starts(layer))


def spun(layer: Slots, amount: int) -> Slots:
    """The layer turned clockwise."""
    cut = -amount % 12
    return layer[cut:] + layer[:cut]


def is_free(layer: Slots) -> bool:
    """Whether no corner lies across the cut."""
    return layer[11] != layer[0] and layer[5] != layer[6]


class Blocked(ValueError):
    """A slice that a corner stands in the way of."""

    def __init__(self, layers: str) -> None:
        super().__init__(f"a corner lies across the cut in {layers}")


class Position(NamedTuple):
    """Where every piece is, and whether the equator is out of shape."""

    top: Slots
    bottom: Slots
    flipped: bool = False

    def turned(self, turn: Turn) -> "Position":
        """The position after a turn of both layers."""
        return Position(spun(self.top, turn[0]), spun(self.bottom, turn[1]), self.flipped)

    def sliced(self) -> "Position":
        """The position after the right half is turned over."""
        top, bottom = self.top, self.bottom
        if not is_free(top):
            raise Blocked("the top layer" if is_free(bottom) else "both layers")
        if not is_free(bottom):
            raise Blocked("the bottom layer")
        return Position(bottom[:6] + top[6:], top[:6] + bottom[6:], not self.flipped)

    def after(self, moves: Moves) -> "Position":
        """The position after all of the moves."""
        position = self
        for turn in moves[:-1]:
            position = position.turned(turn).sliced()
        return position.turned(moves[-1])

    def successors(self) -> Iterator[tuple[Turn, "Position"]]:
        """Each turn that allows a slice, the smallest first, and the position after that slice."""
        tops, bottoms = ({n for n in AMOUNTS if is_free(spun(layer, n))} for layer in self[:2])
        for turn in TURNS:
            if turn[0] in tops and turn[1] in bottoms:
                yield turn, self.turned(turn).sliced()

    def shape(self) -> Shape:
        """The names of the layers."""
        return Shape(*(name_of(spelling(layer)) or "" for layer in self[:2]))

    def parity(self) -> int:
        """1 if the pieces, read slot by slot, are an odd permutation of the solved ones."""
        order = [_RANK[piece] for layer in self[:2] for _, piece in starts(layer)]
        return sum(a > b for a, b in combinations(order, 2)) % 2

    def squared(self) -> Turn | None:
        """The least turn that makes a cube of the layers, if both are square."""
        if self.shape() != SOLVED.shape():
            return None
        cube = [is_corner(piece) for piece in SOLVED.top + SOLVED.bottom]
        turned = ((turn, self.turned(turn)) for turn in TURNS)
        return next(t for t, p in turned if list(map(is_corner, p.top + p.bottom)) == cube)


SOLVED = Position(
    slots(("UBR", "UR", "URF", "UF", "UFL", "UL", "ULB", "UB")),
    slots(("DF", "DFR", "DR", "DRB", "DB", "DBL", "DL", "DLF")),
)
_RANK = {piece: rank for rank, piece in enumerate(dict.fromkeys(SOLVED.top + SOLVED.bottom))}


def example(
    shape: Shape, corners: Iterable[str] = CORNERS, edges: Iterable[str] = EDGES
) -> Position:
    """A position of a possible shape, filled with the pieces in this order."""
    supply = {"c": iter(corners), "e": iter(edges)}
    top, bottom = (slots([next(supply[kind]) for kind in LAYERS[name]]) for name in shape)
    return Position(top, bottom)
