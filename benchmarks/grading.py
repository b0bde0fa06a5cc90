"""A generated class through `grade`, against one harness run per submission; and its memory."""

import csv
import json
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile

import psutil

from benchmarks.measure import AS_INSTALLED, ROOT, require, table, timed

CLASS, LARGE_CLASS, INSTANCES = 300, 3000, 28
FEW_INSTANCES = 2  # for the memory runs, where only the size of the class varies
SECONDS = "2"
ENDLESS = "tick(0). tick(T+1) :- tick(T), X = 1..2000, X * X = 1.\n"
# Each of these is wrong on ordinary boards.
WRONG = ("adjacent_conflict", "at_least", "count_tuple", "typo_pred", "walls_transparent")


class Made(NamedTuple):
    """A submission, and the verdict that it has by construction."""

    name: str
    text: str
    passes: bool


def main(data: Path | None) -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        header = ["Submissions", "One harness run each", "grade", "Share", "Again, all saved"]
        table(f"Grading on {INSTANCES} instances", header, [_speed(data, scratch / "speed")])
        header = ["Submissions", "Time", "Peak of the command", "With its workers"]
        rows = (_memory(data, scratch / str(size), size) for size in (CLASS, LARGE_CLASS))
        table(f"Memory of grading, on {FEW_INSTANCES} instances", header, rows)


def _made(size: int, runaways: bool) -> Iterator[Made]:
    encodings = ROOT / "tests/encodings"
    right = [path.read_text() for path in sorted((encodings / "light-right").glob("*.lp"))]
    wrong = [(encodings / f"light-wrong/{name}.lp").read_text() for name in WRONG]
    for number in range(size):
        text, passes = right[number % len(right)], False
        if runaways and number % 150 == 75:
            text += ENDLESS
        elif number % 20 == 7:
            text = text.replace(":-", ":", 1) + "a b"
        elif number % 3 == 2:
            text = wrong[number % len(wrong)]
        else:
            passes = True
        # No two are the same program, which would be run only once.
        yield Made(f"group-{number:04}", f"group({number}).\n{text}", passes)


def _course(data: Path | None, folder: Path, instances: int, made: list[Made]) -> None:
    """The suite, and the class as a zip of Moodle's folders."""
    for kind, suffix in (("instances", "lp"), ("solutions", "json")):
        source = data / "course/light" / kind if data else ROOT / kind / "light"
        (folder / kind).mkdir(parents=True)
        for path in sorted(source.glob(f"*.{suffix}"), key=lambda path: path.stem)[:instances]:
            shutil.copyfile(path, folder / kind / path.name)
    with ZipFile(folder / "class.zip", "w") as archive:
        for number, each in enumerate(made):
            archive.writestr(f"{each.name}_{number}_assignsubmission_file/light.lp", each.text)


def _start(folder: Path, *words: str) -> "subprocess.Popen[bytes]":
    with (folder / "printed").open("wb") as printed:
        command = [sys.executable, "-m", "solvers", *words]
        return subprocess.Popen(
            command, cwd=folder, env=AS_INSTALLED, stdout=printed, stderr=printed
        )


def _grade(folder: Path, seconds: str = SECONDS) -> "subprocess.Popen[bytes]":
    return _start(folder, "grade", "class.zip", "--name", "light.lp", "-o", "out", "-t", seconds)


def _passed(folder: Path) -> list[int]:
    with (folder / "out/grades.csv").open(encoding="utf-8-sig") as stream:
        return [int(row["passed"]) for row in csv.DictReader(stream)]


def _harness(folder: Path, each: Made) -> int:
    (folder / "light.lp").write_text(each.text)
    _start(folder, "test", "-e", "light.lp", "-t", SECONDS, "--json").wait()
    return json.loads((folder / "printed").read_bytes())["passed"]


def _speed(data: Path | None, folder: Path) -> list[object]:
    made = list(_made(CLASS, runaways=True))
    _course(data, folder, INSTANCES, made)
    loop, expected = timed(lambda: [_harness(folder, each) for each in made])
    ours, code = timed(lambda: _grade(folder).wait())
    require(code == 0 and _passed(folder) == expected, "grade and the harness disagree")
    total = len(list((folder / "instances").iterdir()))
    require([count == total for count in expected] == [each.passes for each in made], "a verdict")
    again, _ = timed(lambda: _grade(folder).wait())
    return [CLASS, f"{loop:.1f} s", f"{ours:.1f} s", f"{ours / loop:.2f}", f"{again:.1f} s"]


def _memory(data: Path | None, folder: Path, size: int) -> list[object]:
    made = list(_made(size, runaways=False))
    _course(data, folder, FEW_INSTANCES, made)
    start, process = time.perf_counter(), _grade(folder, "100")
    command, own, whole = psutil.Process(process.pid), 0, 0
    while process.poll() is None:
        with suppress(psutil.Error):
            sizes = [each.memory_info().rss for each in (command, *command.children(True))]
            own, whole = max(own, sizes[0]), max(whole, sum(sizes))
        time.sleep(0.1)
    seconds = time.perf_counter() - start
    pairs = zip(made, _passed(folder), strict=True)
    require(all(count == FEW_INSTANCES for each, count in pairs if each.passes), "a verdict")
    return [f"{size:,}", f"{seconds:.1f} s", f"{own >> 20} MB", f"{whole >> 20} MB"]
