"""Run the benchmark: python -m benchmarks [DATA] [--only PART...]

Every part checks its answers and prints Markdown tables.
"""

import argparse
import os
import platform
from importlib import import_module, metadata
from pathlib import Path

PARTS = (
    "solving",
    "commands",
    "harness",
    "growth",
    "limits",
    "square1",
    "steps",
    "explain",
    "waits",
    "why",
    "lint",
    "compare",
    "proof",
    "projects",
    "repair",
    "suites",
    "drafts",
    "grading",
    "serve",
)

parser = argparse.ArgumentParser("python -m benchmarks", description="Measure puzzlingo.")
text = "a folder with janko/, coelho/, course/ and the like (default: generated puzzles)"
parser.add_argument("data", nargs="?", type=Path, metavar="DATA", help=text)
parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS, help="the parts to run")
args = parser.parse_args()
if args.data and not args.data.is_dir():
    parser.error(f"{args.data}: no such folder")

print(
    f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, "
    f"Python {platform.python_version()}, clingo {metadata.version('clingo')}"
)
for part in args.only:
    import_module(f"benchmarks.{part}").main(args.data)
