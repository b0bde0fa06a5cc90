"""`assignment suite` with no sight of a class, against that class's labels."""

import csv
import json
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import ROOT, process, require, table

HEADER = ["Assignment", "Tests", "Seconds", "Wrong programs failed", "Right ones passed"]
BY_HAND = "Wrong ones failed by its own tests"


def main(data: Path | None) -> None:
    with tempfile.TemporaryDirectory() as name:
        rows = (_row(*each, Path(name)) for each in _classes(data, Path(name)))
        table("Suites made from the model and the space alone", [*HEADER, BY_HAND], rows)


def _classes(data: Path | None, scratch: Path) -> Iterator[tuple[Path, Path, dict[str, bool]]]:
    """An assignment, a folder of programs, and whether each is right."""
    source = data and data / "assignments"
    if source and source.is_dir():
        lines = (source / "labels.jsonl").read_text(encoding="utf-8").splitlines()
        labels = {source / each["file"]: each["right"] for each in map(json.loads, lines)}
        for pile in sorted(source.glob("*/class")):
            files = sorted(pile.glob("*.lp"))
            yield pile.parent, pile, {p.stem: labels.get(p, "right" in p.stem) for p in files}
    folder, pile = scratch / "sources/light", scratch / "sources/class"
    shutil.copytree(ROOT / "asp/assignments/light", folder)
    shutil.copy(ROOT / "asp/light.lp", folder / "model.lp")
    shutil.copytree(ROOT / "instances/light", folder / "instances")
    shutil.copytree(ROOT / "solutions/light", folder / "solutions")
    right = {}
    for kind in ("right", "wrong"):
        shutil.copytree(ROOT / f"tests/encodings/light-{kind}", pile, dirs_exist_ok=True)
        right |= {p.stem: kind == "right" for p in pile.glob("*.lp") if p.stem not in right}
    yield folder, pile, right


def _row(source: Path, pile: Path, right: dict[str, bool], scratch: Path) -> list[object]:
    made, given = scratch / "made" / source.name, scratch / "given" / source.name
    shutil.copytree(source, made, ignore=shutil.ignore_patterns("class", "instances", "solutions"))
    shutil.copytree(source, given, ignore=shutil.ignore_patterns("class"))
    cost = process("-m", "solvers", "assignment", "suite", made)
    require(cost.code == 0, f"assignment suite exited with {cost.code} on {source.name}")
    passes, before = _passes(made, pile), _passes(given, pile)
    good, bad = ([name for name in right if right[name] == kind] for kind in (True, False))
    return [
        source.name,
        len(list(made.glob("instances/*.lp"))),
        f"{cost.seconds:.1f}",
        f"{sum(not passes[name] for name in bad)} of {len(bad)}",
        f"{sum(passes[name] for name in good)} of {len(good)}",
        f"{sum(not before[name] for name in bad)} of {len(bad)}",
    ]


def _passes(folder: Path, pile: Path) -> dict[str, bool]:
    """By the stored tests alone, as in a hand-out."""
    for name in ("model.lp", "space.lp"):
        (folder / name).unlink()
    cost = process("-m", "solvers", "grade", pile, "-a", folder, "-o", folder / "results")
    require(cost.code == 0, f"grade exited with {cost.code} on {folder.name}")
    with (folder / "results/grades.csv").open(encoding="utf-8-sig", newline="") as stream:
        return {row["submission"]: row["verdict"] == "pass" for row in csv.DictReader(stream)}
