"""`puzzlingo explain` as a user runs it."""

import pytest

import solvers
from solvers.deduction import search
from solvers.deduction.explanation import explain
from tests.support import oracles
from tests.support.browser import page  # noqa: F401
from tests.support.cli import run
from tests.support.explaining import assert_sound

LIGHT = "7x7:aBdBe2Bb3o2b1BeBdBa"
BRIDGES = "8x8m2:3c3b2a3c2e2c2h3b4i5a5a3a3d3a2b4a3"
NEEDS_A_SIDE_CASE = ".3?/24./1?1"


def flat(text):
    return " ".join(text.split())


def test_json_gives_the_atoms_that_each_step_decides():
    ran = run("explain", "4x3:aBd4e", "--json")
    first, last = ran.json_lines
    assert ran.code == 0
    assert first["true"] == ["light(1,3)", "light(2,2)", "light(2,4)", "light(3,3)"]
    assert "light(2,1)" in first["false"]
    assert (first["rules"], first["cells"]) == (["clue(2,3)"], [[2, 3]])
    assert (last["true"], last["difficulty"]) == (["light(1,1)"], "easy")


def test_the_board_shows_the_reason_and_what_it_decides():
    out = run("explain", "4x3:aBd4e", "--ascii").out
    assert "2 | + (*)>4<(*)|" in out
    assert out.endswith("Solved in 2 steps. Difficulty: easy.\n")
    assert "|" not in run("explain", "4x3:aBd4e", "--ascii", "--brief").out


def test_an_ambiguous_board_ends_in_its_open_choice():
    ran = run("explain", "bridges", "3.3/.../3.3")
    assert ran.code == 0
    assert "(1,1) and (1,3) may be joined by one bridge or by two" in flat(ran.out)


def test_a_conflict_leaves_out_the_clues_that_play_no_part():
    ran = run("explain", "light", "0.3./..../..2.", "--json")
    (step,) = ran.json_lines
    assert (ran.code, step["kind"], step["rules"]) == (1, "conflict", ["clue(1,1)", "clue(1,3)"])
    assert step["conflict"][1] == "the 3 at (1,3) must have three lights beside it"


def test_solve_points_to_explain():
    assert "puzzlingo explain" in run("solve", "bridges", "1.1/.../1.1").out


def test_a_broken_maze_shows_where_each_walk_ends():
    ran = run("explain", "pipes", "S-7/|.|/L-.", "--ascii")
    assert ran.code == 1
    assert "the way east from S runs into the ground at (3,3)" in ran.out
    assert "3 | L---X |" in ran.out


def test_a_step_that_no_chain_reaches_goes_into_a_side_case():
    board = solvers.read(NEEDS_A_SIDE_CASE, "bridges")
    steps = list(explain(board))
    assert_sound(board, steps)
    assert any(", for suppose a bridge joins" in step.reason for step in steps)


def test_a_step_too_deep_for_side_cases_names_its_rules(monkeypatch):
    argue = search.argue
    monkeypatch.setattr(search, "argue", lambda *given: argue(*given, side_cases=0))
    board = solvers.read(NEEDS_A_SIDE_CASE, "bridges")
    steps = list(explain(board))
    assert_sound(board, steps)
    assert any("every way of going on breaks one of these rules" in s.reason for s in steps)
    shared = set.intersection(*map(set, oracles.bridges(board)))
    assert {atom for step in steps for atom in step.true} == shared


def test_a_time_limit_changes_nothing_unless_it_is_reached():
    assert run("explain", LIGHT, "-t", 100) == run("explain", LIGHT)
    assert run("explain", "60x60:" + "z" * 138 + "l", "-t", 0.01).code == 3


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["square1", "kite/square"], "Square-1 has no explanations"),
        (["101x100:" + "z" * 388 + "l"], "past the limit of 10,000 cells"),
    ],
)
def test_refusals(words, message):
    ran = run("explain", *words)
    assert (ran.code, ran.out) == (2, "") and message in ran.err


def test_the_page_never_replaces_the_input(tmp_path):
    path = tmp_path / "board.txt"
    path.write_text(LIGHT)
    assert run("explain", path, "--html", path).code == 2
    assert path.read_text() == LIGHT


@pytest.mark.parametrize("words", [[LIGHT], [BRIDGES], ["pipes", "S-7/|.|/L-J"], ["light", "3."]])
def test_the_page_plays_every_step(page, tmp_path, words):  # noqa: F811
    path = tmp_path / "steps.html"
    steps = run("explain", *words, "--html", path, "--json").json_lines
    page.goto(path.as_uri())
    page.wait_for_selector("#counter:not(:empty)")
    before = page.inner_html("#board")
    page.keyboard.press("End")
    page.wait_for_selector(f"#counter:text-is('{len(steps)} / {len(steps)}')")
    assert page.inner_text("#sentence").startswith(steps[-1]["reason"])
    assert page.inner_html("#board") != before
