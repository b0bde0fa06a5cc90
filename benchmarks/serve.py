"""The practice server: lint as one types, Test beside the command line, a class, and memory."""

import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count, cycle
from pathlib import Path
from random import Random
from typing import Any, NamedTuple
from urllib.request import Request, urlopen

import psutil

from benchmarks.measure import AS_INSTALLED, ROOT, process, require, table
from solvers.course.builtin import open_assignment
from solvers.server.link import Link

STUDENTS, MINUTES, PATIENCE = 100, 3, 5
TYPISTS, PAUSE = 20, 0.7  # at any moment; the seconds between two pauses of one
JOBS = 2000
BUTTONS = ("test", "prove", "hint")
EXAMPLE = ROOT / "asp/assignments/colouring"
GUESS, SHOW = "{ colour(X,1..k) } = 1 :- node(X).\n", "#show colour/2.\n"
RIGHT = f"{GUESS}:- edge(X,Y), colour(X,C), colour(Y,C).\n{SHOW}"
EXAMPLE_CLASS = (
    RIGHT,
    RIGHT.replace("colour(Y,C).", "colour(Y,D), C = D."),
    RIGHT.replace("colour(Y,C).", "colour(Y,C), X < Y."),
    RIGHT.replace("colour(Y,C).", "colour(Y,D), C < D."),
    RIGHT.replace("1..k", "1..3"),
    RIGHT.replace("= 1", "<= 1"),
    RIGHT.replace(":- node(X)", ":- edge(X,_)"),
    GUESS + SHOW,
)
ENDLESS = (
    "more(0). more(N+1) :- more(N).\n",  # in grounding
    "{ in(P,1..14) } = 1 :- P = 1..15. :- in(P,H), in(Q,H), P < Q.\n",  # in solving
)
_unique = count()


class Server(NamedTuple):
    link: Link
    file: str
    pid: int

    def ask(self, command: str, text: str, who: str, **more: object) -> Iterator[dict[str, Any]]:
        """No two texts are equal, so no result is shared."""
        files = [[self.file, f"{text}\n% {next(_unique)}\n"]]
        body = json.dumps({"command": command, "files": files, **more}).encode()
        headers = {"Authorization": f"Bearer {self.link.key}", "Visitor": who}
        with urlopen(Request(f"{self.link.folder}jobs", body, headers)) as answer:
            yield from map(json.loads, answer)

    def press(self, command: str, text: str, who: str) -> tuple[float, float]:
        """The seconds to the whole result, and to the suspect that the page may then ask for."""
        began = time.perf_counter()
        events = list(self.ask(command, text, who))
        took = time.perf_counter() - began
        require("end" in events[-1] and not any("error" in e for e in events), str(events[-1]))
        for instance in (event["locate"] for event in events if "locate" in event):
            list(self.ask("locate", text, who, instance=instance))
        return took, time.perf_counter() - began

    def megabytes(self) -> float:
        """Of all its processes, with the pages that they share counted once."""
        own = psutil.Process(self.pid)
        sizes = (each.memory_full_info() for each in (own, *own.children(recursive=True)))
        return sum(getattr(size, "pss", size.uss) for size in sizes) / (1 << 20)


@contextmanager
def served(folder: Path) -> Generator[Server, None, None]:
    command = [sys.executable, "-m", "solvers", "serve", "-a", folder, "--port", "0", "-j", "2"]
    with tempfile.TemporaryDirectory() as keys:
        env = {**AS_INSTALLED, "XDG_STATE_HOME": keys}
        pipes: dict[str, Any] = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        with subprocess.Popen(command, env=env, text=True, **pipes) as running:
            try:
                assert running.stdout
                link = Link.read(running.stdout.readline())
                time.sleep(3)  # for its workers to start
                yield Server(link, open_assignment(folder).file, running.pid)
            finally:
                running.kill()


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[int(share * len(values))]


def lint_delays(server: Server, text: str) -> list[float]:
    """In Chromium, from the last key to the underline."""
    from playwright.sync_api import sync_playwright

    watch = """() => new Promise((seen) => {
        const began = window.lastKey, look = () => document.querySelector(".underlined.error-level")
            ? seen((performance.now() - began) / 1000) : requestAnimationFrame(look);
        look();
    })"""
    delays: list[float] = []
    with sync_playwright() as driver:
        page = driver.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(str(server.link))
        page.evaluate("addEventListener('keydown', () => window.lastKey = performance.now(), true)")
        page.click("#program-editor .cm-content")
        for _ in range(30):
            page.keyboard.press("Control+a")
            page.keyboard.insert_text(f"{text}\n% {next(_unique)}\n% p(X).")
            page.wait_for_selector(".underlined.error-level", state="detached")
            page.wait_for_timeout(300)
            page.keyboard.press("Home")
            page.keyboard.press("Delete")  # the line is a comment no more, and X is unsafe
            delays.append(page.evaluate(watch))
    return delays


def beside_the_command(server: Server, folder: Path, name: str, text: str) -> tuple[object, ...]:
    with tempfile.TemporaryDirectory() as scratch:
        (path := Path(scratch, server.file)).write_text(text)
        runs = [process("-m", "solvers", "test", "-a", folder, "-e", path) for _ in range(5)]
    said = "".join(event.get("html", "") for event in server.ask("test", text, name))
    require(("Passed all" in said) == (runs[0].code == 0), f"Test on {name}")
    own = statistics.median(server.press("test", text, name)[1] for _ in range(5))
    peer = statistics.median(run.seconds for run in runs)
    return name, f"{peer:.2f}", f"{own:.2f}", f"{own / peer:.2f}"


@contextmanager
def two_endless(server: Server) -> Generator[None, None, None]:
    """Each sends its program again as soon as it is stopped."""
    done = threading.Event()

    def send(text: str) -> None:
        for command in cycle(BUTTONS):
            if any(done.is_set() for _ in server.ask(command, text, text[:4])):
                return

    with ThreadPoolExecutor(2) as threads:
        senders = [threads.submit(send, text) for text in ENDLESS]
        try:
            yield
        finally:
            done.set()
    for sender in senders:
        sender.result()


@contextmanager
def typists(server: Server, text: str, number: int) -> Generator[None, None, None]:
    """Each has the text linted at each pause, as the page would."""
    done = threading.Event()

    def type_on(who: int) -> None:
        while not done.wait(PAUSE):
            server.press("lint", text, f"typist {who}")

    with ThreadPoolExecutor(TYPISTS) as threads:
        typing = threads.map(type_on, range(number))
        try:
            yield
        finally:
            done.set()
    list(typing)


def class_waits(
    server: Server, name: str, programs: Sequence[str], typing: int
) -> tuple[object, ...]:
    """In each minute, each student presses a random button at a random time."""
    random, began = Random(1), time.perf_counter()
    presses = [
        (60 * (minute + random.random()), random.choice(BUTTONS), random.choice(programs), str(who))
        for minute in range(MINUTES)
        for who in range(STUDENTS)
    ]

    def press(at: float, *request: str) -> tuple[float, float]:
        time.sleep(max(0, began + at - time.perf_counter()))
        return server.press(*request)

    with (
        two_endless(server),
        typists(server, programs[0], typing),
        ThreadPoolExecutor(len(presses)) as threads,
    ):
        waits, located = zip(*threads.map(lambda each: press(*each), presses), strict=True)
    quick = sum(wait < PATIENCE for wait in waits) / len(waits)
    figures = percentile(waits, 0.5), percentile(waits, 0.95), percentile(located, 0.95)
    return name, typing, f"{quick:.1%}", *(f"{each:.1f}" for each in figures)


def memory(server: Server) -> Iterator[tuple[object, ...]]:
    commands = cycle([*["test", "lint", "run", "lint"] * 12, "prove", "hint"])
    instance = {"name": "ring.lp", "text": None}

    def job(command: str) -> None:
        more = {"instance": instance} if command == "run" else {}
        text = f"{RIGHT}own_{next(_unique)}.\n"  # clingo never frees a name
        require("end" in list(server.ask(command, text, str(next(_unique)), **more))[-1], command)

    with ThreadPoolExecutor(2) as threads:
        for done in range(JOBS // 5, JOBS + 1, JOBS // 5):
            list(threads.map(job, [next(commands) for _ in range(JOBS // 5)]))
            time.sleep(1)
            yield f"{done:,}", f"{server.megabytes():.0f}"


def classes(data: Path | None) -> Iterator[tuple[str, Path, Sequence[str]]]:
    yield "the example colouring", EXAMPLE, EXAMPLE_CLASS
    if data and (folder := data / "assignments/vertex-cover").is_dir():
        programs = [path.read_text() for path in sorted(folder.glob("class/*.lp"))]
        yield f"vertex cover, {len(programs)} real programs", folder, programs


def main(data: Path | None) -> None:
    with served(EXAMPLE) as server:
        quiet = lint_delays(server, RIGHT)
        with two_endless(server):
            busy = lint_delays(server, RIGHT)
        rows = (
            (name, f"{percentile(delays, 0.5):.2f}", f"{max(delays):.2f}")
            for name, delays in (("idle", quiet), ("two endless programs", busy))
        )
        table("From the last key to lint's underline", ["Server", "Median s", "Longest s"], rows)
        time.sleep(3)
        cases = ("right", RIGHT), ("wrong", EXAMPLE_CLASS[2]), ("lacks a rule", EXAMPLE_CLASS[-1])
        header = ["Encoding", "Command line s", "Server s", "Ratio"]
        table("Test", header, (beside_the_command(server, EXAMPLE, *case) for case in cases))
    with served(EXAMPLE) as server:
        table("Memory of all the server's processes", ["Jobs", "MB"], memory(server))

    def waits() -> Iterator[tuple[object, ...]]:
        for name, folder, programs in classes(data):
            for typing in (0, TYPISTS):
                with served(folder) as server:
                    yield class_waits(server, name, programs, typing)

    figures = [f"Under {PATIENCE} s", "Median s", "19 in 20 s", "With the suspect s"]
    header = ["Assignment", "Typing", *figures]
    table(f"{STUDENTS} students, and two endless programs", header, waits())
