"""A board that a player has begun to fill in."""

from contextlib import suppress

from solvers import puzzles
from solvers.base.errors import InputError
from solvers.base.text import Source
from solvers.core.proofs import Bound
from solvers.core.puzzle import Solution
from solvers.play.detection import detect


def moves_of(partial: Solution) -> list[Bound]:
    """What the player has put on the board. Nothing, if a move has no place on it."""
    puzzle = partial.board.puzzle
    misplaced = any(violation.kind == "misplaced" for violation in puzzle.violations(partial))
    module = puzzle.explainer
    return module.moves(partial) if module and module.REASONED and not misplaced else []


def read_in_progress(source: Source, named: str | None) -> Solution | None:
    """The board and the moves in one grid, if just one puzzle can read it so."""
    readings: list[Solution] = []
    for puzzle in [puzzles.get(named)] if named else puzzles.every():
        module = puzzle.explainer
        if not module or module.REASONED is False:
            continue
        with suppress(InputError):
            text = module.without_moves(source.text)
            bare = Source(text, source.name, source.first_line, source.format)
            readings.append(puzzle.read_solution(detect(bare, puzzle.name), source))
    return readings[0] if len(readings) == 1 else None
