"""What is saved, what is done again, and what is refused at the start."""

import signal
import sys

import pytest

from solvers.course.grading import jobs, reports, store
from tests.support.classes import GRADE, WRONG, gated, grades
from tests.support.cli import run
from tests.support.suites import (
    ENDLESS_GROUNDING,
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


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(write(pick_suite(tmp_path), {"class/a.lp": PICK, "class/b/pick.lp": PICK}))
    return tmp_path


@pytest.fixture
def regrade(monkeypatch):
    """Grades, and gives each run that it took."""
    runs, check = [], jobs.checking.check

    def noted(worker, encoding, case, settings):
        runs.append(f"{encoding.name} {case.name}")
        return check(worker, encoding, case, settings)

    def regrade(*flags):
        runs.clear()
        ran = run(*GRADE, "-o", "out", "-j", 1, *flags)
        assert ran.code == 0, ran.err
        return sorted(runs)

    monkeypatch.setattr(jobs.checking, "check", noted)
    return regrade


def test_only_what_changed_is_done_again(here, regrade):
    assert len(regrade()) == 4
    assert regrade("-t", 100) == []
    write(here, {"class/a.lp": WRONG})
    assert regrade() == ["a.lp n1.lp", "a.lp n2.lp"]
    assert grades(here / "out")["a"]["verdict"] == "fail"
    assert "<pre>a.lp:3: :- pick(2).</pre>" in (here / "out/students/a-feedback.html").read_text()
    write(here, {"instances/n2.lp": "n(1).", "solutions/n2.json": picks(1)})
    assert regrade() == ["a.lp n2.lp", "pick.lp n2.lp"]
    write(here, {"solutions/n1.json": picks(1) + "\n"})
    assert regrade() == ["a.lp n1.lp", "pick.lp n1.lp"]
    assert len(regrade("-t", 99)) == 4
    assert grades(here / "out")["a"]["verdict"] == "pass"


def test_equal_encodings_are_run_once_and_keep_their_own_pages(here, regrade):
    write(here, {"class/B!/pick.lp": PICK})
    assert len(regrade()) == 4
    assert len({row["page"].lower() for row in grades(here / "out").values()}) == 3


def test_the_page_of_a_withdrawn_submission_goes_and_other_files_stay(here, regrade):
    regrade()
    write(here, {"out/students/notes.html": "", "out/students/oral-feedback.html": ""})
    (here / "class/a.lp").unlink()
    regrade()
    left = sorted(path.name for path in (here / "out/students").iterdir())
    assert left == ["b-feedback.html", "notes.html", "oral-feedback.html"]


def test_pairs_past_the_last_page_are_still_listed(here, regrade, monkeypatch):
    monkeypatch.setattr(reports, "MOST_PAIR_PAGES", 1)
    copied = PICK + "".join(f"more(X,{n}) :- n(X), pick(Y), Y < X.\n" for n in range(3))
    write(here, {f"class/copy{n}/pick.lp": copied for n in range(3)})
    regrade()
    assert len((here / "out/similar.csv").read_bytes().splitlines()) == 1 + 3
    assert [path.name for path in (here / "out/similar").iterdir()] == ["pair-1.html"]
    assert "closest 1 of the 3" in (here / "out/index.html").read_text("utf-8")


def test_a_runaway_costs_only_its_own_instances(here, regrade):
    endless = ENDLESS_GROUNDING.replace("tick(0).", "tick(0) :- n(1).")
    long = f'#show ("{"x" * 999}",1..999) : n(2).'
    write(here, {"class/0.lp": PICK + endless + long})
    regrade("-t", 2)
    rows = grades(here / "out")
    assert [row["passed"] for row in rows.values()] == ["0", "2", "2"]
    assert rows["0"]["reason"] == "time limit on n1.lp; wrong answer sets on n2.lp"
    assert (here / "out/results.sqlite").stat().st_size < 500_000


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
@pytest.mark.parametrize(("name", "code"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_the_same_command_carries_on(here, regrade, name, code):
    write(here, {"class/c.lp": gated(here)})
    with started(*GRADE, "-o", "out", "-j", 1, "--allow-scripts") as process:
        assert [process.stdout.readline()[:7] for _ in "ab"] == ["a: pass", "b: pass"]
        wait_until((here / "begun").exists)
        family = descendants(process)
        assert "another run is using it" in run(*GRADE, "-o", "out").err
        process.send_signal(getattr(signal, name))
        assert process.wait(PATIENCE) == code
    wait_until(lambda: not any(map(is_running, family)))
    (here / "gate").touch()
    assert regrade("--allow-scripts") == ["c.lp n1.lp", "c.lp n2.lp"]
    assert [row["verdict"] for row in grades(here / "out").values()] == ["pass"] * 3


@pytest.mark.parametrize(
    ("files", "flags", "cause"),
    [
        ({}, "-o class/out", "among the submissions"),
        ({"out": ""}, "-o out", "not a file"),
        ({}, "-o out --refute chess", "unknown puzzle"),
        ({}, "-o out --template gone.lp", "no such file"),
        ({"instances/n3.lp": "n(3)."}, "-o out", "n3.json: no such file"),
        ({"solutions/n1.json": "{"}, "-o out", "n1.json:1:2: not valid JSON"),
        ({f"out/{store.FILE_NAME}": "?" * 999}, "-o out", "delete it"),
    ],
)
def test_the_teachers_mistakes_fail_no_student(here, files, flags, cause):
    write(here, files)
    ran = run(*GRADE, *flags.split())
    assert (ran.code, ran.out, list(here.rglob("*.csv"))) == (2, "", [])
    assert cause in ran.err
