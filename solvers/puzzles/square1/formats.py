"""Square-1 boards as facts, shapes and scrambles."""

from solvers.core.errors import InputError
from solvers.core.formats import Format
from solvers.core.text import Source
from solvers.puzzles.square1 import instances, notation
from solvers.puzzles.square1.board import AnyBoard, ScrambleBoard, ShapeBoard
from solvers.puzzles.square1.layers import CUBE
from solvers.puzzles.square1.moves import written
from solvers.puzzles.square1.position import SOLVED


def _read_shape(source: Source) -> ShapeBoard:
    shapes = notation.read_shapes(source)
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
    from solvers.puzzles.square1.search import scramble_for

    return (written(board.scramble or scramble_for(board.position)) or "(0,0)") + "\n"


FORMATS: tuple[Format[AnyBoard], ...] = (
    Format("facts", instances.claim, instances.read, instances.write),
    Format("scramble", notation.scramble_claim, _read_scramble, _write_scramble, True),
    Format("shape", notation.shape_claim, _read_shape, _write_shape, True),
)
