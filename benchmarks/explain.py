"""Explain, hint and generate on everyday boards, and our difficulty against Tatham's."""

import json
import os
import re
import shutil
import subprocess
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import islice, product
from pathlib import Path
from statistics import median

import solvers
from benchmarks.boards import janko
from benchmarks.measure import process, require, table, timed
from solvers.base.text import Source
from solvers.core.generator import Wishes
from solvers.deduction.explanation import explain
from solvers.deduction.rating import DIFFICULTIES, difficulty
from solvers.play.answers import read_answers
from solvers.play.generation import generate

PUZZLES = ("light", "bridges")
_GAMES = {"light": "sgt-lightup", "bridges": "sgt-bridges"}
_PARAMS = {"light": "{0}x{0}b20s2d{1}", "bridges": "{0}x{0}i30e10m2d{1}"}
_LEVELS = {"light": ("easy", "tricky", "hard"), "bridges": ("easy", "medium", "hard")}
_RATED = 50  # puzzles of each of Tatham's levels


def main(data: Path | None) -> None:
    header = ["Whole command", "Runs", "Median", "Worst", "Tatham's median", "Ratio"]
    rows = (row for part in (_hints, _explanations, _generating) for row in part(data))
    table("Explain, hint and generate", header, rows)
    if data:
        header = ["Published, up to 10 x 10", "Puzzles", "Explained to the solution", "Slowest"]
        table("Explanations of published puzzles", header, (_published(p, data) for p in PUZZLES))
    header = ["Tatham's puzzles", *(f"We say {level}" for level in DIFFICULTIES), "Agreement"]
    table("Difficulty", header, (row for puzzle in PUZZLES for row in _agreement(puzzle, data)))


def _row(work: str, times: list[float], peer: list[float] | None = None) -> list[str]:
    beside = [f"{median(peer):.3f} s", f"{median(times) / median(peer):.1f}"] if peer else ["", ""]
    ours = [f"{median(times):.2f} s", f"{max(times):.2f} s"]
    return [work, str(len(times)), *ours, *beside]


def _hard(puzzle: str, side: int, number: int) -> list[solvers.Board]:
    """Hard puzzles of ours, and as many of Tatham's if his games are installed."""
    ours = generate(puzzle, Wishes((side, side), "hard"), 1, number)
    return [*ours, *_tatham(puzzle, side, 2, number)]


def _hints(_: Path | None) -> Iterator[list[str]]:
    """On the empty board, and just before the hardest step."""
    flags = "--json", "--to-move"
    for puzzle in PUZZLES:
        times: list[float] = []
        for board in _hard(puzzle, 25, 3):
            steps, solution = list(explain(board)), _solution(board)
            hardest = max(range(len(steps)), key=lambda index: steps[index].effort)
            for done in (0, hardest):
                position = " ".join(atom for step in steps[:done] for atom in step.true) or "[]"
                cost = process("-m", "solvers", "hint", puzzle, _id(board), position, *flags)
                require(cost.code == 0 and _true(cost.output) <= solution, "a hint")
                times.append(cost.seconds)
        yield _row(f"`hint {puzzle}`, hard 25 x 25", times)


def _explanations(_: Path | None) -> Iterator[list[str]]:
    for puzzle in PUZZLES:
        times: list[float] = []
        for board in _hard(puzzle, 10, 5):
            cost = process("-m", "solvers", "explain", puzzle, _id(board), "--json")
            require(_true(cost.output) == _solution(board), "an explanation")
            times.append(cost.seconds)
        yield _row(f"`explain {puzzle}`, hard 10 x 10", times)


def _generating(_: Path | None) -> Iterator[list[str]]:
    """The difficulties in turn, on both sides."""
    for puzzle, (side, seeds) in product(PUZZLES, ((10, 5), (25, 2))):
        times: list[float] = []
        peer: list[float] = []
        for seed, level in product(range(seeds), range(3)):
            wishes = "--size", str(side), "--seed", str(seed), "--difficulty", DIFFICULTIES[level]
            cost = process("-m", "solvers", "generate", puzzle, *wishes)
            _solution(solvers.read(cost.output, puzzle))
            times.append(cost.seconds)
            if command := _command(puzzle, side, level, 1, seed):
                peer.append(timed(partial(subprocess.run, command, capture_output=True))[0])
        yield _row(f"`generate {puzzle}`, {side} x {side}", times, peer)


def _published(puzzle: str, data: Path) -> list[object]:
    times: list[float] = []
    for entry in janko(puzzle, data):
        board = solvers.read(entry["problem"], puzzle, "janko")
        if board.rows * board.cols <= 100:
            seconds, steps = timed(partial(list, explain(board)))
            published = read_answers(board, Source(_bare(puzzle, entry["solution"]))).solutions[0]
            true = sorted(atom for step in steps for atom in step.true)
            require(true == sorted(published.atoms()), entry["id"])
            times.append(seconds)
    return [puzzle, len(times), len(times), f"{max(times):.2f} s"]


def _bare(puzzle: str, solution: str) -> str:
    """Of a published Light Up solution, only the lights count."""
    header, _, grid = solution.partition("\n")
    lights = re.sub(r"[^o\s]", "-", grid)
    return solution if puzzle == "bridges" else f"{header}\n{lights}"


def _agreement(puzzle: str, data: Path | None) -> Iterator[list[object]]:
    """Of all pairs of an easy puzzle and a harder one, in how many do we say the same?"""
    easy: list[int] = []
    for level, name in enumerate(_LEVELS[puzzle]):
        efforts = list(map(_effort, _tatham(puzzle, 10, level, _RATED)))
        easy = easy or efforts
        pairs = Counter((a < b) - (a > b) for a, b in product(easy, efforts))
        shares = [pairs[sign] / max(1, pairs.total()) for sign in (1, 0, -1)]
        versus = "easy rates easier in {:.0%} of pairs, the same in {:.0%}, harder in {:.0%}"
        if efforts:
            yield [f"{puzzle}, {name}", *_rated(efforts), versus.format(*shares) if level else ""]
    if data:
        ids = (data / "tatham" / f"{puzzle}.txt").read_text().split()
        efforts = [_effort(solvers.read(each, puzzle)) for each in ids]
        yield [f"{puzzle}, stored ids", *_rated(efforts), "an id does not give its level"]


def _effort(board: solvers.Board) -> int:
    steps = list(explain(board))
    require({atom for step in steps for atom in step.true} == _solution(board), _id(board))
    return max(step.effort for step in steps)


def _rated(efforts: list[int]) -> list[int]:
    return [list(map(difficulty, efforts)).count(level) for level in DIFFICULTIES]


def _command(puzzle: str, side: int, level: int, number: int, seed: int = 1) -> list[str]:
    game = shutil.which(_GAMES[puzzle], path=os.pathsep.join([*os.get_exec_path(), "/usr/games"]))
    params = f"{_PARAMS[puzzle].format(side, level)}#{seed}"
    return [game, "--generate", str(number), params] if game else []


def _tatham(puzzle: str, side: int, level: int, number: int) -> list[solvers.Board]:
    command = _command(puzzle, side, level, number)
    ids = subprocess.run(command, capture_output=True, text=True).stdout if command else ""
    return [solvers.read(each, puzzle) for each in ids.split()]


def _solution(board: solvers.Board) -> set[str]:
    found = list(islice(solvers.solutions(board), 2))
    require(len(found) == 1, f"{_id(board)} has one solution")
    return set(found[0].atoms())


def _id(board: solvers.Board) -> str:
    return solvers.write(board, "tatham").strip()


def _true(output: str) -> set[str]:
    return {atom for line in output.splitlines() for atom in json.loads(line)["true"]}
