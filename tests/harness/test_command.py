"""`puzzlingo test`, `puzzlingo record` and `puzzlingo-clingo`, as they are typed."""

import json
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from solvers.base.limits import MAX_FILE_BYTES
from solvers.harness.report import differences
from solvers.harness.verdict import Verdict
from tests.support.cli import run, spawn
from tests.support.suites import ENDLESS_GROUNDING, PICK, pick_suite, picks, solution, write


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(write(pick_suite(tmp_path), {"pick.lp": PICK}))
    return tmp_path


def command(name, *flags):
    return run(name, *(() if "-e" in flags else ("-e", "pick.lp")), "-j", 1, *flags)


def untimed(text):
    return re.sub(r"\d+\.\d{3} seconds", "T", text)


@pytest.mark.parametrize(
    ("count", "more", "words"),
    [(4, False, "as many, but not the same"), (1, False, "another"), (4, True, "more")],
)
def test_equal_counts_are_not_given_as_the_difference(count, more, words):
    verdict = Verdict("a.lp", "failure", expected=count, found=count, more=more)
    assert differences(verdict)[0].endswith(f", found {words}")


def test_a_pass():
    ran = command("test")
    assert ran.code == 0
    assert untimed(ran.out) == "n1.lp: success in T\nn2.lp: success in T\nSUCCESS\n"


def test_a_warning_is_shown_once_and_fails_nothing(here):
    write(here, {"pick.lp": PICK + ":- misspelt.\n"})
    ran = command("test")
    assert (ran.code, ran.out.count("pick.lp:3:4: info: atom does not occur")) == (0, 1)


def test_a_syntax_error_is_shown_once_and_every_instance_is_an_error(here):
    write(here, {"pick.lp": PICK + "a :- b,, c.\n"})
    ran = command("test")
    assert (ran.code, ran.out.count("pick.lp:3:8"), ran.out.count(".lp: error in")) == (1, 1, 2)
    assert ran.out.endswith("\nFAILURE\n")


@pytest.mark.parametrize("codec", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_files_as_windows_saves_them(here, codec):
    write(here, {"pick.lp": '% Größe\n#include "rules.lp".\n', "rules.lp": PICK})
    for path in [*here.rglob("*.lp"), *here.rglob("*.json")]:
        path.write_bytes(path.read_text("utf-8").replace("\n", "\r\n").encode(codec))
    assert command("test").code == 0


def test_the_flags_as_course_scripts_pass_them(here):
    write(here, {"pick.lp": PICK + ":- pick(2)."})
    assert command("test").code == 1
    assert command("test", "-opt", "-m", 1, "--correct").code == 0
    flags = "--encoding pick.lp --instances instances --solutions solutions --timeout 99"
    assert run("test", *flags.split(), "--optimize", "--models", 1, "-cor").code == 0


def test_a_dummy_is_added_when_optimising(here):
    write(here, {"solutions/n2.json": solution("pick(2)"), "d/dummy.lp": ":~ pick(X). [-X]"})
    assert command("test", "--all-optima").code == 1
    assert command("test", "--all-optima", "-d", "d").code == 0


def test_json_and_junit(here):
    write(here, {"instances/a&b.lp": "n(1).", "solutions/n2.json": picks(1)})
    ran = command("test", "--json", "--junit", "out/report.xml")
    (document,) = ran.json_lines
    assert (ran.code, document["success"], document["passed"]) == (1, False, 1)
    assert [each["status"] for each in document["instances"]] == ["error", "success", "failure"]
    assert document["instances"][2]["extra"] == [["pick(2)"]]
    suite = ElementTree.parse("out/report.xml").find("testsuite")
    assert [suite.get(count) for count in ("tests", "failures", "errors")] == ["3", "1", "1"]
    cases = {case.get("name"): [fault.tag for fault in case] for case in suite}
    assert cases == {"a&b.lp": ["error"], "n1.lp": [], "n2.lp": ["failure"]}


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("-e gone.lp", "gone.lp: no such file"),
        ("-e instances", "not a folder"),
        ("-i gone", "gone: no such folder"),
        ("-s pick.lp", "expected a folder"),
        ("-t 0", "seconds above 0"),
        ("-c gone", "-c takes the path of a clingo binary"),
        ("-opt -d instances", "dummy.lp: no such file"),
        ("--junit solutions/n1.json", "this is an input"),
        ("--clingo-option --porject", "unknown option: 'porject'"),
        ("--clingo-option=--outf=1", "one that puzzlingo must set"),
        ("--clingo-option pick.lp", "expected an option of clingo"),
        ("--const n", "NAME=VALUE"),
    ],
)
def test_bad_usage_gets_one_line(flags, cause):
    ran = command("test", *flags.split())
    assert (ran.code, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert cause in ran.err


def test_recorded_files_pass_and_do_not_depend_on_the_encoding(here):
    write(here, {"instances/n0.lp": "n(0).", "instances/n11.lp": "n(11)."})
    assert command("record", "-s", "new").code == 0
    assert command("test", "-s", "new").code == 0
    listed = json.loads(Path("new/n11.json").read_text())["Call"][-1]["Witnesses"]
    assert listed == json.loads(picks(11))["Call"][-1]["Witnesses"]
    write(here, {"pick.lp": "{ no(1..N) } = 1 :- n(N). #show. #show pick(N+1-X) : no(X), n(N)."})
    assert command("record", "-s", "new").out.count("unchanged") == 4


def test_record_replaces_a_file_only_when_asked(here):
    stored = write(here, {"solutions/n1.json": "mine"}) / "solutions/n1.json"
    assert (command("record").code, stored.read_text()) == (2, "mine")
    assert command("record", "--overwrite").code == 0
    assert "pick(1)" in stored.read_text()


@pytest.mark.parametrize(
    ("answers", "more", "code"),
    [("21", "no", 0), ("21", "yes", 2), ("1", "no", 2), ("211", "no", 2)],
)
def test_record_keeps_a_courses_file_that_has_the_same_answers(here, answers, more, code):
    witnesses = [{"Value": [f"pick({number})"]} for number in answers]
    text = json.dumps(
        {"Call": [{"Witnesses": witnesses}], "Result": "SATISFIABLE", "Models": {"More": more}}
    )
    stored = write(here, {"solutions/n2.json": text}) / "solutions/n2.json"
    Path("solutions/n1.json").unlink()
    assert (command("record").code, stored.read_text()) == (code, text)
    assert command("test").out.startswith("n1.lp: success")


@pytest.mark.parametrize(
    ("extra", "flags", "code", "cause"),
    [
        (ENDLESS_GROUNDING, "-t 0.1", 3, "time limit"),
        ("a :- .b", "", 2, "syntax error"),
        (":~ pick(X). [X]", "", 2, "add -opt"),
    ],
)
def test_record_refuses_what_is_not_the_whole_truth(here, extra, flags, code, cause):
    write(here, {"pick.lp": PICK + extra})
    ran = command("record", "-s", "new", *flags.split())
    assert (ran.code, list(here.glob("new/*"))) == (code, [])
    assert cause in ran.err


def test_record_keeps_every_optimum(here):
    write(here, {"pick.lp": PICK + ":~ pick(1). [1]", "instances/n3.lp": "n(3)."})
    assert command("record", "-s", "new", "-opt").code == 0
    listed = json.loads(Path("new/n3.json").read_text())["Call"][-1]["Witnesses"]
    assert [witness["Value"] for witness in listed] == [["pick(2)"], ["pick(3)"]]


@pytest.mark.parametrize(
    ("program", "models", "code", "said"),
    [
        ("{ a }.", 1, 10, "Answer: 1"),
        (":- .", 1, 20, "UNSATISFIABLE"),
        ("#script (python)\ndef f(): return []\n#end. { a; b(@f()) }.", 0, 30, "Answer: 2"),
        ("a b", 1, 65, "syntax error"),
    ],
)
def test_clingos_own_command_line_has_its_exit_codes(program, models, code, said):
    ran = spawn(models, stdin=program, module="solvers.cli.clingo")
    assert ran.code == code
    assert said in ran.out + ran.err


def test_options_and_constants_reach_clingo(here):
    write(here, {"pick.lp": PICK + "{ hidden }. #const most=1. :- pick(X), X > most."})
    flags = ["--const", "most=2", "--clingo-option", "--proj", "--clingo-option", "-W none"]
    assert [command("test", *some).code for some in (flags[:2], flags[2:], flags)] == [1, 1, 0]
    assert command("record", "-s", "new", *flags).out.endswith("n2.json: 2 answer sets\n")


def test_a_repeated_flag_is_named():
    ran = command("test", "-e", "gone.lp", "-e", "pick.lp", "-j", 1)
    assert ran.code == 0
    assert ran.err == "warning: -e is given more than once; only the last counts\n"


def test_no_warning_about_what_another_instance_defines(here):
    write(
        here,
        {"pick.lp": PICK + ":- pick(X), banned(X,_).", "instances/n2.lp": "n(2). banned(7,a)."},
    )
    assert "info" not in command("test").out
    write(here, {"pick.lp": PICK + ":- pick(X), banned(X)."})
    assert "info: atom does not occur" in command("test").out


@pytest.mark.parametrize("name", ["test", "record"])
def test_an_instance_that_is_a_dangling_link_stops_the_run(here, name):
    (here / "instances/n3.lp").symlink_to("gone.lp")
    ran = command(name)
    assert (ran.code, ran.out) == (2, "")
    assert "n3.lp: this link leads nowhere" in ran.err


def test_a_solution_file_may_be_larger_than_other_input(here):
    write(here, {"solutions/n1.json": picks(1) + " " * MAX_FILE_BYTES})
    assert command("test").code == 0
    assert command("record", "--overwrite").code == 0
