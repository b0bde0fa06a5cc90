"""Markers are planted throughout a model and its secret tests. No student's output has one."""

import json
import re
from random import Random

import pytest

from solvers.cli import gradescope
from solvers.course.builtin import open_assignment
from solvers.engine.budget import Budget
from solvers.engine.program import from_text
from solvers.review.repair.attempt import attempt
from solvers.review.requirements import requirements_of
from tests.support.cli import run
from tests.support.encodings import program
from tests.support.picking import LOOSE, PUBLIC, RIGHT, picking
from tests.support.planted import MANIFEST, OF_THE_MODEL, OF_THE_SECRETS, TOUR, WRONG, legible
from tests.support.suites import write


def test_no_answer_makes_the_model_speak_in_its_own_terms(tmp_path):
    judge, random = open_assignment(write(tmp_path, TOUR)).judge, Random(1)
    pairs = [f"({a},{b})" for a in range(1, 5) for b in range(1, 5) if a != b]
    said = set()
    for _ in range(24):
        arcs = random.sample(pairs, random.randint(3, 9))
        answer = [f"go{arc}" for arc in random.sample(arcs, random.randint(0, 3))]
        facts = "town(1..4). home(1). " + " ".join(f"arc{arc}." for arc in arcs)
        for violation in judge(program(facts), answer):
            assert not OF_THE_MODEL.search(f"{violation.message} {[*map(str, violation.atoms)]}")
            there, _, lacking = violation.message.partition(" no go")
            assert set(re.findall(r"go\(.*?\)", there)) <= set(answer), violation.message
            assert not set(re.findall(r"go\(.*?\)", f"go{lacking}")) & set(answer)
            said.add(re.match(r'".*?"|requirement \d+|', violation.message)[0])
    assert len(said) >= 4


@pytest.mark.parametrize(
    "rest", ["% :- zq(X).", "% zq(1..3).", "% { zq }.", "% Trick: zq", "%\n% zq", "% #const zq=1."]
)
def test_a_requirement_ends_where_its_comment_turns_to_something_else(rest):
    (found,) = requirements_of(program(f"% Test: a and b\n% differ\n{rest}\n:- a, b.\n"))
    assert found.words == "a and b differ"


def test_no_page_has_a_marker_at_any_level(tmp_path):
    write(tmp_path / "a", TOUR)
    write(tmp_path / "class", {f"{name}.lp": text for name, text in WRONG.items()})
    for level in ("none", "where", "what", "edit"):
        write(tmp_path, {"a/assignment.toml": MANIFEST.format(level)})
        folders = tmp_path / "class", "-a", tmp_path / "a", "-o", tmp_path / "out"
        ran = run("grade", *folders, "-j", 1, "--repair-time", 0.6, "--refute-time", 1)
        assert ran.code == 0, ran.err
        for name in WRONG:
            page = legible((tmp_path / f"out/students/{name}-feedback.html").read_text("utf-8"))
            assert not OF_THE_SECRETS.search(page), (level, name)
            unborrowed = re.sub(r'<span class="added">.*', "", page) if level == "edit" else page
            assert not OF_THE_MODEL.search(unborrowed), (level, name)
            assert "defines limit" not in page
            assert name != "loops" or "the tour is one loop" in page


def test_the_harness_suggests_no_name_of_the_model_or_of_a_secret_test(tmp_path):
    write(tmp_path, TOUR | {"tour.lp": WRONG["near"] + ":- go(X,Y), toll(X), acr(X,Y)."})
    said = run("test", "-a", tmp_path, "-e", tmp_path / "tour.lp", "-j", 1).out
    said = said.replace(str(tmp_path), "")
    assert "qarc/2 is used" in said
    assert "toll/1 is used" not in said
    assert not (OF_THE_MODEL.search(said) or OF_THE_SECRETS.search(said))


def test_repair_draws_no_hint_from_a_secret_test_and_does_not_pass_it_over(tmp_path):
    secret = {"secret/instances/a.lp": "#const limit=9021. item(1)."}
    folder = picking(tmp_path, PUBLIC, secret, {"pick.lp": RIGHT + "#const limit=1."})
    ran = run("repair", "-a", folder, "-e", folder / "pick.lp", "--json")
    (found,) = ran.json_lines
    assert (ran.code, found["result"], found["suspects"]) == (1, "wrong", [])
    assert "wrong on a secret instance" in found["symptom"]


def every_results_file(folder, encoding, secret, monkeypatch):
    """All that was written, in order."""
    written = []
    monkeypatch.setattr(gradescope, "_write", lambda _, document: written.append(document))
    tests = {"instances/b.lp": "item(1..3).", "secret/instances/a.lp": secret}
    picking(folder / "a", PUBLIC, tests)
    write(folder, {"pick.lp": encoding})
    run("test", "-a", folder / "a", "-e", folder / "pick.lp", "--gradescope", folder / "r", "-j", 1)
    return written


def visible(written):
    """Each state that a student can see. Gradescope hides the total along with any test."""
    states = (
        {**each, "score": 0, "tests": [t for t in each["tests"] if t["visibility"] == "visible"]}
        for each in written
    )
    return list(dict.fromkeys(re.sub(r"[\d.]+ seconds", "", json.dumps(each)) for each in states))


def test_what_gradescope_shows_at_once_is_the_same_whatever_the_secret_result(
    tmp_path, monkeypatch
):
    trap, harmless = "item(1..2). banned(1).", "item(1..4)."
    runs = [(RIGHT + "#defined banned/1.", trap), (LOOSE, trap), (LOOSE, harmless)]
    right, caught, lucky = (
        every_results_file(tmp_path / str(number), *each, monkeypatch)
        for number, each in enumerate(runs)
    )
    assert [each[-1]["score"] for each in (right, caught, lucky)] == [100, 50, 75]
    assert visible(right) == visible(caught) == visible(lucky)

    # A run that is cut off keeps its points, and says so only while a visible test is left.
    assert list(dict.fromkeys(each["score"] for each in right)) == [0, 25, 50, 75, 100]
    for each in right[1:]:
        left = [test for test in each["tests"] if "was stopped" in test["output"]]
        assert len(left) == 4 - each["score"] / 25
        assert ("was stopped" in each["output"]) == (each["score"] < 50)


@pytest.mark.parametrize("text", ['include "{}".', '#Include"{}".', "#begin_lua\nx = 1\n#end_lua."])
def test_no_cure_of_a_syntax_error_includes_a_file_or_makes_a_script(text, tmp_path):
    folder = picking(tmp_path, PUBLIC)
    encoding = from_text(RIGHT + text.format(folder / "space.lp"), "pick.lp")
    steps = list(attempt(open_assignment(folder), encoding, [], None, Budget.worth(1)))
    assert [(step.result, step.suspects[0].code) for step in steps] == [("located", "syntax")]
