"""The course's folder layout, and machines on which little is installed."""

import os
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from tests.support.cli import ROOT
from tests.support.suites import ENDLESS_GROUNDING, PATIENCE, PICK, executable, pick_suite, write

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs links and a shell script")

ASSIGNMENT = "asp/test.py -e asp/light.lp -i asp/instances -s asp/solutions -t 100"


@pytest.fixture
def course(tmp_path):
    write(pick_suite(tmp_path / "asp"), {"light.lp": PICK})
    shutil.copy(ROOT / "test.py", tmp_path / "asp")
    return tmp_path


def python(course, line, packages, path=""):
    """Run a Python that sees only these packages. Its workers inherit the view."""
    site = course / "site"
    site.mkdir(exist_ok=True)
    for package in packages:
        origin = Path(find_spec(package).origin)
        source = origin.parent if origin.name == "__init__.py" else origin
        if not (site / source.name).exists():
            (site / source.name).symlink_to(source)
    return subprocess.run(
        [sys.executable, "-S", *line.split()],
        cwd=course,
        env={**os.environ, "PYTHONPATH": str(site), "PATH": str(path)},
        capture_output=True,
        text=True,
        timeout=PATIENCE,
    )


def clingo_program(course):
    """A `clingo` that leaves a trace when it runs."""
    script = f"""#!/bin/sh
        echo >> '{course}/trace'
        PYTHONPATH='{ROOT}' exec '{sys.executable}' -m solvers.cli.clingo "$@"
    """
    return executable(course, "bin/clingo", script)


def test_the_assignments_command_runs_on_clingo_without_clorm(course):
    packages = ["solvers", "clingo", "_cffi_backend"]
    done = python(course, ASSIGNMENT, packages)
    assert (done.returncode, done.stdout[-8:], done.stderr) == (0, "SUCCESS\n", "")
    write(course, {"asp/light.lp": "#show light/2."})
    done = python(course, "asp/test.py -e asp/light.lp", packages)
    assert (done.returncode, done.stdout[-8:], done.stderr) == (1, "FAILURE\n", "")
    assert "missing: pick(1)" in done.stdout


@pytest.mark.parametrize("flags", ["", "-c bin/clingo"])
def test_the_time_limit_holds_without_psutil(course, flags):
    clingo_program(write(course, {"asp/light.lp": ENDLESS_GROUNDING}))
    line = f"asp/test.py -e asp/light.lp -t 0.3 {flags}"
    done = python(course, line, ["solvers", "clingo", "_cffi_backend"])
    assert (done.returncode, done.stderr) == (1, "")
    assert "n1.lp: timeout" in done.stdout


def test_a_clingo_on_the_path_is_enough(course):
    folder = clingo_program(course).parent
    write(course, {"asp/light.lp": PICK + ":- pick(2). #show light/2."})
    done = python(course, ASSIGNMENT, ["solvers"], folder)
    assert (done.returncode, done.stderr) == (1, "")
    assert "n1.lp: success" in done.stdout
    assert "missing: pick(2)" in done.stdout


def test_a_named_clingo_wins_over_the_module(course):
    clingo_program(course)
    done = python(course, f"{ASSIGNMENT} -c bin/clingo", ["solvers", "clingo", "_cffi_backend"])
    assert (done.returncode, (course / "trace").read_text()) == (0, "\n\n")


@pytest.mark.parametrize(("packages", "wanted"), [(["solvers"], '"clingo>=5.8,<6"'), ([], "")])
def test_what_is_missing_gets_its_install_command(course, packages, wanted):
    done = python(course, ASSIGNMENT, packages)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert f"python -m pip install {wanted}" in done.stderr


def test_a_model_judges_with_only_a_clingo_on_the_path(course):
    folder = clingo_program(course).parent
    files = {"assignment.toml": 'file = "light.lp"', "model.lp": PICK + ":- pick(2)."}
    (write(course / "asp", files) / "solutions/n2.json").unlink()
    packages = ["solvers", *["tomli"] * (sys.version_info < (3, 11))]
    done = python(course, "asp/test.py -a asp", packages, folder)
    assert (done.returncode, done.stderr) == (1, "")
    assert "extra: pick(2)\n    that answer is illegal" in done.stdout
