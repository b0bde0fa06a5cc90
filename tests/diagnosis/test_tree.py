"""The tree answers as clingo would, and knows where everything stands."""

import pytest
from clingo.ast import parse_string

from solvers.diagnosis import syntax
from solvers.diagnosis.constants import Constants, stated_by
from solvers.diagnosis.parsed import Parsed
from solvers.diagnosis.span import Span
from solvers.diagnosis.tree import Tree, derived, used
from solvers.engine.program import load, shipped
from tests.support.encodings import program
from tests.support.suites import write


def statements(text):
    found = []
    parse_string(text, found.append)
    return found[1:]


@pytest.mark.parametrize("name", ["light", "bridges", "pipes", "reachability"])
def test_the_tree_has_the_statements_that_clingo_sees(name):
    parts = [each for statement in Tree(shipped(name)) for each in statements(statement.whole.text)]
    assert parts == statements(shipped(name).text)


@pytest.mark.parametrize(
    "text",
    [
        "p(1;2,3) :- q(X;X,Y), not not -r(X).",
        "1 { a(X) : b(X); c } 2 :- #sum { W,f(X) : d(X,W) } > 1, e(X) : g(X); h.",
        "a ; b : c :- not 1 { d }. not e :- f(g).",
        "#count { X : a(X) : b(X) } = 1. :~ c(X). [X@1,d] #maximize { 1,e : f }.",
        "#external a(X) : b(X). #heuristic c(X) : d(X). [1,true] #edge (e,f) : g.",
        "#show a(X) : b(X). #project c(X) : d(X). #project e/1. #defined f/1.",
        ":- &sum { x(1) : p(1) } > 2, q.",
        "a. #program later. b :- c. #program base. d.",
    ],
)
def test_it_finds_the_predicates_that_clingo_finds(text):
    parsed = Parsed(program(text))
    heads = {each.predicate for each in parsed.definitions if not each.only_shows}
    every = syntax.predicates(*(each.node for each in parsed.statements))
    assert (derived(parsed.tree), derived(parsed.tree) | used(parsed.tree)) == (heads, every)


@pytest.mark.parametrize(
    ("shows", "printed"),
    [
        ("", "-b/0 a/1"),
        ("#show.", ""),
        ("#show -b/0.", "-b/0"),
        ("#show c(X) : a(X).", "-b/0 a/1 c/1"),
        ("#program later. #show a/1. #show c : -b.", "a/1"),
    ],
)
def test_what_is_printed(shows, printed):
    assert sorted(map(syntax.spelt, Tree(program(f"a(1). -b. {shows}")).printed)) == printed.split()


def test_a_span_counts_characters_in_the_authors_own_file(tmp_path):
    more = '% ü\nname("ü"). :- p(X), % why\n   X = 2.\n'
    write(tmp_path, {"main.lp": 'a.\n#include "more.lp".\n', "more.lp": more})
    parsed = Parsed(load(tmp_path / "main.lp", within=tmp_path))
    constraint = parsed.statements[-1]
    assert constraint.span == Span("more.lp", 2, 12, 3, 10, ":- p(X), X = 2.")
    assert parsed.written(constraint.body[0]) == "p(X)"


@pytest.mark.parametrize(
    ("text", "role"),
    [
        ("p(1..n).", "numbers"),
        ("p(X-n) :- q(X).", "numbers"),
        ("{ a } = n.", "numbers"),
        (":~ a. [1@n]", "numbers"),
        ("#minimize { n,x : a }.", "numbers"),
        (":- p(X), X < n.", "ordered"),
        (":- #max { X : p(X) } > n.", "ordered"),
        (":- p(X), X = (m;n).", "values"),
        ("p((m;n),1).", "values"),
        (":- p(-n).", None),
        (":- X = f(n).", None),
    ],
)
def test_a_constant_has_the_role_that_its_place_gives_it(text, role):
    constants = Constants(Tree(program(text)))
    roles = [each for each in ("numbers", "ordered", "values") if "n" in getattr(constants, each)]
    assert ("n" in constants.used, roles) == (True, [role] if role else [])


def test_predicates_and_parameters_are_no_constants():
    text = "#include <incmode>. #const k=1. #show a/0. #program step(t). a :- b(t-1)."
    assert not Constants(Tree(program(text))).used


def test_an_instance_states_its_constants():
    instance = program("p(1). #const a=1. #const b=2. [override]")
    assert (list(stated_by(instance)), list(stated_by(instance, False))) == (["a", "b"], ["a"])
