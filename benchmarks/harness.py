"""The harness against a serial loop over native clingo, which is what course scripts run."""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import AS_INSTALLED, ROOT, require, table, timed

REPEATS = 15

# The loop is a program of its own, so that both sides pay for starting Python.
LOOP = """
import json, pathlib, subprocess, sys
clingo, encoding, instances, solutions = sys.argv[1:]
def answers(text):
    return sorted(sorted(w["Value"]) for w in json.loads(text)["Call"][-1].get("Witnesses", []))
for instance in sorted(pathlib.Path(instances).glob("*.lp")):
    ran = subprocess.run([clingo, encoding, instance, "0", "--outf=2"], capture_output=True)
    stored = pathlib.Path(solutions, instance.stem + ".json").read_bytes()
    if answers(ran.stdout) != answers(stored):
        sys.exit(1)
"""

SUDOKU = """
subgrid_size(3).
number(1..S*S) :- subgrid_size(S).
box(X,Y,((X-1)/S,(Y-1)/S)) :- number(X), number(Y), subgrid_size(S).
{ sudoku(X,Y,N) : number(N) } = 1 :- number(X), number(Y).
:- initial(X,Y,N), not sudoku(X,Y,N).
:- number(X), number(N), not { sudoku(X,Y,N) } = 1.
:- number(Y), number(N), not { sudoku(X,Y,N) } = 1.
:- box(_,_,B), number(N), not { sudoku(X,Y,N) : box(X,Y,B) } = 1.
#show sudoku/3.
"""


def main(data: Path | None) -> None:
    clingo = shutil.which("clingo")
    if clingo is None:
        print("\nThe harness benchmark needs a native clingo on the PATH.")
        return
    header = ["Suite", "Instances", "Serial loop", "Harness", "Share of its time"]
    with tempfile.TemporaryDirectory() as scratch:
        rows = (_row(clingo, *suite) for suite in _suites(data, Path(scratch)))
        table("Harness against a serial loop over native clingo", header, rows)


def _suites(data: Path | None, scratch: Path) -> Iterator[tuple[str, Path, Path, Path]]:
    light = ROOT / "asp/light.lp"
    if data is None:
        yield "our light", light, ROOT / "instances/light", ROOT / "solutions/light"
        return
    sudoku = scratch / "sudoku.lp"
    sudoku.write_text(SUDOKU)
    for encoding in (light, sudoku):
        folder = data / "course" / encoding.stem
        yield folder.name, encoding, folder / "instances", folder / "solutions"


def _row(clingo: str, name: str, encoding: Path, instances: Path, solutions: Path) -> list[object]:
    loop = _seconds(["-c", LOOP, clingo, encoding, instances, solutions], f"the loop on {name}")
    ours = _seconds([ROOT / "test.py", "-e", encoding, "-i", instances, "-s", solutions], name)
    count = len(list(instances.glob("*.lp")))
    return [name, count, f"{loop:.3f} s", f"{ours:.3f} s", f"{ours / loop:.2f}"]


def _seconds(arguments: list[str | Path], what: str) -> float:
    def work() -> None:
        done = subprocess.run([sys.executable, *arguments], capture_output=True, env=AS_INSTALLED)
        require(done.returncode == 0, what)

    return timed(work, REPEATS)[0]
