"""Small assignments, written to a folder."""

from solvers.course.builtin import open_assignment
from tests.support.suites import write

COLOURING = {
    "assignment.toml": (
        'file = "mine.lp"\nanswers = "some"\nconstants = ["k"]\n\n[sizes]\nn = [2, 4]\nk = [1, 3]\n'
    ),
    "model.lp": """hidden(X;Y) :- e(X,Y).
% Generate: every node has one colour.
{ paint(X,1..k) } = 1 :- hidden(X).
% Test: neighbours differ in colour.
:- e(X,Y), paint(X,C), paint(Y,C).
#show paint/2.
""",
    "space.lp": "{ e(X,Y); e(Y,X) } 1 :- X = 1..n, Y = X+1..n.\n:- not e(_,_).\n#show e/2.\n",
}
PAINTS = """node(X;Y) :- e(X,Y).
{ paint(X,1..k) } = 1 :- node(X).
:- e(X,Y), paint(X,C), paint(Y,C).
#show paint/2.
"""

COVER = {
    "assignment.toml": 'file = "mine.lp"\nanswers = "optimal"\n\n[sizes]\nn = [2, 4]\n',
    "model.lp": """% Generate: only nodes are picked.
{ pick(X;Y) } :- e(X,Y).
% Test: every edge has a picked end.
:- e(X,Y), not pick(X), not pick(Y).
#minimize { 1,X : pick(X) }.
#show pick/1.
""",
    "space.lp": "{ e(X,Y) } :- X = 1..n, Y = X+1..n.\n#show e/2.\n",
}

LATIN = {
    "assignment.toml": 'file = "mine.lp"\n\n[sizes]\nn = [1, 3]\n',
    "model.lp": """#defined given/3.
n(1..N) :- size(N).
% Generate: every cell holds one number.
{ at(R,C,V) : n(V) } = 1 :- n(R), n(C).
% Test: the givens are kept.
:- given(R,C,V), not at(R,C,V).
% Test: no line repeats a number.
:- at(R,C,V), at(R,D,V), C < D.
:- at(R,C,V), at(S,C,V), R < S.
#show at/3.
""",
    "space.lp": (
        "size(n).\n{ given(R,C,1..n) } 1 :- R = 1..n, C = 1..n.\n#show size/1.\n#show given/3.\n"
    ),
}


def opened(folder, files, **changed):
    """The assignment with these files. `model="..."` replaces model.lp, `toml` the settings."""
    names = {name: "assignment.toml" if name == "toml" else f"{name}.lp" for name in changed}
    return open_assignment(write(folder, files | {names[n]: t for n, t in changed.items()}))
