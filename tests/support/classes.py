"""Submissions for `puzzlingo grade`, and its results read back."""

import csv
import io
import warnings
from zipfile import ZIP_DEFLATED, ZipFile

from tests.support.suites import PICK

WRONG = PICK + ":- pick(2).\n"
GRADE = ("grade", "class", "--name", "pick.lp", "-i", "instances", "-s", "solutions")


def zipped(files, method=ZIP_DEFLATED):
    """A zip's bytes, from a dict or from pairs of name and content."""
    buffer = io.BytesIO()
    with ZipFile(buffer, "w", method) as archive, warnings.catch_warnings():
        warnings.simplefilter("ignore")  # of a name that is there twice
        for name, content in files.items() if isinstance(files, dict) else files:
            archive.writestr(name, content)
    return buffer.getvalue()


def grades(folder):
    """The rows of grades.csv by submission."""
    with (folder / "grades.csv").open(encoding="utf-8-sig", newline="") as stream:
        return {row["submission"]: row for row in csv.DictReader(stream)}


def gated(folder):
    """A right encoding that notes its process in `begun`, then waits until there is a `gate`."""
    return f"""#script (python)
import os, pathlib, time
folder = pathlib.Path({str(folder)!r})
(folder / "begun").write_text(str(os.getpid()))
while not (folder / "gate").exists():
    time.sleep(0.05)
#end.
{PICK}"""
