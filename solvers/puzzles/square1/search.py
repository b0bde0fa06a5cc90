"""Solving a Square-1: a shape by reachability.lp, and a scramble in stages."""

from collections.abc import Generator, Mapping
from dataclasses import replace
from typing import cast

from solvers.base.errors import InputError
from solvers.base.progress import Progress
from solvers.core.search import Option, Request, Search
from solvers.engine.control import ground
from solvers.puzzles.square1 import names, stages
from solvers.puzzles.square1.board import (
    TARGETS,
    AnyBoard,
    ScrambleBoard,
    ShapeBoard,
    Square1Solution,
    Target,
)
from solvers.puzzles.square1.predicates import facts


def _configure(board: AnyBoard, options: Mapping[str, str | bool]) -> AnyBoard:
    goal, target, fast = options.get("goal"), options.get("to"), options.get("fast")
    if isinstance(board, ScrambleBoard):
        if goal is not None:
            shape = board.position.shape()
            raise InputError(f"--goal is for a shape, not a scramble; this one's is {shape}")
        target = cast(Target, target or board.target)
        return replace(board, target=target, fast=bool(fast) or board.fast)
    if fast or target not in (None, "shape"):
        flag = "--fast" if fast else f"--to {target}"
        raise InputError(f"{flag} needs a scramble: a shape has no colours")
    if goal is None:
        return board
    return replace(board, goal=names.read_shape(str(goal), "--goal"))


def _in_stages(
    board: AnyBoard, request: Request, progress: Progress
) -> Generator[Square1Solution, None, None] | None:
    if isinstance(board, ShapeBoard):
        return None
    return (stages.solve(scramble, request.seconds, progress) for scramble in [board])


def _why_unsolvable(board: AnyBoard) -> str | None:
    reason = board.why_impossible() if isinstance(board, ShapeBoard) else None
    return reason and f"{reason}."


SEARCH = Search[AnyBoard, Square1Solution](
    lambda board: ground("reachability", facts(board)),
    otherwise=_in_stages,
    enumerates=lambda board: isinstance(board, ShapeBoard),
    why_unsolvable=_why_unsolvable,
    options=(
        Option(
            "goal",
            "the shape to reach from a shape (default: square/square)",
            "SHAPE",
            sets_goal=True,
        ),
        Option(
            "to",
            "how far to solve a scramble (default: solved)",
            choices=tuple(TARGETS),
            sets_goal=True,
        ),
        Option("fast", "solve a scramble in three stages: sooner, with more slices"),
    ),
    configure=_configure,
)
