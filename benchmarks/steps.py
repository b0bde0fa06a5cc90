"""The step solvers on a board of 400 islands: how fast the steps come, and the size of a page."""

from pathlib import Path

from benchmarks.boards import dense_bridges
from benchmarks.measure import require, table, timed
from solvers.core.stepper import limited
from solvers.play.reader import read
from solvers.puzzles.bridges import PUZZLE, steps
from solvers.puzzles.bridges.board import BridgesBoard
from solvers.puzzles.bridges.steps.moves import Standing
from solvers.viewer import page

MOST_STEPS = 50_000


def main(data: Path | None) -> None:
    """Print one row for each method."""
    board = read(dense_bridges(data)[0], "bridges")
    assert isinstance(board, BridgesBoard)
    title = f"Step solvers: {PUZZLE.view.describe(board)}, at most {MOST_STEPS:,} steps"
    header = ["Method", "Outcome", "Steps", "Solving (s)", "Making the page (s)", "Page (MB)"]
    table(title, header, (_row(board, method) for method in steps.METHODS))


def _row(board: BridgesBoard, method: str) -> list[object]:
    solving, taken = timed(lambda: list(limited(steps.METHODS[method](board), MOST_STEPS)))
    position = Standing(board)
    for step in taken:
        position.apply(step)
    outcome, valid = taken[-1].kind, not any(PUZZLE.violations(position.solution()))
    require(outcome == "limit" or valid == (outcome == "solved"), f"{method} ended {outcome}")
    drawing, html = timed(
        lambda: page(method, steps.backdrop(board), [steps.film(board, method, taken)])
    )
    figures = (f"{figure:.2f}" for figure in (solving, drawing, len(html.encode()) / 1e6))
    return [method, outcome, f"{len(taken):,}", *figures]
