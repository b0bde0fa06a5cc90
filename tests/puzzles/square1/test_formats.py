"""Shapes, scrambles and facts as people type them."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import solvers
from solvers.core.errors import InputError
from solvers.core.text import Source
from solvers.puzzles.square1 import PUZZLE
from solvers.puzzles.square1.board import ScrambleBoard, ShapeBoard
from solvers.puzzles.square1.generator import random_position
from solvers.puzzles.square1.layers import Shape
from solvers.puzzles.square1.position import SOLVED
from tests.support import square1 as oracle
from tests.support.cli import run

HOME = PUZZLE.facts(ScrambleBoard(SOLVED))
shapes = st.sampled_from(sorted(oracle.graph())).map(Shape._make)


@pytest.mark.parametrize(
    "text",
    [
        "(1,0) / (-3,3) /",
        "(1,0)/(-3,3)/",
        " ( 1 , 0 ) /\t( -3, +3 )  / ",
        "1,0/-3,3/",
        "(1 0) / (9 3) /",
        "(0,0) (1,0) / (-1,1)(-2,2) / (0,0)",
        "(1,0) / (−3,3) /",
        "(1,0) \\ (–3,3) |",
        "`(1,0) / (-3,3) /`",
        "(1,0)` / `(-3,3) /",
        '"(1,0) / (-3,3) /"',
        "12. (1,0) / (-3,3) /",
        "Scramble: (1,0) / (-3,3) / // from round 2",
        "Monday's practice\r\n(1,0) / (-3,3) /\r\n",
        "# a comment\n```\n(1,0)\N{NO-BREAK SPACE}/ (-3,3) /\n```\n",
        "(1,0) / (-3,3) /\tsquare\t6\t0",
    ],
)
def test_spellings_of_one_scramble(text):
    assert solvers.read(text) == ScrambleBoard(SOLVED.after(((1, 0), (-3, 3), (0, 0))))


def test_a_lone_slash_is_a_slice_and_not_the_root_folder():
    assert run("convert", "square1", "/", "--to", "scramble").out == "/\n"


def test_a_scramble_may_begin_with_a_slice_and_end_where_none_is_possible():
    assert solvers.read("/ (1,0)").position == SOLVED.sliced().turned((1, 0))


@pytest.mark.parametrize(
    ("text", "top", "bottom"),
    [
        ("kite/square", "kite", "square"),
        (" KITE / Square\n", "kite", "square"),
        ("Left Fist/right_fist", "left-fist", "right-fist"),
        ("muffin/left paw", "mushroom", "left-pawn"),
        ("Paired edges/right 4-2", "pair", "right-4-2"),
        ("perpendicular/222", "L", "2-2-2"),
        ("parallel/6", "line", "6"),
        ("l/6", "L", "6"),
        ("4–4/star", "4-4", "star"),
        ("cceceece/cececece", "kite", "square"),
        ("ECECECEC/ececceec", "square", "right-fist"),
        ("kite kite kite kite kite kite / 8", "star", "8"),
        (f"up: {'Kite, Triangle, ' * 4};\ndown: [{'Triangle, Kite, ' * 4}]", "square", "square"),
        ("My case\nkite/square % the worst\n", "kite", "square"),
    ],
)
def test_spellings_of_shapes(text, top, bottom):
    assert solvers.read(text) == ShapeBoard(Shape(top, bottom))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("star/square", "1:1: star/square is impossible: these layers hold 10 corners"),
        ("(1,0)(1,0)/", "1:11: slice 1, after (2,0), is blocked: a corner lies across the cut"),
        ("(-1,0)/", "across the cut in the top layer"),
        ("(1,0) / (0,1) /", "slice 2, after (0,1), is blocked"),
        ("(1,0) / (0,1) /", "across the cut in the bottom layer"),
        ("(2,1)/", "in both layers"),
        ("(1,0) / (3) /", "1:9: expected a turn such as (1,-3) or a slice, /, but found '(3)'"),
        ("(1,0) / (3,0 /", "1:9: expected a turn"),
        ("y2 (3,0)\n/ (1,0)", "expected a turn"),
        ("(1,0) / R U", "but found 'R U'"),
        ("(1,0) / (33,0)", "1:10: a layer turns by at most 12 slots, not 33"),
        pytest.param("(1,0)" * 30_000, "limit of 100,000 characters", id="long"),
        ("square/kyte", "1:8: no layer is called 'kyte'; did you mean kite?"),
        ("fist/square", "say left-fist or right-fist"),
        ("cecece/square", "these pieces fill 9 slots"),
        ("ceeeeeeeeee/star", "a layer needs two corners"),
        ("kite,trangle,kite,kite/square", "no piece is called 'trangle'; did you mean triangle?"),
        ('start(kite,"kite").', 'did you mean "kite"?'),
        ('strat("kite","kite").', "did you mean start?"),
        ('start("kite","kite"). start("8","star").', "there is already"),
        (HOME + 'goal("8","star").', "either shapes or pieces"),
        (HOME + "edge(top,0,0).", "already placed by edge(top,2,0)"),
        (HOME.replace("edge(top,2,0)", "edge(top,1,0)"), "slot 1 is already filled by corner"),
        (HOME.replace("edge(top,2,0).", ""), "pieces are missing: edge 0"),
        (HOME.replace("edge(top,2,0)", "edge(up,2,0)"), "must be top or bottom"),
        (HOME.replace("edge(top,2,0)", "edge(top,12,0)"), "from 0 to 11"),
    ],
)
def test_bad_input_is_refused_with_its_cause(text, message):
    ran = run("solve", "square1", "-", stdin=text)
    assert (ran.code, ran.out) == (2, "") and message in ran.err


@pytest.mark.parametrize(
    ("argv", "message"),
    [
        (["solve", "kite/kite", "--goal", "star/star"], "--goal: star/star is impossible"),
        (["solve", "kite/kite", "--goal", "star"], "--goal: a shape is two layers"),
        (["solve", "kite/kite", "--to", "parity"], "--to parity needs a scramble"),
        (["solve", "square1", "6/8"], "these layers hold 5 corners"),
        (["solve", "kite/kite", "--fast"], "--fast needs a scramble"),
        (["solve", "/ (3,0)", "--goal", "star/8"], "this one's is kite/kite"),
        (["convert", "/ (3,0)", "--to", "shape"], "would lose the colours"),
        (["convert", "kite/kite", "--to", "scramble"], "a shape has no colours"),
    ],
)
def test_a_request_that_does_not_fit_the_input_is_refused(argv, message):
    ran = run(*argv)
    assert ran.code == 2 and message in ran.err


def test_a_file_holds_one_scramble_or_shape_to_a_line():
    text = "Cases\tNotes\n1. (1,0) /\n2. / (3,0) /\n\nbarrel/barrel\n"
    ran = run("solve", "-", "--to", "shape", "--json", "-j", 1, stdin=text)
    assert [found["slices"] for found in ran.json_lines] == [0, 2, 2]


@given(shapes, shapes, st.sampled_from(["facts", "shape"]))
def test_shapes_survive_a_round_trip(start, goal, format):
    board = ShapeBoard(start, goal)
    assert solvers.read(solvers.write(board, format)) == board


@given(st.integers(), st.integers(-5, 6))
def test_positions_survive_a_round_trip(seed, amount):
    board = ScrambleBoard(random_position(Random(seed)).turned((amount, -amount)))
    assert solvers.read(solvers.write(board, "facts")) == board


def test_facts_become_a_scramble_again():
    facts = run("convert", "/ (3,0) / (1,2) / (1,0)", "--to", "facts").out
    scramble = run("convert", "-", "--to", "scramble", stdin=facts).out
    assert solvers.read(scramble) == solvers.read(facts)


BITS = [*'()/\\|,;-−+`"%#.\n\t 0136ce٣', "kite", "L", "->", "up:", "start(", "edge(top,", "//"]


@given(st.lists(st.sampled_from(BITS), max_size=14).map("".join))
def test_nothing_but_an_input_error_comes_out_of_a_reader(text):
    for format in PUZZLE.formats:
        format.claims(Source(text))
        try:
            board = format.read(Source(text))
        except InputError:
            continue
        assert PUZZLE.text(board)


def test_moves_as_the_answer_to_a_shape_are_refused_with_what_to_give():
    result = run("check", "barrel/barrel", "/ (3,3) / (-1,1)")
    assert result.code == 2
    assert "give the shapes on the way" in result.err


@pytest.mark.parametrize(("shape", "arrived"), [("square/square", True), ("4-4/star", False)])
def test_no_slices_are_needed_only_at_the_goal(shape, arrived):
    assert ("No slices are needed" in run("check", shape, shape).out) == arrived
