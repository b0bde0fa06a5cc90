"""Reading Square-1 boards from ASP facts: a start and a goal, or the place of every piece."""

import re

from solvers.base.errors import did_you_mean
from solvers.base.text import Source
from solvers.base.words import listing
from solvers.core.facts import Fact, facts_claim, read_facts, single
from solvers.core.formats import Claim
from solvers.engine.lexer import blanked
from solvers.puzzles.square1.board import AnyBoard, ScrambleBoard, ShapeBoard
from solvers.puzzles.square1.layers import CUBE, LAYERS, Shape
from solvers.puzzles.square1.position import CORNERS, EDGES, Position, is_corner
from solvers.puzzles.square1.predicates import SCHEMA

_PIECES = {"corner": CORNERS, "edge": EDGES}
_SIDES = ("top", "bottom")


def claim(source: Source) -> Claim:
    """The pipe maze has a `start` too, but with numbers."""
    text = source.text[:20_000]
    code = blanked(text, "", lenient=True)
    if re.search(r'\b(?:start|goal)\s*\(\s*["a-z]|\b(?:corner|edge)\s*\(\s*(?:top|bottom)', code):
        return Claim.CERTAIN
    if not code.strip():  # the instance that asks for the chart has no facts at all
        return Claim.POSSIBLE if "square-1" in text.lower() else Claim.IF_NAMED
    if re.search(r'\w\(\s*"', code):
        return min(Claim.LIKELY, facts_claim(source, ["start", "goal"]))
    return Claim.IF_NAMED if re.search(r"[a-z]\(", code) else Claim.NONE


def read(source: Source) -> AnyBoard:
    """As for clingo, two layers that cannot go together make a board without a solution."""
    facts = read_facts(source, SCHEMA.arities)
    start, goal = single(facts["start"]), single(facts["goal"])
    if not (facts["corner"] or facts["edge"] or facts["flipped"]):
        return ShapeBoard(start and _shape(start), _shape(goal) if goal else CUBE)
    if stray := start or goal:
        raise stray.error("an instance gives either shapes or pieces, not both")
    return ScrambleBoard(_position(source, facts["corner"] + facts["edge"], bool(facts["flipped"])))


def _shape(fact: Fact) -> Shape:
    names = [f'"{name}"' for name in LAYERS]
    for value in fact.values:
        if value not in names:
            quoted = '"' + str(value).strip('"') + '"'
            hint = did_you_mean(quoted, names) or "; puzzlingo shapes lists the names"
            raise fact.error(f"unknown layer{hint}")
    return Shape(*(str(value).strip('"') for value in fact.values))


def _position(source: Source, facts: list[Fact], flipped: bool) -> Position:
    placed: dict[str, Fact] = {}
    filled: dict[tuple[object, int], str] = {}
    for fact in sorted(facts, key=lambda fact: fact.offset):
        if fact.values[0] not in _SIDES:
            raise fact.error("the layer must be top or bottom")
        slot = fact.number(1, "the slot", 0, 11)
        piece = _PIECES[fact.name][fact.number(2, "the piece", 0, 7)]
        if placed.setdefault(piece, fact).values != fact.values:
            raise fact.error(f"this piece is already placed by {placed[piece]}")
        for taken in {slot, (slot + is_corner(piece)) % 12}:
            if (other := filled.setdefault((fact.values[0], taken), piece)) != piece:
                raise fact.error(f"slot {taken} is already filled by {placed[other]}")
    every = ((kind, *pair) for kind, pieces in _PIECES.items() for pair in enumerate(pieces))
    if missing := [f"{kind} {number}" for kind, number, piece in every if piece not in placed]:
        raise source.error(f"pieces are missing: {listing(missing, most=4)}")
    top, bottom = (tuple(filled[side, slot] for slot in range(12)) for side in _SIDES)
    return Position(top, bottom, flipped)
