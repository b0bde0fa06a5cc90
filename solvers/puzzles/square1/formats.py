"""Square-1 boards as facts and shape names."""

import re

from solvers.core.errors import InputError, did_you_mean
from solvers.core.facts import Fact, read_facts, single
from solvers.core.formats import Claim, Format
from solvers.core.text import Source
from solvers.puzzles.square1.board import ShapeBoard
from solvers.puzzles.square1.layers import CUBE, LAYERS, Shape, name_of


def _facts_claim(source: Source) -> Claim:
    return (
        Claim.CERTAIN
        if re.search(r'\b(start|goal)\(\s*"', source.text[:20000])
        else Claim.IF_NAMED
        if "%" in source.text[:1]
        else Claim.NONE
    )


def _read_facts(source: Source) -> ShapeBoard:
    facts = read_facts(source, {"start": 2, "goal": 2})
    start, goal = single(facts["start"]), single(facts["goal"])
    return ShapeBoard(start and _shape_in(start), _shape_in(goal) if goal else CUBE)


def _shape_in(fact: Fact) -> Shape:
    names = [f'"{name}"' for name in LAYERS]
    for value in fact.values:
        if value not in names:
            raise fact.error(f"unknown layer{did_you_mean(str(value), names)}")
    return Shape(*(str(value).strip('"') for value in fact.values))


def write_facts(board: ShapeBoard) -> str:
    """The instance for reachability.lp."""
    start = f'start("{board.start.top}","{board.start.bottom}").\n' if board.start else ""
    return f'{start}goal("{board.goal.top}","{board.goal.bottom}").\n'


def _read_shape(source: Source) -> ShapeBoard:
    names = [part.strip() for part in source.text.split("/")]
    names = [name_of(name) or name for name in names]
    if len(names) != 2 or not set(names) <= LAYERS.keys():
        raise source.error("expected two layers, such as kite/square")
    if reason := Shape(*names).why_impossible():
        raise InputError(reason, source.place(0))
    return ShapeBoard(Shape(*names))


def _shape_claim(source: Source) -> Claim:
    return Claim.LIKELY if source.text[:40].partition("/")[0].strip() in LAYERS else Claim.NONE


FORMATS: tuple[Format[ShapeBoard], ...] = (
    Format("facts", _facts_claim, _read_facts, write_facts),
    Format("shape", _shape_claim, _read_shape, None, True),
)
