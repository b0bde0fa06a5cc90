"""A cold start, the maze by ASP, and a batch on two cores, each beside its yardstick."""

import json
import tempfile
from pathlib import Path

import solvers
from benchmarks import boards
from benchmarks.measure import process, require, table, timed


def main(data: Path | None) -> None:
    rows = (measure(data) for measure in (_cold_start, _maze, _batch))
    table("Commands", ["Work", "Time", "Beside", "Its time", "Ratio"], rows)


def _cold_start(_: Path | None) -> list[str]:
    ours, imports = [], []
    for _ in range(20):
        cost = process("-m", "solvers", "solve", "4x3:aBd4e")
        require("is unique" in cost.output, "a small puzzle")
        ours.append(cost.seconds)
        imports.append(process("-c", "import clingo, clorm").seconds)
    return _row("A small puzzle, cold start", min(ours), "`import clingo, clorm`", min(imports))


def _maze(data: Path | None) -> list[str]:
    path = data and data / "pipes/maze140.txt"
    text = path.read_text() if path else solvers.write(boards.maze(140), "grid")
    asp, by_asp = timed(lambda: solvers.solve(solvers.read(text, "pipes")), 15)
    walk, by_walk = timed(lambda: solvers.solve(solvers.read(text, "pipes"), method="shoelace"), 15)
    require(by_asp == by_walk and by_asp.status == "unique", "the maze")
    return _row("Maze 140 x 140 by ASP", asp, "`--method shoelace`", walk)


def _batch(data: Path | None) -> list[str]:
    texts = boards.unique_puzzles("light", data)
    texts *= 1 + 900 // len(texts)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "ids.txt")
        path.write_text("".join(solvers.write(solvers.read(t, "light"), "tatham") for t in texts))
        times: dict[str, list[float]] = {"1": [], "2": []}
        for jobs in "121212":
            cost = process("-m", "solvers", "solve", path, "--json", "-j", jobs)
            statuses = [json.loads(line)["status"] for line in cost.output.splitlines()]
            require(statuses == ["unique"] * len(texts), "the batch")
            times[jobs].append(cost.seconds)
    return _row(f"{len(texts)} puzzles on one core", min(times["1"]), "two cores", min(times["2"]))


def _row(work: str, seconds: float, yardstick: str, its_seconds: float) -> list[str]:
    ratio = f"{seconds / its_seconds:.2f}"
    return [work, f"{seconds:.3f} s", yardstick, f"{its_seconds:.3f} s", ratio]
