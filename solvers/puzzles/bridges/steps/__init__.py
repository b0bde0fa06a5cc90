"""Bridges solved step by step. This package fills `solvers.core.stepping.Stepping`."""

from collections.abc import Callable

from solvers.core.stepping import Steps
from solvers.puzzles.bridges.board import BridgesBoard
from solvers.puzzles.bridges.steps.backtrack import backtrack
from solvers.puzzles.bridges.steps.divide import alternate
from solvers.puzzles.bridges.steps.filming import backdrop, film
from solvers.puzzles.bridges.steps.greedy import greedy
from solvers.puzzles.bridges.steps.narration import narrate
from solvers.puzzles.bridges.steps.screen import Screen

__all__ = ["DEFAULT_METHOD", "METHODS", "Screen", "backdrop", "film"]

METHODS: dict[str, Callable[[BridgesBoard], Steps]] = {
    "greedy": lambda board: alternate(board, greedy(board)),
    "backtrack": lambda board: alternate(board, backtrack(board)),
    "clingo": narrate,
}
DEFAULT_METHOD = "backtrack"
