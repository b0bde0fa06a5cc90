"""What the pictures of a Square-1 show."""

from collections import Counter
from xml.etree import ElementTree

import pytest

import solvers
from solvers.base.style import ASCII, PLAIN, Style, unpainted
from solvers.puzzles.square1 import PUZZLE
from solvers.puzzles.square1.layers import LAYERS
from solvers.puzzles.square1.text import gallery
from tests.support import square1 as oracle
from tests.support.cli import run


def labels(svg):
    texts = ElementTree.fromstring(svg).findall("{*}text")
    return [(text.text, float(text.get("x")), float(text.get("y"))) for text in texts]


@pytest.mark.parametrize("style", [PLAIN, ASCII])
def test_every_layer_looks_different(style):
    assert len({gallery([name], style).rsplit("\n", 1)[0] for name in LAYERS}) == 29


def test_a_path_has_a_picture_of_the_start_and_one_after_each_slice(tmp_path):
    ran = run("solve", "barrel/barrel", "--picture", tmp_path / "path.svg")
    lines = ran.out.splitlines()
    assert lines[2].split() == ["barrel", "kite", "square"]
    assert max(map(len, lines)) <= 80
    names = [text for text, _, _ in labels((tmp_path / "path.svg").read_text()) if text in LAYERS]
    assert names == ["barrel", "barrel", "kite", "kite", "square", "square"]


@pytest.mark.parametrize("scramble", ["(0,0)", "/ (3,0) / (1,2) / (1,0)"])
def test_a_scramble_shows_every_piece_and_the_equator_without_colour(scramble):
    board = solvers.read(scramble)
    plain = str(board)
    assert all(piece in plain for piece in oracle.TOP + oracle.BOTTOM)
    assert ("equator flipped" in plain) == (scramble.count("/") % 2 == 1)
    assert unpainted(PUZZLE.view.text(board, None, (), Style(colour=True))) == plain
    assert PUZZLE.view.text(board, None, (), ASCII).isascii()
    stickers = Counter(text for text, _, _ in labels(solvers.draw(board).svg()))
    assert (stickers["U"], stickers["D"], stickers["R"], stickers["L"]) == (8, 8, 6, 6)
    assert (stickers["F"], stickers["B"]) == ((7, 7) if board.position.flipped else (8, 6))


def test_the_solved_puzzle_is_drawn_with_its_sides_in_place():
    picture = solvers.draw(solvers.read("(0,0)"))
    found = labels(picture.svg())
    middle = sum(y for text, _, y in found if text == "F") / 8
    assert all(abs(y - middle) < 50 for text, _, y in found if text == "F")
    assert all(abs(y - middle) > 100 for text, _, y in found if text == "B")
    assert all(x > picture.width / 2 + 30 for text, x, _ in found if text == "R")
    assert all(x < picture.width / 2 - 30 for text, x, _ in found if text == "L")


def test_the_chart_has_every_case_and_every_slice_between_two(tmp_path):
    assert run("shapes", "--picture", tmp_path / "chart.svg").code == 0
    svg = (tmp_path / "chart.svg").read_text()
    assert sum(text in LAYERS for text, _, _ in labels(svg)) == 29 + 2 * 90
    joined = {
        frozenset([tuple(sorted(one)), tuple(sorted(other))])
        for one, others in oracle.graph().items()
        for other in others
    }
    curves = sum(
        path.get("d").count("C") for path in ElementTree.fromstring(svg).findall("{*}path")
    )
    assert curves == sum(len(pair) == 2 for pair in joined)


def test_show_draws_what_clingo_prints_for_a_scramble():
    answer = "Answer: 1\nmove(0,0,0) move(1,-1,0)\nSATISFIABLE\n"
    assert "1 slice: / (-1,0)" in run("show", "(1,0) /", "-", stdin=answer).out
