"""The input and output of the Square-1 encodings, as clorm classes."""

from collections.abc import Iterable

from clingo import Symbol
from clorm import ConstantStr, Predicate

from solvers.core.atoms import typed
from solvers.core.errors import InputError, did_you_mean
from solvers.core.words import excerpt
from solvers.puzzles.square1.board import Chart, Play, ScrambleBoard, ShapeBoard, ShapePath
from solvers.puzzles.square1.layers import LAYERS, Shape
from solvers.puzzles.square1.moves import NO_MOVES


class Start(Predicate):
    """The shape to begin with."""

    top: str
    bottom: str


class Goal(Predicate):
    """The shape to reach."""

    top: str
    bottom: str


class At(Predicate):
    """The shape after so many slices."""

    step: int
    top: str
    bottom: str


class Layer(Predicate):
    """A layer that can occur."""

    name: str


class Cube(Predicate):
    """A shape that can occur, and its distance from the goal."""

    top: str
    bottom: str
    depth: int


class Corner(Predicate):
    """The slot in which a corner begins."""

    layer: ConstantStr
    slot: int
    number: int


class Edge(Predicate):
    """The slot in which an edge lies."""

    layer: ConstantStr
    slot: int
    number: int


class Flipped(Predicate):
    """The equator is out of shape."""


class Move(Predicate):
    """A turn of both layers. A slice comes between each two."""

    step: int
    up: int
    down: int


INPUT = (Start, Goal, Corner, Edge, Flipped)


def decode_play(board: ScrambleBoard, atoms: Iterable[Symbol]) -> Play:
    """The moves of an answer set."""
    moves = sorted(typed(atoms, [Move]), key=lambda move: move.step)
    if [move.step for move in moves] != list(range(len(moves))):
        raise InputError("the steps of move/3 must count from 0, with one move each")
    return Play(board, tuple((move.up, move.down) for move in moves) or NO_MOVES)


def decode_shapes(board: ShapeBoard, atoms: Iterable[Symbol]) -> ShapePath | Chart:
    """The path of an answer set, or its chart if the board has no start."""
    if board.start:
        return ShapePath(board, tuple(sorted((at.step, _shape(at)) for at in typed(atoms, [At]))))
    facts = typed(atoms, [Layer, Cube])
    layers = sorted(_known(fact.name) for fact in facts if isinstance(fact, Layer))
    depths = sorted((fact.depth, _shape(fact)) for fact in facts if isinstance(fact, Cube))
    return Chart(board, tuple(layers), tuple((shape, depth) for depth, shape in depths))


def _shape(fact: At | Cube) -> Shape:
    return Shape(_known(fact.top), _known(fact.bottom))


def _known(name: str) -> str:
    if name not in LAYERS:
        raise InputError(f"no layer is called {excerpt(name)}{did_you_mean(name, LAYERS)}")
    return name
