"""Timing and tables, shared by the parts of the benchmark."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

T = TypeVar("T")

ROOT = Path(__file__).parents[1]
# An installed package is compiled once, not on every start.
AS_INSTALLED = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPATH": str(ROOT)}


def timed(work: Callable[[], T], repeats: int = 1) -> tuple[float, T]:
    """The least wall time of some runs, in seconds, and the last result."""
    times: list[float] = []
    while True:
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
        if len(times) >= repeats:
            return min(times), result


def table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a Markdown table, each row as soon as it is known."""
    print(f"\n### {title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)


def require(holds: bool, what: str) -> None:
    """End the benchmark on a wrong answer: a time for it would mean nothing."""
    if not holds:
        raise SystemExit(f"wrong answer: {what}")


class Cost(NamedTuple):
    """What a process took, and what it gave."""

    seconds: float
    megabytes: float
    code: int
    output: str


# A child's peak memory starts from its parent's, so a small parent does the measuring.
_WEIGH = """
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.executable, sys.argv[1:], os.environ), 0)
megabytes = usage.ru_maxrss / (1 << (20 if sys.platform == "darwin" else 10))
print(f"\\n{time.perf_counter() - start} {megabytes} {os.waitstatus_to_exitcode(status)}", end="")
"""


def process(*arguments: str | Path) -> Cost:
    """Run Python with these arguments, on Unix. Peak memory is that of the largest process that
    it has waited for, or its own.
    """
    command = [sys.executable, "-c", _WEIGH, sys.executable, *arguments]
    printed = subprocess.check_output(
        command, text=True, env=AS_INSTALLED, stderr=subprocess.DEVNULL
    )
    output, _, figures = printed.rpartition("\n")
    seconds, megabytes, code = figures.split()
    return Cost(float(seconds), float(megabytes), int(code), output)
