"""Only what speaks of cells is drawn as a grid."""

import pytest

from solvers.review.judge_and_view import FolderView
from tests.support.encodings import program

QUEENS = ":- q(R,C), q(S,D), R < S, S-R = |C-D|."
STEPS = "near(X,Y,X+1,Y) :- cell(X,Y). near(X,Y,X,Y+1) :- cell(X,Y). :- q(X,Y), near(X,Y,_,_)."
ROUTE = "{ at(X+D,Y+E,T+1) : step(D,E) } = 1 :- at(X,Y,T)."


def drawn(model, facts, answer):
    return FolderView(None, (program(model),))(program(facts), answer.split(), ())


@pytest.mark.parametrize(
    ("model", "facts", "answer", "grids"),
    [
        (QUEENS, "", "q(1,2) q(2,1)", ["answer q(row,col)"]),
        (":- q(R,C), q(S,D), R+C = S+D.", "", "q(1,2)", ["answer q(row,col)"]),
        (STEPS, "cell(1..2,1..2).", "q(1,2)", ["answer q(row,col)"]),
        ("", "", "v(1,1,a) v(1,2,b) v(2,1,b) v(2,2,a)", ["answer v(row,col,_)"]),
        (":- #sum { W,I : p(I), item(I,W,_) } > 3.", "item(1,1,2;2,2,1).", "p(1)", []),
        (":- s(A,S), s(B,U), t(A,D), U < S+D.", "t(1,2;2,1).", "s(1,0) s(2,1)", []),
        (":- e(X,Y), |X-Y| > 2.", "e(1,2;2,1).", "c(1,1) c(1,2) c(2,1) c(2,2)", []),
        (":- n(X,Y), d(X,Y,9).", "d(1..2,1..2,0).", "n(1,2) n(2,1)", ["given d(row,col,_)"]),
        (ROUTE, "", "at(1,1,0) at(2,1,1) at(2,2,2) at(1,2,3)", []),
    ],
)
def test_a_grid_takes_arithmetic_on_both_sides_or_a_full_rectangle(model, facts, answer, grids):
    assert [figure.title for figure in drawn(model, facts, answer).figures] == grids


def test_a_route_is_listed_by_its_steps_and_a_board_by_its_sides():
    lists = drawn(ROUTE, "field(1..3,1..2).", "at(1,1,1) at(2,1,0)").lists
    assert [each.atoms for each in lists] == [("field(1..3,1..2)",), ("at(2,1,0)", "at(1,1,1)")]
