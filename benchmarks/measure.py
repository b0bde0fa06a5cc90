"""Timing and tables, shared by the parts of the benchmark."""

import time
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")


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
