"""`puzzlingo lint`: its lines, its JSON, its exit codes, and the comments that silence it."""

import json
import re
from pathlib import Path

import pytest

from tests.support.cli import ROOT, run

BILL = "% The bill.\ntotal(S) :- S = #sum { P : price(D,P) }.\n"


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def lint(*flags, **files):
    for name, text in files.items():
        Path(f"{name}.lp").write_text(text, encoding="utf-8")
    return run("lint", *(f"{name}.lp" for name in files), *flags)


def places(ran):
    return re.findall(r"(?m)^(\S+): (\w+): .* \[(\S+)\]$", ran.out)


def test_json_has_the_whole_span():
    (only,) = json.loads(lint("--json", bill=BILL).out)["findings"]
    keys = ("file", "line", "column", "end_line", "end_column", "level", "code")
    assert [only[key] for key in keys] == ["bill.lp", 2, 24, 2, 25, "warning", "short-tuple"]


def test_notes_alone_are_no_failure():
    assert lint(right="a.") == (0, "", "")
    assert lint("--json", right="a.").out == '{"findings": []}\n'
    ran = lint(e="row(1..n).")
    assert (ran.code, places(ran)) == (0, [("e.lp:1:8", "note", "unset-constant")])


def test_traps_are_told_beside_an_unsafe_rule_but_not_beside_a_syntax_error():
    codes = [code for *_, code in places(lint(e=BILL + "p(X) :- not q(X)."))]
    assert codes == ["short-tuple", "unsafe"]
    assert [code for *_, code in places(lint(e=BILL + "p :- q,, r."))] == ["syntax"]


def test_files_are_one_program_unless_each():
    files = {"a": "#const n=1.", "b": "#const n=2."}
    assert (lint(**files).code, lint("--each", **files).code) == (1, 0)


def test_a_file_that_two_include_is_told_once():
    ran = lint("--each", a='#include "bill.lp".', b='#include "bill.lp".', bill=BILL)
    assert places(ran) == [("bill.lp:2:24", "warning", "short-tuple")]


def test_a_comment_silences_only_its_code_and_its_line():
    rule = "a(X) :- b(X), X != (1;2)."
    lines = [f"{rule} % lint: ignore negated-pool", f"{rule} % lint: ignore overflow", rule]
    lines += ["% lint: ignore negated-pool", rule, "% lint: ignore negated-pol"]
    assert [(place, code) for place, _, code in places(lint(e="\n".join(lines)))] == [
        ("e.lp:2:15", "negated-pool"),
        ("e.lp:3:15", "negated-pool"),
        ("e.lp:6:1", "unknown-code"),
    ]


def test_no_script_is_run():
    assert lint(e="#script (python)\nopen('ran', 'w')\n#end.\np(@f()).").code == 0
    assert not Path("ran").exists()


def test_a_missing_file_is_one_error():
    ran = run("lint", "absent.lp")
    assert (ran.code, ran.out, ran.err.count("\n")) == (2, "", 1)


def test_the_hook_is_a_command_that_works():
    hook = (ROOT / ".pre-commit-hooks.yaml").read_text(encoding="utf-8")
    _, *command = re.findall(r"entry: (.*)", hook)[0].split()
    Path("bill.lp").write_text(BILL, encoding="utf-8")
    assert run(*command, "bill.lp").code == 1
