"""solve and count, as a user runs them."""

import signal
import subprocess
import sys
import time
from unittest import mock

import pytest

from solvers.engine.worker import Worker
from tests.support.cli import ROOT, run, spawn

UNIQUE, TWO, NONE = ".#../..4./....", "2x2:d", "1x1:1"
ENDLESS = "12x12:zzzzzn"  # 12! solutions
SLOW_TO_GROUND = "rows(1000). cols(1000)."


@pytest.mark.parametrize(
    ("argv", "code", "status", "complete", "found"),
    [
        ([UNIQUE], 0, "unique", True, 1),
        ([UNIQUE, "-t", "60"], 0, "unique", True, 1),
        ([UNIQUE, "--limit", "1"], 0, "solved", False, 1),
        (["3x3:i"], 0, "multiple", False, 2),
        (["3x3:i", "--all"], 0, "multiple", True, 6),
        (["3x3:i", "--limit", "4"], 0, "multiple", False, 4),
        ([NONE], 1, "none", True, 0),
        ([SLOW_TO_GROUND, "-t", "0.3"], 3, "unknown", False, 0),
        (["missing.lp"], 2, "error", False, 0),
        ([UNIQUE, "--method", "scanline"], 2, "error", False, 0),
    ],
)
def test_status_and_exit_code(argv, code, status, complete, found):
    ran = run("solve", *argv, "--json")
    (result,) = ran.json_lines
    assert (ran.code, result["status"], result["complete"]) == (code, status, complete)
    assert (result["input"], len(result["solutions"])) == (argv[0], found)
    assert ("error:" in ran.err) == (code == 2)


def test_text_says_whether_the_solution_is_unique_and_where_two_differ():
    assert "The solution is unique." in run("solve", UNIQUE).out
    assert "differ at (1,1), (1,2), (2,1) and (2,2)" in run("solve", TWO).out
    assert "puzzlingo explain" in run("solve", NONE).out


def test_the_maze_gives_both_answers():
    out = run("solve", "pipes", "--ascii", "-S-7/.|.|/.L-J").out
    assert "farthest tile: 4" in out
    assert "enclosed tiles: 1" in out
    assert out.isascii()


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_folder_is_solved_in_order_and_a_bad_file_costs_only_itself(tmp_path, jobs):
    (tmp_path / "sub").mkdir()
    files = {"a": f"{TWO}\n{NONE}", "b": "\0\xff", "sub/c": UNIQUE, ".DS_Store": "", "x.png": ""}
    files["results.jsonl"] = "{}"
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="latin-1")
    ran = run("solve", tmp_path, "--json", "-j", jobs)
    assert [line["status"] for line in ran.json_lines] == ["multiple", "none", "error", "unique"]
    assert (ran.code, ran.err.count("\n")) == (2, 1)


def test_no_more_workers_are_made_than_there_are_puzzles():
    with mock.patch("solvers.engine.workers.Worker", wraps=Worker) as made:
        assert run("count", TWO, TWO, "-j", "1000").code == 0
    assert made.call_count == 2


def test_a_timeout_costs_only_its_own_puzzle():
    ran = run("solve", SLOW_TO_GROUND, NONE, "-t", "1", "--json", "-j", "1")
    assert (ran.code, [line["status"] for line in ran.json_lines]) == (3, ["unknown", "none"])


def test_an_existing_path_wins(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "light").write_text(TWO)
    (tmp_path / "x").write_text(NONE)
    assert run("count", "light").out == "2 solutions\n"
    assert run("count", "light", "x").out == "0 solutions\n"


def test_a_folder_that_looks_like_a_grid_is_not_searched_in_depth(tmp_path, monkeypatch):
    (tmp_path / "a/b").mkdir(parents=True)
    (tmp_path / "a/puzzle").write_text(TWO)
    monkeypatch.chdir(tmp_path / "a/b")
    assert "for a blank grid" in run("count", "light", "../..").err
    assert run("count", "light", "../../").out == "2 solutions\n"


def test_a_command_on_one_board_takes_dots_for_a_grid():
    assert run("check", "light", "../..", "*./.*").code == 0
    assert run("check", "light", ".", "*").code == 0


def test_a_picture_is_written_but_never_over_the_input(tmp_path):
    picture = tmp_path / "board.svg"
    assert run("solve", TWO, "--picture", picture).code == 0
    assert picture.read_text().startswith("<svg")
    picture.write_text(TWO)
    assert run("solve", picture, "--picture", picture).code == 2
    assert picture.read_text() == TWO


def test_count_is_exact_or_says_at_least():
    assert run("count", "5x5:y") == (0, "120 solutions\n", "")
    assert run("count", "5x5:y", "--limit", "7") == (0, "at least 7 solutions\n", "")
    assert run("count", "F7../LS-7/.|.|/.L-J").out == "2 solutions\n"
    stopped = run("count", ENDLESS, "-t", "1")
    assert (stopped.code, stopped.out[:9]) == (3, "at least ")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_ends_grounding():
    command = [sys.executable, "-m", "solvers", "solve", "-j1", "--json", NONE, SLOW_TO_GROUND]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as p:
        assert b'"none"' in p.stdout.readline()
        time.sleep(0.5)
        p.send_signal(signal.SIGINT)
        out, err = p.communicate(timeout=60)
    assert (p.returncode, out, err.strip()) == (130, b"", b"interrupted")


def test_an_error_says_which_of_several_inline_puzzles_is_bad():
    assert run("count", TWO, "2x2:e", "-j1").err.startswith("error: 2x2:e: <input>:1:5: ")


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
@pytest.mark.parametrize(("given", "code"), [(f"{TWO} >&-", 0), ("missing.lp 2>&-", 2)])
def test_a_closed_stream_does_not_change_the_exit_code(given, code):
    command = ["sh", "-c", f'"$0" -m solvers solve {given}', sys.executable]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, timeout=150)
    assert (done.returncode, done.stderr) == (code, b"")


def test_a_narrow_encoding_gets_ascii():
    ran = spawn("solve", UNIQUE, env={"PYTHONIOENCODING": "ascii"})
    assert ran.code == 0
    assert "###" in ran.out


def test_a_file_in_the_working_folder_is_never_taken_for_one_of_our_encodings(tmp_path):
    (tmp_path / "rules.lp").write_text("this is no program")
    ran = spawn("explain", "4x3:aBd4e", cwd=tmp_path)
    assert (ran.code, ran.err) == (0, "")
