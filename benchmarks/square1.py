"""Square-1: slices and processor time for whole solves, and the published tables."""

import csv
import json
import time
from pathlib import Path
from random import Random
from statistics import fmean

import solvers
from benchmarks.measure import require, table
from solvers.core.search import Request
from solvers.puzzles.square1 import PUZZLE, census
from solvers.puzzles.square1.board import ScrambleBoard, ShapeBoard, Target
from solvers.puzzles.square1.generator import random_position
from solvers.puzzles.square1.layers import LAYERS, Shape
from solvers.puzzles.square1.position import SOLVED, Position
from solvers.puzzles.square1.stages import solve

STATES = 100
MODES: dict[str, tuple[Target, bool]] = {
    "--to shape": ("shape", False),
    "--to parity": ("parity", False),
    "--to solved": ("solved", False),
    "--fast": ("solved", True),
}
TABLES = {
    "aligned_3678": "aligned",
    "ordered_170": "ordered",
    "unordered_90": "cases",
    "mirror_65": "mirrored",
    "all_rotations_19305": "rotations",
    "aligned_x_parity_7356": "aligned_with_parity",
    "csp_180": "cases_with_parity",
}
HEADER = ("Mode", "Mean slices", "Most slices", "Mean CPU seconds", "Most CPU seconds")


def main(data: Path | None) -> None:
    random = Random(1)
    positions = [random_position(random) for _ in range(STATES)]
    rows = (_row(mode, *_solve_all(mode, positions)) for mode in MODES)
    table(f"Square-1: {STATES} random states", HEADER, rows)
    if data:
        _scrambles(data / "square1" / "scrambles.tsv")
        _tables(json.loads((data / "square1" / "shapes.json").read_text()))


def _solve_all(mode: str, positions: list[Position]) -> tuple[list[int], list[float]]:
    """The solver is given no scramble, so it cannot answer by undoing one."""
    target, fast = MODES[mode]
    slices: list[int] = []
    seconds: list[float] = []
    for position in positions:
        began = time.process_time()
        play = solve(ScrambleBoard(position, None, target, fast))
        seconds.append(time.process_time() - began)
        slices.append(play.slices)
        end = position.after(play.moves)
        require(end == SOLVED if target == "solved" else end.shape() == SOLVED.shape(), mode)
    return slices, seconds


def _row(mode: str, slices: list[int], seconds: list[float]) -> tuple[object, ...]:
    return mode, f"{fmean(slices):.2f}", max(slices), f"{fmean(seconds):.2f}", f"{max(seconds):.2f}"


def _scrambles(path: Path) -> None:
    """A random-state scramble is its scrambler's own solution, played backwards."""
    with path.open(newline="") as file:
        listed = list(csv.DictReader(file, delimiter="\t"))
    boards = [solvers.read(row["scramble"], "square1") for row in listed]
    positions = [board.position for board in boards]
    shapes = [Shape(row["top"], row["bottom"]) for row in listed]
    require([position.shape() for position in positions] == shapes, "the names of the shapes")
    results = {mode: _solve_all(mode, positions) for mode in MODES}
    columns = {"--to shape": "slices_to_shape", "--to parity": "slices_to_shape_without_parity"}
    for mode, column in columns.items():
        require(results[mode][0] == [int(row[column]) for row in listed], column)
    theirs = [len(board.scramble) - 1 for board in boards]
    rows = [_row(mode, *result) for mode, result in results.items()]
    rows.append(("The scramble itself", f"{fmean(theirs):.2f}", max(theirs), "", ""))
    table(f"Square-1: {len(listed)} scrambles from sq12phase and csTimer", HEADER, rows)


def _tables(published: dict) -> None:
    taken = census.take()
    require({name: LAYERS[name] for name in taken.layers} == published["layers"], "the layers")
    for theirs, ours in TABLES.items():
        require(taken.counts[ours] == published["shapes_by_depth"][theirs], theirs)
    cases = {
        Shape(*c["layers"]).case(): (c["depth"], tuple(c["depths_by_parity"]), c["weight_of_3678"])
        for c in published["cases"]
    }
    require({case.shape: case[1:4] for case in taken.cases} == cases, "the cases")
    for name, expected in published["ordered"].items():
        paths = list(PUZZLE.solutions(ShapeBoard(Shape(*name.split("/"))), Request()))
        require({len(path.atoms()) - 1 for path in paths} == {expected["depth"]}, name)
        require(len(paths) == expected["shortest_shape_paths"], name)
    counts = len(TABLES), len(cases), len(published["ordered"])
    header = "Tables by depth", "Cases", "Depths and path counts"
    table("Square-1: published figures that match", header, [counts])
