"""What census.lp counts: the layers, the cases, and the shapes at each depth."""

from typing import NamedTuple

from clorm import ConstantStr, Predicate

from solvers.base.progress import Progress, silent
from solvers.core.schema import typed
from solvers.puzzles.square1 import programs
from solvers.puzzles.square1.board import Chart, ShapeBoard
from solvers.puzzles.square1.layers import LAYERS, Shape
from solvers.puzzles.square1.predicates import Layer

WAYS = {
    "cases": "either way up",
    "ordered": "layers ordered",
    "mirrored": "mirrors merged",
    "aligned": "every alignment",
    "rotations": "every rotation",
    "cases_with_parity": "either way up, with parity",
    "aligned_with_parity": "every alignment, with parity",
}


class _Case(Predicate, name="case"):
    top: str
    bottom: str
    depth: int
    weight: int


class _Clear(Predicate, name="clear"):
    top: str
    bottom: str
    fewest: int
    most: int


class _Count(Predicate, name="count"):
    way: ConstantStr
    depth: int
    number: int


class ShapeCase(NamedTuple):
    """A shape, either way up."""

    shape: Shape
    depth: int  # slices to cube shape
    depths_by_parity: tuple[int, int]  # the same with no parity left, the lesser first
    weight: int  # its alignments
    probability: float  # in a random scramble


class Census(NamedTuple):
    """Every layer, every case, and for each of the `WAYS` to count, the shapes at each depth."""

    layers: list[str]
    cases: list[ShapeCase]
    counts: dict[str, list[int]]

    def chart(self) -> Chart:
        """The part that can be drawn."""
        depths = tuple((case.shape, case.depth) for case in self.cases)
        return Chart(ShapeBoard(None), tuple(self.layers), depths)


def take(progress: Progress = silent) -> Census:
    """Run the encoding."""
    facts = typed(programs.answer("census", "", progress), [Layer, _Case, _Clear, _Count])
    layers = sorted((f.name for f in facts if isinstance(f, Layer)), key=list(LAYERS).index)
    rows = sorted((f.depth, f.way, f.number) for f in facts if isinstance(f, _Count))
    counts = {way: [number for _, its, number in rows if its == way] for way in WAYS}
    clear = {(f.top, f.bottom): (f.fewest, f.most) for f in facts if isinstance(f, _Clear)}
    total = sum(counts["aligned"])
    cases = [
        ShapeCase(
            Shape(f.top, f.bottom), f.depth, clear[f.top, f.bottom], f.weight, f.weight / total
        )
        for f in facts
        if isinstance(f, _Case)
    ]
    cases.sort(key=lambda case: (case.depth, -case.weight, case.shape))
    return Census(layers, cases, counts)
