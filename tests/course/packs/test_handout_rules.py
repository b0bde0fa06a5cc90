"""Which rules of the model a hand-out may hold."""

import re

import pytest

from solvers.base.errors import InputError
from solvers.course.builtin import open_assignment
from solvers.course.examples import EXAMPLES
from solvers.course.packs.secrecy import refuse_copies
from solvers.engine.program import from_text, shipped_path
from tests.support.folders import COVER, opened

CHOICE = "{ pick(X;Y) } :- e(X,Y).\n"
TEST = ":- e(X,Y), not pick(X), not pick(Y).\n"
COSTS = "#minimize { 1,X : pick(X) }.\n"


@pytest.fixture(scope="module")
def cover(tmp_path_factory):
    return opened(tmp_path_factory.mktemp("cover"), COVER)


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        (f"a.\n% {TEST}", [2]),
        (f"% {CHOICE}%\n%% {COSTS}", [1, 3]),
        (f"{CHOICE}% {CHOICE}% {TEST}", [3]),
        (f"%* Solution\n\n * {TEST} *%", [3]),
        ("% Hint: `:-e( A,B ),not pick(B);not pick(A)`, or so", [1]),
        (f'% Say "{TEST.strip()}"', [1]),
        ("% :- e(X,Y),\n%    not\n%    pick(X), not pick(Y).", [1]),
        ("% :- e(X,Y), not pi\n% ck(X), not pick(Y).", [1]),
        ("% :- e(X,Y), % an edge\n%  not pick(X), not pick(Y).", [1]),
        ("%*\n:- e(X,Y),\n% neither end\nnot pick(X), not pick(Y).\n*%", [2]),
        ("a. % :- e(X,Y),\nb. % not pick(X), not pick(Y).", [1]),
        ("% { e(A,B) } :- A = 1..n, B = A+1..n.", [1]),
    ],
)
def test_a_rule_in_a_comment_is_refused_with_its_line(cover, text, lines):
    with pytest.raises(InputError) as refusal:
        refuse_copies(cover, [from_text(text, "t.lp")])
    assert list(map(int, re.findall(r"t\.lp:(\d+)", refusal.value.cause))) == lines


def test_all_rules_are_refused_even_as_code_in_two_files(cover):
    files = [from_text(CHOICE + COSTS, "t.lp"), from_text(TEST.replace("X", "Z"), "view.lp")]
    with pytest.raises(InputError, match=r"all the rules .* t\.lp and view\.lp"):
        refuse_copies(cover, files)


@pytest.mark.parametrize(
    "text",
    [
        f"{CHOICE}{COSTS}#show pick/1.",
        f"% This is given: {CHOICE}{CHOICE}",
        "% Input: e(X,Y). Output: pick(X), as in { pick(1), pick(2) }.\n% #show pick/1.",
        "% A constraint looks like :- e(X,X).",
    ],
)
def test_a_start_and_a_description_are_no_leak(cover, text):
    refuse_copies(cover, [from_text(text, "t.lp")])


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_examples_templates_are_no_leak(name):
    example = open_assignment(shipped_path(f"assignments/{name}"))
    refuse_copies(example, [example.template])
