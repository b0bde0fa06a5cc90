"""New Bridges puzzles, judged by brute force."""

import os
import shutil
import subprocess
from random import Random

import pytest

import solvers
from solvers.core.cells import adjacent
from solvers.core.generator import Wishes
from solvers.deduction.explanation import explain
from solvers.deduction.rating import difficulty
from solvers.puzzles.bridges.generator import generate
from tests.support import oracles


@pytest.mark.parametrize("size", [(7, 7), (6, 10)])
@pytest.mark.parametrize("level", [None, "easy", "medium", "hard"])
def test_one_solution_and_the_wanted_difficulty(size, level):
    board = generate(Random(1), Wishes(size, level))
    assert len(oracles.bridges(board)) == 1
    assert level in (None, difficulty(max(step.effort for step in explain(board))))


@pytest.mark.parametrize("size", [(3, 3), (3, 12), (9, 4), (15, 15)])
def test_islands_fill_the_board_and_never_touch(size):
    board = generate(Random(2), Wishes(size))
    islands = set(board.clues())
    rows, cols = zip(*islands, strict=True)
    assert (min(rows), min(cols), max(rows), max(cols)) == (1, 1, *size)
    assert len(islands) >= size[0] * size[1] / 6
    assert all(islands.isdisjoint(adjacent(island)) for island in islands)
    assert all(1 <= clue <= 8 for clue in board.clues().values())


def test_tathams_game_opens_it():
    game = shutil.which("sgt-bridges", path=os.pathsep.join([*os.get_exec_path(), "/usr/games"]))
    if not game:
        pytest.skip("sgt-bridges is not installed")

    def printed(game_id):
        command = [game, "--print", "1x1", "--with-solutions"]
        return subprocess.run(command, input=game_id, capture_output=True, text=True, timeout=120)

    assert printed("3x3m2:11g\n").returncode != 0
    assert printed(solvers.write(generate(Random(4), Wishes((8, 11))), "tatham")).returncode == 0
