"""Bridges solved step by step. This package fills `solvers.core.stepper.Stepper`."""

from collections.abc import Callable

from solvers.core.stepper import Steps
from solvers.puzzles.bridges.board import BridgesBoard
from solvers.puzzles.bridges.steps.backtrack import backtrack
from solvers.puzzles.bridges.steps.divide import alternate
from solvers.puzzles.bridges.steps.frames import backdrop, film
from solvers.puzzles.bridges.steps.greedy import greedy
from solvers.puzzles.bridges.steps.narration import narrate
from solvers.puzzles.bridges.steps.screen import BridgesScreen

__all__ = ["DEFAULT_METHOD", "METHODS", "QUICKEST_METHOD", "backdrop", "film", "screen_of"]

screen_of = BridgesScreen

METHODS: dict[str, Callable[[BridgesBoard], Steps]] = {
    "greedy": lambda board: alternate(board, greedy(board)),
    "backtrack": lambda board: alternate(board, backtrack(board)),
    "clingo": narrate,
}
DEFAULT_METHOD = "backtrack"
QUICKEST_METHOD = "clingo"
