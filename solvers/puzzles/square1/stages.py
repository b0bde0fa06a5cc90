"""Solving a scramble: which encodings to run, in what order. The search itself is theirs."""

import math

from solvers.base.progress import Progress, silent
from solvers.engine.clock import stopwatch
from solvers.puzzles.square1 import programs
from solvers.puzzles.square1.board import Method, Play, ScrambleBoard
from solvers.puzzles.square1.moves import joined, undone
from solvers.puzzles.square1.position import Moves, Position
from solvers.puzzles.square1.predicates import decode_moves, position_facts
from solvers.puzzles.square1.rules import play_violations

_GROWTH = 10  # of the time from one step of solve.lp to the next
_RESERVE = 1.0  # seconds that the three stages are left, at least


def solve(board: ScrambleBoard, seconds: float | None = None, progress: Progress = silent) -> Play:
    """An answer that has been replayed on the model. Without a time limit it is always the same."""
    moves, method = _found(board, seconds or math.inf, progress)
    play = Play(board, joined(moves), method)
    if board.target == "solved" and board.scramble:
        back = Play(board, joined(undone(board.scramble)), "undo")
        play = min(play, back, key=lambda each: each.slices)
    if broken := next(play_violations(play), None):
        raise RuntimeError(f"an encoding gave a wrong answer: {broken.message}")
    return play


def scramble_for(position: Position, progress: Progress = silent) -> Moves:
    """Moves that lead from the solved puzzle to this position."""
    return undone(solve(ScrambleBoard(position), progress=progress).moves)


def _found(board: ScrambleBoard, seconds: float, progress: Progress) -> tuple[Moves, Method]:
    if board.target != "solved":
        atoms = programs.answer(board.target, position_facts(board.position), progress)
        return decode_moves(atoms), "fewest"
    if not board.fast and (moves := _two_stages(board.position, seconds, progress)):
        return moves, "two stages"
    return _three_stages(board.position, progress), "three stages"


def _two_stages(position: Position, seconds: float, progress: Progress) -> Moves | None:
    """None if time runs short. Grounding cannot be stopped, so each step must be seen to fit."""
    if seconds <= 2 * _RESERVE:
        return None
    elapsed, began = stopwatch(), 0.0
    for step, atoms in enumerate(programs.attempts("solve", position_facts(position), progress)):
        if atoms:
            return decode_moves(atoms)
        now = elapsed()
        if now + (now - began) * (_GROWTH if step else 1) + _RESERVE > seconds:
            break
        began = now
    return None


def _three_stages(position: Position, progress: Progress) -> Moves:
    moves = decode_moves(programs.answer("parity", position_facts(position), progress))
    for stage in ("pairs", "blocks"):
        facts = position_facts(position.after(moves))
        found = filter(
            None, programs.attempts("colours", facts, progress, f"--const=stage={stage}")
        )
        moves = joined(moves, decode_moves(next(found)))
    return moves
