"""The hints name the rule at fault, and what they say of it is true by plain clingo."""

import json
from functools import cache
from itertools import islice
from pathlib import Path
from random import Random

import pytest

from solvers.course.builtin import open_assignment
from solvers.diagnosis.claim import Claim
from solvers.diagnosis.lint import lint
from solvers.diagnosis.tree import Tree
from solvers.engine.budget import Budget
from solvers.review.repair import report
from solvers.review.repair.attempt import attempt
from solvers.review.repair.interface import interface_of
from solvers.review.repair.repairer import repair
from solvers.review.search.larger_sizes import thin
from solvers.review.space import Space
from tests.support.claims import Checker
from tests.support.cli import ROOT
from tests.support.encodings import EVERY_MUTANT, mutated, program
from tests.support.folders import COLOURING, COVER, PAINTS, opened

PROBLEMS = ROOT / "benchmarks" / "problems"
EXAMPLES = [str(ROOT / "asp/assignments" / name) for name in ("colouring", "knapsack", "sudoku")]
MODELS = [*EXAMPLES, "light"]
if EVERY_MUTANT:
    MODELS += ["bridges", "pipes", *sorted(str(p.parent) for p in PROBLEMS.glob("*/model.lp"))]
# What each sentence that is no guess must have a claim of.
BACKED = {
    **dict.fromkeys([report.MENDS, report.HELPS_MEND, report.REPLACED, report.ADDED], "passes"),
    **dict.fromkeys([report.MISSING, report.OR_MISSING, report.FURTHER], "passes"),
    "A guess: with a change here, it passes an instance that it now fails.": "passes",
    "Without this rule, a solution that is now lost comes back.": "restores",
    "Without these bounds, a solution that is now lost comes back.": "restores",
    "Without this rule, your rules allow a solution that is now lost.": "admits",
    "Without these bounds, your rules allow a solution that is now lost.": "admits",
}
SYMPTOMS = {
    "Your encoding gives an answer that is no solution.": ("extra", "illegal"),
    "Your encoding gives an answer that is not an optimal solution.": ("extra",),
    "Your encoding misses a solution.": ("missing",),
    "Your encoding misses an optimal solution.": ("missing",),
}


def hints(workers, assignment, text, seconds):
    """All that is said on the way, since the search may be stopped after any of it."""
    job = attempt, assignment, program(text), [], {"mine.lp": text}
    steps = workers.stream(*job, budget=Budget.worth(seconds))
    return [step for step in steps if not isinstance(step, str)]


def untrue(assignment, text, found):
    is_true, tree = cache(Checker(assignment, text).is_true), Tree(program(text))
    said = {
        kind: [c.subject for c in found.claims if c.kind == kind] for kind in ("breaks", "keeps")
    }
    if said != {"breaks": list(found.unmet), "keeps": list(found.met)}:
        yield f"the requirements lack their claims: {found.unmet} {found.met}"
    if found.symptom in SYMPTOMS and not any(
        c.kind in SYMPTOMS[found.symptom] for c in found.claims
    ):
        yield found.symptom
    yield from (claim for claim in found.claims if not is_true(claim))
    codes = "unsafe", "show", "instance", "undefined", "underived", "unset-constant"
    is_plainly_wrong = any(lint(tree, interface_of(assignment, [], tree), *codes))
    for suspect in found.suspects:
        kinds = [claim.kind for claim in suspect.claims]
        if suspect.message in BACKED:
            yield from [suspect.message] * (kinds != [BACKED[suspect.message]])
        elif not (suspect.message.startswith("A guess: ") or is_plainly_wrong):
            yield suspect.message
        yield from (claim for claim in suspect.claims if not is_true(claim))


@pytest.mark.parametrize("name", MODELS, ids=lambda name: Path(name).name)
def test_the_hints_on_mutants_are_true(workers, name):
    assignment, wanted = open_assignment(name), 8 if EVERY_MUTANT else 2
    for text in islice(mutated(assignment.model.text, Random(2)), 5 * wanted):
        for found in hints(workers, assignment, text, 2 if EVERY_MUTANT else 0.5):
            assert list(untrue(assignment, text, found)) == [], text
        if not (wanted := wanted - (found.result != "right")):
            return
    pytest.fail("too few of the mutants were wrong")


def test_a_false_hint_is_caught(workers, tmp_path):
    assignment, text = (
        opened(tmp_path, COLOURING),
        PAINTS.replace("paint(Y,C).", "paint(Y,C), X > Y."),
    )
    found = hints(workers, assignment, text, 2)[-1]
    assert (found.unmet, found.met) == (
        ("neighbours differ in colour",),
        ("every node has one colour",),
    )
    assert list(untrue(assignment, text, found)) == []
    first, proof = found.suspects[0], found.claims[-1]
    lies = [
        found._replace(suspects=(first._replace(claims=()),)),
        found._replace(suspects=(first._replace(message="This rule is too weak."),)),
        found._replace(
            suspects=(first._replace(claims=(first.claims[0]._replace(program=text),)),)
        ),
        found._replace(symptom="Your encoding misses a solution."),
        found._replace(
            met=found.unmet, claims=(*found.claims[:-1], proof._replace(subject=found.unmet[0]))
        ),
    ]
    assert all(list(untrue(assignment, text, lie)) for lie in lies)


def test_a_lost_optimum_is_not_said_to_come_back_where_cheaper_answers_would(workers, tmp_path):
    assignment, text = opened(tmp_path, COVER), COVER["model.lp"].replace("not pick(X)", "e(X,_)")
    text = text.replace("not pick(Y)", "e(_,Y)")
    steps = hints(workers, assignment, text, 0.3)
    assert any("your rules allow" in each.message for found in steps for each in found.suspects)
    assert [lie for found in steps for lie in untrue(assignment, text, found)] == []


WALK = {
    "assignment.toml": 'file = "mine.lp"\n[sizes]\nn = [2, 3]\n',
    "space.lp": "place(1..n). goal(n). #show place/1. #show goal/1.",
    "model.lp": """at(1,0).
% Generate: you stay or go on.
{ at(X,T+1); at(X+1,T+1) : place(X+1) } = 1 :- at(X,T), T < 2.
% Test: you end at the goal.
:- goal(X), not at(X,2).
% Test: you never leave the places.
:- at(X,_), not place(X).
#show at/2.""",
}


@pytest.mark.parametrize(
    ("old", "new", "met"),
    [
        ("at(X,T+1); at", "at", ()),  # it cannot stay
        ("#show", ":- at(1,0). #show", ()),  # it has no answer at all
        (":- goal(X), not at(X,2).", "", ("you stay or go on",)),  # the places cannot be left
    ],
)
def test_a_requirement_is_met_only_where_that_tells_something(workers, tmp_path, old, new, met):
    found = hints(workers, opened(tmp_path, WALK), WALK["model.lp"].replace(old, new), 2)[-1]
    assert (found.result, found.met) == ("repaired", met)


@pytest.mark.parametrize(
    "name",
    [
        "distances/wrong_one_shorter",  # one value for many, in a helper
        "knight/wrong_no_base",
        "hamilton/wrong_branches",  # its neighbour, turned round, would do as well
        "knapsack/wrong_gain_of_all",  # so would a condition in the #maximize
    ],
)
def test_the_fault_is_found_in_the_students_own_rules(workers, name):
    folder, file = name.split("/")
    labels = map(json.loads, (PROBLEMS / "labels.jsonl").read_text(encoding="utf-8").splitlines())
    (label,) = (e for e in labels if (e["assignment"], e["file"]) == (folder, f"{file}.lp"))
    text = (PROBLEMS / folder / "class" / f"{file}.lp").read_text(encoding="utf-8")
    found = hints(workers, open_assignment(str(PROBLEMS / folder)), text, 3)[-1]
    assert (found.result, len(found.edits)) == ("repaired", 1)
    assert found.suspects[0].span.line in (label["lines"] or [None])


TOUR = {
    "assignment.toml": 'file = "mine.lp"\n[sizes]\nn = [6, 6]\n',
    "space.lp": "town(1..n). #show town/1.",
    "model.lp": """% Generate: every town is left once.
{ step(X,Y) : town(Y), X != Y } = 1 :- town(X).
% Test: every town is entered once.
:- town(Y), #count { X : step(X,Y) } != 1.
seen(Y) :- step(1,Y).
seen(Y) :- seen(X), step(X,Y).
% Test: the tour is one loop.
:- town(X), not seen(X).
#show. #show go(X,Y) : step(X,Y).""",
}


def test_no_line_is_blamed_where_only_rules_are_missing(workers, tmp_path):
    text = "1 { go(A,B) : town(B), B != A } 1 :- town(A).\n:- town(B), not go(_,B).\n#show go/2."
    found = hints(workers, opened(tmp_path, TOUR), text, 1.5)[-1]
    assert [(each.span.line, each.message) for each in found.suspects] == [(None, report.MISSING)]
    assert found.unmet == ("the tour is one loop",)


def test_an_edit_that_disables_a_literal_is_told_as_its_removal(workers, tmp_path):
    text = PAINTS.replace("paint(Y,C).", "paint(Y,C), C > 1.")  # `C >= 1` is the cheaper edit
    found = hints(workers, opened(tmp_path, COLOURING), text, 2)[-1]
    assert (found.repaired, report.change_of(found.suspects[0])) == (
        PAINTS,
        "A condition has to go.",
    )


STRIP = {
    "assignment.toml": 'file = "mine.lp"\n[sizes]\nr = [1, 3]\nc = [1, 3]\n',
    "space.lp": "cell(1..r,1..c). #show cell/2.",
    "model.lp": "far(R,C) :- cell(R,C), cell(R,C-1). #show far/2.",
}


def test_thin_sizes_are_tried_before_a_repair_is_confirmed(workers, tmp_path):
    assert {"r": 1, "c": 4} in thin(opened(tmp_path, STRIP).space)
    assert thin(Space(program(""), {"n": (1, 3), "k": (2, 2)})) == []
    # It is right but for the one size 1x4.
    text = (
        "far(R,C) :- cell(R,C), C > 1, not odd.\nodd :- cell(1,4), not cell(1,5), not cell(2,1).\n"
    )
    text += "#show far/2."
    assignment = opened(tmp_path, STRIP)
    found = repair(workers, assignment, program(text), [], Budget.worth(2), {"mine.lp": text})
    claim = Claim("passes", "cell(1,1..4).", program=found.repaired)
    assert Checker(assignment, text).is_true(claim)
