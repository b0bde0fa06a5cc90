"""The grid puzzles' encodings and stored solutions against brute force, and the instances' bite."""

import json
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import solvers
from solvers.engine.control import answer_sets, ground
from solvers.engine.program import load
from solvers.harness.checker import check_all
from solvers.harness.settings import Settings
from solvers.harness.suite import find
from solvers.puzzles.bridges.board import BridgesBoard
from solvers.puzzles.light.board import LightBoard
from solvers.puzzles.light.stencils import Stencils
from tests.support import oracles
from tests.support.boards import BOARDS, bridges_boards, mazes
from tests.support.cli import ROOT, run
from tests.support.mutation import stored_cases, survivors

TUNED = {"light": "tuned/light", "bridges": "tuned/bridges"}
grid_puzzles = pytest.mark.parametrize("name", BOARDS)
EDGE_CASES = list(map(json.loads, (ROOT / "tests/edge_cases.jsonl").read_text().splitlines()))


def shown_by(board, options=(), stem=None):
    control = ground(stem or board.puzzle.stem, board.puzzle.schema.facts(board), options)
    return sorted(sorted(map(str, atoms)) for atoms in answer_sets(control))


@grid_puzzles
def test_stored_solutions_are_those_of_brute_force(name):
    for text, answers in stored_cases(name):
        assert oracles.ORACLES[name](solvers.read(text, name)) == answers, text


@grid_puzzles
@settings(max_examples=80)
@given(data=st.data())
def test_one_answer_set_for_each_solution_of_a_random_board(name, data):
    board = data.draw(BOARDS[name])
    expected = oracles.ORACLES[name](board)
    for stem in filter(None, [name, TUNED.get(name)]):
        assert shown_by(board, stem=stem) == expected


@given(mazes())
def test_the_maze_lists_its_tiles_on_request(maze):
    assert shown_by(maze, ["-c", "tiles=1"]) == oracles.pipes(maze, tiles=True)


@given(bridges_boards(), st.data())
def test_bridges_at_any_coordinates_that_clingo_holds(board, data):
    numbers = st.integers(-(2**31) + 1, 2**31 - 1) | st.integers(-9, 9)
    spread = st.lists(numbers, min_size=5, max_size=5, unique=True).map(sorted)
    rows, cols = data.draw(spread), data.draw(spread)
    moved = BridgesBoard.of({(rows[r], cols[c]): clue for (r, c), clue in board.islands})
    assert shown_by(moved) == shown_by(moved, stem=TUNED["bridges"]) == oracles.bridges(moved)


def test_no_mutant_of_light_up_passes():
    assert survivors("light") == []


def test_no_mutant_of_tuned_light_up_passes():
    assert survivors("tuned/light") == []


def test_boards_that_share_a_grounding_get_the_solutions_of_brute_force():
    random, stencils, settled = Random(0), Stencils(), 0
    for _ in range(300):
        rows, cols = random.choice([(3, 4), (3, 4), (3, 3), (2, 4)])
        symbols = ["".join(random.choices("......##012", k=cols)) for _ in range(rows)]
        board = LightBoard(tuple(symbols))
        expected, found = oracles.light(board), stencils.settled(board)
        if found is not None:
            assert [sorted(map(str, atoms)) for atoms in found] == expected
            settled += len(found)
    assert settled > 30


def test_no_mutant_of_bridges_passes():
    assert survivors("bridges") == []


def test_no_mutant_of_tuned_bridges_passes():
    across_zero = ("island(-1,1,1). island(1,1,1).", [["bridge(-1,1,1,1,1)"]])
    assert survivors("tuned/bridges", [across_zero]) == []


def test_no_mutant_of_the_maze_passes():
    with_tiles = [
        (f"{text} #const tiles=1. [override]", oracles.pipes(solvers.read(text), tiles=True))
        for text, _ in stored_cases("pipes")
    ]
    assert survivors("pipes", with_tiles) == []


@pytest.mark.parametrize(
    "encoding", sorted(ROOT.glob("tests/encodings/light-*/*.lp")), ids=lambda path: path.stem
)
def test_the_instances_tell_right_encodings_from_wrong(workers, encoding):
    program = load(encoding)
    suite = find(program, ROOT / "instances/light", ROOT / "solutions/light")
    workers.dedicate(program)
    statuses = (v.status for v in check_all(workers, program, suite.tests(), Settings()))
    first_fault = next((status for status in statuses if status != "success"), None)
    assert first_fault == (None if encoding.parent.name == "light-right" else "failure")


@pytest.mark.parametrize("case", EDGE_CASES, ids=lambda case: case["why"])
def test_edge_case(case):
    ran = run("solve", case["puzzle"], "-", "--all", "--json", stdin=case["input"])
    (result,) = ran.json_lines
    if case.get("error"):
        assert (ran.code, result["status"]) == (2, "error")
    else:
        assert sorted(map(sorted, result["solutions"])) == case["solutions"]
        assert result["complete"]
        assert ran.code == (0 if case["solutions"] else 1)
