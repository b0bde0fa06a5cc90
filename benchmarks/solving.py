"""Us beside the peers, on one core each, from a puzzle's text to its decoded solutions."""

from collections.abc import Iterator
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from statistics import median

import solvers
from benchmarks import boards
from benchmarks.measure import table, timed
from solvers.base.lazy import lazy

peers = lazy("benchmarks.peers")

REPEATS = 3


def main(data: Path | None) -> None:
    try:
        names = ["puzzlingo", *peers.PEERS]
    except ImportError:
        print('\nThe peers are missing: python -m pip install ".[peers]"')
        return
    source = "janko" if data else "generated"
    works = [
        (f"{source} Light Up, unique", "light", boards.unique_puzzles("light", data), 2),
        (f"{source} Bridges, unique", "bridges", boards.unique_puzzles("bridges", data), 2),
        ("Bridges, 400 islands, first", "bridges", boards.dense_bridges(data), 1),
    ]
    header = ["Work", "Solver", "Total", "Slowest", "Our speed", "Our speed, median board"]
    rows = (row for work in works for row in _rows(names, *work))
    table("Solving", header, rows)


def _ours(text: str, puzzle: str, limit: int) -> tuple[solvers.Solution, ...]:
    return solvers.solve(solvers.read(text, puzzle), limit=limit).solutions


def _rows(
    names: list[str], title: str, puzzle: str, texts: list[str], limit: int
) -> Iterator[list]:
    field = [name for name in names if puzzle == "light" or name != "puzzlekit"]  # only Light Up
    # Each pass is a new process, since ours keeps groundings from one board to the next.
    with get_context("fork").Pool(1, maxtasksperchild=1) as pool:
        passes = [pool.apply(_one_pass, (field, puzzle, texts, limit)) for _ in range(REPEATS)]
    times = {name: list(map(min, *(each[name] for each in passes))) for name in field}
    ours = times["puzzlingo"]
    for name, theirs in times.items():
        ratios = sum(theirs) / sum(ours), median(t / o for t, o in zip(theirs, ours, strict=True))
        work = f"{title} ({len(texts)})" if theirs is ours else ""
        speeds = ["" if theirs is ours else f"{ratio:.2f}x" for ratio in ratios]
        yield [work, name, f"{sum(theirs):.2f} s", f"{max(theirs):.3f} s", *speeds]


def _one_pass(names: list[str], puzzle: str, texts: list[str], limit: int) -> dict[str, list]:
    field = {"puzzlingo": _ours, **peers.PEERS}
    times: dict[str, list[float]] = {name: [] for name in names}
    for text in texts:  # taking turns, so that a slow spell of the machine hits all alike
        answers = set()
        for name in names:
            seconds, found = timed(partial(field[name], text, puzzle, limit))
            # An exception reaches the parent, where an exit would not.
            assert len(found) == 1 and not solvers.check(found[0].board, found[0]), name
            answers.add(frozenset(found[0].atoms()))
            times[name].append(seconds)
        assert limit == 1 or len(answers) == 1, "the solvers disagree"
    return times
