"""`puzzlingo steps` in the terminal."""

import os
import select
import subprocess
import sys

import pytest

from solvers.base.style import PLAIN
from solvers.puzzles.bridges.board import BridgesBoard
from solvers.puzzles.bridges.steps import screen_of
from tests.support.bridges_steps import HARBOUR, steps_of
from tests.support.cli import ROOT, run

RING = "2.2/.../2.2"


def steps(*argv, **keywords):
    return run("steps", "bridges", *argv, **keywords)


def test_the_log_has_a_line_for_each_step_and_then_the_board():
    ran = steps("2.2", "--method", "greedy")
    lines = ran.out.splitlines()
    assert ran.code == 0
    kinds = [line.split()[:2] for line in lines[1:5]]
    assert kinds == [["1", "split"], ["2", "add"], ["3", "add"], ["4", "solved"]]
    assert "(0)═════(0)" in ran.out
    assert steps("2.2", "--ascii").out.isascii()


def test_json_is_one_step_a_line():
    split, add, solved = steps("2.2", "--json").json_lines
    assert all(step["method"] == "backtrack" and step["reason"] for step in (split, add, solved))
    assert (split["kind"], solved["kind"]) == ("split", "solved")
    assert (add["kind"], add["bridge"], add["count"]) == ("add", [1, 1, 1, 3], 2)


def test_methods_are_compared_by_steps_undos_and_outcome():
    methods = ("--method", "backtrack", "--method", "greedy")
    table = [line.split() for line in steps(HARBOUR, *methods, "--summary").out.splitlines()]
    kinds = {"backtrack": [], "greedy": []}
    for step in steps(HARBOUR, *methods, "--json").json_lines:
        kinds[step["method"]].append(step["kind"])
    rows = [[name, str(len(k)), str(k.count("remove")), k[-1]] for name, k in kinds.items()]
    assert table == [["method", "steps", "undos", "outcome"], *rows]
    assert [row[-1] for row in rows] == ["solved", "stuck"]


@pytest.mark.parametrize(
    ("argv", "ending", "code"),
    [
        (["1.2", "--method", "greedy"], "stuck", 1),
        (["1.2", "--method", "backtrack"], "unsolvable", 1),
        (["1.2", "--method", "clingo"], "unsolvable", 1),
        ([RING, "--max-steps", "5"], "limit", 3),
        ([RING, "--method", "clingo", "--max-steps", "2"], "limit", 3),
        ([RING, "--method", "backtrack,greedy", "--max-steps", "12"], "solved", 3),
    ],
)
def test_exit_codes(argv, ending, code):
    ran = steps(*argv, "--json")
    assert (ran.json_lines[-1]["kind"], ran.code) == (ending, code)


@pytest.mark.parametrize(
    ("argv", "words"),
    [
        (["bridges", "2.2", "--method", "gredy"], "did you mean greedy?"),
        (["bridges", "2.2", "--max-steps", "0"], "a whole number from 1"),
        (["bridges", "2.2", "--json", "--interactive"], "not allowed with"),
        (["bridges", "2.2", "--html", "x.html", "--interactive"], "cannot be used together"),
        (["bridges", "2.2", "--html", "."], "this is a folder"),
        (["light", ".1./..."], "for Bridges, but not for Light Up; try puzzlingo explain"),
    ],
)
def test_bad_usage_is_one_error(argv, words):
    ran = run("steps", *argv)
    assert (ran.code, ran.out) == (2, "")
    assert words in ran.err


def test_the_page_never_replaces_the_input(tmp_path):
    board = tmp_path / "board.txt"
    board.write_text("2.2\n")
    assert steps(board, "--html", board).code == 2
    assert board.read_text() == "2.2\n"


def headings(ran):
    return [line for line in ran.out.splitlines() if ", step " in line]


@pytest.mark.parametrize("keys", ["nNxb", "n\nN\nb\n", "\n\n\x1b[D", "\x1b[C bqn"])
def test_keys_step_forward_and_back(keys):
    ran = steps("2.2", "--method", "greedy", "--interactive", stdin=keys)
    shown = ["0: start", "1: split", "2: add", "1: split"]
    assert headings(ran) == [f"greedy, step {step}" for step in shown]
    boards = [line[3:-1] for line in ran.out.splitlines() if line.startswith("1 │")]
    assert boards == ["(2)  ·  (2)", "[2]  · ┊{2}", ">1<──+──>1<", "[2]  · ┊{2}"]
    assert ran.code == 0


def test_stepping_past_one_method_starts_the_next():
    ran = steps("1.2", "--method", "greedy,backtrack", "--interactive", stdin="n" * 50)
    assert headings(ran)[4:6] == ["greedy, step 4: stuck", "backtrack, step 0: start"]
    assert ran.out.split()[-1] == "unsolvable"
    assert ran.code == 1


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_needs_no_enter_and_is_left_as_it_was():
    import pty
    import termios

    ours, theirs = pty.openpty()
    settings = termios.tcgetattr(theirs)
    command = [sys.executable, "-m", "solvers", "steps", "bridges", "2.2", "--interactive"]
    process = subprocess.Popen(command, stdin=theirs, stdout=theirs, cwd=ROOT)
    try:
        for step, key in enumerate(b"NNq"):
            screen = b""
            while b"Q quit" not in screen:
                assert select.select([ours], [], [], 120)[0]
                screen += os.read(ours, 4096)
            assert b"\x1b[H" in screen
            assert f"step {step}".encode() in screen
            os.write(ours, bytes([key]))
        assert process.wait(120) == 0
        assert termios.tcgetattr(theirs)[3] & termios.ECHO == settings[3] & termios.ECHO != 0
    finally:
        process.kill()
        os.close(ours)
        os.close(theirs)


def test_a_board_too_large_for_the_screen_shows_the_part_round_the_step():
    board = BridgesBoard.of({(r, c): 2 for r in range(1, 30, 4) for c in range(1, 120, 17)})
    screen = screen_of(board)
    for step in steps_of(board, "greedy")[:150]:
        screen.apply(step)
        lines = screen.draw(PLAIN, 60, 18).splitlines()
        assert len(lines) <= 18
        assert max(map(len, lines)) <= 60
        assert step.kind != "add" or any(">" in line for line in lines)
