"""The students' hand-out, Gradescope's autograder, and its results."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path
from zipfile import ZipFile

import pytest

from solvers.base.errors import InputError
from solvers.course.examples import start
from solvers.course.packs.container import Container
from solvers.harness.settings import Settings
from tests.support.cli import ROOT, run
from tests.support.picking import LOOSE, MANIFEST, MODEL, PUBLIC, RIGHT, SECRET, picking, snapshot
from tests.support.suites import solution, write

WEIGHTED = "points = 8\n" + MANIFEST + '[weights]\n"trap*" = 2 # Hush\n"every instance" = 5\n'
SECRETS = (b"Hush", b"Mum", b"700", b"trap")


def pack(folder, whom, *flags):
    """How the command ran, and what its zip holds."""
    output = folder.with_suffix(".zip")
    ran = run("assignment", "pack", folder, "--for", whom, "-o", output, *flags)
    if not output.exists():
        return ran, None
    with ZipFile(output) as archive:
        return ran, {name: archive.read(name) for name in archive.namelist()}


def test_nothing_secret_is_handed_out(tmp_path):
    clutter = {
        "assignment.toml": WEIGHTED,
        "template.lp": '#include "lib/help.lp".\n',
        "lib/help.lp": "help.",
        "lib/old.lp": MODEL,
        "model.lp~": MODEL,
        "instances/notes.txt": MODEL,
        "solutions/trap.json": solution("pick(7002)"),
        "solutions/open.json": PUBLIC["solutions/open.json"][:-1] + ', "Input": ["Hush.lp"]}',
    }
    folder = picking(tmp_path / "a", PUBLIC, SECRET, clutter)
    _, files = pack(folder, "students")
    assert set(files) == {
        *PUBLIC,
        "assignment.toml",
        "pick.lp",
        "lib/help.lp",
        "test.py",
        "README.md",
    }
    assert not [name for name, data in files.items() if any(word in data for word in SECRETS)]

    _, more = pack(folder, "students", "--with-model")
    assert set(more) - set(files) == {"model.lp", "space.lp"}
    assert not any(b"700" in data or b"trap" in data for data in more.values())


@pytest.mark.parametrize(
    "files",
    [
        {"template.lp": '#include "model.lp".'},
        {"template.lp": "% To do\n" + MODEL},
        {"template.lp": "".join(f"% {line}\n" for line in MODEL.split("\n"))},
        {"instances/open.lp": "item(1..2). % :- banned(X), pick(X)."},
        {"view.lp": '#include "lib/b.lp".', "lib/b.lp": "%* :- pick(X), banned(X). *%"},
        {"template.lp": "#show take/1."},
        {"template.lp": "#show pick/2."},
        {"view.lp": '#include "lib/a.lp".', "lib/a.lp": '#include "../space.lp".'},
        {"model.lp": '#include "rules.lp".', "rules.lp": MODEL, "view.lp": '#include "rules.lp".'},
        {"instances/more.lp": '#include "../secret/instances/trap.lp".'},
        {"instances/more.lp": '#include "../../elsewhere.lp".'},
        {"assignment.toml": MANIFEST.replace("pick.lp", "model.lp")},
        {"assignment.toml": MANIFEST.replace("pick.lp", "Test.py")},
        {"solutions/open.json": solution("pick(1)")},
    ],
)
def test_a_leak_or_a_stale_test_stops_the_pack(tmp_path, files):
    write(tmp_path, {"elsewhere.lp": "item(1)."})
    ran, packed = pack(picking(tmp_path / "a", PUBLIC, SECRET, files), "students")
    assert (ran.code, packed, len(ran.err.splitlines())) == (2, None, 1)


@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_a_link_to_a_secret_stops_the_pack(tmp_path, link):
    folder = picking(tmp_path / "a", PUBLIC, SECRET)
    link(folder / "secret/instances/trap.lp", folder / "instances/more.lp")
    ran, packed = pack(folder, "students")
    assert (ran.code, packed, "which is secret" in ran.err) == (2, None, True)


def test_the_hand_out_passes_any_right_answer_with_no_arguments(tmp_path):
    folder = tmp_path / "a"
    start(folder, "colouring")
    for path in folder.glob("*s/*"):
        path.unlink()
    ring = "#const k=3. node(1..{0}). edge(X,X\\{0}+1) :- node(X)."
    first = solution("colour(1,1) colour(2,2) colour(3,3)", more=True)
    tests = {f"instances/ring{n}.lp": ring.format(n) for n in (3, 40)}
    write(folder, {**tests, "solutions/ring3.json": first})
    home = write(tmp_path / "home", pack(folder, "students")[1])
    assert run("test", "-a", home).code == 1

    (home / "colouring.lp").write_text((folder / "model.lp").read_text() + ":- not colour(1,k).")
    env = {**os.environ, "PYTHONPATH": str(ROOT)}
    done = subprocess.run([sys.executable, "test.py"], cwd=home, env=env, capture_output=True)
    assert (done.returncode, done.stdout.count(b": success")) == (0, 2), done.stdout


@pytest.mark.parametrize("tests", [1, 5, 40, 150])
def test_an_encoding_may_meet_the_fitted_limits_on_every_test(tests):
    fitted = Container().fitted(Settings(), tests, model_seconds=1)
    assert 100 < (tests + 4) * fitted.seconds < 300 - 35
    assert fitted.megabytes == 512
    assert Container(600, 4, 6144).fitted(Settings(), tests, 1) == Settings()


def test_limits_are_never_raised_and_may_not_fit_at_all():
    own = Settings(seconds=0.5, megabytes=100)
    assert Container().fitted(own, 5, 1) == own
    for tests, model_seconds in ((1000, 0), (5, 100)):
        with pytest.raises(InputError, match="--minutes"):
            Container().fitted(Settings(), tests, model_seconds)


@pytest.mark.skipif(sys.platform != "linux", reason="needs a memory cap")
def test_a_model_that_needs_more_than_fits_stops_the_pack(tmp_path):
    hungry = MODEL + "#script (python)\nroom = bytes(600 << 20)\n#end."
    folder = picking(tmp_path / "a", PUBLIC, {"model.lp": hungry, "space.lp": None})
    ran, packed = pack(folder, "gradescope")
    assert (ran.code, packed, "model itself does not pass" in ran.err) == (2, None, True)
    ran, packed = pack(folder, "gradescope", "--memory", "3072")
    assert b"memory = 2816" in packed["assignment/assignment.toml"]
    assert "memory = 2816 in place of 4096" in ran.out


def graded(tmp_path, files, encoding="submission", changes=None):
    folder = picking(tmp_path / "a", PUBLIC, SECRET, {"assignment.toml": WEIGHTED}, changes or {})
    (tmp_path / "submission").mkdir()
    write(tmp_path / "submission", files)
    output = tmp_path / "results.json"
    ran = run("test", "-a", folder, "-e", tmp_path / encoding, "--gradescope", output, "-j", "1")
    return ran.code, json.loads(output.read_text())


def test_results_have_weights_and_feedback_and_hide_the_secret_test(tmp_path):
    code, results = graded(tmp_path, {"work/pick.lp": LOOSE})
    rows = [(t["name"], t["score"], t["max_score"], t["visibility"]) for t in results["tests"]]
    assert (code, results["score"]) == (1, 1)
    assert rows == [
        ("open.lp", 1, 1, "visible"),
        ("secret test 1", 0, 2, "after_published"),
        ("every instance", 0, 5, "after_published"),
    ]
    assert "no banned item is picked" in results["tests"][2]["output"]
    assert {value for key, value in results.items() if key.endswith("format")} == {"text"}
    assert not any(word in json.dumps(results).encode() for word in SECRETS)


def test_a_fault_that_only_a_secret_test_shows_waits_until_it_is_published(tmp_path):
    _, results = graded(tmp_path, {"pick.lp": RIGHT + ":- item(X), X > 99."})
    shown = [test for test in results["tests"] if test["visibility"] == "visible"]
    assert [test["name"] for test in shown] == ["open.lp"]
    assert "pick.lp:3" not in json.dumps([shown, results["output"]])
    assert "wrong on a secret test" in results["tests"][2]["output"]


@pytest.mark.parametrize(
    ("text", "encoding", "why"),
    [
        (None, "submission", "there is no pick.lp"),
        (None, "nowhere/pick.lp", "there is no pick.lp"),
        ('#include "../a/model.lp".', "submission", "outside"),
        ('#include "../a/model.lp".', "submission/pick.lp", "outside"),
        ('#include "HOME/a/model.lp".', "submission", "outside"),
        (RIGHT + "#script (python)\nprint(1)\n#end.", "submission/pick.lp", "#script"),
    ],
)
def test_a_refused_submission_is_told_why(tmp_path, text, encoding, why):
    files = {"pick.lp": text.replace("HOME", tmp_path.as_posix())} if text else {}
    code, results = graded(tmp_path, files, encoding)
    assert (code, results["score"], why in results["output"]) == (1, 0, True), results


def test_a_submission_beside_the_model_cannot_include_it(tmp_path):
    _, results = graded(tmp_path, {}, "a/pick.lp", {"pick.lp": '#include "model.lp".'})
    assert (results["score"], "not part of the submission" in results["output"]) == (0, True)


def test_a_broken_assignment_is_not_quoted_to_the_student(tmp_path):
    code, results = graded(tmp_path, {"pick.lp": RIGHT}, changes={"model.lp": MODEL + "p(Hush)."})
    assert (code, "no fault of yours" in results["output"]) == (2, True)
    assert "Hush" not in json.dumps(results)


def test_the_autograder_installs_and_grades_under_a_scratch_root(tmp_path):
    _, files = pack(picking(tmp_path / "a", PUBLIC, SECRET, {"class/x.lp": "x."}), "gradescope")
    assert "assignment/class/x.lp" not in files
    root = tmp_path / "auto grader"
    write(root / "source", files)
    write(root, {"submission/pick.lp": RIGHT})
    shutil.copy(root / "source/run_autograder", root)
    # pip installs our wheel alone; clingo and the rest are this Python's.
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    env = {**os.environ, "PATH": path, "PYTHONPATH": "", "PIP_NO_INDEX": "1", "PIP_NO_DEPS": "1"}
    for script in ("source/setup.sh", "run_autograder"):
        subprocess.run(["bash", root / script], cwd=root, env=env, check=True, capture_output=True)
    results = json.loads((root / "results/results.json").read_text())
    assert (results["score"], len(results["tests"])) == (100, 3)

    # The installed package, which has no checkout, packs the same code again.
    packages = root / "source/packages"
    code = "import sys; from solvers.course.packs import wheel as w; print(w.__file__); "
    code += "open('again.whl', 'wb').write(w.wheel())"
    env["PYTHONPATH"] = str(packages)
    where = subprocess.check_output([sys.executable, "-c", code], cwd=root, env=env, text=True)
    assert Path(where.strip()).is_relative_to(packages)
    assert snapshot(root)["again.whl"] == next(files[name] for name in files if ".whl" in name)
