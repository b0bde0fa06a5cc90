"""Beside a model or secret tests, someone else's #script runs only if asked."""

from pathlib import Path

import pytest

from solvers.base.errors import InputError
from solvers.cli import notebook
from solvers.testing import instance_tests
from tests.support.cli import run
from tests.support.picking import MODEL, PUBLIC, RIGHT, SECRET, picking
from tests.support.suites import write

SCRIPT = '#script (python)\nopen("ran", "w").close()\n#end.\n'
FILES = {
    "own.lp": RIGHT + SCRIPT,
    "lua.lp": RIGHT + "#script (lua)\nx = 1\n#end.",
    "outer.lp": '#include "own.lp".',
    "dotless.lp": f'{RIGHT}#include "own.lp"\n',
    "class/ada/pick.lp": RIGHT + SCRIPT,
    "class/bo/pick.lp": RIGHT,
}


@pytest.fixture(autouse=True)
def beside_a_folder(tmp_path, monkeypatch):
    picking(tmp_path / "a", PUBLIC)
    monkeypatch.chdir(write(tmp_path, FILES))


def refused(ran, place):
    return ran.code == 2 and place in ran.err and not list(Path().rglob("ran"))


@pytest.mark.parametrize(
    "command", ["test", "prove", "refute", "repair", "profile", "submit", "record"]
)
def test_each_command_refuses_it(command):
    ran = run(command, "-a", "a", "-e", "own.lp")
    assert refused(ran, "own.lp:3: ") and "--allow-scripts" in ran.err


@pytest.mark.parametrize(
    ("command", "place"),
    [
        ("test -a a -e lua.lp", "lua.lp:3"),
        ("test -a a/assignment.toml -e outer.lp", "own.lp:3"),
        ("test -e own.lp -i a/instances -s a/solutions", "own.lp:3"),
        ("profile -e own.lp a/instances/open.lp", "own.lp:3"),
        ("repair -a a -e dotless.lp", "dotless.lp:3"),
        ("assignment suite a --from class", "ada: pick.lp:3"),
    ],
)
def test_it_is_found_wherever_it_and_the_folder_are(command, place):
    assert refused(run(*command.split()), place)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('#show #script (python) a. "#end. #script (python) RUN #end. p("a").', "was not run"),
        ("#show pick/1 : a\n#script (python)\nRUN\n#end.", "was not run"),
        ('p(" %*\\*% "%* \\" *% ). #script (python) RUN #end. ").', "never closed"),
        ('#theory t { ". #script (python) RUN #end. "', "can hold no string"),
    ],
)
def test_no_broken_statement_hides_it(text, cause):
    Path("hidden.lp").write_text(text.replace("RUN", "open('ran', 'w')"))
    ran = run("test", "-a", "a", "-e", "hidden.lp")
    assert (cause in ran.out + ran.err, Path("ran").exists()) == (True, False)


def test_the_working_folder_counts_and_so_do_secret_tests_alone(tmp_path, monkeypatch):
    monkeypatch.chdir(picking(tmp_path / "b", PUBLIC, SECRET, {"model.lp": None}))
    assert refused(run("test", "-e", "../own.lp"), "secret tests")


@pytest.mark.parametrize("cell", [notebook.clingo, notebook.refute, notebook.repair])
def test_a_cell_refuses_it(cell):
    with pytest.raises(InputError, match=r":3: .*--allow-scripts"):
        cell("-a a", RIGHT + SCRIPT)


def test_a_cell_that_cannot_be_read_is_not_given_to_clingo():
    with pytest.raises(InputError, match="never closed"):
        notebook.clingo("-a a", SCRIPT + "%*")


def test_pytest_refuses_it():
    with pytest.raises(InputError, match="allow_scripts=True"):
        instance_tests("own.lp", assignment="a")
    instance_tests("own.lp", assignment="a", allow_scripts=True)


@pytest.mark.parametrize(
    ("files", "flags"),
    [
        ({}, "-e own.lp --allow-scripts"),
        ({"model.lp": None}, "-e own.lp"),
        ({"model.lp": MODEL + SCRIPT}, "-e a/b/model.lp"),
        ({"instances/open.lp": "item(1..2).\n" + SCRIPT}, "-e class/bo/pick.lp"),
    ],
)
def test_it_runs_if_asked_in_a_hand_out_and_as_the_teachers(files, flags):
    picking(Path("a/b"), PUBLIC, files)
    assert run("test", "-a", "a/b", "-j", "1", *flags.split()).code == 0
    assert Path("ran").exists()
