"""The encodings in asp/square1/, and solving and making scrambles with them."""

import itertools
import pickle
from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import solvers
from solvers.base.text import Source
from solvers.puzzles.square1 import generator, stages
from solvers.puzzles.square1.board import ScrambleBoard
from solvers.puzzles.square1.moves import joined, undone, written
from solvers.puzzles.square1.notation import read_moves
from solvers.puzzles.square1.position import SOLVED
from tests.support import square1 as oracle
from tests.support.cli import ROOT, run
from tests.support.mutation import stored_cases

# Two edges exchanged and nothing else: cube shape, and as much parity as there can be.
PARITY = SOLVED._replace(top=tuple({"UF": "UB", "UB": "UF"}.get(p, p) for p in SOLVED.top))


def moves_in(atoms):
    steps = sorted([int(n) for n in atom[5:-1].split(",")] for atom in atoms)
    return [(up, down) for _, up, down in steps]


def walk(random, slices):
    """Random moves that can be played from the solved puzzle."""
    state, moves = oracle.HOME, []
    for _ in range(slices):
        move, state = random.choice(list(oracle.steps(state)))
        moves.append(move)
    return (*moves, (random.randint(-5, 6), random.randint(-5, 6)))


def solves(position, moves):
    return oracle.play(oracle.on_table(position), moves) == oracle.HOME


@given(st.randoms(use_true_random=True), st.integers(0, 8))
def test_the_model_moves_as_the_puzzle_on_the_table_does(random, slices):
    moves = walk(random, slices)
    position, state = SOLVED.after(moves), oracle.play(oracle.HOME, moves)
    assert oracle.on_table(position) == state
    assert position.shape() == oracle.shape(state)
    assert SOLVED.after(joined(moves)) == position
    assert joined(moves, undone(moves)) == ((0, 0),)
    assert read_moves(Source(written(moves))) == moves


def test_turns_merge_and_slices_cancel():
    moves = joined(read_moves(Source("(1,0) / (3,0) / (0,0) / (-3,0) / (2,6)")), ((4, 6), (0, 0)))
    assert written(moves) == "(-5,0) /"


@pytest.mark.parametrize("stem", ["shape", "parity", "solve", "colours", "census"])
def test_each_encoding_passes_the_harness_without_a_warning(stem):
    folders = ["-i", ROOT / "instances", "-s", ROOT / "solutions"]
    ran = run("test", "-e", ROOT / "asp" / "square1" / f"{stem}.lp", *folders)
    assert ran.code == 0 and "info:" not in ran.out + ran.err


@pytest.mark.parametrize("stem", ["shape", "parity"])
def test_the_stored_ways_to_cube_shape_are_those_of_brute_force(stem):
    for facts, stored in stored_cases(stem):
        state = oracle.on_table(solvers.read(facts).position)
        tries = (oracle.ways_to_cube(state, n, stem == "parity") for n in itertools.count())
        assert sorted(moves_in(atoms)[:-1] for atoms in stored) == sorted(next(filter(None, tries)))


def test_the_stored_solves_solve():
    for facts, stored in stored_cases("solve"):
        position = solvers.read(facts).position
        assert stored and all(solves(position, moves_in(atoms)) for atoms in stored)


def test_the_stored_pairings_pair():
    for facts, stored in stored_cases("colours"):
        state = oracle.on_table(solvers.read(facts).position)
        assert bool(stored) == (oracle.shape(state) == ("square", "square"))
        for atoms in stored:
            top, bottom, _ = oracle.play(state, moves_in(atoms))
            assert pairs(top) | pairs(bottom[::-1]) == pairs(oracle.TOP) | pairs(
                oracle.BOTTOM[::-1]
            )


def pairs(layer):
    return {(layer[n - 1], piece) for n, piece in enumerate(layer) if len(piece) == 2}


@pytest.mark.parametrize("seed", range(6))
def test_cube_shape_is_reached_in_the_fewest_slices(seed):
    moves = walk(Random(seed), 12)
    state = oracle.play(oracle.HOME, moves)
    found = {}
    for target in ("shape", "parity"):
        (found[target],) = run("solve", written(moves), "--to", target, "--json").json_lines
        end = oracle.play(state, read_moves(Source(found[target]["moves"])))
        assert oracle.shape(end) == ("square", "square")
    assert oracle.is_even(end)
    assert found["shape"]["shape"] == "/".join(oracle.shape(state))
    assert found["shape"]["slices"] == oracle.depths()[oracle.shape(state)]
    assert oracle.ways_to_cube(state, found["parity"]["slices"] - 1, even=True) == []


def test_parity_in_cube_shape_takes_seven_slices():
    assert stages.solve(ScrambleBoard(PARITY, None, "shape")).slices == 0
    assert stages.solve(ScrambleBoard(PARITY, None, "parity")).slices == 7


@pytest.mark.parametrize(("fast", "most"), [(False, 13), (True, 20)])
def test_random_positions_are_solved(fast, most):
    random = Random(3)
    for position in [generator.random_position(random) for _ in range(2)]:
        play = stages.solve(ScrambleBoard(position, fast=fast))
        assert solves(position, play.moves) and play.slices <= most
        assert play.method == ("three stages" if fast else "two stages")
        assert pickle.loads(pickle.dumps(play)) == play


@pytest.mark.parametrize("slices", range(5))
def test_the_search_alone_finds_a_short_way_back_from_a_short_scramble(slices):
    position = SOLVED.after(walk(Random(slices), slices))
    play = stages.solve(ScrambleBoard(position))
    assert solves(position, play.moves) and play.slices <= slices


def test_no_answer_is_longer_than_undoing_the_scramble():
    ran = run("solve", "/ (3,0) / (1,2) / (2,0) /", "--fast")
    assert (
        "in 4 slices (the scramble undone; fewer may do):\n/ (-2,0) / (-1,-2) / (-3,0) /" in ran.out
    )


@pytest.mark.parametrize("scramble", ["(0,0)", "//", "(1,0) / (0,0) / (-1,0)"])
@pytest.mark.parametrize("flags", [[], ["--fast"], ["--to", "parity"]])
def test_a_solved_puzzle_needs_no_moves(scramble, flags):
    (found,) = run("solve", "square1", "-", "--json", *flags, stdin=scramble).json_lines
    assert (found["status"], found["moves"], found["slices"]) == ("solved", "", 0)


@pytest.mark.parametrize(("seconds", "tick"), [(1, 0), (8, 1)])
def test_three_stages_take_over_when_time_runs_short(monkeypatch, seconds, tick):
    monkeypatch.setattr(stages, "stopwatch", lambda: itertools.count(tick, tick).__next__)
    play = stages.solve(ScrambleBoard(PARITY), seconds)
    assert play.method == "three stages" and solves(PARITY, play.moves)


def test_a_wrong_answer_is_never_given_out(monkeypatch):
    monkeypatch.setattr(stages, "_found", lambda *_: (((3, 0),), "two stages"))
    with pytest.raises(RuntimeError, match="out of place"):
        stages.solve(ScrambleBoard(SOLVED))


def test_files_in_the_working_directory_are_not_included(tmp_path, monkeypatch):
    (tmp_path / "moves.lp").write_text("not a program")
    monkeypatch.chdir(tmp_path)
    assert stages.solve(ScrambleBoard(SOLVED.sliced(), None, "shape")).slices == 1


@pytest.mark.parametrize(
    ("answer", "rules"),
    [
        ("/ (-1,0)", []),
        ("move(0,0,0) move(1,-1,0)", []),
        ("(1,0) /", ["blocked"]),
        ("(-1,0) /", ["shape"]),
        ("/ (2,0)", ["colours"]),
        ("(6,0) / (6,0) / (5,0)", ["equator"]),
    ],
)
def test_check_names_what_is_wrong_with_moves(answer, rules):
    ran = run("check", "(1,0) /", "-", stdin=answer)
    every = ["blocked", "shape", "parity", "colours", "equator"]
    assert [rule for rule in every if f"\n{rule}: " in ran.out] == rules
    assert ran.code == bool(rules)


def test_check_sees_parity():
    facts = solvers.write(ScrambleBoard(PARITY), "facts")
    assert "\nparity: " in run("check", facts, "(0,0)").out


def test_every_alignment_is_drawn_with_the_same_chance():
    weights = Counter(shape for shape, _ in generator.alignments())
    by_depth = Counter(oracle.depths()[shape] for shape in weights.elements())
    assert [by_depth[n] for n in range(8)] == [4, 16, 88, 240, 1130, 1640, 544, 16]
    random = Random(0)
    drawn = [generator.random_position(random) for _ in range(600)]
    assert all(oracle.can_slice(oracle.on_table(position)) for position in drawn)
    for half in (lambda p: p.flipped, lambda p: p.parity(), lambda p: "UF" in p.top):
        assert 250 < sum(map(half, drawn)) < 350


def test_a_scramble_for_a_case_ends_in_it_and_follows_from_the_seed():
    command = "generate", "square1", "--shape", "Kite/Square", "--seed", 1
    first = run(*command).out
    assert oracle.shape(oracle.play(oracle.HOME, read_moves(Source(first)))) == ("kite", "square")
    assert run(*command).out == first


def test_no_scramble_is_made_for_an_impossible_case():
    ran = run("generate", "square1", "--shape", "star/square")
    assert ran.code == 2 and "10 corners" in ran.err
