"""What is saved, what is done again, and what is refused at the start."""

import shutil
import signal
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from solvers.course.grades import jobs, reports, store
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

MINIMIZE = "#minimize { 1,X : p(X) }. "
CHEAP = f"{{ p(1..N) }} :- n(N). :- not p(_). {MINIMIZE}#show p/1.\n"
OPTIMA = """{
  "Call": [{"Witnesses": [
    {"Value": ["p(1)"], "Costs": [1]},
    {"Value": ["p(2)"], "Costs": [1]},
    {"Value": ["p(3)"], "Costs": [1]}
  ]}],
  "Result": "OPTIMUM FOUND",
  "Models": {"Number": 3, "More": "no"}
}
"""


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(write(pick_suite(tmp_path), {"class/a.lp": PICK, "class/b/pick.lp": PICK}))
    return tmp_path


@pytest.fixture
def regrade(monkeypatch):
    """Grades, and gives each run that it took."""
    runs, check = [], jobs.checker.check

    def noted(workers, encoding, case, settings):
        runs.append(f"{encoding.name} {case.name}")
        return check(workers, encoding, case, settings)

    def regrade(*flags):
        runs.clear()
        ran = run(*GRADE, "-o", "out", "-j", 1, *flags)
        assert ran.code == 0, ran.err
        return sorted(runs)

    monkeypatch.setattr(jobs.checker, "check", noted)
    return regrade


def test_only_what_changed_is_done_again(here, regrade):
    assert len(regrade()) == 4
    assert regrade("-t", 100) == []
    write(here, {"class/a.lp": WRONG})
    assert regrade() == ["a.lp n1.lp", "a.lp n2.lp"]
    assert grades(here / "out")["a"]["verdict"] == "fail"
    assert "line 3</span>  :- pick(2)." in (here / "out/students/a-feedback.html").read_text()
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
    regrade("-t", 1)
    rows = grades(here / "out")
    assert [row["passed"] for row in rows.values()] == ["0", "2", "2"]
    assert rows["0"]["reason"] == "time limit on n1.lp; #show is wrong on n2.lp"
    assert (here / "out/results.sqlite").stat().st_size < 500_000


def test_an_endless_encoding_is_given_up_on_request(here, regrade):
    write(pick_suite(here, [3, 4]), {"class/0.lp": PICK + ENDLESS_GROUNDING})
    runs = regrade("-t", 0.5, "--give-up-after", 1)
    assert [each for each in runs if each.startswith("0.lp")] == ["0.lp n1.lp"]
    rows = grades(here / "out").values()
    assert [(row["timeouts"], row["points"]) for row in rows] == [("4", "0"), *[("0", "100")] * 2]
    assert "not run: it met the time limit" in (here / "out/students/0-feedback.html").read_text()


def first_release(here, files):
    """The store that release 1 wrote for both classes below."""
    shutil.rmtree(here / "class")
    write(here, {f"class/{name}.lp": text for name, text in files.items()})
    shutil.copytree(Path(__file__).parent / "first_release", here / "out")


def test_the_first_releases_results_are_kept_where_they_hold(here, regrade):
    # It saved a timeout for `slow`, whose ticks have no end, and did not see the missing #show.
    endless = "tick(0) :- n(2). tick(T+1) :- tick(T), X = 1..2000, X * X = 1.\n"
    texts = {"right": PICK, "wrong": WRONG, "slow": PICK + endless, "unshown": PICK.split("#")[0]}
    first_release(here, texts)
    write(here, {"out/students/cheap-feedback.html": "of a withdrawn submission"})
    assert regrade("-t", 0.5) == ["slow.lp n2.lp", "unshown.lp n1.lp", "unshown.lp n2.lp"]
    assert {name: row["reason"] for name, row in grades(here / "out").items()} == {
        "right": "",
        "slow": "time limit on n2.lp",
        "unshown": "#show is missing on every instance",
        "wrong": "wrong answer sets on n2.lp",
    }
    assert (here / "out/kept/1/students/cheap-feedback.html").exists()


def test_the_second_releases_comparisons_are_kept_and_its_searches_are_not(here, monkeypatch):
    # It gave `endless` the points of every instance, and saved a timeout for `slow`.
    shutil.copytree(Path(__file__).parent / "second_release", here / "second")
    monkeypatch.chdir(here / "second")
    runs, check = [], jobs.check
    monkeypatch.setattr(jobs, "check", lambda *job: runs.append(job[1:]) or check(*job))
    ran = run("grade", "class", "-a", "task", "-o", "out", "-j", 1, "--repair-time", 0.1)
    assert ran.code == 0, ran.err
    assert [(encoding.name, task.test.name) for encoding, task in runs] == [("slow.lp", "n2.lp")]
    points = {name: row["points"] for name, row in grades(Path("out")).items()}
    assert points == {"endless": "2", "right": "3", "slow": "1", "wrong": "1"}


def test_a_wrong_pass_of_the_first_release_does_not_survive(here):
    first_release(here, {"careless": CHEAP.replace(MINIMIZE, ""), "cheap": CHEAP})
    write(here, {"opt/n3.lp": "n(3).\n", "opt/n3.json": OPTIMA})
    flags = "--name cheap.lp -i opt -s opt -opt -o out -j 1"
    assert run("grade", "class", *flags.split()).code == 0
    assert [row["verdict"] for row in grades(here / "out").values()] == ["fail", "pass"]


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


@pytest.mark.parametrize("name", ["grades.csv", "index.html", "students/a-feedback.html"])
def test_a_file_that_grade_did_not_write_stops_it(here, name):
    write(here, {name: "submission,passed,total,verdict\nmine"})
    before = sorted(here.rglob("*"))
    ran = run(*GRADE, "-o", ".")
    assert (ran.code, sorted(here.rglob("*"))) == (2, before)
    assert "grade did not write this file" in ran.err
    assert (here / name).read_text().endswith("mine")


def test_another_database_is_left_alone(here):
    with closing(sqlite3.connect(here / store.FILE_NAME)) as database:
        database.execute("CREATE TABLE marks (name)")
    before = (here / store.FILE_NAME).read_bytes()
    assert "grade did not write this file" in run(*GRADE, "-o", ".").err
    assert (here / store.FILE_NAME).read_bytes() == before


def test_what_the_teacher_edited_is_kept(here, regrade):
    regrade()
    table, page = here / "out/grades.csv", here / "out/students/a-feedback.html"
    edited = table.read_bytes() + b"oral exam,1"
    write(here, {table: edited, page: "Well done", "class/a.lp": WRONG})
    regrade()
    kept = {path.name: path.read_bytes() for path in (here / "out/kept").rglob("*.*")}
    assert kept == {table.name: edited, page.name: b"Well done"}
    assert grades(here / "out")["a"]["verdict"] == "fail"
    (here / "out" / store.FILE_NAME).unlink()
    assert len(regrade()) == 4
