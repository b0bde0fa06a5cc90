"""The pytest helper. tests/test_contract.py runs the project's own encodings through it."""

import pytest

from solvers.base.errors import InputError
from solvers.testing import instance_tests
from tests.support.cli import ROOT
from tests.support.encodings import RAYS
from tests.support.suites import solution, write


def test_each_instance_is_a_case_whose_failure_is_the_feedback(tmp_path):
    files = {
        "light.lp": RAYS + ":- light(1,2).",
        "in/one.lp": "rows(1). cols(1).",
        "in/two.lp": "rows(1). cols(2).",
        "out/one.json": solution("light(1,1)"),
        "out/two.json": solution("light(1,1)", "light(1,2)"),
    }
    write(tmp_path, files)
    test = instance_tests(tmp_path / "light.lp", tmp_path / "in", tmp_path / "out")
    one, two = test.pytestmark[0].args[1]
    test(one)
    with pytest.raises(pytest.fail.Exception, match=r"(?s)two\.lp: failure.*light\.lp:16"):
        test(two)


def test_an_empty_folder_cannot_pass(tmp_path):
    with pytest.raises(InputError, match="no instances"):
        instance_tests(ROOT / "asp" / "light.lp", tmp_path, tmp_path)
