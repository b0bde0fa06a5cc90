"""A bad option of clingo is bad input, and never an encoding's fault."""

import pytest

from solvers.engine.output import from_json
from solvers.harness.options import checked
from tests.support.cli import run
from tests.support.picking import MANIFEST, PUBLIC, RIGHT, picking


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        ("--const=n=1/0", "the value of n is undefined"),
        ("--cons=n=4294967298", "largest integer"),
        ("--show-preds=item/1", "changes what is read or printed"),
        ("--no-restart-on-model", "multiple occurrences"),  # only beside those of a sample
    ],
)
def test_one_that_clingo_takes_on_an_empty_program(tmp_path, option, cause):
    folder = picking(tmp_path, PUBLIC, {"pick.lp": RIGHT})
    ran = run("test", "-a", folder, "--clingo-option", option)
    assert (ran.code, cause in ran.err) == (2, True), ran


def test_one_of_the_assignment_names_its_file(tmp_path):
    folder = picking(tmp_path, PUBLIC, {"assignment.toml": 'clingo = ["--bogus"]\n' + MANIFEST})
    ran = run("assignment", "check", folder)
    assert (ran.code, "assignment.toml: clingo does not run with --bogus" in ran.err) == (2, True)


def test_short_forms_are_known_for_what_they_set():
    assert checked(["--cons=n=1", "-c n=2", "--no-project"]) == ("--const=n=2", "--project=no")


def test_a_lower_bound_is_no_answer_set():
    found = [{"Lower": [2]}, {"Value": ["a"], "Costs": [2]}]
    assert from_json({"Call": [{"Witnesses": found}]}, "").witnesses == ((("a",), (2,)),)
