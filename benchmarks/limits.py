"""Nasty boards, and something at each stated limit. The largest Light Up is in `growth`."""

import tempfile
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from random import Random
from zipfile import ZIP_DEFLATED, ZipFile

import solvers
from benchmarks import boards, whole
from benchmarks.measure import ROOT, Cost, process, require, table
from solvers.base.limits import MAX_FILE_BYTES
from solvers.puzzles.bridges.board import BridgesBoard
from solvers.puzzles.pipes.board import Maze


def main(data: Path | None) -> None:
    header = ["Input", "Result", "Time", "Peak memory"]
    table("Nasty boards", header, (_row(*case) for case in _nasty(data)))
    table("At the limits", header, (_row(*case) for case in chain(_limits(), _course_limits())))


def _row(name: str, cost: Cost) -> list[str]:
    return [name, cost.output, f"{cost.seconds:.2f} s", f"{cost.megabytes:.0f} MB"]


def _nasty(data: Path | None) -> Iterator[tuple[str, Cost]]:
    random = Random(1)
    large = [solvers.read(text, "bridges") for text in boards.dense_bridges(data)]
    for error in (1, 2):  # one is caught by parity, and two are not
        costs = [whole.solve(_mistyped(board, error, random), "facts") for board in large]
        yield f"400 islands, a clue off by {error}: slowest of {len(costs)}", max(costs)
    cost = whole.solve(boards.lattice(11), "facts")
    require(cost.output == "none", "no ring passes through an odd number of lattice points")
    yield "An 11 x 11 lattice of 2s", cost
    yield "2,000 islands in one row", whole.solve(boards.row_of_islands(2000), "facts")


def _mistyped(board: BridgesBoard, error: int, random: Random) -> BridgesBoard:
    cell, clue = random.choice(board.islands)
    return BridgesBoard.of({**board.clues(), cell: clue + (error if clue < 4 else -error)})


def _limits() -> Iterator[tuple[str, Cost]]:
    yield "20,000 islands", whole.solve(boards.planted_bridges(20_000), "facts")
    yield "20,000 islands in one row", whole.solve(boards.row_of_islands(20_000), "facts")
    yield "A maze of 1000 x 1000 by ASP", whole.solve(boards.maze(1000), "grid")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "input")
        path.write_text(solvers.write(_serpent(5000), "grid"))
        for method in ("scanline", "shoelace"):
            cost = process("-m", "solvers", "solve", path, "--method", method)
            require("farthest tile: 12500000" in cost.output, "a loop through every tile")
            yield f"A loop of 25,000,000 tiles by {method}", cost._replace(output="unique")
        facts = "rows(1). cols(1).\n"
        path.write_text(facts + ("%" + "." * 62 + "\n") * (MAX_FILE_BYTES // 64 - 1))
        cost = process("-m", "solvers", "solve", path)
        require("is unique" in cost.output, "a file at the limit")
        yield "A file of 64 MiB, mostly comments", cost._replace(output="unique")


def _course_limits() -> Iterator[tuple[str, Cost]]:
    """The memory is that of the command, or of a worker that it has waited for."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for part in ("suite", "class"):
            (folder / part).mkdir()
        (folder / "suite/one.lp").write_text("rows(1). cols(1).")
        (folder / "suite/one.json").write_bytes(
            (ROOT / "solutions/light/one_free_cell.json").read_bytes()
        )
        suite = "-i", folder / "suite", "-s", folder / "suite"
        with ZipFile(folder / "class/large.zip", "w", ZIP_DEFLATED) as archive:
            archive.write(ROOT / "asp/light.lp", "light.lp")
            for number in range(9999):
                archive.writestr(f"notes/{number}.txt", bytes(20_900))
        flags = "--name", "light.lp", "-o", folder / "out"
        cost = process("-m", "solvers", "grade", folder / "class", *flags, *suite)
        require("large: pass" in cost.output, "a zip at the limit")
        yield "Grading a zip of 10,000 files and 199 MiB", cost._replace(output="pass")
        (folder / "light.lp").write_text("light(1..1000000000,1). #show light/2.")
        cost = process("-m", "solvers", "test", "-e", folder / "light.lp", *suite)
        require("memory limit of 4096 MB" in cost.output, "an encoding that fills the memory")
        yield "Testing an encoding that fills 4 GiB, with feedback", cost._replace(output="error")


def _serpent(side: int) -> Maze:
    """A loop that visits every tile of a square with an even side."""
    bends = ["|F" + "-" * (side - 3) + "J", "|L" + "-" * (side - 3) + "7"] * (side // 2 - 1)
    return Maze(("S" + "-" * (side - 2) + "7", *bends, "L" + "-" * (side - 2) + "J"))
