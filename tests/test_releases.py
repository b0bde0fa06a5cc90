"""What each release printed and stored, replayed. That release itself wrote releases/N/."""

import hashlib
import json
import pickle
import re
import shutil

import pytest

import solvers
from solvers.puzzles.light.predicates import Digit, Rows
from tests.support.cli import ROOT, run

FIRST = ROOT / "tests/releases/1"
COMMANDS = list(map(json.loads, (FIRST / "commands.jsonl").read_text("utf-8").splitlines()))


def within(old, new):
    """`new`, cut down to the keys of `old`, since JSON may gain fields."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: within(value, new[key]) for key, value in old.items() if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(within, old, new))
    return new


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: " ".join(command["argv"]))
def test_a_command_does_what_it_did(command, tmp_path, monkeypatch):
    shutil.copytree(FIRST / "files", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    ran = run(*command["argv"])
    assert ran.code == command["code"], ran.err
    if "json" in command:
        assert within(command["json"], ran.json_lines) == command["json"]
    else:
        then = command["out"].splitlines()
        now = re.sub(r"[\d.]+ seconds", "* seconds", ran.out).splitlines()
        added = [line for line in now if line not in then and command["argv"][0] == "submit"]
        assert [
            line for line in now if line not in added
        ] == then  # submit also says what is proved


def test_a_stored_suite_still_passes():
    suite = FIRST / "files/suite"
    folders = "-i", suite / "instances", "-s", suite / "solutions"
    assert run("test", "-e", ROOT / "asp/light.lp", *folders).code == 0


def test_pickled_values_open_whole():
    values = pickle.loads((FIRST / "values.pickle").read_bytes())
    for text, stored in values["solved"].items():
        result = stored["result"]
        assert solvers.write(result.board, "facts") == solvers.write(text, "facts")
        assert (str(result.solution), result.solution.atoms()) == (stored["text"], stored["atoms"])
        assert solvers.check(result.board, result.solution) == []
        assert hashlib.sha256(stored["picture"].svg().encode()).hexdigest() == stored["svg"]
    assert values["violations"] == solvers.check("2x1:b", ["light(1,1)", "light(1,2)"])
    rule, _, cells = values["violations"][0]
    assert (rule, cells) == ("shine", ((1, 1), (1, 2)))
    assert isinstance(values["error"], solvers.InputError)
    assert str(values["error"]).startswith("<input>:1:3: '5' is not a cell")
    assert {Rows(3), Digit(2, 3, 4)} <= set(values["facts"])


def test_a_violation_keeps_its_atoms_through_a_pickle():
    (violation,) = pickle.loads(pickle.dumps(solvers.check("2x1:Ba", ["light(1,1)", "light(1,2)"])))
    assert (violation.kind, violation.atoms) == ("misplaced", ("light(1,1)",))
