"""What is checked before handing in, and what the zip holds."""

import os
from pathlib import Path
from zipfile import ZipFile

import pytest

from solvers.course.submitting import assignment_of, prepare
from solvers.harness.program import load
from solvers.harness.suite import find
from tests.support.cli import run
from tests.support.encodings import RAYS, changed
from tests.support.suites import PICK, pick_suite, solution, write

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


def prepared(files, name="asp/light.lp", suite="asp"):
    write(Path(), files)
    encoding = load(name)
    found = find(encoding, Path(suite, "instances"), Path(suite, "solutions"))
    return prepare(Path(name), encoding, assignment_of(found))


def test_a_right_encoding_is_zipped_with_its_includes(folder):
    files = {"light.lp": HEADER + '#include "lib/rules.lp".\n', "lib/rules.lp": RAYS}
    write(folder / "asp", {**files, "notes.lp": "unrelated."})
    ran = run("submit", "-e", "asp/light.lp")
    assert (
        ran.code,
        "asp/light.lp:1: the header is still blank" in ran.err.replace("\\", "/"),
    ) == (0, True)
    with ZipFile("light.zip") as archive:
        assert {name: archive.read(name).decode() for name in archive.namelist()} == files


def test_a_failed_instance_keeps_the_old_zip_unless_forced(folder):
    write(folder, {"mine.lp": RAYS + ":- light(1,2).", "light.zip": "earlier"})
    ran = run("submit", "-e", "mine.lp")
    assert (ran.code, (folder / "light.zip").read_text()) == (1, "earlier")
    assert "1 of 1 instance did not pass" in ran.out
    assert "must be named light.lp" in ran.out
    assert run("submit", "-e", "mine.lp", "--force").code == 0
    with ZipFile("light.zip") as archive:
        assert archive.namelist() == ["light.lp"]


def test_the_zip_never_replaces_an_input(folder):
    assert run("submit", "-e", "asp/light.lp", "-o", "asp/light.lp", "--force").code == 2
    assert (folder / "asp/light.lp").read_text() == RAYS
    write(folder, {"other.lp": "a."})
    assert run("submit", "-e", "asp/light.lp", "-o", "other.lp").code == 2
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
    ],
)
def test_a_blank_header_is_only_a_warning(header, warns):
    submission = prepared({"asp/light.lp": header + RAYS})
    assert (bool(submission.warnings), submission.problems) == (warns, [])


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_zip_is_the_same_however_and_whenever_the_file_was_saved(codec):
    text = "% grüppe-07\n" + RAYS
    clean = prepared({"asp/light.lp": text}).zipped()
    os.utime("asp/light.lp", (1e9, 1e9))
    assert prepared({}).zipped() == clean
    assert prepared({"asp/light.lp": text.replace("\n", "\r\n").encode(codec)}).zipped() == clean


def test_another_problem_keeps_its_name_and_shows_what_is_stored(folder):
    pick_suite(folder / "other")
    fine = prepared({"choose.lp": PICK}, "choose.lp", "other")
    assert (fine.name, fine.problems) == ("choose.lp", [])
    (problem,) = prepared({"choose.lp": PICK + "#show n/1."}, "choose.lp", "other").problems
    assert problem.endswith("The only #show must be #show pick/1.")
