"""Square-1 boards as facts, shapes and scrambles."""

from solvers.base.errors import InputError
from solvers.base.text import Source
from solvers.core.formats import Claim, Format
from solvers.puzzles.square1 import instances, names, notation, timers
from solvers.puzzles.square1.board import (
    AnyBoard,
    Play,
    ScrambleBoard,
    ShapeBoard,
    ShapePath,
    Square1Solution,
)
from solvers.puzzles.square1.layers import CUBE
from solvers.puzzles.square1.moves import written
from solvers.puzzles.square1.position import SOLVED
from solvers.puzzles.square1.predicates import facts
from solvers.puzzles.square1.stages import scramble_for


def _read_shape(source: Source) -> ShapeBoard:
    shapes = names.read_shapes(source)
    if len(shapes) > 2:
        raise source.error("expected one shape, or a start and a goal: kite/square -> star/8")
    return ShapeBoard(*shapes)


def _write_shape(board: AnyBoard) -> str:
    if isinstance(board, ScrambleBoard):
        raise InputError(f"a shape would lose the colours; this one is {board.position.shape()}")
    if not board.start:
        raise InputError("this instance has no start, so only facts can hold it")
    if reason := board.why_impossible():
        raise InputError(reason)
    return f"{board.start}\n" if board.goal == CUBE else f"{board.start} -> {board.goal}\n"


def _read_scramble(source: Source) -> ScrambleBoard:
    scramble = notation.read_moves(source, SOLVED)
    return ScrambleBoard(SOLVED.after(scramble), scramble)


def _write_scramble(board: AnyBoard) -> str:
    if isinstance(board, ShapeBoard):
        raise InputError("a shape has no colours; generate square1 --shape makes scrambles for it")
    return (written(board.scramble or scramble_for(board.position)) or "(0,0)") + "\n"


def read_solution(board: AnyBoard, source: Source) -> Square1Solution:
    """Moves after a scramble, or the shapes on the way from a shape."""
    if isinstance(board, ScrambleBoard):
        return Play(board, notation.read_moves(source))
    if not board.start:
        raise source.error("expected atoms or clingo's output for Square-1")
    if notation.scramble_claim(source) >= Claim.LIKELY:
        raise source.error(
            "moves can be checked only against a scramble; for a shape, give the shapes "
            "on the way, such as kite/kite -> square/square"
        )
    return ShapePath(board, tuple(enumerate(names.read_shapes(source, possible=False))))


FORMATS: tuple[Format[AnyBoard], ...] = (
    Format("facts", instances.claim, instances.read, facts),
    Format(
        "scramble",
        notation.scramble_claim,
        _read_scramble,
        _write_scramble,
        True,
        listed=timers.scrambles,
    ),
    Format("shape", names.shape_claim, _read_shape, _write_shape, True, in_words=True),
)
