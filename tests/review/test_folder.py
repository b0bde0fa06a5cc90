"""Opening an assignment: its settings, its requirements, and what can be wrong with a folder."""

import pickle
import subprocess
import sys

import pytest

from solvers import puzzles
from solvers.base.errors import InputError
from solvers.course.builtin import open_assignment
from solvers.engine.program import from_text
from solvers.review.requirements import requirements_of
from tests.support.cli import ROOT, run
from tests.support.folders import COLOURING, PAINTS, opened
from tests.support.suites import ENDLESS_GROUNDING, write

FILE = 'file = "a.lp"\n'
SIZED = FILE + "[sizes]\nn = [1, 5]\n"


def test_every_key_is_read(tmp_path):
    toml = FILE + (
        'answers = "all-optimal"\ntimeout = 2.5\nmemory = 99\nclingo = ["--project"]\n'
        'constants = ["k"]\npoints = 10\npass = 0.8\nhints = "where"\n'
        '[sizes]\nn = [2, 3]\nk = [1, 1]\n[weights]\n"big*" = 3\n'
    )
    made = pickle.loads(pickle.dumps(opened(tmp_path, COLOURING, toml=toml.encode("utf-16"))))
    settings = made.settings
    assert (made.file, made.points, made.pass_share, made.hints) == ("a.lp", 10, 0.8, "where")
    assert (settings.seconds, settings.megabytes, settings.options) == (2.5, 99, ("--project",))
    assert (settings.mode.value, made.weights) == ("all-optimal", {"big*": 3})
    assert made.space.sizes() == [{"n": 2, "k": 1}, {"n": 3, "k": 1}]
    assert made.space.instance({"n": 2, "k": 1}, ["e(1,2)"]) == "#const k=1.\ne(1,2).\n"


def test_a_size_may_be_called_words(tmp_path):
    space = opened(tmp_path, COLOURING, toml=FILE + "[sizes]\nwords = [2, 3]").space
    assert (space.ranges, space.words) == ({"words": (2, 3)}, "")


@pytest.mark.parametrize(
    ("toml", "words"),
    [
        (FILE + "timout = 3", "toml:2: unknown key timout; did you mean timeout?"),
        (FILE + "[size]\nn = [1, 2]", "toml:2: unknown key size; did you mean sizes?"),
        (FILE + '\nanswers = "any"', 'toml:3: answers must be "all", "some",'),
        (FILE + 'timeout = "10"', 'timeout must be a number of seconds above 0, not "10"'),
        (FILE + "timeout = true", "not true"),
        (FILE + "points = nan", "toml:2: points must be"),
        (FILE + "pass = 80", "a share from 0 to 1"),
        (FILE + 'clingo = ["--outf=3"]', "toml:2: the option --outf=3"),
        (FILE + "[sizes]\nn = [5, 2]", "toml:3: n must be [from, to]"),
        (FILE + "[sizes]\nN = [1, 2]", "toml:3: N is no name for a constant"),
        (FILE + "[sizes]\nn = [1, 2]\npoints = 5", "toml:4: points must stand above [sizes]"),
        (FILE + "[sizes]\nn = [1, 999999]", "past the limit of 100,000 sizes"),
        (SIZED + 'words = "every graph of up to 5 nodes"', "toml:4: words must have {n} in place"),
        (SIZED + 'words = "every graph of {m} nodes"', "toml:4: words has {m}, but no size is"),
        (SIZED + 'words = "every graph of {n nodes"', "toml:4: in words, braces go round"),
        (SIZED + 'words = "graphs of {n} nodes"', 'toml:4: words must begin with "every"'),
        (SIZED + "words = 5", "toml:4: words must be a text such as"),
        (SIZED + 'k = [1, 2, "colours"]', "toml:4: k must be [from, to]; words go on a line"),
        (FILE + 'words = "all {n}"', "toml:2: words must stand below [sizes]"),
        (FILE + 'constants = ["k"]\n[sizes]\nn = [1, 2]', "toml:2: constants names k"),
        (FILE + '[weights]\n"a*" = -1', "toml:3: a* must be a number from 0 up"),
        ('file = "../a.lp"', "toml:1: file must be"),
        ("file = a.lp", "toml:1:8: not valid TOML"),
        ("timeout = 3", "the key file is missing"),
    ],
)
def test_wrong_settings_name_the_line_and_the_cause(tmp_path, toml, words):
    with pytest.raises(InputError) as raised:
        opened(tmp_path, COLOURING, toml=toml)
    assert words in str(raised.value)


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("model.lp", "a.\n:- secret secret.", "model.lp:2:11: syntax error"),
        ("model.lp", "a.\nsecret(X) :- a.", "model.lp:2:1: unsafe variables; 'X' is unsafe"),
        ("model.lp", '\n#include "gone.lp".', 'model.lp:2: the included file "gone.lp"'),
        ("model.lp", "{ a }. #minimize { 1 : a }.", 'needs answers = "optimal"'),
        ("model.lp", ENDLESS_GROUNDING, "model.lp: it ran for 1 s at the smallest size"),
        ("space.lp", ENDLESS_GROUNDING + "e(1,n).", "the fault of the teacher's file"),
        ("space.lp", "\n\n{ e(1,2) .", "space.lp:3:10: syntax error"),
        ("space.lp", ":- n > 0.", "space.lp: it has no answer set at any of the [sizes]"),
        ("space.lp", "e(1,n). #show 3.", "it shows 3, which cannot be a fact"),
    ],
)
def test_a_broken_program_is_the_teachers_fault_and_is_not_quoted(tmp_path, name, text, words):
    toml = "timeout = 0.3\n" * (ENDLESS_GROUNDING in text) + COLOURING["assignment.toml"]
    write(tmp_path, COLOURING | {"assignment.toml": toml, name: text, "mine.lp": PAINTS})
    ran = run("refute", "-a", tmp_path)
    assert (ran.code, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert words in ran.err
    assert "secret" not in ran.err.replace(str(tmp_path), "")


def test_a_hand_out_opens_but_cannot_be_refuted(tmp_path):
    write(tmp_path, {"assignment.toml": COLOURING["assignment.toml"], "mine.lp": PAINTS})
    assert open_assignment(tmp_path).judge is None
    assert "needs the teacher's space.lp" in run("refute", "-a", tmp_path).err


def test_the_working_folder_cannot_change_the_model(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, {"part.lp": "theirs.", "a/part.lp": "ours."}))
    assert "ours" in opened(tmp_path / "a", COLOURING, model='#include "part.lp".').model.text


@pytest.mark.parametrize(
    ("model", "named"),
    [
        ("a.\n{ b }.\n:- b.", [("requirement 1", 2, 2), ("requirement 2", 3, 3)]),
        ("% Test: not b. It is slow.\nc :- b.\n\n:- c.\n:- d.\n#show b/0.", [("not b", 2, 5)]),
        ("% Test: a long\n% sentence\n:- a,\n   b.", [("a long sentence", 3, 4)]),
        ("% Test: one\n:- a.\n\n:- b.", [("one", 2, 2), ("requirement 2", 4, 4)]),
        ("%* generate: one *%\na ; b.\n% Speed: two\n:- a, b.", [("one", 2, 2)]),
        ('p("% Test: no. :- {").\n#minimize { 1 : a }.\n:~ a. [1]', []),
    ],
)
def test_a_comment_names_the_rules_below_it(model, named):
    found = requirements_of(from_text(model, "model.lp"))
    assert [(words, lines[0], lines[-1]) for words, lines in found] == named


def test_the_puzzles_open_without_clingo_or_clorm():
    code = (
        "import sys; from solvers.course.builtin import open_assignment as o\n"
        f"assert all(o(name).space and o(name).requirements for name in {puzzles.NAMES})\n"
        "assert not {'clingo', 'clorm'} & {*sys.modules}"
    )
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True)
