"""The three methods against flooding."""

import pytest
from hypothesis import given, settings

import solvers
from solvers.puzzles.pipes.board import Maze
from tests.support import oracles
from tests.support.boards import mazes


@pytest.mark.parametrize("method", ["asp", "scanline", "shoelace"])
@settings(max_examples=60)
@given(mazes(9) | mazes(40))
def test_each_method_finds_every_loop(method, maze):
    found = solvers.solutions(maze, method=method)
    assert sorted(sorted(solution.atoms()) for solution in found) == oracles.pipes(maze)


def test_a_maze_too_large_for_asp_names_the_way_out():
    ring = Maze(("S" + "-" * 1000 + "7", *["|" + "." * 1000 + "|"] * 1000, "L" + "-" * 1000 + "J"))
    with pytest.raises(solvers.InputError, match="--method scanline"):
        solvers.solve(ring)
    solution = solvers.solve(ring, method="scanline").solution
    assert (solution.farthest, solution.enclosed) == (2002, 1_000_000)
