"""Telling which puzzle and which format a text holds, without ever guessing in silence."""

import math
from itertools import groupby
from typing import Any, NamedTuple

from solvers import puzzles
from solvers.base.errors import InputError, suggestion
from solvers.base.text import Source
from solvers.base.words import excerpt, listing
from solvers.core.formats import Ambiguous, Claim, Format
from solvers.core.grid import GridError
from solvers.core.puzzle import AnyPuzzle, Board


class Reader(NamedTuple):
    """One format of one puzzle."""

    puzzle: AnyPuzzle
    format: Format[Any]


class Unrecognised(InputError):
    """A text that looks like no puzzle at all."""


def readers(puzzle: str | None = None, format: str | None = None) -> list[Reader]:
    """The readers that are left once the user has named a puzzle, a format, both or neither."""
    chosen = [puzzles.get(puzzle)] if puzzle else puzzles.every()
    every = [Reader(one, its) for one in chosen for its in one.formats]
    left = [reader for reader in every if format in (None, reader.format.name)]
    if format is not None and not left:
        known = dict.fromkeys(reader.format.name for reader in every)
        hint = suggestion(format, known)
        whose = f" of {chosen[0].title}" if puzzle else ""
        raise InputError(f"{excerpt(format)} is not a format{whose}{hint}")
    return left


def detect(source: Source, puzzle: str | None = None) -> Board:
    """The board in a text. The strongest claims are tried first."""
    if not source.text.strip():
        raise Unrecognised("there is no puzzle here: the input is empty", source.error("").place)
    floor = Claim.IF_NAMED if source.format else Claim.NONE
    claims = [(max(r.format.claims(source), floor), r) for r in readers(puzzle, source.format)]
    needed = Claim.IF_NAMED if puzzle or source.format else Claim.POSSIBLE
    claims = sorted((pair for pair in claims if pair[0] >= needed), key=lambda pair: -pair[0])
    errors: list[InputError] = []
    for claim, group in groupby(claims, key=lambda pair: pair[0]):
        try:
            return _only_reading(source, [reader for _, reader in group])
        except InputError as error:
            if claim == Claim.CERTAIN or isinstance(error, Ambiguous):
                raise
            weak = claim == Claim.IF_NAMED
            errors.append(Unrecognised(error.cause, error.place) if weak else error)
    cause = "this is not a puzzle in any known format; name the puzzle or use --from to see why"
    if puzzle:
        cause = f"this is in no format of {puzzles.get(puzzle).title}; use --from to see why"
    line = None if "\n" in source.text else source.first_line  # it may be one of a list
    raise errors[0] if errors else Unrecognised(cause, source.error("", line).place)


def _only_reading(source: Source, rivals: list[Reader]) -> Board:
    boards: dict[Board, Reader] = {}
    errors: list[tuple[InputError, Reader]] = []
    for reader in rivals:
        try:
            boards.setdefault(reader.format.read(source), reader)
        except InputError as error:
            errors.append((error, reader))
    # A reader that is in doubt does not leave the text to one that is not.
    doubts = [(error, reader) for error, reader in errors if isinstance(error, Ambiguous)]
    possible = [*boards.values(), *(reader for _, reader in doubts)]
    if len(boards) + len({error.cause for error, _ in doubts}) > 1:
        raise Ambiguous(_choice(sorted(possible, key=rivals.index)), source.error("").place)
    if boards:
        return next(iter(boards))
    if doubts:
        raise doubts[0][0]
    # The reader that was meant most likely knows the most symbols, and then gets furthest.
    error, reader = max(errors, key=lambda pair: _reach(pair[0]))
    if len({error.cause for error, _ in errors}) == 1 or len({r.puzzle for r in rivals}) == 1:
        raise error
    raise InputError(f"{error.cause} (read as {reader.puzzle.title})", error.place)


def _reach(error: InputError) -> tuple[float, float, int]:
    """An error with no line is about the whole board, so every line was read."""
    place, fit = error.place, error.fit if isinstance(error, GridError) else 1
    return (fit, place.line, place.column or 0) if place and place.line else (fit, math.inf, 0)


def _choice(rivals: list[Reader]) -> str:
    which = dict.fromkeys(reader.puzzle for reader in rivals)
    if len(which) > 1:
        titles = listing((puzzle.title for puzzle in which), "or")
        names = listing((puzzle.name for puzzle in which), "or")
        return f"this could be {titles}; put the puzzle's name, {names}, before the input"
    flags = listing((f"--from {reader.format.name}" for reader in rivals), "or")
    return f"this can be read in more than one way; say which with {flags}"
