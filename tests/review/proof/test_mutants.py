"""Mutants of our encodings on tiny boards, against brute force. PUZZLINGO_MUTANTS=all for all."""

from collections import Counter
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from solvers.course.builtin import open_assignment
from solvers.engine.budget import Budget
from solvers.engine.program import from_text, joined
from solvers.review.proof.prover import Prover
from solvers.review.repair.mutants import mutants
from tests.support.encodings import EVERY_MUTANT
from tests.support.random_programs import answers_of

# A size, what narrows its space to a few dozen boards, and how many mutants are tried by default.
TINY = {
    "light": ({"r": 2, "c": 2}, ":- digit(X,Y,D), (X,Y) != (1,1). :- digit(_,_,4).", 16),
    "bridges": (
        {"r": 2, "c": 2},
        ":- max_bridges(_). :- island(R,C,N), N != any, (R,N) != (1,2). :- not island(1,1,_).",
        5,
    ),
    "pipes": (
        {"r": 2, "c": 2},
        ":- not start(1,1). :- tile(R,C,T), T != sw, T != ne, T != nw. :- tile(2,2,sw).",
        3,
    ),
    "square1": ({"ends": 1}, ':- start(T,B), (T,B) != ("kite","kite"), (T,B) != ("8","8").', 0),
}


@pytest.mark.parametrize("name", [name for name, (*_, few) in TINY.items() if few or EVERY_MUTANT])
def test_mutants_are_decided_as_brute_force_does(name):
    size, narrower, few = TINY[name]
    assignment = open_assignment(name)
    space = joined([assignment.space.program, from_text(narrower, "narrower")])
    assignment = replace(assignment, space=assignment.space._replace(program=space))
    constants = [f"--const={key}={value}" for key, value in size.items()]
    boards = set(answers_of(space.text, (), "all", constants))
    wanted = cache(lambda board: answers_of(assignment.model.text, board, "all"))
    prover, results = Prover(assignment, size), Counter()
    every = mutants(assignment.model)
    for mutant in every if EVERY_MUTANT else Random(0).sample(every, few):
        decision = prover.compare(mutant.program, Budget.worth(60))
        results[decision.result] += 1
        if decision.result == "refuted":
            board = frozenset(decision.facts)
            assert board in boards, mutant.words
            assert answers_of(mutant.program.text, board, "all") != wanted(board), mutant.words
        elif decision.result == "proved":
            for board in boards:
                assert answers_of(mutant.program.text, board, "all") == wanted(board), mutant.words
    assert results["unknown"] < results.total() / 4, results
    assert results["refuted"], results
