"""`prove` and `refute` as a user runs them, on encodings whose verdict is known."""

import json
import statistics
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from benchmarks.measure import ROOT, process, require, table

OURS = ROOT / "tests" / "encodings"
NONOGRAM = ROOT / "benchmarks" / "nonogram"
PLAIN_STYLES = ("digitchoice", "pairs", "rays", "segments")
SEARCH = "10", "30"  # seconds for `refute`: its default, and then longer


def main(data: Path | None) -> None:
    """With `data`, the encodings in the folder beside it and its classes are used too."""
    beside = data.resolve().parent / "encodings" if data else OURS
    encodings = beside if beside.is_dir() else OURS
    table("Proofs", ["Assignment", "Encoding", "Every size up to", "Time"], _proofs(encodings))
    table("Faults that `refute` finds", ["Encoding", "Board", "-t", "Time"], _faults(encodings))
    if data and (data / "assignments").is_dir():
        header = ["Assignment", "Proved", "Refuted", "Refused by clingo", "Median", "Slowest"]
        table("Students' programs, by `prove`", header, _classes(data / "assignments"))


def _run(*arguments: str | Path) -> tuple[float, dict[str, Any]]:
    cost = process("-m", "solvers", *arguments, "--json")
    return cost.seconds, json.loads(cost.output) if cost.output else {}


def _proofs(encodings: Path) -> Iterator[Sequence[object]]:
    right = sorted((encodings / "light-right").glob("*.lp"))
    work: list[tuple[str | Path, Path, str]] = [
        *(("light", path, "5x5") for path in right),
        *(("light", path, "8x8") for path in right if path.stem in PLAIN_STYLES),
        (NONOGRAM, NONOGRAM / "cells.lp", "3x3"),
        ("bridges", OURS / "bridges-right" / "plain.lp", "3x3"),
        ("pipes", OURS / "pipes-right" / "plain.lp", "3x3"),
        ("square1", OURS / "reachability-right" / "plain.lp", "ends=1"),
    ]
    for assignment, path, size in work:
        seconds, found = _run("prove", "-a", assignment, "-e", path, "--size", size, "-t", "600")
        require(found.get("result") == "proved", f"{path} is {found.get('result')}")
        yield Path(assignment).name, path.name, size, f"{seconds:.1f} s"


def _faults(encodings: Path) -> Iterator[Sequence[object]]:
    for folder in ("light-wrong", "light-subtle"):
        for path in sorted((encodings / folder).glob("*.lp")):
            for limit in SEARCH:
                seconds, found = _run("refute", "light", "-e", path, "-t", limit)
                if found["facts"]:
                    board = found["feedback"].partition("(")[2].partition(")")[0]
                    yield path.name, board, limit, f"{seconds:.1f} s"
                    break
            else:
                yield path.name, "not found", SEARCH[-1], ""


def _classes(folder: Path) -> Iterator[Sequence[object]]:
    lines = (folder / "labels.jsonl").read_text(encoding="utf-8").splitlines()
    labels = {label["file"]: label["right"] for label in map(json.loads, lines)}
    everyone: list[tuple[str | None, float]] = []
    for assignment in sorted(path.parent for path in folder.glob("*/class")):
        runs: list[tuple[str | None, float]] = []
        for path in sorted((assignment / "class").glob("*.lp")):
            seconds, found = _run("prove", "-a", assignment, "-e", path)
            right = labels.get(path.relative_to(folder).as_posix(), path.name.startswith("right"))
            allowed = ["proved"] if right else ["refuted", None]
            require(found.get("result") in allowed, f"{path} is {found.get('result')}")
            runs.append((found.get("result"), seconds))
        everyone += runs
        yield assignment.name, *_summary(runs)
    yield "All", *_summary(everyone)


def _summary(runs: Sequence[tuple[str | None, float]]) -> Sequence[object]:
    results = [result for result, _ in runs]
    times = [seconds for result, seconds in runs if result]
    counts = map(results.count, ("proved", "refuted", None))
    return *counts, f"{statistics.median(times):.2f} s", f"{max(times):.2f} s"


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else None)
