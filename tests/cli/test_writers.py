"""Each writer replaces its own earlier output, and leaves any other file."""

from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

import solvers
from solvers.course import zips
from tests.support.cli import run
from tests.support.picking import LOOSE, PUBLIC, RIGHT, picking

BRIDGES = "1.2/.../..1"
WRITERS = [
    ("solve 3x3:i --picture", "out.svg"),
    ("solve 3x3:i --picture", "out.png"),
    (f"steps bridges {BRIDGES} --html", "out.html"),
    (f"explain bridges {BRIDGES} --html", "out.html"),
    ("test -j 1 --junit", "out.xml"),
    ("submit -j 1 --refute-time 0 -o", "out.zip"),
    ("assignment pack . --for students -o", "out.zip"),
]
SLOW_WRITERS = [
    ("assignment pack . --for gradescope -o", "out.zip"),
    ("test -a . --gradescope", "out.json"),
    ("refute -e loose.lp --picture", "out.svg"),
    ("refute -e loose.lp --save", "out.lp"),
    ("repair -e loose.lp -o", "out.lp"),
    ("generate light --picture", "out.svg"),
]


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    files = {"pick.lp": RIGHT, "loose.lp": LOOSE, "space.lp": None}
    monkeypatch.chdir(picking(tmp_path, PUBLIC, files))


@pytest.mark.parametrize(("command", "name"), [*WRITERS, *SLOW_WRITERS])
def test_another_file_stays_and_no_work_is_done(command, name):
    Path(name).write_text('<svg>{"score": 3}</svg>')
    ran = run(*command.split(), name)
    assert (ran.code, ran.out, "--overwrite" in ran.err) == (2, "", True), ran.err
    assert Path(name).read_text() == '<svg>{"score": 3}</svg>'


@pytest.mark.parametrize(("command", "name"), WRITERS)
def test_overwrite_is_needed_only_once(command, name):
    Path(name).write_text("mine")
    assert run(*command.split(), name, "--overwrite").code == 0
    assert run(*command.split(), name).code == 0
    if name.endswith(".zip"):
        with ZipFile(name, "a") as archive:
            archive.writestr("report.txt", "mine")
    else:
        Path(name).write_bytes(Path(name).read_bytes() + b"<!-- mine -->\n")
    assert run(*command.split(), name).code == 2


def test_results_for_gradescope_are_known_again():
    for _ in range(2):
        assert run("test", "-a", ".", "-e", "none.lp", "--gradescope", "out.json").code == 1


def test_an_autograder_does_not_take_the_place_of_a_hand_out():
    handout = zips.zipped({"test.py": b"", "README.md": b""}, ZIP_DEFLATED)
    kinds = zips.HANDOUT, zips.AUTOGRADER, zips.SUBMISSION
    assert [bool(kind.is_ours(handout)) for kind in kinds] == [True, False, False]


def test_a_picture_is_saved_over_another_file_only_if_told():
    picture = solvers.draw("3x3:i")
    Path("logo.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg"/>')
    with pytest.raises(solvers.InputError):
        picture.save("logo.svg")
    picture.save("logo.svg", overwrite=True)
    picture.save("logo.svg")
    assert Path("logo.svg").read_text() == picture.svg()
