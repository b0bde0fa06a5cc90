"""Hints lead to a solution, and find the move that is wrong."""

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import solvers
from solvers.deduction.explanation import hint
from solvers.play.answers import decode
from tests.support import oracles
from tests.support.boards import bridges_boards, light_boards
from tests.support.cli import run

LIGHT = "7x7:aBdBe2Bb3o2b1BeBdBa"
BRIDGES = "8x8m2:3c3b2a3c2e2c2h3b4i5a5a3a3d3a2b4a3"


def atom(name, numbers, value):
    numbers = numbers if name == "light" else (*numbers, value)
    return f"{name.removesuffix('s')}({','.join(map(str, numbers))})"


def reason(*words, stdin=""):
    ran = run("hint", *words, "--json", stdin=stdin)
    return ran.code, " ".join(step["reason"] for step in ran.json_lines)


@pytest.mark.parametrize("text", [LIGHT, BRIDGES])
def test_following_the_hints_solves_the_board(text):
    board, placed = solvers.read(text), {}
    for _ in range(40):
        atoms = [atom(board.puzzle.name, *move) for move in placed.items()]
        steps = hint(board, decode(board, atoms))
        if steps[-1].kind == "solved":
            break
        placed |= {bound.unknown.numbers: bound.value for bound in steps[-1].forces}
    assert steps[-1].kind == "solved"
    assert [sorted(atoms)] == getattr(oracles, board.puzzle.name)(board)


@given(light_boards(), st.data())
def test_lights_are_wrong_just_when_no_solution_has_them_all(board, data):
    solutions = oracles.light(board)
    free = [(r, c) for r, row in enumerate(board.grid, 1) for c, s in enumerate(row, 1) if s == "."]
    assume(solutions and free)
    cells = data.draw(st.sets(st.sampled_from(free), max_size=3))
    lights = {atom("light", cell, 1) for cell in cells}
    step = hint(board, decode(board, lights))[-1]
    kept = [solution for solution in solutions if lights <= set(solution)]
    assert (step.kind == "wrong") == (not kept)
    assert all(set(step.true) <= set(solution) for solution in kept)
    blamed = {atom("light", move.unknown.numbers, 1) for move in step.wrong}
    assert kept or (blamed <= lights and not any(blamed <= set(each) for each in solutions))


@given(bridges_boards(), st.data())
def test_a_bridge_is_wrong_just_when_no_solution_has_that_many(board, data):
    solutions = oracles.bridges(board)
    assume(solutions and board.links())
    start, end = data.draw(st.sampled_from(board.links()))
    number = data.draw(st.integers(1, board.max_bridges))
    enough = {atom("bridges", start + end, more) for more in range(number, 5)}
    step = hint(board, decode(board, [atom("bridges", start + end, number)]))[-1]
    assert (step.kind == "wrong") == all(map(enough.isdisjoint, solutions))


@pytest.mark.parametrize(
    ("words", "code", "start"),
    [
        ([LIGHT], 0, "The 1 at (6,1) has only one free neighbour, so (5,1) holds a light."),
        ([LIGHT, "light(2,2)"], 1, "The light at (2,2) is wrong. Suppose it stays. That light"),
        ([LIGHT, "light(1,2)"], 1, "The light at (1,2) is on a wall."),
        ([LIGHT, "light(9,9)"], 1, "The light at (9,9) is off the board."),
        ([LIGHT, "light(5,1) light(5,2)"], 1, "The light at (5,2) is wrong: with it, the lights"),
        (["light", "0..", "0x."], 0, "Only (1,3) can still light (1,2)"),
        (["light", "0..", "0xx"], 1, "The cross at (1,3) is wrong: with it, nothing can light"),
        (["light", "x0..", "x0.o"], 0, "The board is solved."),
        (["2x2:d", "o./.x"], 1, "The light at (1,1) and the cross at (2,2) cannot both be right."),
        (["2x2:d"], 0, "Logic goes no further"),
        (["light", "3.", "3o"], 1, "There is no solution."),
        (["bridges", "2.2/.../2.2", "2=2/.../2.2"], 1, "The second bridge between (1,1) and (1,3)"),
        (["bridges", "2.2", "bridge(1,1,1,3,3)"], 1, "3 bridges join (1,1) and (1,3), but the"),
        (["bridges", "2.2", "bridge(1,1,1,2,1)"], 1, "The bridge from (1,1) to (1,2) does not"),
        (["bridges", "2-2/|../2.2"], 0, "The 2 at (1,3) needs one more bridge"),
        (["o#../..4./...."], 0, "The 4 at (2,3) needs a light on every side"),
    ],
)
def test_what_a_hint_says(words, code, start):
    found, said = reason(*words)
    assert (found, said[: len(start)]) == (code, start)
    assert run("hint", *words).code == code


def test_a_hint_can_be_pasted_back_as_the_position():
    drawn = run("hint", LIGHT).out
    assert reason(LIGHT, "-", stdin=drawn) == reason(LIGHT, "light(5,1)")


def test_a_long_way_to_the_next_move_is_cut_short_unless_asked_for():
    position = "light(5,1) light(3,2) light(6,5)"
    short, whole = (run("hint", LIGHT, position, "--json", *more) for more in ([], ["--to-move"]))
    assert len(short.json_lines) == 3 and "--to-move" in short.err
    assert whole.json_lines[:3] == short.json_lines and whole.json_lines[-1]["true"]


def test_a_position_of_another_size_is_refused():
    ran = run("hint", LIGHT, "o./..")
    assert ran.code == 2 and "this grid is 2 x 2, but the board is 7 x 7" in ran.err


@pytest.mark.parametrize(
    ("grid", "apart"),
    [
        ("2-2/.../2.2", ["2.2/.../2.2", "bridge(1,1,1,3,1)"]),
        ("2-2/---/2-2", ["2.2/.../2.2"]),
        ("2-2", ["2.2"]),
    ],
)
def test_a_dash_is_a_bridge_where_the_water_is_dots(grid, apart):
    result = run("hint", "bridges", grid)
    assert result.code == 0
    assert result.out == run("hint", "bridges", *apart).out
