"""An answer judged by the model, and drawn for any problem."""

from xml.etree import ElementTree

import pytest

from solvers.base.style import ASCII
from solvers.course.builtin import open_assignment
from solvers.review.feedback.judge import unmet
from solvers.review.judge_and_view import FolderView
from solvers.review.repair import suspects
from tests.support.cli import run
from tests.support.encodings import program
from tests.support.folders import COLOURING, COVER, LATIN, PAINTS, opened
from tests.support.suites import solution, write

EDGE = "#const k=2. e(1,2)."
SUM = "{ pick(1..3) }.\n% Test: light enough\n:- #sum { X,own : pick(X) } > 4.\n#show pick/1."
REACH = "{ pick(1..2) }. on(X+5) :- pick(X).\n:- N = 6..7, not on(N).\n#show pick/1."
DOMAIN = "{ pick(1..2) }. on(X) :- pick(X). v(X;Y) :- e(X,Y).\n:- v(X), not on(X).\n#show pick/1."
TRACED = "{ pick(1..2) }. bad(t(X)) :- e(X,Y), pick(X), pick(Y).\n:- bad(T).\n#show pick/1."
FOLDED = SUM.replace("1..3", "1..2").replace("> 4", "> 2")
HIDDEN = """{ pick(1..2) }.
% Generate: each pick has a side.
{ side(X,left) } = 1 :- pick(X).
% Test: no side has two.
:- pick(X), pick(Y), X < Y, side(X,S), side(Y,S).
#show pick/1."""
EITHER = """{ pick(1); up }.
% Test: not up.
:- pick(1), up.
% Test: not down.
:- pick(1), not up.
#show pick/1."""
NAMED = "{ pick(X,(up;down)) } = 1 :- e(X,_).\n#show pick/2."


@pytest.mark.parametrize(
    ("files", "facts", "answer", "message"),
    [
        (COLOURING, EDGE, "paint(1,1) paint(2,2)", None),
        (
            COLOURING,
            EDGE,
            "paint(1,2) paint(2,2)",
            '"neighbours differ in colour"; there is e(1,2), paint(1,2) and paint(2,2)',
        ),
        (
            COLOURING,
            EDGE,
            "paint(1,1)",
            '"every node has one colour"; there is no paint(2,1) or paint(2,2)',
        ),
        (
            COLOURING,
            EDGE,
            "paint(1,1) paint(2,3)",
            "paint(2,3) can be in no solution here",  # each node does have one colour
        ),
        (
            COVER,
            "e(1,2).",
            "pick(1) pick(3)",
            '"only nodes are picked"; pick(3) can be in no solution here',
        ),
        (
            COVER | {"model.lp": FOLDED},
            "",
            "pick(3)",
            '"light enough"; there is pick(3) (the sum is 3)',
        ),
        (
            COVER | {"model.lp": HIDDEN},
            "",
            "pick(1) pick(2)",
            '"no side has two"; there is pick(1) and pick(2)',
        ),
        (
            COVER | {"model.lp": EITHER},
            "",
            "pick(1)",
            'it cannot meet both "not up" and "not down"',
        ),
        (COVER, "e(1,2).", "pick(1) pick(2)", None),
        (
            COVER,
            "e(1,2).",
            "",
            '"every edge has a picked end"; there is e(1,2) but no pick(1) or pick(2)',
        ),
        (
            COVER | {"model.lp": SUM},
            "",
            "pick(2) pick(3)",
            '"light enough"; there is pick(2) and pick(3) (the sum is 5)',
        ),
        (COVER | {"model.lp": REACH}, "", "pick(1)", "requirement 2"),
        (COVER | {"model.lp": DOMAIN}, "e(1,2).", "pick(1)", "requirement 2; at 2"),
        (
            COVER | {"model.lp": TRACED},
            "e(1,2).",
            "pick(1) pick(2)",
            "requirement 2; there is e(1,2), pick(1) and pick(2)",
        ),
        (
            COVER | {"model.lp": NAMED},
            "e(1,2).",
            "",
            "requirement 1; there is e(1,2) but no pick(1,_)",
        ),
    ],
)
def test_an_illegal_answer_is_told_the_requirement(tmp_path, files, facts, answer, message):
    broken = opened(tmp_path, files).judge(program(facts), answer.split())
    assert [breach.message for breach in broken] == [message] * bool(message)


@pytest.mark.parametrize(
    ("puzzle", "facts", "answer", "words"),
    [
        ("light", "rows(2). cols(3).", "light(1,1) light(1,2)", ["two lights", "lit run"]),
        ("light", "rows(1). cols(1). empty(1,1).", "light(1,1)", ["any free cell"]),
        ("bridges", "island(1,1,1). island(1,3,1).", "", ["its clue", "one network"]),
    ],
)
def test_a_puzzles_checker_names_the_models_requirements(puzzle, facts, answer, words):
    found = unmet(open_assignment(puzzle), program(facts), answer.split())
    assert all(phrase in each for phrase, each in zip(words, found, strict=True))


def feedback(folder, files, facts, encoding):
    write(folder, files | {"instances/a.lp": facts, "mine.lp": encoding})
    ran = run("test", "-a", folder)
    assert ran.code == 1
    return " ".join(ran.out.split())


def test_feedback_quotes_the_comment_and_the_students_rule_but_none_of_the_models(tmp_path):
    wrong = PAINTS.replace("paint(Y,C).", "paint(Y,D), C != D.")
    said = feedback(tmp_path, COLOURING, "#const k=2. e(2,1).", wrong)
    assert 'It breaks a rule: "neighbours differ in colour"' in said
    assert "mine.lp:3" in said
    assert "hidden" not in said
    assert "model.lp" not in said


def test_an_answer_that_is_not_optimal_is_not_called_illegal(tmp_path):
    said = feedback(tmp_path, COVER, "e(1,2).", COVER["model.lp"].replace("minim", "maxim"))
    assert "legal but not optimal" in said
    assert "Its cost is 2, and the least is 1." in said
    assert "breaks a rule" not in said


@pytest.mark.parametrize("flags", [("-a", "."), ("-e", "mine.lp")])
def test_a_predicate_of_other_instances_is_not_called_undefined(tmp_path, monkeypatch, flags):
    files = {
        "assignment.toml": 'file = "mine.lp"',
        "mine.lp": "{ p(1..2) } = 1. :- p(X), ban(X). :- p(2), not bann(0). #show p/1.",
        "instances/a.lp": "",
        "solutions/a.json": solution("p(1)", "p(2)"),
        "instances/b.lp": "ban(2).",
        "solutions/b.json": solution("p(1)"),
    }
    monkeypatch.chdir(write(tmp_path, files))
    said = run("test", *flags).out
    assert "ban/1 is used" not in said
    assert "bann/1 is used, but no rule or fact defines it" in said


def test_so_little_as_a_constant_is_no_puzzle(tmp_path, monkeypatch):
    files = {"instances/a.lp": "#const n=2.", "solutions/a.json": solution()}
    monkeypatch.chdir(write(tmp_path, files | {"queens.lp": "q(n,n). #show q/2."}))
    said = run("test", "-e", "queens.lp").out
    assert "answer q/2: q(2,2)" in said
    assert "island" not in said


def test_numbers_are_drawn_as_a_grid_with_the_faults_marked(tmp_path):
    latin, instance = opened(tmp_path, LATIN), program("size(2). given(1,2,1).")
    answer = ["at(1,1,1)", "at(1,2,2)", "at(2,1,2)", "at(2,2,1)"]
    drawn = latin.view(instance, answer, list(latin.judge(instance, answer)))
    assert drawn.text(ASCII).split("\n") == [
        "    1      2",
        "  +--------------+   [V]  given given(R,C,V)",
        "1 | 1     >[1] 2<|   V    answer at(R,C,V)",
        "2 | 2      1     |   C across, R down",
        "  +--------------+",
        "given size/1: size(2)",
        "marked: >given(1,2,1)<",
        "not in the answer: >at(1,2,1)<",
    ]


def test_other_atoms_are_listed_and_stay_text():
    answer = ["p(1,1000000)", 'say("<script>\\n")', "7"]
    drawn = FolderView()(program("p(a,b)."), answer, ())
    assert "given p/2: p(a,b)" in drawn.text()
    assert "answer p/2: p(1,1000000)" in drawn.text()
    assert 'say("<script>\\n")' in "".join(ElementTree.fromstring(drawn.svg).itertext())


def test_the_suspects_lead_and_repair_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(suspects, "SECONDS", 600)  # a busy machine must not cut it short
    wrong = PAINTS.replace("paint(Y,C).", "paint(Y,C), X < Y.")
    said = feedback(tmp_path, COLOURING, "#const k=2. e(2,1).", wrong).partition("A closer look")[2]
    assert said.index("Where to look") < said.index("mine.lp:3") < said.index("accepts this answer")
    assert f"puzzlingo repair -a {tmp_path} -e" in said


def test_within_a_folder_its_settings_need_no_flag(tmp_path, monkeypatch):
    one = PAINTS + ":- paint(1,2)."
    monkeypatch.chdir(write(tmp_path, COLOURING | {"mine.lp": one, "instances/a.lp": EDGE}))
    assert run("record").code == 0
    assert [run("test", *flags).code for flags in ([], ["-e", "mine.lp"])] == [0, 0]
    assert run("test", "-e", "mine.lp", "-i", "instances").code == 1


def test_profile_takes_an_assignments_instance_by_name_or_by_default(tmp_path):
    write(tmp_path, COLOURING | {"mine.lp": PAINTS, "instances/a.lp": "#const k=3. e(1,2)."})
    for instance in ([], ["a"]):
        assert "for 6 answer sets" in run("profile", "-a", tmp_path, *instance).out
