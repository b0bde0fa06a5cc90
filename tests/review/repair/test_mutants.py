import pytest

from solvers.engine.program import from_text
from solvers.review.repair.mutants import mutants


@pytest.mark.parametrize(
    ("rule", "kind", "mutant"),
    [
        (":- p(X), q(X).", "drop", ""),
        (":- p(X), q(X).", "remove", ":- p(X)."),
        (":- p(X), q(X).", "sign", ":- p(X), not q(X)."),
        ("a :- b.", "remove", "a."),
        ("a :- not b.", "guess", "{ a }."),
        (":- p(X), X < 3.", "comparison", ":- p(X), X <= 3."),
        (":- p(X), X < 3.", "number", ":- p(X), X < 4."),
        (":- e(X,Y), p(X).", "swap", ":- e(Y,X), p(X)."),
        (":- e(X,Y), p(X).", "variable", ":- e(X,Y), p(Y)."),
        ("p(2*X) :- q(X).", "shift", "p(2*(X-1)) :- q(X)."),
        ("p(X;Y) :- e(X,Y).", "remove", "p(X) :- e(X,Y)."),
        ("1{ p(X) : q(X) }2.", "bound", "{ p(X) : q(X) }2."),
        (":- not 1 { p(X) } 2.", "bound", ":- not 1 { p(X) }."),
        ("{ p(X) } 1 :- q(X).", "range", "{ p(X) : q(X) } 1."),
        ("{ p(X) } :- q(X).", "guess", "p(X) :- q(X)."),
        ("#minimize { 1,X : p(X) }.", "remove", "#minimize { 1 : p(X) }."),
        ("#minimize { 1,X : p(X) }.", "function", "#maximize { 1,X : p(X) }."),
        (":~ p(X), q(X). [1,X]", "remove", ":~ q(X). [1,X]"),
        (':- p("a.b, %c"), q.', "remove", ':- p("a.b, %c").'),
    ],
)
def test_each_kind_of_slip_is_made_in_the_text_as_written(rule, kind, mutant):
    made = mutants(from_text(f"% a comment\n{rule}", "model.lp"))
    (found,) = (each for each in made if each.words == mutant)
    assert (found.kind, found.line) == (kind, 2)
    assert found.program.text.split("\n")[1] == mutant


def test_no_mutant_is_unsafe():
    made = [mutant.words for mutant in mutants(from_text("p(X) :- q(X).", "model.lp"))]
    assert "p(X) :- p(X)." in made
    assert not {"p(X).", "p(X) :- not q(X).", "p(_) :- q(X)."} & set(made)
