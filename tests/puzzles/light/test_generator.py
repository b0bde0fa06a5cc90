"""New Light Up puzzles, judged by brute force."""

from random import Random

import pytest

from solvers.core.generator import Wishes
from solvers.deduction.explanation import explain
from solvers.deduction.rating import difficulty
from solvers.puzzles.light.board import LightBoard
from solvers.puzzles.light.generator import generate
from tests.support import oracles


@pytest.mark.parametrize("size", [(7, 7), (6, 9)])
@pytest.mark.parametrize("level", [None, "easy", "medium", "hard"])
def test_one_solution_no_needless_clue_and_the_wanted_difficulty(size, level):
    board = generate(Random(1), Wishes(size, level))
    assert (board.rows, board.cols) == size and len(oracles.light(board)) == 1
    walls = dict(board.walls())
    for clue in board.clues():
        assert len(oracles.light(LightBoard.of(*size, walls | {clue: "#"}))) > 1
    assert level in (None, difficulty(max(step.effort for step in explain(board))))


@pytest.mark.parametrize(
    ("symmetry", "image"),
    [
        (None, lambda row, col: (8 - row, 8 - col)),
        ("mirror", lambda row, col: (row, 8 - col)),
        ("quarter", lambda row, col: (col, 8 - row)),
    ],
)
def test_the_walls_are_symmetric(symmetry, image):
    walls = set(dict(generate(Random(2), Wishes((7, 7), symmetry=symmetry)).walls()))
    assert walls and walls == {image(*wall) for wall in walls}


@pytest.mark.parametrize("size", [(1, 1), (1, 3), (2, 2), (1, 9), (8, 2)])
def test_tiny_and_thin_boards(size):
    assert len(oracles.light(generate(Random(3), Wishes(size)))) == 1
