"""Which instances and solutions belong to an encoding."""

import pytest

from solvers.base.errors import InputError
from solvers.engine.program import from_text
from solvers.harness.suite import find
from tests.support.suites import PICK, pick_suite, solution, write


@pytest.fixture
def project(tmp_path):
    other = {"instances/other/x.lp": "", "solutions/other/x.json": solution("thing(1)")}
    return write(pick_suite(tmp_path, inner="pick"), other)


def found(root, name, text=PICK, instances="instances"):
    suite = find(from_text(text, name), root / instances, root / "solutions")
    return [path.name for path in suite.instances], suite.solutions.name


@pytest.mark.parametrize("name", ["pick.lp", "asp/Pick.lp", "my_attempt.lp"])
def test_the_subfolder_is_chosen_by_name_or_by_what_is_shown(project, name):
    assert found(project, name) == (["n1.lp", "n2.lp"], "pick")


def test_the_name_wins_over_what_is_shown(project):
    assert found(project, "other.lp") == (["x.lp"], "other")


def test_naming_the_subfolder_of_instances_is_enough(project):
    assert found(project, "mine.lp", "a.", "instances/other") == (["x.lp"], "other")


def test_a_folders_own_files_win(project):
    assert found(pick_suite(project, [3]), "pick.lp") == (["n3.lp"], "solutions")


def test_stray_files_are_ignored(project):
    strays = ["README.md", ".DS_Store", "._n1.lp", "n1.lp~", "dummy.lp", "pick/.#n1.lp"]
    write(project / "instances", dict.fromkeys(strays, "?"))
    assert found(project, "pick.lp") == (["n1.lp", "n2.lp"], "pick")


def test_without_a_match_the_subfolders_are_listed(project):
    with pytest.raises(InputError, match="choose other or pick"):
        found(project, "mine.lp", "#show a/0.")


def test_no_instances_is_an_error(tmp_path):
    write(tmp_path, {"instances/notes.txt": "", "solutions/a.json": ""})
    with pytest.raises(InputError, match="no instances"):
        found(tmp_path, "pick.lp")
