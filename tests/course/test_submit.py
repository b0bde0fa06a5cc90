"""What is checked before handing in, and what the zip holds."""

import os
from pathlib import Path
from zipfile import ZipFile

import pytest

from solvers.course import builtin
from solvers.course.examples import start
from solvers.course.hand_in import prepare
from solvers.course.zips import zipped
from solvers.engine.program import load
from solvers.harness.suite import find
from tests.support.cli import run
from tests.support.encodings import RAYS, changed
from tests.support.suites import PICK, pick_suite, solution, write

PLEASE = "% Please insert the names and email addresses of the group members:"
HEADER = "% INSERT NAMES HERE\n%\n%\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    files = {
        "asp/light.lp": RAYS,
        "asp/instances/ex01.lp": "rows(1). cols(2).",
        "asp/solutions/ex01.json": solution("light(1,1)", "light(1,2)"),
    }
    monkeypatch.chdir(write(tmp_path, files))
    return tmp_path


def prepared(files):
    write(Path(), files)
    return prepare(Path("asp/light.lp"), load("asp/light.lp"), "light.lp", "#show light/2.")


def submit(*argv):
    return run("submit", *argv, "--refute-time", "0")


def test_a_right_encoding_is_zipped_with_its_includes(folder):
    files = {"light.lp": HEADER + '#include "lib/rules.lp".\n', "lib/rules.lp": RAYS}
    write(folder / "asp", {**files, "notes.lp": "unrelated."})
    ran = submit("-e", "asp/light.lp")
    assert (
        ran.code,
        "asp/light.lp:1: the header is still blank" in ran.err.replace("\\", "/"),
    ) == (0, True)
    with ZipFile("light.zip") as archive:
        assert {name: archive.read(name).decode() for name in archive.namelist()} == files


def test_a_failed_instance_keeps_the_old_zip_unless_forced(folder):
    earlier = zipped({"light.lp": b"earlier."})
    write(folder, {"mine.lp": RAYS + "unsafe(X).", "light.zip": earlier})
    ran = submit("-e", "mine.lp")
    assert (ran.code, (folder / "light.zip").read_bytes()) == (1, earlier)
    assert "1 of 1 instance did not pass" in ran.out
    assert "must be named light.lp" in ran.out
    assert submit("-e", "mine.lp", "--force").code == 0
    with ZipFile("light.zip") as archive:
        assert archive.namelist() == ["light.lp"]


def test_the_zip_never_replaces_an_input(folder):
    assert submit("-e", "asp/light.lp", "-o", "asp/light.lp", "--force").code == 2
    assert (folder / "asp/light.lp").read_text() == RAYS
    write(folder, {"other.lp": "a."})
    assert submit("-e", "asp/light.lp", "-o", "other.lp").code == 2
    assert (folder / "other.lp").read_text() == "a."


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (RAYS + '% #show lit/2.\n%* #show lit/2. *% s("#show lit/2.").', None),
        (changed("#show light/2.", "#show  light / 2 ."), None),
        (RAYS + "#show light/2.", ":16: remove #show light/2."),
        (RAYS + "#show.", ":16: remove #show."),
        (RAYS + "#show x(1..2) : #false.", ":16: remove #show x(1..2) : #false."),
        (changed("#show light/2.", ""), "add the line #show light/2."),
        (RAYS + '#include "gone.lp".', '"gone.lp" does not exist'),
        (RAYS + '#include "../outside.lp".', "cannot come along"),
        (RAYS + '#include "asp/beside.lp".', "give its path from the folder of light.lp"),
    ],
)
def test_problems(text, problem):
    problems = prepared({"asp/light.lp": text, "outside.lp": "a.", "asp/beside.lp": "b."}).problems
    assert [problem in each for each in problems] == ([True] if problem else [])


@pytest.mark.parametrize(
    ("header", "warns"),
    [
        (HEADER, True),
        ("\n% INSERT NAMES\r\n% \r\n%\r\n", True),
        ("% INSERT NAMES HERE\n% student-a\n%\n", False),
        ("% INSERT NAMES HERE\n%\n% student-b\n", False),
        ("", False),
        (f"{PLEASE}\n%\n%\n%\n% Input: rows(R)\n", True),
        (f"% Light Up\n{PLEASE}\n\n\n", True),
        (f"{PLEASE}\n%   Name:\n% E-Mail:\n", True),
        (f"{PLEASE}\n% Name: student-a\n%\n", False),
        (f"{PLEASE} student-a, student-b\n%\n%\n", False),
        (f's("{PLEASE}").\n%\n%\n', False),
    ],
)
def test_a_blank_header_is_only_a_warning(header, warns):
    submission = prepared({"asp/light.lp": header + RAYS})
    assert (bool(submission.warnings), submission.problems) == (warns, [])


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_zip_is_the_same_however_and_whenever_the_file_was_saved(codec):
    text = "% grüppe-07\n" + RAYS
    clean = zipped(prepared({"asp/light.lp": text}).files)
    os.utime("asp/light.lp", (1e9, 1e9))
    assert zipped(prepared({}).files) == clean
    saved = text.replace("\n", "\r\n").encode(codec)
    assert zipped(prepared({"asp/light.lp": saved}).files) == clean


def test_odd_spaces_become_plain_except_in_strings():
    files = prepared({"asp/light.lp": 'a\u00a0:-\u200b s("\u00a0").\n'}).files
    assert files == {"light.lp": 'a :- s("\u00a0").\n'.encode()}


def test_another_problem_keeps_its_name_and_shows_what_is_stored(folder):
    pick_suite(folder / "other")
    write(folder, {"choose.lp": PICK, "more.lp": PICK + "#show never/1."})
    flags = "-i", "other/instances", "-s", "other/solutions"
    ran = submit("-e", "choose.lp", *flags)
    assert (ran.code, ZipFile("choose.zip").namelist()) == (0, ["choose.lp"])
    assert "Passed 2 instances. That is a sample, and no proof." in ran.out
    assert "The only #show must be #show pick/1." in submit("-e", "more.lp", *flags).out


@pytest.mark.parametrize(
    ("instance", "answers", "puzzle"),
    [
        ("#const n=4.", ["queen(1,2) queen(2,4) queen(3,1) queen(4,3)"], None),
        ("#const n=3.", [], None),
        ("", [""], None),
        ("rows(1). cols(2).", ["king(1,1)", "king(1,2)"], None),
        ("rows(1). cols(2).", ["light(1,1) light(1,2)"], None),
        ("rows(1). cols(2).", ["light(1,1)", "light(1,2)"], "light"),
        ("island(1,1,1). island(1,3,1).", ["bridge(1,1,1,3,1)"], "bridges"),
    ],
)
def test_a_puzzle_is_known_by_stored_answers_that_obey_it(folder, instance, answers, puzzle):
    write(folder, {"i/a.lp": instance, "s/a.json": solution(*answers)})
    assert builtin.puzzle_of(find("any.lp", Path("i"), Path("s"))) == puzzle


def test_cor_and_m_reach_the_harness(folder):
    pick_suite(folder / "other", [3])
    write(folder, {"one.lp": PICK + ":- not pick(1)."})
    flags = "-e", "one.lp", "-i", "other/instances", "-s", "other/solutions"
    assert submit(*flags).code == 1
    assert submit(*flags, "-cor", "-m", "2").code == 0


def test_an_assignment_names_the_file_and_the_search_never_takes_the_zip_back(folder):
    start(folder / "task", "colouring")
    for path in (folder / "task").glob("*s/*"):
        if path.stem != "triangle":
            path.unlink()
    right = (folder / "task/model.lp").read_text()
    write(folder, {"colouring.lp": right.replace("1..k", "1..3")})
    ran = run("submit", "-a", "task", "--refute-time", "20")
    assert (ran.code, ZipFile("colouring.zip").namelist()) == (0, ["colouring.lp"])
    assert "#const k=1." in ran.out
    assert "passes the tests, yet is wrong" in ran.err

    # Any way of showing the right atoms will do.
    write(folder, {"colouring.lp": right + "#show never/1."})
    ran = run("submit", "-a", "task", "--refute-time", "20")
    assert (ran.code, ran.err) == (0, "")
    assert "Proved right on" in ran.out
