"""Us beside the peers, on one core each, from a puzzle's text to its decoded solutions."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import solvers
from benchmarks import boards
from benchmarks.measure import require, table, timed

REPEATS = 3


def main(data: Path | None) -> None:
    try:
        from benchmarks.peers import PEERS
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
    rows = (row for work in works for row in _rows({"puzzlingo": _ours, **PEERS}, *work))
    table("Solving", header, rows)


def _ours(text: str, puzzle: str, limit: int) -> tuple[solvers.Solution, ...]:
    return solvers.solve(solvers.read(text, puzzle), limit=limit).solutions


def _rows(field: dict, title: str, puzzle: str, texts: list[str], limit: int) -> Iterator[list]:
    if puzzle != "light":
        del field["puzzlekit"]  # it has no Bridges
    times: dict[str, list[float]] = {name: [] for name in field}
    for text in texts:  # taking turns, so that a slow spell of the machine hits all alike
        answers = Counter()
        for name, solve in field.items():
            seconds, found = timed(lambda s=solve, t=text: s(t, puzzle, limit), REPEATS)
            require(len(found) == 1 and not solvers.check(found[0].board, found[0]), name)
            answers[frozenset(found[0].atoms())] += 1
            times[name].append(seconds)
        require(limit == 1 or len(answers) == 1, "the solvers disagree")
    ours = times["puzzlingo"]
    for name, theirs in times.items():
        ratios = sum(theirs) / sum(ours), median(t / o for t, o in zip(theirs, ours, strict=True))
        work = f"{title} ({len(texts)})" if theirs is ours else ""
        speeds = ["" if theirs is ours else f"{ratio:.2f}x" for ratio in ratios]
        yield [work, name, f"{sum(theirs):.2f} s", f"{max(theirs):.3f} s", *speeds]
