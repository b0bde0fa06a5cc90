"""What differs between systems, through the real command. `.ci/wine` runs this on Windows."""

import os
import re
import sys
import sysconfig
from contextlib import suppress
from pathlib import Path
from shutil import which
from zipfile import ZipFile

import psutil
import pytest

from solvers.cli.wildcards import expand
from tests.support.classes import GRADE, WRONG, grades, zipped
from tests.support.cli import spawn
from tests.support.suites import (
    ENDLESS_GROUNDING,
    ENDLESS_SOLVING,
    PATIENCE,
    PICK,
    descendants,
    is_running,
    pick_suite,
    picks,
    started,
    wait_until,
    write,
)

CLINGO = which("puzzlingo-clingo", path=sysconfig.get_path("scripts"))
TEST = ("test", "-e", "pick.lp", "-j", 1)
# Wine counts no processor time, so there a limit must leave room for a busy machine.
LIMIT = 4 if sys.platform == "win32" else 0.5


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("PUZZLINGO_NO_FORK", "1")  # so that Linux tries the same code
    monkeypatch.chdir(write(pick_suite(tmp_path, [2]), {"pick.lp": PICK}))
    return tmp_path


@pytest.mark.parametrize("flags", [(), ("-c", CLINGO)], ids=["module", "program"])
def test_a_timeout_names_its_phase(folder, flags):
    instances = {"instances/n1.lp": ENDLESS_GROUNDING, "instances/n2.lp": ENDLESS_SOLVING}
    write(folder, {**instances, "solutions/n1.json": picks(1)})
    out = spawn("test", "-e", "pick.lp", "-j", 2, "-t", LIMIT, *flags).out
    assert re.findall(r"(?m)^\w+\.lp: (\w+) in", out) == ["timeout", "timeout"]
    assert re.findall(r"time limit of .* while (\w+)", out)[:2] == ["grounding", "solving"]


def test_the_start_of_python_is_not_timed(folder):
    slow = "import time\nwhile time.process_time() < 0.5: pass\n"
    only_clingo = f"import sys\nif '--outf=2' in sys.argv: exec({slow!r})"
    write(folder, {"site/sitecustomize.py": only_clingo})
    path = [str(folder / "site"), str(Path(__file__).parents[1])]
    ran = spawn(*TEST, "-t", 0.4, env={"PYTHONPATH": os.pathsep.join(path)})
    assert ran.out.startswith("n2.lp: success")


@pytest.mark.parametrize("killed", [True, False], ids=["killed", "timeout"])
def test_no_process_is_left(folder, killed):
    script = """#script (python)
import os, subprocess, sys
stray = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
with open("draft", "w") as note: print(os.getppid(), os.getpid(), stray.pid, file=note)
os.replace("draft", "begun")
#end.
"""
    write(folder, {"instances/n2.lp": script + ENDLESS_GROUNDING})
    with started(*TEST, "-t", PATIENCE if killed else LIMIT) as process:
        wait_until((folder / "begun").exists)
        family = descendants(process)
        for pid in (folder / "begun").read_text().split():
            with suppress(psutil.NoSuchProcess):  # it has timed out already
                family.append(psutil.Process(int(pid)))
        if killed:
            assert len(set(family)) >= 3
            process.kill()
        else:
            assert process.stdout.read().startswith("n2.lp: timeout")
        wait_until(lambda: not any(map(is_running, family)))


def test_submit_then_grade(folder):
    write(folder, {"pick.lp": "% Ann Müller\r\n" + PICK.replace("\n", "\r\n")})
    ran = spawn("submit", "-e", "pick.lp", "-o", "class/ann.zip")
    assert ran.code == 0, ran
    with ZipFile("class/ann.zip") as archive:
        assert "pick.lp" in archive.namelist()
    write(folder, {"class/bo.zip": zipped({"pick.lp": WRONG}), "class/cy.zip": b"no zip"})
    ran = spawn(*GRADE, "-o", "out", "-j", 1)
    assert ran.code == 0, ran
    verdicts = {name: row["verdict"] for name, row in grades(folder / "out").items()}
    assert verdicts == {"ann": "pass", "bo": "fail", "cy": "invalid"}


def test_a_grid_is_no_folder():
    ran = spawn("solve", "light", "1./..", "1../.../..1", "--json")
    assert [line["input"] for line in ran.json_lines] == ["1./..", "1../.../..1"]


def test_a_closed_pipe_ends_the_command_quietly():
    with started("solve", "light", "/".join(["_" * 8] * 8), "--all") as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.wait(PATIENCE), process.stderr.read()) == (141, "")


def test_wildcards_are_expanded_once(folder):
    write(folder, {"i/a.txt": "1.\n..\n", "i/b.txt": "2.\n..\n"})
    pattern = [r"i\*.txt"] if sys.platform == "win32" else ["i/a.txt", "i/b.txt"]  # by the shell
    ran = spawn("solve", "light", *pattern, "-j", 1, "--json")
    assert [Path(line["input"]).name for line in ran.json_lines] == ["a.txt", "b.txt"]


@pytest.mark.parametrize(
    ("word", "names"),
    [
        ("ab/*.lp", ["x.lp", "y.lp"]),
        ("ab/?.lp", ["x.lp", "y.lp"]),
        ("[1]/*", ["z"]),
        ("ab/*.txt", None),
        ("??/..", None),
        ("**/??", None),
        ("https://puzz.link/p?akari/4/3/g.jei", None),
    ],
)
def test_what_a_word_expands_to(folder, word, names):
    write(folder, dict.fromkeys(["ab/y.lp", "ab/x.lp", "ab/cd", "[1]/z"], ""))
    if names:
        assert [Path(path).name for path in expand(word)] == names
    else:
        assert expand(word) == [word]
