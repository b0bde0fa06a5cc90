"""Verdicts on real runs of clingo."""

import json
import sys

import pytest

from solvers.core.worker import Worker
from solvers.harness.checking import PRELOAD, check
from solvers.harness.program import from_text
from solvers.harness.report import Report
from solvers.harness.settings import Settings
from solvers.harness.suite import Case
from tests.support.suites import ENDLESS_GROUNDING, ENDLESS_SOLVING, PICK, picks, solution

# Of 1 to 4, the optima are 1 and 2.
CHEAP = PICK + "#minimize { 1 : pick(X), X > 2 }.\n"


@pytest.fixture(scope="module")
def verdict():
    def verdict(encoding, stored, n=2, **settings):
        case = Case("a.lp", from_text(f"n({n}).", "a.lp"), stored and stored.encode(), "a.json")
        return check(worker, from_text(encoding, "enc.lp"), case, Settings(**settings))

    with Worker(PRELOAD) as worker:
        yield verdict


def test_the_order_of_answers_and_atoms_does_not_matter(verdict):
    assert verdict(PICK + "#show n/1.", solution("pick(2) n(2)", "n(2) pick(1)")).passed


@pytest.mark.parametrize(
    ("encoding", "stored", "line"),
    [
        (PICK + ":- pick(2).", picks(2), "missing: pick(2)"),
        (PICK, picks(1), "extra: pick(2)"),
        (PICK + "{ twice } :- pick(1).", picks(2), "duplicate: pick(1)"),
        (PICK, solution(), "expected 0 answer sets, found at least 1"),
        (":- n(_).", picks(2), "2 missing, such as: pick(1)"),
        ("#show.", solution(), "extra: (no atoms)"),
        (PICK, solution("pick(1)", "pick(1)", "pick(2)"), "missing: pick(1)"),
    ],
)
def test_a_difference_fails_and_is_named(verdict, encoding, stored, line):
    result = verdict(encoding, stored)
    assert result.status == "failure"
    assert f"\n    {line}" in Report().text(result)


def test_no_answer_set_is_not_the_empty_answer_set(verdict):
    assert verdict(":- n(_).", solution()).passed
    assert verdict("#show.", solution("")).passed
    assert not verdict(":- n(_).", solution("")).passed


def test_only_one_more_than_expected_is_asked_for(verdict):
    result = verdict("{ pick(1..60) }. #show pick/1.", picks(2))
    assert (result.status, result.found) == ("failure", 3)


@pytest.mark.parametrize(("encoding", "n"), [(PICK, 3), (PICK + "{ twice }.", 1)])
def test_a_capped_check_says_so(verdict, encoding, n):
    result = verdict(encoding, picks(n), n=n, models=1)
    assert (result.status, result.notes) == ("success", ("capped: only 1 answer set checked",))


def test_a_partial_list_must_be_found_however_late(verdict):
    for number in (1, 40):
        result = verdict(PICK, solution(f"pick({number})", more=True), n=40)
        assert result.passed
        assert result.notes[0].startswith("partial")
    assert verdict(PICK, solution("pick(41)", more=True), n=40).status == "failure"


def test_correct_allows_fewer_answers_but_not_none_or_wrong_ones(verdict):
    assert verdict(PICK + ":- pick(1).", picks(2), correct=True).passed
    assert verdict(":- n(_).", solution(), correct=True).passed
    assert verdict(":- n(_).", picks(2), correct=True).status == "failure"
    assert verdict(PICK, picks(1), correct=True).status == "failure"


@pytest.mark.parametrize(
    ("encoding", "one", "every"),
    [
        (CHEAP, True, True),
        (CHEAP + "#minimize { 7@3 }.", True, True),  # costs are ignored
        (CHEAP + ":- pick(1).", True, False),
        (PICK + ":- pick(X), X > 2.", True, True),  # no #minimize at all
        (PICK + "#maximize { X : pick(X) }.", False, False),
        (":- n(_).", False, False),
    ],
)
def test_one_optimum_or_all(verdict, encoding, one, every):
    assert verdict(encoding, picks(2), n=4, optimize=True).passed == one
    assert verdict(encoding, picks(2), n=4, optimize=True, correct=True, models=1).passed == one
    assert verdict(encoding, picks(2), n=4, all_optima=True).passed == every


def test_only_the_optima_count_of_all_that_clingo_once_listed(verdict):
    listed = [("pick(4)", 1), ("pick(1)", 0), ("pick(1)", 0), ("pick(2)", 0)]
    stored = {
        "Call": [{"Witnesses": [{"Value": [atom], "Costs": [cost]} for atom, cost in listed]}],
        "Result": "OPTIMUM FOUND",
        "Models": {"More": "no", "Optimal": 2},
    }
    assert verdict(CHEAP, json.dumps(stored), n=4, all_optima=True).passed
    assert not verdict("pick(4). #show pick/1.", json.dumps(stored), optimize=True).passed


@pytest.mark.parametrize(
    ("stored", "cause"),
    [
        (None, "there is no solution file a.json"),
        ("{", "a.json:1:2: not valid JSON"),
        ("[]", "not the output of clingo"),
        ('{"Call": [{}], "Result": "UNKNOWN"}', "does not say UNSATISFIABLE"),
    ],
)
def test_a_bad_solution_file_is_never_a_pass(verdict, stored, cause):
    result = verdict(":- n(_).", stored)
    assert result.status == "error"
    assert cause in result.errors[0]


@pytest.mark.parametrize(
    ("encoding", "phase", "seconds"),
    [(ENDLESS_GROUNDING, "grounding", 0.2), (ENDLESS_SOLVING, "solving", 1)],
)
def test_a_timeout_names_the_phase(verdict, encoding, phase, seconds):
    result = verdict(encoding, picks(2), seconds=seconds)
    assert result.status == "timeout"
    assert result.errors == (f"stopped by the time limit of {seconds} s while {phase}",)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_memory_is_capped(verdict):
    result = verdict("p(1..2000000000).", picks(2), megabytes=150)
    assert (result.status, result.stop) == ("error", "memory")
    assert verdict(PICK, picks(2)).passed


def test_output_is_capped(verdict):
    result = verdict(f'p("{"x" * 2000}",1..2000).', picks(2), output_megabytes=1)
    assert result.errors[0].startswith("stopped by the output limit of 1 MB")


@pytest.mark.parametrize(
    ("encoding", "message"),
    [
        ("% é\na :- b,, c.", "enc.lp:2:8: error: syntax error"),
        ("a.\nb :- a", "enc.lp:2: error: syntax error, the file ends inside a rule"),
        ("a :- b\nc.", "is a dot or a comma missing at the end of enc.lp:1?"),
        ("\np(X).", "enc.lp:2:1: error: unsafe variables"),
        (
            ":- q(_),\n   not p(X).",
            "enc.lp:1:1: error: unsafe variables in:\n  :- q(_), not p(X).\n",
        ),
        ("a :- 1 ≠ 2.", "enc.lp:1:8: clingo cannot read the character ≠"),
        ("a. %* open", "enc.lp:1:4: this comment is never closed"),
        ("#script (python)\n1 / 0\n#end.", "ZeroDivisionError"),
    ],
)
def test_an_error_names_its_line(verdict, encoding, message):
    result = verdict(encoding, picks(2))
    assert result.status == "error"
    assert message in result.errors[0]


@pytest.mark.parametrize(
    "encoding",
    [
        "#const most = 2. { pick(1..most) } = 1. #show pick/1.",
        '#script (python)\nprint("{ 100%")\ndef same(x):\n    print(x)\n    return x\n#end.\n'
        "{ pick(1..@same(N)) } = 1 :- n(N). #show pick/1.",
        '#script (python)\ndef main(p):\n    p.ground([("base", [])])\n    p.solve()\n#end.' + PICK,
        f"#include <incmode>. {PICK} #program check(t). #external query(t). :- query(t), t < 2.",
        PICK + 'text("100% é #script"). %* #script %* nested *% *%',
    ],
    ids=["const", "script-prints", "script-main", "incmode", "strings"],
)
def test_the_whole_language_works(verdict, encoding):
    result = verdict(encoding, picks(2))
    assert result.passed, result


def test_a_script_can_be_forbidden(verdict, tmp_path):
    script = f"#script (python)\nopen({str(tmp_path / 'ran')!r}, 'w')\n#end.\n"
    result = verdict(script + PICK, picks(2), scripts=False)
    assert result.errors == ("enc.lp: #script is not allowed here",)
    assert not (tmp_path / "ran").exists()
