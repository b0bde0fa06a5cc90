"""The input and output of the Square-1 encodings, as clorm classes."""

from collections.abc import Iterable

from clingo import Symbol
from clorm import ConstantStr, Predicate

from solvers.base.errors import InputError, did_you_mean
from solvers.base.words import excerpt
from solvers.core.schema import Schema, as_facts, spelling, typed
from solvers.puzzles.square1.board import (
    AnyBoard,
    Chart,
    Play,
    ScrambleBoard,
    ShapePath,
    Square1Solution,
)
from solvers.puzzles.square1.layers import LAYERS, Shape
from solvers.puzzles.square1.moves import NO_MOVES
from solvers.puzzles.square1.position import CORNERS, EDGES, Moves, Position, starts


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


def facts(board: AnyBoard) -> str:
    """The instance for reachability.lp, or for the encodings in square1/."""
    if isinstance(board, ScrambleBoard):
        return position_facts(board.position)
    ends = ((Start, board.start), (Goal, board.goal))
    return as_facts([spelling(end)(*shape)] for end, shape in ends if shape)


def position_facts(position: Position) -> str:
    """One line for each kind of piece in each layer."""
    lines = [
        [spelling(kind)(side, slot, pieces.index(p)) for slot, p in starts(layer) if p in pieces]
        for side, layer in (("top", position.top), ("bottom", position.bottom))
        for kind, pieces in ((Corner, CORNERS), (Edge, EDGES))
    ]
    return as_facts([*lines, [str(Flipped())] * position.flipped])


def decode(board: AnyBoard, atoms: Iterable[Symbol]) -> Square1Solution:
    """The moves after a scramble, the path from a shape, or with no start the chart."""
    if isinstance(board, ScrambleBoard):
        return Play(board, decode_moves(atoms))
    if board.start:
        return ShapePath(board, tuple(sorted((at.step, _shape(at)) for at in typed(atoms, [At]))))
    shown = typed(atoms, [Layer, Cube])
    layers = sorted(_known(fact.name) for fact in shown if isinstance(fact, Layer))
    depths = sorted((fact.depth, _shape(fact)) for fact in shown if isinstance(fact, Cube))
    return Chart(board, tuple(layers), tuple((shape, depth) for depth, shape in depths))


def decode_moves(atoms: Iterable[Symbol]) -> Moves:
    """The moves of an answer set."""
    moves = sorted(typed(atoms, [Move]), key=lambda move: move.step)
    if [move.step for move in moves] != list(range(len(moves))):
        raise InputError("the steps of move/3 must count from 0, with one move each")
    return tuple((move.up, move.down) for move in moves) or NO_MOVES


def _atoms(solution: Square1Solution) -> list[str]:
    if isinstance(solution, Play):
        return [spelling(Move)(step, *turn) for step, turn in enumerate(solution.moves)]
    if isinstance(solution, ShapePath):
        return [spelling(At)(step, *shape) for step, shape in solution.steps]
    cubes = [spelling(Cube)(*shape, depth) for shape, depth in solution.depths]
    return [*map(spelling(Layer), solution.layers), *cubes]


def _shape(fact: At | Cube) -> Shape:
    return Shape(_known(fact.top), _known(fact.bottom))


def _known(name: str) -> str:
    if name not in LAYERS:
        raise InputError(f"no layer is called {excerpt(name)}{did_you_mean(name, LAYERS)}")
    return name


INPUT = (Start, Goal, Corner, Edge, Flipped)
SCHEMA = Schema(INPUT, facts, decode, _atoms)
