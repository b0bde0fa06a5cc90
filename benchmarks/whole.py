"""Solving one board in a process of its own, to see its time and its peak memory."""

import json
import tempfile
from pathlib import Path

import solvers
from benchmarks.measure import Cost, process, require

# Start-up is left out of the time, or it would hide how a small board's cost grows.
_SOLVE = """
import json, sys, time, clingo, solvers
solvers.solve("2x2:d")
start = time.perf_counter()
result = solvers.solve(sys.argv[1], **json.loads(sys.argv[2]))
seconds = time.perf_counter() - start
print(json.dumps([seconds, result.status, [s.atoms() for s in result.solutions]]))
"""


def solve(board: solvers.Board, format: str, repeats: int = 1, **options: object) -> Cost:
    """The least cost of some runs, with the status as its output. Each answer is checked."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "board")
        path.write_text(solvers.write(board, format))
        runs = [process("-c", _SOLVE, path, json.dumps(options)) for _ in range(repeats)]
    seconds, status, answers = min(json.loads(run.output) for run in runs)
    require(
        not any(solvers.check(board, atoms) for atoms in answers), board.puzzle.view.describe(board)
    )
    return runs[0]._replace(seconds=seconds, output=status)
