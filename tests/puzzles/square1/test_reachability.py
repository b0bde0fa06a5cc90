"""reachability.lp and census.lp, against brute force and the published counts."""

import json
import shutil
from collections import Counter
from random import Random

import clingo
import pytest

import solvers
from solvers.core.search import Request
from solvers.puzzles.square1 import PUZZLE, census
from solvers.puzzles.square1.board import Chart, ShapeBoard, ShapePath
from solvers.puzzles.square1.layers import CUBE, LAYERS, Shape, mirrored
from tests.support import square1 as oracle
from tests.support.cli import ROOT, run
from tests.support.mutation import stored_cases, survivors

ENCODING = ROOT / "asp" / "reachability.lp"


def shown(control):
    control.configuration.solve.models = "0"
    with control.solve(yield_=True) as models:
        return sorted(sorted(map(str, model.symbols(shown=True))) for model in models)


def answer_sets(facts, path=ENCODING):
    messages = []
    control = clingo.Control(["--warn=all"], logger=lambda _, message: messages.append(message))
    control.load(str(path))
    control.add(facts)
    control.ground()
    assert messages == []
    return shown(control)


def test_the_stored_solutions_are_those_of_brute_force():
    cases = stored_cases("reachability")
    assert len(cases) >= 12
    for facts, stored in cases:
        board = solvers.read(facts)
        assert stored == oracle.answer_sets(board.start, board.goal), facts


def test_every_rule_is_needed_by_some_instance():
    assert survivors("reachability") == []


def test_random_pairs_have_the_paths_of_brute_force():
    random = Random(0)
    for _ in range(12):
        start, goal = map(Shape._make, random.sample(sorted(oracle.graph()), 2))
        facts = PUZZLE.schema.facts(ShapeBoard(start, goal))
        assert answer_sets(facts) == oracle.answer_sets(start, goal), facts


def test_the_horizon_is_the_greatest_distance():
    assert max(max(oracle.depths(goal).values()) for goal in oracle.graph()) == 7
    assert "#const horizon = 7." in ENCODING.read_text()


@pytest.mark.parametrize(
    ("start", "slices"), [("left-fist/right-fist", 2), ("left-fist/left-fist", 6)]
)
def test_a_slice_reverses_neither_half(start, slices):
    assert run("solve", start, "--json").json_lines[0]["slices"] == slices


@pytest.mark.parametrize("facts", ['start("kyte","kite").', 'start("kite","kite"). goal("a","b").'])
def test_an_unknown_name_has_no_answer_set_and_python_says_why(facts):
    assert answer_sets(facts) == []
    ran = run("solve", "-", stdin=facts)
    assert ran.code == 2 and "unknown layer" in ran.err


def test_python_says_why_an_impossible_pair_has_no_solution():
    ran = run("solve", ROOT / "instances" / "reachability" / "impossible-start.lp")
    assert ran.code == 1 and "these layers hold 10 corners" in ran.out


def test_the_encoding_runs_alone_from_any_folder(tmp_path):
    copy = shutil.copy(ENCODING, tmp_path)
    assert answer_sets('start("kite","kite").', copy) == oracle.answer_sets(("kite",) * 2, CUBE)


def test_the_moves_of_a_path_pass_through_its_shapes():
    board = ShapeBoard(Shape("kite", "square"), Shape("star", "8"))
    paths = list(PUZZLE.solutions(board, Request()))[::40]
    assert len(paths) > 10
    for path in paths:
        hold, moves = path.route
        ends = [oracle.play(oracle.on_table(hold), moves[: n + 1]) for n in range(len(moves))]
        assert [oracle.shape(end) for end in ends] == [shape for _, shape in path.steps]


def test_a_path_to_the_cube_ends_with_the_layers_lined_up():
    for path in PUZZLE.solutions(ShapeBoard(Shape("L", "right-5-1")), Request()):
        top, bottom, _ = oracle.play(oracle.on_table(path.route.hold), path.route.moves)
        assert list(map(len, top + bottom)) == list(map(len, oracle.TOP + oracle.BOTTOM))


@pytest.mark.parametrize(
    ("answer", "rules"),
    [
        ("barrel/barrel -> kite/kite -> square/square", []),
        ("barrel/barrel\nkite/kite\nsquare/square\n", []),
        ("kite/kite -> square/square", ["start"]),
        ("barrel/barrel -> square/square", ["slice"]),
        ("barrel/barrel -> kite/kite", ["goal"]),
        ("barrel/barrel -> kite/kite -> kite/kite -> square/square", ["shortest"]),
        ('at(0,"barrel","barrel") at(2,"square","square")', ["steps"]),
    ],
)
def test_check_names_what_is_wrong_with_a_path(answer, rules):
    ran = run("check", "barrel/barrel", "-", stdin=answer)
    every = ["start", "slice", "goal", "shortest", "steps"]
    assert [rule for rule in every if f"\n{rule}: " in ran.out] == rules
    assert ran.code == bool(rules)


def test_a_wrong_chart_or_an_impossible_path_breaks_a_rule():
    (chart,) = PUZZLE.solutions(ShapeBoard(None), Request())
    layers, (first, *rest) = chart.layers, chart.depths
    wrong = {
        "layers": Chart(chart.board, layers[1:], chart.depths),
        "shapes": Chart(chart.board, layers, tuple(rest)),
        "depth": Chart(chart.board, layers, ((first[0], 1), *rest)),
        "impossible": ShapePath(ShapeBoard(*[Shape("8", "8")] * 2), ((0, Shape("8", "8")),)),
    }
    assert list(PUZZLE.violations(chart)) == []
    for rule, answer in wrong.items():
        assert [violation.rule for violation in PUZZLE.violations(answer)] == [rule]


def test_the_census_has_the_published_counts():
    assert census.take().counts == {
        "cases": [1, 1, 2, 8, 22, 38, 17, 1],
        "ordered": [1, 1, 3, 13, 44, 74, 32, 2],
        "mirrored": [1, 1, 2, 8, 16, 24, 12, 1],
        "aligned": [4, 16, 88, 240, 1130, 1640, 544, 16],
        "rotations": [9, 144, 324, 1296, 5256, 9576, 2628, 72],
        "cases_with_parity": [1, 1, 2, 8, 35, 86, 44, 3],
        "aligned_with_parity": [4, 16, 88, 240, 1772, 3800, 1400, 36],
    }


def test_shapes_lists_each_case_with_its_depth_and_probability():
    listed = json.loads(run("shapes", "--json").out)
    cases = {tuple(case["shape"].split("/")): case for case in listed["cases"]}
    assert listed["layers"] == LAYERS and len(LAYERS) == 29
    assert {s: case["depth"] for s, case in cases.items()} == {
        s: depth for s, depth in oracle.depths().items() if s[0] <= s[1]
    }
    assert len({min(s, tuple(sorted(map(mirrored, s)))) for s in cases}) == 65
    assert sum(case["probability"] for case in cases.values()) == pytest.approx(1)
    assert cases["left-fist", "right-fist"]["weight"] == 72
    assert cases["square", "square"]["depths_by_parity"] == [0, 7]
    parities = Counter(depth for case in cases.values() for depth in case["depths_by_parity"])
    assert [parities[depth] for depth in range(8)] == [1, 1, 2, 8, 35, 86, 44, 3]


def test_shapes_prints_its_totals():
    out = run("shapes", "--ascii").out
    assert out.isascii() and "29 layer shapes" in out and "90 cube shapes" in out
    assert [line.split()[-1] for line in out.splitlines()[-7:-3]] == ["90", "170", "65", "3,678"]
