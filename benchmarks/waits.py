"""The longest waits within the limits: hint, explain and generate, each beside solve."""

import json
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import mean

import solvers
from benchmarks import boards
from benchmarks.measure import Cost, process, require, table

SEEDS = range(1, 4)
SIDES = {"light": (35, 50), "bridges": (70, 100)}


def main(data: Path | None) -> None:
    header = ["Whole command", "Board", "Time", "Peak memory", "`solve`", "Ratio"]
    table("Hint and explain on large boards", header, _reasoning(data))
    header = ["`generate`", "Mean", "Worst", "`solve`", "Ratio"]
    table(f"Large puzzles, seeds 1 to {len(SEEDS)}", header, _generating())


def _reasoning(data: Path | None) -> Iterator[list[str]]:
    yield _beside_solve("hint", "Empty Light Up, 100 x 100", boards.open_light(100))
    yield _beside_solve("hint", "A lattice of 44 x 44 islands", boards.lattice(44))
    largest = solvers.read(max(boards.unique_puzzles("light", data), key=len), "light", "janko")
    name = f"The largest Light Up, {largest.rows} x {largest.cols}"
    yield _beside_solve("explain", name, largest)
    dense = [solvers.read(text, "bridges", "has") for text in boards.dense_bridges(data)[::4]]
    rows = [_beside_solve("explain", f"400 islands: slowest of {len(dense)}", b) for b in dense]
    yield max(rows, key=lambda row: float(row[-1]))


def _beside_solve(command: str, name: str, board: solvers.Board) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "board.lp")
        path.write_text(solvers.write(board, "facts"))
        solve = min(process("-m", "solvers", "solve", path, "--json") for _ in range(3))
        cost = process("-m", "solvers", command, path, "--json")
    require(cost.code == 0 and _holds_in_a_solution(cost, solve), f"{command} on {name}")
    ours = f"{cost.seconds:.2f} s", f"{cost.megabytes:.0f} MB"
    ratio = cost.seconds / solve.seconds
    return [f"`{command}`", name, *ours, f"{solve.seconds:.2f} s", f"{ratio:.1f}"]


def _holds_in_a_solution(steps: Cost, solve: Cost) -> bool:
    told = {atom for line in steps.output.splitlines() for atom in json.loads(line)["true"]}
    return any(told <= set(atoms) for atoms in json.loads(solve.output)["solutions"])


def _generating() -> Iterator[list[str]]:
    for puzzle, sides in SIDES.items():
        for side in sides:
            made, solved = zip(*(_generated(puzzle, side, seed) for seed in SEEDS), strict=True)
            times = f"{mean(made):.1f} s", f"{max(made):.1f} s", f"{mean(solved):.2f} s"
            yield [f"{puzzle}, {side} x {side}", *times, f"{mean(made) / mean(solved):.0f}"]


def _generated(puzzle: str, side: int, seed: int) -> tuple[float, float]:
    """The seconds to make a puzzle, and those to solve it."""
    made = process("-m", "solvers", "generate", puzzle, "--size", str(side), "--seed", str(seed))
    solved = process("-m", "solvers", "solve", puzzle, made.output, "--json")
    require(json.loads(solved.output)["status"] == "unique", f"{puzzle} with the seed {seed}")
    return made.seconds, solved.seconds
