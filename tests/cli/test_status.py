"""The line that a long command shows on a terminal."""

import os
import re
import subprocess
import sys

import pytest

import solvers
from solvers.base import activity
from solvers.base.activity import Activity
from solvers.cli.deadline import within
from solvers.cli.status_line import text_of
from solvers.deduction.explanation import explain
from solvers.engine.launcher import python_command
from tests.support.suites import ENDLESS_GROUNDING

COMMAND = f"""
import clingo
from solvers.base import activity
from solvers.cli import status_line

status_line._DELAY = 0
with status_line.shown():
    activity.report("a long first step", 1, 4)
    input()
    print("result")
    activity.report("grounding")
    control = clingo.Control()
    control.add({ENDLESS_GROUNDING!r})
    control.ground()
"""


@pytest.mark.parametrize(
    ("said", "room", "text"),
    [
        ([("hint",)], 79, "hint  1:07"),
        ([("counting", 12345)], 79, "counting  12,345  1:07"),
        ([("solving", 0, 1)], 79, "solving  1:07"),
        ([("checking", 3, 12)], 79, "checking  [#####---------------] 3/12  1:07"),
        ([("all", 1, 2), ("one", 3, 4)], 79, "all  [##########----------] 1/2  one  3/4  1:07"),
        ([("checking", 3, 12)], 30, "checking  3/12  1:07"),
        ([("checking", 3, 12)], 18, "...ing  3/12  1:07"),
    ],
)
def test_its_text(said, room, text):
    assert text_of([Activity(*each) for each in said], 67.9, room) == text


def test_a_report_tells_of_the_item_in_hand():
    with activity.counted("puzzles", 3) as advance:
        activity.report("grounding")
        assert activity.current() == [("puzzles", 0, 3), Activity("grounding")]
        advance()
        assert activity.current() == [("puzzles", 1, 3)]
    assert activity.current() == []


@pytest.mark.parametrize("seconds", [None, 600])
def test_reports_come_out_of_a_worker_too(seconds):
    board = solvers.read("5x5:BdBc3e0cBdB")
    seen = [activity.current()[-1] for _ in within(seconds, explain, board)]
    assert seen[-1].doing.endswith("decided") and 0 < seen[-1].done <= seen[-1].total == 19


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_it_makes_way_for_output_and_goes_on_while_clingo_grounds():
    screen, terminal = os.openpty()
    streams = {"stdin": subprocess.PIPE, "stdout": terminal, "stderr": terminal}
    command = python_command(f"exec({COMMAND!r})")
    with subprocess.Popen(command, env={**os.environ, "TERM": "xterm"}, **streams) as process:
        os.close(terminal)
        try:
            seen = ""
            while "1/4" not in seen:
                seen += os.read(screen, 999).decode()
            os.write(process.stdin.fileno(), b"\n")
            while seen.count("grounding") < 2:
                seen += os.read(screen, 999).decode()
        finally:
            process.kill()
            os.close(screen)
    assert re.search(r"\r {50,}\rresult\r\n", seen), seen
