"""`puzzlingo generate` as a user runs it."""

import hashlib
import json
import shlex

import pytest

import solvers
from solvers import puzzles
from solvers.core.generator import Wishes
from solvers.play import generation
from solvers.play.reader import text_entries
from tests.support import oracles, square1
from tests.support.cli import ROOT, run, spawn

SMALL = ("--size", "5x6", "--seed", 7)


@pytest.mark.parametrize("puzzle", ["light", "bridges", "pipes"])
def test_a_seed_gives_the_same_puzzles_in_any_process(puzzle):
    two = run("generate", puzzle, *SMALL, "--count", 2).out
    first, second = two.split("\n\n\n")
    assert first != second.strip()
    assert spawn("generate", puzzle, *SMALL, env={"PYTHONHASHSEED": "5"}).out == first + "\n"
    assert run("generate", puzzle, "--size", "5x6", "--seed", 8).out != first + "\n"


@pytest.mark.parametrize(
    ("words", "digest"),
    [
        ("light --size 20 --seed 1", "ddf8c38e3515"),
        ("light --size 14x18 --seed 2 --difficulty hard", "0e65cef2c5bd"),
        ("light --size 15 --seed 3 --difficulty medium", "1085b4f29022"),
        ("bridges --size 35 --seed 1", "c52380f9da9a"),
        ("bridges --size 20x25 --seed 2 --difficulty hard", "c2366e70f582"),
    ],
)
def test_a_seed_gives_the_large_board_that_earlier_releases_gave(words, digest):
    printed = run("generate", *words.split()).out
    assert hashlib.sha256(printed.encode()).hexdigest().startswith(digest)


def test_without_a_seed_it_names_the_one_that_it_drew():
    ran = run("generate", "pipes")
    assert run("generate", "pipes", *ran.err.split()[:2]).out == ran.out


@pytest.mark.parametrize("format", ["facts", "grid", "tatham", "puzzlink", "janko", "has"])
def test_every_format_holds_the_same_board(format):
    board = solvers.read(run("generate", "bridges", *SMALL).out, "bridges")
    text = run("generate", "bridges", *SMALL, "--to", format).out
    assert solvers.read(text, "bridges") == board and (board.rows, board.cols) == (5, 6)


def test_a_one_line_format_gives_a_puzzle_to_a_line():
    ids = run("generate", "light", *SMALL, "--count", 3, "--to", "tatham").out
    assert len(set(ids.splitlines())) == len(ids.splitlines()) == 3


def test_a_picture(tmp_path):
    path = tmp_path / "new.svg"
    assert run("generate", "light", *SMALL, "--picture", path).code == 0
    assert "Light Up, 5 x 6" in path.read_text()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["bridges", "--size", "2x9"], "at least 3 rows and columns"),
        (["bridges", "--size", "3x3", "--difficulty", "hard"], "found no hard Bridges puzzle"),
        (["light", "--size", "2x2", "--difficulty", "hard"], "found no hard Light Up puzzle"),
        (["light", "--size", "1x900", "--difficulty", "medium"], "a single row or column"),
        (["light", "--size", "1x1", "--count", 5], "found only 1 different puzzle"),
        (["light", "--size", "5x6", "--symmetry", "quarter"], "only a square board"),
        (["light", "--size", "0x5"], "at least one row"),
        (["light", "--size", "500x500"], "past the limit of 2,500 cells"),
        (["light", "--size", "big"], "such as 10x14"),
        (["light", "--to", "has"], "light cannot be written as has"),
        (["light", "--shape", "kite/kite"], "generate light has no --shape"),
        (["pipes", "--difficulty", "easy"], "generate pipes has no --difficulty"),
        (["pipes", "--size", "1x9"], "a loop needs at least 2 rows"),
        (["sudoku"], "unknown puzzle"),
    ],
)
def test_an_impossible_request_ends_with_its_reason(words, message):
    ran = run("generate", *words, "--seed", 1)
    assert ran.code == 2 and message in ran.err


def test_a_scramble_ends_in_the_shape_that_was_asked_for():
    scramble = run("generate", "square1", "--shape", "kite/square", "--seed", 1).out
    assert square1.shape(square1.on_table(solvers.read(scramble).position)) == ("kite", "square")


def test_a_time_limit_stops_it():
    assert run("generate", "light", "--size", "50x50", "-t", 0.01).code == 3


@pytest.mark.parametrize("puzzle", ["light", "bridges", "pipes"])
def test_a_suite_holds_every_solution_of_each_kind_of_board(puzzle, tmp_path):
    assert run("generate", puzzle, "--suite", tmp_path, "--count", 3, "--seed", 1).code == 0
    counts = []
    for path in sorted(tmp_path.glob(f"instances/{puzzle}/*.lp")):
        stored = json.loads((tmp_path / f"solutions/{puzzle}/{path.stem}.json").read_text())
        answers = sorted(sorted(each["Value"]) for each in stored["Call"][0]["Witnesses"])
        assert answers == getattr(oracles, puzzle)(solvers.read(path, puzzle))
        counts.append(min(len(answers), 2))
    assert counts == [1, 2, 0]


def test_the_harness_takes_a_suite(tmp_path):
    run("generate", "light", *SMALL, "--suite", tmp_path, "--count", 3)
    folders = "-i", tmp_path / "instances", "-s", tmp_path / "solutions"
    assert run("test", "-e", ROOT / "asp/light.lp", *folders, "-j", 1).code == 0


def test_a_suite_replaces_nothing_unasked(tmp_path):
    def make(seed, *more):
        return run("generate", "pipes", "--suite", tmp_path, "--seed", seed, *more)

    def files():
        return {path: path.read_text() for path in tmp_path.rglob("ex*")}

    make(1, "--count", 1)
    before = files()
    assert make(1, "--count", 1).code == 0
    refused = make(2, "--count", 2)
    assert (refused.code, files()) == (2, before) and "--overwrite" in refused.err
    assert make(2, "--count", 1, "--overwrite").code == 0 and files() != before


def test_the_command_for_a_suite_can_be_pasted_though_its_folder_has_a_space(tmp_path):
    folder = tmp_path / "week 3"
    command = run("generate", "light", *SMALL, "--count", 1, "--suite", folder).out.splitlines()[-1]
    assert shlex.split(command)[-1] == str(folder / "solutions" / "light")


@pytest.mark.parametrize(
    ("puzzle", "size"),
    [
        *(("light", size) for size in [(5, 6), (1, 9), (9, 1)]),
        ("bridges", (5, 6)),
        ("pipes", (5, 6)),
        ("square1", None),
    ],
)
def test_several_puzzles_can_be_read_again_in_every_format(puzzle, size, monkeypatch):
    made = list(generation.generate(puzzle, Wishes(size), 1, 2))
    monkeypatch.setattr(generation, "generate", lambda *_, **__: made)  # the same for every format
    for format in (its.name for its in puzzles.get(puzzle).formats if its.write):
        ran = run("generate", puzzle, "--count", 2, "--to", format)
        if "would lose" in ran.err:
            continue
        boards = [entry.board() for entry in text_entries(ran.out, "two", puzzle, None)]
        assert boards == [solvers.read(solvers.write(b, format), puzzle) for b in made], format
