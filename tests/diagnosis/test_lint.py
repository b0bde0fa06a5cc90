"""Each check finds its fault at its place, and nothing in a right program."""

import pytest

from solvers.diagnosis.interface import Interface
from solvers.diagnosis.lint import CHECKS, lint
from solvers.diagnosis.splices import applied
from solvers.diagnosis.tree import Tree
from tests.support.encodings import changed, program
from tests.support.folders import PAINTS

EDGES = frozenset({("e", 2)})
TASK = Interface(EDGES, frozenset({("paint", 2)}), ("k",), needed=EDGES, optimises=False)


def found(text, task=TASK):
    return list(lint(Tree(program(text)), task, *CHECKS))


@pytest.mark.parametrize(
    ("code", "text", "line", "names"),
    [
        ("syntax", changed("C), paint", "C),, paint", PAINTS), 3, ()),
        ("unsafe", PAINTS + ":- not paint(X,1).", 5, ("X",)),
        ("underived", "\npaints(X,1) :- e(X,_). #show paint/2.", 2, ("paint/2",)),
        ("show", PAINTS + "#show node/1.", 5, ()),
        ("show", changed("#show paint/2.", "", PAINTS), None, ()),
        ("instance", PAINTS + "e(1,2;2,3).", 5, ("e/2",)),
        ("instance", PAINTS + "e(X,X+1) :- X = 1..3.", 5, ("e/2",)),
        ("undefined", changed(":- node", ":- ndoe", PAINTS), 2, ("ndoe/1",)),
        ("minimize", PAINTS + ":~ paint(X,C). [C,X]", 5, ()),
        ("unused", "paint(1,1). #show paint/2.", None, ("e/2",)),
        ("unset-constant", changed("1..k", "1..m", PAINTS), 2, ("m",)),
        ("instance-constant", PAINTS + "#const k=3.", 5, ("k",)),
    ],
)
def test_a_fault_has_one_finding(code, text, line, names):
    (only,) = found(text)
    assert (only.code, only.span.file, only.span.line, only.names) == (code, "mine.lp", line, names)


@pytest.mark.parametrize(
    "text",
    [
        PAINTS,
        PAINTS + "#defined ban/1. :- ban(C), paint(_,C).",
        PAINTS + "e(Y,X) :- e(X,Y).",
        PAINTS.replace("paint", "c").replace("c/2.", ". #show paint(X,C) : c(X,C)."),
        PAINTS + "#include <incmode>. #program check(t). :- query(t), t < k.",
    ],
)
def test_a_right_program_has_none(text):
    assert found(text) == []


def test_a_secret_input_is_neither_undefined_nor_suggested():
    task = TASK._replace(secret_inputs=frozenset({("ban", 1)}), complete=True)
    (only,) = found(PAINTS + ":- ban(1), bann(1).", task)
    assert (only.names, only.evidence[0].sentence) == (("bann/1",), "So it is always false.")


@pytest.mark.parametrize(
    ("right", "wrong"), [("node(X).", "node(X)"), (";Y) :-", ";Y) :="), ("1..k)", "1..k")]
)
def test_a_syntax_error_comes_with_its_cure(right, wrong):
    broken = program(changed(right, wrong, PAINTS))
    (error,) = lint(Tree(broken), TASK, "syntax")
    assert applied(broken.text, error.cures[0].splices) == program(PAINTS).text


def test_a_dot_is_missing_where_the_next_rule_could_be_read_as_its_body():
    text = "{ paint(X,1..k) } :- e(X,X)\n:- e(X,Y), paint(X,C), paint(Y,C).\n"
    (error,) = lint(Tree(program(text)), TASK, "syntax")
    assert applied(text, error.cures[0].splices) == text.replace("e(X,X)", "e(X,X).")
