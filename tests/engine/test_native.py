"""Odd programs mean to our loader what they mean to clingo's own command line on real files."""

import os
import sys
from random import Random

import pytest

from solvers.engine import child
from solvers.engine.output import from_json, load_json
from solvers.engine.program import load
from solvers.engine.workers import Workers
from solvers.harness import runner
from solvers.harness.settings import Settings
from tests.support.suites import write

ODD = ["\xa0", "\u202f", "\u200b", "\ufeff", "\x1a", "\x01", "\x0c", "\r", "\t", "\x85", "\u2028"]
INSIDE = [*ODD, "%", "%*", "*%", "#!", "é", ".", " ", "a", "#script", "#end", "#show", ":"]
GAPS = [" ", "", "\n", "\r\n", "\r", "\t"]
STATEMENTS = [
    "p ( STRING ) .",
    "{ q ( STRING ) } .",
    "{ a ; b } .",
    ":- a , b .",
    "r ( 1 .. k ) .",
    "#show STRING : a .",
    "#show p / 1 .",
    "#show q / 1 .",
    '#include "both.lp" .',
    '#include "in/own.lp" .',
    "#program later .",
    "#program base .",
]


def odd_text(random, more=()):
    return "".join(random.choices([*INSIDE, *more], k=random.randint(0, 4)))


def gap(random):
    kind = random.random()
    if kind < 0.07:
        return random.choice(["% ", "#!"]) + odd_text(random, ['"', "x."]) + "\n"
    if kind < 0.12:
        inner = random.choice(["", '"', "%* *%", "% *%\n", "#include", *ODD])
        return f"%* {inner} *%"
    return random.choice(GAPS)


def odd_program(random, statements=STATEMENTS):
    words = " ".join(random.choices(statements, k=random.randint(1, 6))).split()
    escapes = ['\\"', "\\\\", "\\n"]
    words = [f'"{odd_text(random, escapes)}"' if word == "STRING" else word for word in words]
    return "".join(word + " " * word.startswith("#") + gap(random) for word in words)


def compare(workers, folder, seed, binary=None):
    """Whether clingo takes the program."""
    random = Random(seed)
    files = {name: odd_program(random) for name in ("e.lp", "i.lp")}
    files["in/own.lp"] = odd_program(random, STATEMENTS[:9])
    files["both.lp"] = "#const k = 2. " + odd_program(random, STATEMENTS[:8])
    if any("later" in text for text in files.values()):  # which file comes first would matter
        files["i.lp"] = odd_program(random, STATEMENTS[:8])
    write(folder, {**files, "in/both.lp": "never."})
    paths = [str(folder / "e.lp"), str(folder / "i.lp")]
    workers.run(os.chdir, folder)
    native = workers.run(child.execute, binary, ["--outf=2", "0", *paths], "", 60, 1 << 24, False)
    program = runner.assemble(*map(load, paths), Settings())
    ours = workers.run(runner.run, program, 0, Settings(warm=True))
    assert (ours.output is not None) == native.answered, (seed, files, ours.errors)
    if native.answered:
        theirs = from_json(load_json(native.output.decode(), "clingo"), "clingo")
        assert answers(ours.output) == answers(theirs), (seed, files)
    return native.answered


def answers(output):
    return sorted(sorted(witness.atoms) for witness in output.witnesses)


@pytest.mark.skipif(sys.platform == "win32", reason="clingo reads files there in text mode")
def test_odd_programs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with Workers() as workers:
        assert sum(compare(workers, tmp_path, seed) for seed in range(60)) > 45
