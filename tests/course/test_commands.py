"""Feedback in `test`, and the commands `refute` and `profile`."""

import json
import os
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from tests.support.cli import ROOT, run
from tests.support.encodings import ENCODINGS, RAYS, changed
from tests.support.suites import PATIENCE, executable, solution, write

SUITE = {
    "instances/a.lp": "rows(1). cols(3).",
    "solutions/a.json": solution("light(1,1)", "light(1,2)", "light(1,3)"),
    "instances/b.lp": "rows(1). cols(2).",
    "solutions/b.json": solution("light(1,1)", "light(1,2)"),
    "instances/c.lp": "rows(1). cols(1).",
    "solutions/c.json": solution("light(1,1)"),
}
FIRST_COLUMN_ONLY = RAYS + ":- light(X,Y), Y > 1.\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, {**SUITE, "light.lp": FIRST_COLUMN_ONLY}))
    return tmp_path


def test_the_harness_explains_the_smallest_failure_and_lists_the_rest(folder):
    ran = run("test", "-e", "light.lp", "-j", 1, "--ascii", "--junit", "report.xml")
    lines = ran.out.splitlines()
    assert (ran.code, lines[-1], ran.out.isascii()) == (1, "FAILURE", True)
    assert [line[:5] for line in lines[:-1] if line[:1].strip()] == ["a.lp:", "b.lp:", "c.lp:"]
    assert "A closer look at b.lp" in ran.out
    assert "Not passed either: a.lp." in ran.out
    assert ran.out.count("This rule rejects it") == 1
    assert "light.lp:16  :- light(X,Y), Y > 1." in ran.out
    failure = ElementTree.parse(folder / "report.xml").find(".//testcase[@name='b.lp']/failure")
    assert "rejects it, with X=1, Y=2" in failure.text


def test_flags_alone_get_the_puzzles_pictures_and_rules_in_a_class_too(folder):
    write(folder, {"class/one.lp": "{ light(1,1..C) } :- cols(C). #show light/2."})
    assert run("grade", "class", "--name", "light.lp", "-o", "out", "-j", 1).code == 0
    page = (folder / "out/students/one-feedback.html").read_text("utf-8")
    assert "breaks a rule" in page
    assert "breaks a rule" in run("test", "-e", "class/one.lp", "-i", "instances", "-j", 1).out


@pytest.mark.parametrize("absent", ["clorm", "clingo"])
def test_feedback_degrades_quietly_without_a_library(folder, absent):
    write(folder, {f"stubs/{absent}.py": f"raise ModuleNotFoundError(name={absent!r})"})
    command = [sys.executable, "-m", "solvers", "test", "-e", "light.lp", "-j", "1"]
    if absent == "clingo":
        if sys.platform == "win32":
            pytest.skip("needs a shell script")
        script = (
            f"#!/bin/sh\nPYTHONPATH='{ROOT}' exec '{sys.executable}' -m solvers.cli.clingo \"$@\""
        )
        executable(folder, "native", script)
        command += ["-c", "./native"]
    env = {**os.environ, "PYTHONPATH": os.pathsep.join(["stubs", str(ROOT)])}
    done = subprocess.run(command, env=env, capture_output=True, text=True, timeout=PATIENCE)
    assert (done.returncode, done.stderr, done.stdout[-8:]) == (1, "", "FAILURE\n")
    assert ("light.lp:16" in done.stdout) == (absent == "clorm")


def test_a_saved_find_fails_the_wrong_encoding_and_passes_a_right_one(folder):
    wrong, save = ENCODINGS / "light-wrong/light_on_wall.lp", "new/instances/light/wall.lp"
    ran = run("refute", "akari", "-e", wrong, "-t", PATIENCE, "--json", "--save", save)
    result = json.loads(ran.out)
    assert (ran.code, result["agrees"], result["tried"]) == (1, False, 2)
    assert (result["missing"], result["extra"]) == ([], [["light(1,1)"]])
    assert (folder / save).read_text() == result["facts"] == "rows(1). cols(1).\nempty(1,1).\n"
    suite = "-i", "new/instances/light", "-s", "new/solutions/light"
    assert run("test", "-e", wrong, *suite).code == 1
    assert run("test", "-e", ENCODINGS / "light-right/rays.lp", *suite).code == 0


def test_saving_replaces_nothing_unasked(folder):
    command = "refute", "light", "-e", ENCODINGS / "light-wrong/typo_pred.lp", "-t", PATIENCE
    write(folder, {"solutions/new.json": "mine"})
    ran = run(*command, "--save", "instances/new.lp")
    assert (ran.code, "--overwrite" in ran.err) == (2, True)
    assert not (folder / "instances/new.lp").exists()
    assert run(*command, "--save", "instances/new.lp", "--overwrite").code == 1
    assert json.loads((folder / "solutions/new.json").read_text())["Result"] == "SATISFIABLE"
    assert run("refute", "light", "-e", "light.lp", "--save", "light.lp", "--overwrite").code == 2
    assert (folder / "light.lp").read_text() == FIRST_COLUMN_ONLY


def test_refute_without_a_find_exits_with_0():
    ran = run("refute", "light", "-e", "light.lp", "-t", PATIENCE, "--boards", 7, "--json")
    result = json.loads(ran.out)
    assert (ran.code, result["agrees"], result["tried"], result["facts"]) == (0, True, 7, None)


@pytest.mark.parametrize("command", [("refute", "light"), ("profile", "instances/a.lp")])
def test_an_encoding_that_clingo_refuses_is_bad_input(folder, command):
    write(
        folder, {"light.lp": changed("{ light(X,Y) } :- free(X,Y)", "{ light(X,Z) } :- free(X,Y)")}
    )
    ran = run(*command, "-e", "light.lp", "-t", PATIENCE)
    assert (ran.code, ran.out) == (2, "")
    assert "light.lp:7" in ran.err
    assert "unsafe" in ran.err


def test_profile_counts_what_each_line_grounds_to(folder):
    encoding = """n(1..N) :- size(N).
        { p(X) : n(X) }.
        :- p(X), p(Y), X < Y.
        q(X;-X) :- p(X).
        :- #count { X : p(X) } < 1.
        #minimize { 1 : q(0) }."""
    write(folder, {"pairs.lp": encoding, "ten.lp": "size(10)."})
    result = json.loads(run("profile", "-e", "pairs.lp", "ten.lp", "--json").out)
    sizes = {size["line"]: (size["rules"], size["literals"]) for size in result["sizes"]}
    assert next(iter(sizes)) == 3
    assert [sizes[line] for line in (1, 2, 3, 4)] == [(10, 10), (10, 10), (45, 90), (20, 40)]
    assert sizes[5][1] >= 10
    assert (result["exact"], result["stopped"]) == (True, None)


def test_profile_charges_no_rule_for_the_anonymous_variables_of_another(folder):
    encoding = """{ p(1..9,1..2) }.
        :- p(X,1), not p(X,_), X > 8.
        a(1;2).
        #theory t { term {}; &b/0 : term, any }. &b { 1 }."""
    write(folder, {"some.lp": encoding, "none.lp": ""})
    result = json.loads(run("profile", "-e", "some.lp", "none.lp", "--json").out)
    sizes = {size["line"]: size["rules"] for size in result["sizes"]}
    assert sizes == {1: 18, 2: 1, 3: 2, 4: 1}


def test_profile_takes_the_name_of_the_puzzle_that_it_asks_for():
    assert "put the puzzle's name" in run("profile", "-e", "light.lp", ".1/..").err
    assert run("profile", "-e", "light.lp", "light", ".1/..").code == 0


def test_profile_takes_a_grid_and_prints_the_times():
    ran = run("profile", "-e", "light.lp", ".#/..", "--top", 2)
    grounding, solving, _, _, *rows = ran.out.splitlines()
    assert (ran.code, grounding[:10], solving[-12:]) == (0, "Grounding:", "1 answer set")
    assert ["light.lp:" in row for row in rows] == [True, True, False]
    assert rows[-1].endswith("12 more rules")


def test_profile_names_the_rule_when_grounding_never_ends(folder):
    write(folder, {"light.lp": RAYS + "far(X) :- rows(X).\nfar(X+1) :- far(X)."})
    ran = run("profile", "-e", "light.lp", "instances/a.lp", "-t", 0.5, "--top", 1)
    assert (ran.code, "stopped by the time limit" in ran.out) == (3, True)
    assert "light.lp:17  far(X+1) :- far(X)." in ran.out


def test_a_stored_board_without_a_wall_is_tried_too():
    assert "This board (a.lp, 1 x 3)" in run("refute", "light", "-e", "light.lp", "-t", 1e-9).out


def test_a_short_search_is_not_blamed_on_the_encoding(folder):
    (folder / "instances").rename(folder / "elsewhere")
    ran = run("refute", "light", "-e", "light.lp", "-t", 1e-9)
    assert (ran.code, "limit" in ran.out) == (0, False)
    assert "No board could be compared" in ran.out
