"""Reading answers, and the rule checkers against brute force."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import solvers
from solvers.base.style import ASCII, PLAIN, Style
from solvers.puzzles.bridges.board import Bridge
from tests.support import oracles
from tests.support.boards import BOARDS

LIGHT = solvers.read(".#../..4./....")
BRIDGES = solvers.read("1..3/..../...2", "bridges")
LIGHTS = ["light(1,1)", "light(1,3)", "light(2,2)", "light(2,4)", "light(3,3)"]


@pytest.mark.parametrize(
    ("board", "answer"),
    [
        (LIGHT, "*#*./.*4*/..*."),
        (LIGHT, "3 4\no x o -\n- o 4 o\n- - o -"),
        (LIGHT, " ".join(LIGHTS)),
        (LIGHT, repr(LIGHTS)),
        (LIGHT, "% mine\nlight(1,(1;3)). light(2,2).\nlight(2, 4). light(3,3)."),
        (LIGHT, f"Solving...\nAnswer: 1 (Time: 0.1s)\n{' '.join(LIGHTS)}\nSATISFIABLE\n"),
        (LIGHT, str({"Call": [{"Witnesses": [{"Value": LIGHTS}]}]}).replace("'", '"')),
        (LIGHT, str({"solutions": [LIGHTS]}).replace("'", '"')),
        (LIGHT, LIGHTS),
        (BRIDGES, "1--3\n...H\n...2"),
        (BRIDGES, "3 4\n- 1 1 -\n- - - b\n- - - -"),
    ],
)
def test_a_right_answer_in_any_spelling(board, answer):
    assert solvers.check(board, answer) == []


@pytest.mark.parametrize(
    ("puzzle", "board", "answer", "rule", "cells"),
    [
        ("light", "...", "*.*", "shine", {(1, 1), (1, 3)}),
        ("light", ".#.", "*#.", "dark", {(1, 3)}),
        ("light", ".0", "*0", "clue", {(1, 1), (1, 2)}),
        ("light", ".#", "light(1,1) light(1,2)", "placement", {(1, 2)}),
        ("bridges", "2.2", "2-2", "clue", {(1, 1)}),
        ("bridges", "3.3", "bridge(1,1,1,3,3)", "limit", {(1, 1), (1, 3)}),
        ("bridges", "2.2/.../2.2", "2=2/.../2=2", "connected", {(3, 1), (3, 3)}),
        ("bridges", ".1./1.1/.1.", "bridge(1,2,3,2,1) bridge(2,1,2,3,1)", "crossing", {(2, 2)}),
        ("bridges", "121", "bridge(1,1,1,3,1)", "placement", {(1, 1), (1, 3)}),
        ("bridges", "3x3m2L:2a2c2a2", "2-2/|.|/2-2", "cycle", {(3, 1), (3, 3)}),
        ("pipes", "S-7/|.|/L-J", "start_tile(se) farthest(4) enclosed(0)", "enclosed", {(2, 2)}),
        ("pipes", "S-7/|.|/L-J", "start_tile(se) farthest(8) enclosed(1)", "farthest", {(3, 3)}),
    ],
)
def test_a_broken_rule_is_named_with_its_cells(puzzle, board, answer, rule, cells):
    first = solvers.check(solvers.read(board, puzzle), answer)[0]
    assert (first.rule, set(first.cells)) == (rule, cells)


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ("ligth(1,1)", "did you mean light?"),
        ("light(1,a)", "is not an atom of light/2"),
        ("light(4294967297,1)", "past the limit"),
        ("light(1,1) and light(1,3)", ":1:12: and is not an atom"),
        ("light(é,1)", "is not an atom"),
        ("*#/..", "this grid is 2 x 2, but the board is 3 x 4"),
        ('{"Call": 3}', "not the output of clingo"),
        ("Solving...\nUNSATISFIABLE\n", "no answer set"),
    ],
)
def test_an_unreadable_answer_is_refused(answer, message):
    with pytest.raises(solvers.InputError) as raised:
        solvers.check(LIGHT, answer)
    assert message in str(raised.value)


@pytest.mark.parametrize(
    ("puzzle", "board", "answer", "message"),
    [
        ("light", ".1", "*2", "(1,2) is a 2 here, but not on the board"),
        ("bridges", "1.1", "2-2", "(1,1) is '2' here, but '1' on the board"),
        ("bridges", "1.2.1", "1---1", "(1,3) is '-' here, but '2' on the board"),
        ("bridges", "1..3/..../...2", "1--3/---H/---2", "water is '.'"),
    ],
)
def test_a_grid_that_contradicts_the_board_is_refused(puzzle, board, answer, message):
    with pytest.raises(solvers.InputError) as raised:
        solvers.check(solvers.read(board, puzzle), answer)
    assert message in str(raised.value)


@pytest.mark.parametrize("spell", [str, lambda path: path])
def test_an_answer_in_a_file(tmp_path, spell):
    (tmp_path / "answer").write_text(" ".join(LIGHTS), encoding="utf-16")
    assert solvers.check(LIGHT, spell(tmp_path / "answer")) == []


def _any_atom(name, board):
    if name == "light":
        return st.builds("light({},{})".format, *map(st.integers, (1, 1), (board.rows, board.cols)))
    cells = st.sampled_from([island.cell for island in board.islands])
    return st.builds(Bridge, cells, cells, st.integers(1, 3)).map(str)


@pytest.mark.parametrize("name", ["light", "bridges"])
@settings(max_examples=150)
@given(data=st.data())
def test_the_checker_accepts_just_what_brute_force_finds(name, data):
    board = data.draw(BOARDS[name])
    right = oracles.ORACLES[name](board)
    answer = set(data.draw(st.sampled_from(right or [[]])))
    changes = _any_atom(name, board) | st.sampled_from(sorted(answer)) if answer else st.nothing()
    answer ^= data.draw(st.sets(changes | _any_atom(name, board), max_size=2))
    assert (solvers.check(board, answer) == []) == (sorted(answer) in right)


@pytest.mark.parametrize("name", ["light", "bridges"])
@given(data=st.data(), style=st.sampled_from([PLAIN, ASCII, Style(colour=True)]))
def test_a_drawn_solution_can_be_pasted_back(name, data, style):
    board = data.draw(BOARDS[name])
    for solution in solvers.solve(board).solutions:
        assert solvers.check(board, board.puzzle.view.text(board, solution, (), style)) == []
