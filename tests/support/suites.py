"""Tiny suites for the harness, and a watch on the processes that a command starts."""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import psutil

from solvers.cli.suite_flags import judging
from solvers.harness.settings import Settings
from tests.support.cli import ROOT

# Pick one of the numbers up to n.
PICK = "{ pick(1..N) } = 1 :- n(N).\n#show pick/1.\n"
ENDLESS_GROUNDING = "tick(0). tick(T+1) :- tick(T), X = 1..2000, X * X = 1.\n"
ENDLESS_SOLVING = "{ in(P,1..13) } = 1 :- P = 1..14. :- in(P,H), in(Q,H), P < Q.\n"
FILLS_MEMORY = f"big({'X,' * 199}X) :- X = 1..1000000000.\n"  # wide atoms fill it soonest
PATIENCE = 90  # seconds; only a fault ever takes this long


def solution(*answers, more=False):
    """A solution file. Each answer is its atoms with spaces between them."""
    witnesses = [{"Value": answer.split()} for answer in answers]
    return json.dumps(
        {
            "Call": [{"Witnesses": witnesses} if answers else {}],
            "Result": "SATISFIABLE" if answers else "UNSATISFIABLE",
            "Models": {"Number": len(answers), "More": "yes" if more else "no"},
        }
    )


def picks(count):
    """The solution file of PICK for `n(count)`."""
    return solution(*(f"pick({number})" for number in range(1, count + 1)))


def write(folder, files):
    """Make the files, given as relative path and text or bytes."""
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def executable(folder, name, text):
    """Make a file that can be run, and give its path."""
    path = write(folder, {name: text}) / name
    path.chmod(0o755)
    return path


def pick_suite(folder, counts=(1, 2), inner=""):
    """`instances/` and `solutions/` for PICK."""
    for count in counts:
        write(folder / "instances" / inner, {f"n{count}.lp": f"n({count}).\n"})
        write(folder / "solutions" / inner, {f"n{count}.json": picks(count)})
    return folder


def wait_until(condition):
    """The condition's first true value."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)
    return value


def is_running(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def descendants(process):
    try:
        return psutil.Process(process.pid).children(recursive=True)
    except psutil.NoSuchProcess:
        return []


@contextmanager
def started(*argv, cwd=None, env=None, module="solvers"):
    """A running command. Whatever is left of it at the end is killed."""
    process = subprocess.Popen(
        [sys.executable, "-m", module, *map(str, argv)],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        cwd=cwd,
        env={**os.environ, "PYTHONPATH": str(ROOT), "PYTHONUTF8": "1", **(env or {})},
    )
    with process:
        try:
            yield process
        finally:
            for child in descendants(process) if process.poll() is None else []:
                with suppress(psutil.NoSuchProcess):
                    child.kill()
            process.kill()


def settings_of(optimize=False, all_optima=False, correct=False, models=None, **others):
    """As the flags of these names make them."""
    return judging(Settings(**others), optimize, all_optima, correct, models)
