"""Following a page of the manual as its reader would.

A fenced block with lines that begin `$ ` is a transcript. Those of a page run in order, in one
folder that starts with copies of the checkout's `CHECKOUT` paths.

- What a command prints, on either stream, must be the lines below it. A line `...` stands for any
  lines, and times are masked. A command with no lines below it must succeed, whatever it prints.
- A block that opens with ```prolog title="a/b.lp" is saved under that name, over what is there.
  `$ cat FILE` saves the lines below it too, if they are whole and there is no such file yet.
- Commands may be joined by `|` and end in `> FILE`. They are those of `_PROGRAMS`; any other fails.
  What no test can run, such as an install, belongs in an `sh` block with no `$ `.
"""

import os
import re
import runpy
import shlex
import shutil
import sys
import textwrap
from pathlib import Path
from typing import NamedTuple
from unittest import mock

from tests.support.cli import ROOT, Ran, run, spawn

CHECKOUT = ("asp", "instances", "solutions", "tests/encodings", "docs/examples", "test.py")
_BLOCK = re.compile(r"(?ms)^( *)```([^\n]*)\n(.*?)^\1```$")
_GRADES = re.compile(r"(?m)(?:^.*: (?:pass|fail|invalid|ungraded), .*\n)+")
_TIME = re.compile(r"\b\d+\.\d{3}\b|\b\d+\.\d+(?= s\b| seconds\b)")


class File(NamedTuple):
    name: str
    text: str


class Command(NamedTuple):
    line: str
    shown: str


def steps_of(page):
    """The files and commands in the text of a page, in order."""
    steps = []
    for _, opening, body in _BLOCK.findall(page):
        text = textwrap.dedent(body)
        if title := re.search(r'title="([^"]+)"', opening):
            steps.append(File(title[1], text))
        for command in re.split(r"(?m)^\$ ", text)[1:]:
            line, _, shown = command.partition("\n")
            steps.append(Command(line, shown))
    return steps


def copy_checkout(folder):
    """Copies, since a page may write over them."""
    for name in CHECKOUT:
        _copy(ROOT / name, folder / name)


def faults_of(steps):
    """Take the steps in the working folder, and describe each that does not go as shown."""
    faults = []
    for step in steps:
        if isinstance(step, File):
            _save(*step)
            continue
        words = shlex.split(step.line, comments=True)
        if words[0] == "cat" and not (Path(words[1]).exists() or "...\n" in step.shown):
            _save(words[1], step.shown)
        ran = _pipeline(words)
        if not (fits(step.shown, ran.out + ran.err) if step.shown.strip() else ran.code == 0):
            faults.append(f"$ {step.line}\nexits with {ran.code}, and prints:\n{ran.out}{ran.err}")
    return faults


def fits(shown, printed):
    """Whether the lines on a page stand for what was printed."""
    pattern = "".join(
        r"(?:.*\n)*?" if line.strip() == "..." else re.escape(line) + "\n" for line in _lines(shown)
    )
    return bool(re.fullmatch(pattern, "".join(line + "\n" for line in _lines(printed))))


def _lines(text):
    steady = _TIME.sub("TIME", text).replace(os.sep, "/")
    # `grade` prints each submission when it is done, which is in no fixed order.
    steady = _GRADES.sub(lambda lines: "".join(sorted(lines[0].splitlines(True))), steady)
    return [line.rstrip() for line in steady.strip("\n").splitlines()]


def _pipeline(words, stdin="", merged=True):
    if words[-2:-1] == [">"]:
        ran = _pipeline(words[:-2], stdin, merged=False)
        _save(words[-1], ran.out)
        return ran._replace(out="")
    if "|" in words:
        cut = words.index("|")
        return _pipeline(words[cut + 1 :], _pipeline(words[:cut], stdin, merged=False).out, merged)
    assert words[0] in _PROGRAMS, f"a transcript cannot run {words[0]}"
    return _PROGRAMS[words[0]](*words[1:], stdin=stdin, merged=merged) or Ran(0, "", "")


def _save(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")


def _copy(source, target):
    Path(target).parent.mkdir(parents=True, exist_ok=True)
    if Path(source).is_dir():
        shutil.copytree(source, target)
    else:
        shutil.copy(source, target)


def _cp(*words, **streams):
    *sources, target = (word for word in words if word != "-r")
    for source in sources:
        _copy(source, Path(target, Path(source).name) if Path(target).is_dir() else target)


def _python(script, *words, **streams):
    """A `test.py` only hands its arguments to `run`, so that call is made in this process."""
    with (
        mock.patch("solvers.cli.main.run") as called,
        mock.patch.object(sys, "argv", [script, *words]),
    ):
        runpy.run_path(script, run_name="__main__")
    return run(*called.call_args.args[0], **streams)


def _clingo(*words, stdin, merged):
    ran = spawn(*words, stdin=stdin, module="solvers.cli.clingo")
    return ran._replace(code=0) if ran.code in (10, 20, 30) else ran  # it came to a result


_PROGRAMS = {
    "puzzlingo": run,
    "puzzlingo-clingo": _clingo,
    "clingo": _clingo,
    "python": _python,
    "cat": lambda name, **streams: Ran(0, Path(name).read_text(encoding="utf-8"), ""),
    "cd": lambda folder, **streams: os.chdir(folder),
    "cp": _cp,
    "mkdir": lambda folder, **streams: Path(folder).mkdir(),
}
