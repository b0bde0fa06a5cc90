"""One practice server, as the page and the terminal use it."""

import json
import re
import socket
from zipfile import ZipFile

import pytest

from solvers.cli import notebook
from solvers.server import limits
from tests.support.cli import run
from tests.support.picking import LOOSE, MANIFEST, PUBLIC, RIGHT, picking
from tests.support.serving import html, request, serving
from tests.support.suites import write

DISGUISED = (
    ('#show #script (python) a. "#end. #script (python) x = 1 #end. p("a").', "not run"),
    ('p("#include").', "even in a string"),
)
FILES = {
    "right.lp": RIGHT,
    "loose.lp": LOOSE,
    "broken.lp": "pick(X) :- not item(X).\n",
    "lost.lp": '#include "nowhere.lp".\n',
    "outer.lp": '#include "parts/inner.lp".\n',
    "parts/inner.lp": LOOSE,
}


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    folder = write(tmp_path_factory.mktemp("practice"), FILES)
    picking(folder / "pick", PUBLIC, {"assignment.toml": f'hints = "edit"\n{MANIFEST}'})
    return folder


@pytest.fixture(scope="module")
def door(home):
    with serving(home, home / "pick") as (_, door):
        yield door


@pytest.fixture(autouse=True)
def at_home(home, monkeypatch):
    monkeypatch.chdir(home)


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("prove -e right.lp --size 2", 0),
        ("prove -e outer.lp --json", 1),
        ("prove -e broken.lp", 2),
        ("prove -e lost.lp", 2),
        ("repair -e lost.lp --json", 1),
        ("prove -e right.lp --size m=2", 2),
        ("refute -e right.lp --boards 3 --seed 2 --json", 0),
        ("refute -e loose.lp --ascii --boards 20", 1),
        ("repair -e loose.lp --level where -t 2", 1),
    ],
)
def test_with_the_server_a_command_says_what_it_says_with_the_model(door, line, code):
    remote, local = run(*line.split(), "--server", door.link), run(*line.split(), "-a", "pick")
    said = re.sub(r"--server \S+", "-a pick", remote.out)
    assert (remote.code, said, remote.err) == (code, local.out, local.err)
    assert local.code == code


def test_a_find_and_a_repair_can_be_saved(door, tmp_path):
    flags, mended = ("--server", door.link, "-e", "loose.lp"), tmp_path / "mended.lp"
    run("refute", *flags, "--ascii", "--boards", 20, "--save", tmp_path / "instances/a.lp")
    run("repair", *flags, "-t", 2, "-o", mended)
    folders = "-i", tmp_path / "instances", "-s", tmp_path / "solutions"
    assert [run("test", "-e", each, *folders).code for each in ("loose.lp", mended)] == [1, 0]


def test_a_hand_out_carries_the_link_to_the_terminal_and_to_notebooks(door, tmp_path, capsys):
    pack = "assignment", "pack", "pick", "--for", "students", "-o", tmp_path / "out.zip"
    assert "teacher's own link" in run(*pack, "--server", door.teacher).err
    assert run(*pack, "--server", door.link).code == 0
    with ZipFile(tmp_path / "out.zip") as packed:
        packed.extractall(tmp_path / "out")
    (manifest,) = (tmp_path / "out").rglob("assignment.toml")
    folder = write(manifest.parent, {"pick.lp": RIGHT})
    assert door.link in (folder / "README.md").read_text()
    assert run("prove", "-a", folder).out.startswith("Proved")
    assert "--const cannot go" in run("prove", "-a", folder, "--const", "n=1").err
    assert "needs the teacher's" in run("prove", "-a", folder, "--server", "none").err
    notebook.refute(f"--server {door.link} --boards 20", LOOSE.replace("1 {", "2 {"))
    notebook.repair(f"-a {folder} -t 2", LOOSE)
    assert re.search(r"(?s)misses this solution.*Not met: no banned", capsys.readouterr().out)


def test_a_server_that_is_away_is_exit_3_and_a_wrong_link_exit_2(door):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        away = f"http://127.0.0.1:{deaf.getsockname()[1]}/pick/?key=1"
        links = away, f"{door.link}0", door.link.partition("?")[0], "file:///a/?key=1"
        ran = [run("prove", "-e", "right.lp", "--server", link) for link in links]
    assert [(each.code, each.err.count("\n")) for each in ran] == [(3, 1), (2, 1), (2, 1), (2, 1)]
    assert run("prove", "-e", "right.lp", "--server", f" <{door.link}>.").code == 0


@pytest.mark.parametrize("page", ["", "instance?name=open.lp", "jobs", "teacher.html", "/", "/x"])
def test_without_its_own_key_there_is_only_a_refusal(door, page):
    teachers = door.teacher.partition("?key=")[2]
    for key in (None, "Bearer ", "Bearer é", f"Bearer {door.key if 'html' in page else teachers}"):
        assert door.fetch(page, Authorization=key)[0] == 403
    assert door.fetch("/_static/room.js", Authorization=None)[0] == 200
    assert door.fetch("/_static/../keys.py", Authorization=None)[0] == 404


def test_another_name_or_origin_is_refused_even_with_the_key(door):
    own = door.link.split("/")[2]
    for headers in ({"Host": "other.invalid"}, {"Host": "192.0.2.1"}, {"Host": "[["}):
        assert door.fetch("", **headers)[0] == 403
    for origin in ("http://other.invalid", "null", "http://127.0.0.1:1"):
        assert door.fetch("jobs", request("lint", ""), Origin=origin)[0] == 403
    assert door.fetch("jobs", request("lint", ""), Origin=f"http://{own}")[0] == 200
    assert door.fetch("", Host="localhost:1")[0] == 200


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        (request("test", "%" * limits.PROGRAM_CHARACTERS), 413, "100,000 characters"),
        (request("test", "%" * limits.REQUEST_BYTES), 413, "limit of 2 MB"),
        (request("test", "", kept=[{}] * 21), 413, "20 tests"),
        (request("run", "", options=["--outf=3"]), 400, "options"),
        (request("run", "", start=-1), 400, "out of range"),
        (request("run", "", files=[]), 400, "expected a program"),
        (request("grade", ""), 400, "command"),
        (request("run", "", files=[1] * 600_000), 413, "5,000 values"),
        ("[" * 5000, 400, "cannot be read"),
    ],
    ids=range(9),
)
def test_a_request_past_a_limit_or_out_of_shape_is_refused(door, body, status, words):
    found, said = door.fetch("jobs", body)
    assert (found, words in said) == (status, True)


@pytest.mark.parametrize("command", ["lint", "run", "why", "test", "prove", "refute", "repair"])
def test_no_script_runs_and_no_file_of_the_server_is_included(door, home, command):
    script = f'#script (python)\nopen("{home}/ran", "w")\n#end.'
    model = f'#include "{home}/pick/model.lp"'
    for text, words in (
        (script, "not run"),
        (f"{model}.", "outside"),
        (model, "final dot"),
        *DISGUISED,
    ):
        assert words in door.ask(command, text)[0]["error"]
        if command in ("lint", "run", "why"):
            assert words in door.ask(command, "", instance={"text": text}, question="a")[0]["error"]
    assert not (home / "ran").exists()


def test_reading_a_program_has_a_memory_limit_too(door):
    assert (
        "memory"
        in door.ask("run", "", instance={"name": "a", "text": '#include"a".' * 16_000})[-1]["error"]
    )
    assert "Passed the one" in html(door.ask("test", "", files=[["./a//b.lp", RIGHT]]))


def test_only_a_sealed_counterexample_meets_the_model(door):
    (kept,) = (event["keep"] for event in door.ask("prove", LOOSE) if "keep" in event)
    assert "Passed 1 of 2" in html(door.ask("test", LOOSE, kept=[kept]))
    assert "Passed all 2" in html(door.ask("test", RIGHT, kept=[kept]))
    forged = kept | {"text": "item(1). #show banned/1."}
    assert "does not know this test" in html(door.ask("test", RIGHT, kept=[forged]))
    assert door.ask("locate", LOOSE, instance=forged) == [{"end": True}]


def test_the_teacher_sees_how_many_are_stuck_on_what(door):
    def counts():
        page = door.class_page()
        assert not re.search("ann|own.lp|item\\(", page.replace("banned", ""))
        stuck = re.search(r"no banned item is picked</td><td[^>]*>(\d+)", page)
        return [*map(int, re.findall(r"<strong>(\d+)", page)), int(stuck[1]) if stuck else 0]

    before = counts()
    for visitor, command, text in [
        *(("ann", each, LOOSE) for each in ("prove", "test")),  # it passes, but stays refuted
        *(("bo", "prove", each) for each in (LOOSE, RIGHT)),
        ("cy", "test", RIGHT),
    ]:
        assert "standing" not in json.dumps(door.ask(command, text, visitor))
    assert [now - then for now, then in zip(counts(), before, strict=True)] == [1, 1, 1, 1]
