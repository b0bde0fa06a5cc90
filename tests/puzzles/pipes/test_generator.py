"""New pipe mazes, judged by a flood fill."""

from random import Random

from hypothesis import given
from hypothesis import strategies as st

from solvers.core.generator import Wishes
from solvers.puzzles.pipes.generator import generate
from tests.support import oracles


@given(st.integers(2, 16), st.integers(2, 16), st.integers())
def test_one_loop_that_encloses_tiles_where_there_is_room(rows, cols, seed):
    maze = generate(Random(seed), Wishes((rows, cols)))
    (answer,) = oracles.pipes(maze)
    assert (maze.rows, maze.cols) == (rows, cols)
    assert ("enclosed(0)" in answer) == (min(rows, cols) == 2)


def test_the_loop_is_long_with_junk_inside_and_out():
    maze = generate(Random(1), Wishes((40, 40)))
    (answer,) = oracles.pipes(maze, tiles=True)
    loop, inside = (
        {atom.partition("(")[2] for atom in answer if atom.startswith(name)}
        for name in ("loop", "inside")
    )
    rows = enumerate(maze.grid, 1)
    junk = {f"{r},{c})" for r, row in rows for c, tile in enumerate(row, 1) if tile != "."} - loop
    assert len(loop) > 40 * 40 / 3
    assert junk & inside and junk - inside
