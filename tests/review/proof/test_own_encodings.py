"""Our quick encodings have the answers of our plain ones."""

import re
from dataclasses import replace

import pytest

from solvers.course.builtin import open_assignment
from solvers.engine.budget import Budget
from solvers.engine.program import from_text, shipped, shipped_path
from solvers.review.proof.prover import Prover

# Sums of open clues are hard, so the larger boards, where bridges can cross, get fewer clues.
FEW_CLUES = """
rows(r). cols(c). { no_cycles }.
{ island(R,C,(any;1..2)) } 1 :- R = 1..r, C = 1..c.
:- not island(_,_,_).
"""
TUNED = {
    "light": [(5, 5, None), (1, 9, None)],
    "bridges": [(1, 3, None), (2, 2, None), (3, 3, FEW_CLUES)],
}
SHORTCUTS = {"bridges": [(2, 3, None), (3, 3, FEW_CLUES)], "pipes": [(3, 3, None)]}


def each(table):
    return [pytest.param(n, *s, id=f"{n}-{s[0]}x{s[1]}") for n in table for s in table[n]]


def assert_proved(assignment, encoding, rows, cols, space=None):
    if space:
        narrower = assignment.space._replace(program=from_text(space, "space.lp"))
        assignment = replace(assignment, space=narrower)
    decision = Prover(assignment, {"r": rows, "c": cols}).compare(encoding, Budget.worth(150))
    assert decision.result == "proved", decision


def test_no_encoding_is_left_out():
    assert {path.stem for path in shipped_path("tuned").glob("*.lp")} == set(TUNED)
    assert {path.stem for path in shipped_path("open").glob("*.lp")} == {"light"}
    plain = shipped_path("").glob("*.lp")
    assert {path.stem for path in plain if b"% Speed" in path.read_bytes()} == set(SHORTCUTS)


@pytest.mark.parametrize(("name", "rows", "cols", "space"), each(TUNED))
def test_a_tuned_encoding_has_the_answers_of_the_plain_one(name, rows, cols, space):
    assert_proved(open_assignment(name), shipped(f"tuned/{name}"), rows, cols, space)


@pytest.mark.parametrize(("name", "rows", "cols", "space"), each(SHORTCUTS))
def test_the_shortcuts_change_no_answer(name, rows, cols, space):
    paragraphs = shipped_path(f"{name}.lp").read_text(encoding="utf-8").split("\n\n")
    plain = "\n\n".join(each for each in paragraphs if not re.search(r"(?m)^% Speed", each))
    assignment = replace(open_assignment(name), model=from_text(plain, "plain.lp"))
    assert len(assignment.model.text.split()) < len(shipped(name).text.split())
    assert_proved(assignment, shipped(name), rows, cols, space)


def test_the_open_board_has_the_answers_of_whichever_board_is_assumed():
    light = open_assignment("light")
    renamed = light.space.program.text.replace("empty", "is_empty").replace("digit", "is_digit")
    assumptions = """
    :- is_empty(X,Y), not empty(X,Y).
    :- is_digit(X,Y,D), not digit(X,Y,D).
    :- not is_empty(X,Y), not is_digit(X,Y,_), wall(X,Y).
    """
    facts = "empty(X,Y) :- is_empty(X,Y). digit(X,Y,D) :- is_digit(X,Y,D)."
    plain = replace(light, model=from_text(light.model.text + facts, "plain.lp"))
    opened = from_text(shipped("open/light").text + assumptions, "open.lp")
    assert_proved(plain, opened, 3, 3, renamed)
