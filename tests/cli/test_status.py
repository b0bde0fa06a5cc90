"""The line that a long command shows on a terminal."""

import io
import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from select import select

import pytest

from solvers.base.progress import Batch
from solvers.cli.main import main
from solvers.cli.progress_bar import ProgressBar
from solvers.engine.launcher import python_command
from tests.support.suites import ENDLESS_GROUNDING, PATIENCE

LIGHT = "5x5:BdBc3e0cBdB"
ERASE = "\r\x1b[K"
OPENING = """
import time
import clingo
from solvers.cli import console, status

def beats():
    time.sleep(20 * status._BEAT)

status._DELAY, status._BEAT = 0, 0.01
console.watch_interrupts()
{}
with status.shown() as progress:
"""
GROUNDS = f"c = clingo.Control(); c.add({ENDLESS_GROUNDING!r}); c.ground()"

needs_terminal = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")


@pytest.fixture
def bar(monkeypatch):
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    return ProgressBar(io.StringIO())


@pytest.mark.parametrize(
    ("said", "room", "text"),
    [
        (("hint", None, None), 79, "hint 01:07"),
        (("counting", 12345, None), 79, "counting 12,345 01:07"),
        (("solving", 0, 1), 79, "solving 01:07"),
        (("checking", 3, 12), 79, "checking ━━━━━ +3/12 01:07"),
        (("checking", 3, 12), 34, "checking 3/12 01:07"),
        (("checking", 3, 12), 28, "check? 3/12 01:07"),
        (("checking", 3, 12), 8, "[ch3/12 0:]+"),
        (("checking " + "x" * 99, 3, 12), 40, "checking x+ 3/12 01:07"),
        (("[red]{0}:smile:\x1b\n", None, None), 79, re.escape(r"[red]{0}:smile:\x1b\n 01:07")),
    ],
)
def test_its_text(bar, said, room, text):
    line = bar.line(*said, 67.9, room)
    assert re.fullmatch(text, line) and len(line) <= room, line


def test_a_counted_job_shows_its_time_left_and_the_next_starts_anew(bar):
    now = 0
    bar._rich.get_time = lambda: now
    for done in range(4):
        now = 60 * done
        line = bar.line(f"testing {done}.lp", done, 10, now, 79)
    assert line.endswith("3/10 03:00 07:00 left")
    assert bar.line("grading", 1, 10, now, 79).endswith("1/10 03:00")


def test_a_report_tells_of_the_item_in_hand():
    heard = []
    puzzles = Batch(lambda *said: heard.append(said), "puzzles", 3)
    puzzles("hiding clues", 3, 4)
    puzzles.advance()
    assert heard == [("puzzles", 0, 3), ("puzzles: hiding clues 3/4", 0, 3), ("puzzles", 1, 3)]


def reports(*words):
    heard = []
    code = main(
        words, None, lambda doing, done=None, total=None: heard.append((doing, done, total))
    )
    assert code == 0
    return heard


@pytest.mark.parametrize("limit", [[], ["-t", "600"]])
def test_reports_come_out_of_a_worker_too(limit):
    doing, done, total = reports("explain", LIGHT, *limit)[-1]
    assert doing.endswith("decided") and 0 < done <= total == 19
    assert ("counting solutions", 6, None) in reports("count", "3x3:i", *limit)


@pytest.mark.parametrize(
    ("line", "doing"),
    [
        ("solve 3x3:i", "searching; solutions found"),
        ("solve 3x3:i 2x2:d -j 1", "puzzles: searching; solutions found 1"),
        ("solve square1 (1,0)/ --to shape", "shape.lp: searching"),
        (f"hint {LIGHT}", "reading the rules"),
        ("generate light --size 5 --seed 1", "hiding clues"),
        ("generate light --size 5 --seed 1 --count 2 -t 600", "generating: proving it unique"),
        ("explain 3x3:d4d --html page.html", "drawing the page of"),
    ],
)
def test_a_command_says_what_it_is_doing(monkeypatch, tmp_path, line, doing):
    monkeypatch.chdir(tmp_path)
    assert any(said.startswith(doing) for said, *_ in reports(*line.split()))


class Terminal:
    def __init__(self, process, screen):
        self.process, self._screen, self.seen = process, screen, ""

    def read_until(self, text, times=1):
        while self.seen.count(text) < times:
            assert select([self._screen], [], [], PATIENCE)[0], self.seen
            self.seen += os.read(self._screen, 9999).decode(errors="replace")

    def press_enter(self):
        os.write(self.process.stdin.fileno(), b"\n")

    def read_all(self):
        with suppress(OSError):  # which is how a terminal ends
            self.read_until("\0")
        return self.seen


@contextmanager
def on_terminal(*lines, setup="", **streams):
    screen, terminal = os.openpty()
    streams = {"stdin": subprocess.PIPE, "stdout": terminal, "stderr": terminal} | streams
    code = OPENING.format(setup) + "".join(f"    {line}\n" for line in lines)
    env = {**os.environ, "TERM": "xterm", "PYTHONUTF8": "1"}
    with subprocess.Popen(python_command(f"exec({code!r})"), env=env, **streams) as process:
        os.close(terminal)
        try:
            yield Terminal(process, screen)
        finally:
            process.kill()
            os.close(screen)


@needs_terminal
def test_it_makes_way_for_output_and_goes_on_while_clingo_grounds():
    first = "progress('a long first step', 1, 4); input(); print('result')"
    with on_terminal(first, "progress('grounding')", GROUNDS) as terminal:
        terminal.read_until("1/4")
        terminal.press_enter()
        terminal.read_until("grounding", 5)
        terminal.process.send_signal(signal.SIGINT)
        seen = terminal.read_all()
    assert f"{ERASE}result\r\n" in seen and seen.endswith(f"{ERASE}interrupted\r\n"), seen


@needs_terminal
def test_piped_output_is_left_as_it_is_and_nothing_stays_on_the_screen():
    text = "[bold]1[/bold]\t:smile: " * 20
    line = f"progress('working'); input(); print({text!r})"
    with on_terminal(line, stdout=subprocess.PIPE) as terminal:
        terminal.read_until("working")
        terminal.press_enter()
        assert terminal.read_all().endswith(ERASE)
        assert terminal.process.stdout.read() == f"{text}\n".encode()


@needs_terminal
@pytest.mark.parametrize(
    "wait",
    [
        "with status.hidden(): print('Go on?'); beats(); print('yes')",
        "print('Go on?', end='', flush=True); beats(); print('\\nyes')",
    ],
)
def test_it_is_hidden_while_the_user_is_asked(wait):
    with on_terminal("progress('working'); input()", wait) as terminal:
        terminal.read_until("working")
        terminal.press_enter()
        assert "Go on?\r\nyes\r\n" in terminal.read_all()


@needs_terminal
@pytest.mark.parametrize(
    "cause",
    [
        "status._DELAY = 600",
        "import os; os.tcgetpgrp = lambda _: -1",  # in the background
        "sys.modules['rich'] = None",  # not installed
    ],
)
def test_nothing_is_drawn_and_rich_is_not_loaded(cause):
    line = "progress('working'); beats(); print(sys.modules.get('rich'))"
    with on_terminal(line, setup=cause) as terminal:
        assert terminal.read_all() == "None\r\n"
