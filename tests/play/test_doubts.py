"""A text that has two readings is refused with its line; one that has one is read."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import solvers
from solvers.play.reader import entries
from tests.support.cli import run


def as_grid(text, puzzle, format=None):
    return solvers.write(solvers.read(text, puzzle, format), "grid").strip().replace("\n", "/")


@pytest.mark.parametrize(
    ("puzzle", "text", "grid"),
    [
        ("light", "    1\n 2   \n   # \n0    \n  #  \n", "....1/.2.../...#./0..../..#.."),
        (None, "Easy\n    \n#  1\n    \n    \n 0  \n\nBye", "..../#..1/..../..../.0.."),
        ("light", "   4\n#   \n 1  \n  # \n    ", "...4/#.../.1../..#./...."),
        ("light", "3 4\n  # \n    \n  1 ", "..#./..../..1."),
        ("light", "3x4\n#\n\n  1", "#.../..../..1."),
        ("light", "[' # ', '  1']", ".#./..1"),
        ("light", "#  / 1 /  2", "#../.1./..2"),
        ("bridges", "1  3\n    \n 1 3", "1..3/..../.1.3"),
        ("bridges", "1  2   1", "1..2...1"),
        (None, "S-7\n| |\nL-J", "S-7/|.|/L-J"),
        (None, " ┌┐\nS┘│\n└─┘", ".F7/SJ|/L-J"),
    ],
)
def test_spaces_as_blank_cells(puzzle, text, grid):
    assert as_grid(text, puzzle) == grid


@pytest.mark.parametrize(
    ("puzzle", "text", "grid"),
    [
        ("bridges", "2 2\n2 2", "22/22"),
        ("light", "2 2\nx 1\n0 x", "#1/0#"),
        ("pipes", "S-7\n   |F|\n   L-J\n", "S-7/|F|/L-J"),
        ("pipes", "S7 / LJ", "S7/LJ"),
        ("pipes", "S-7\n|.|\n\nL-J", "S-7/|.|/L-J"),
        ("light", "2 3\n\n.#.\n...", ".#./..."),
        ("light", "% hard\n______\n_#__1_", "....../.#..1."),
        ("light", "2024-01-03\n.#........\n.........1", ".#......../.........1"),
        ("light", "3 4\n  1#\n\n 0", "..1#/..../.0.."),
        ("bridges", "4x5\n1 3 1\n 1 2\n1 3 2\n2 4 1", "1.3.1/.1.2./1.3.2/2.4.1"),
        ("light", "[[0,'.'],\n ['.','.'],\n\n ['.',1]]", "0./../.1"),
    ],
)
def test_what_has_one_reading_is_read(puzzle, text, grid):
    assert as_grid(text, puzzle) == grid


@pytest.mark.parametrize(
    ("puzzle", "text", "message"),
    [
        ("light", "    1\n 2\n   #\n0", ":2: spaces seem to be cells here, but this row is short"),
        ("light", "#  1\n\n\n 2 #\n0", ":2: spaces seem to be cells"),
        ("light", "   1\n  # ", ":1: every row begins with a space"),
        ("bridges", "1  2 \n 33  ", ":1: every row ends with a space"),
        ("light", "1   #\n  0  ", ":1: the spaces in these rows may be cells, or only stand"),
        ("light", "# 1\n2 #", "the spaces in these rows may be cells"),
        ("bridges", "2 2\n\n2 2\n", "spaces seem to be cells"),
        ("light", "5x5\n #  1\n#", "the grid is not 5 x 5"),
        ("light", '["", "#  1", ""]', "spaces"),
        (None, " 1  0\n 0 2 ", "could be Light Up or Bridges"),
    ],
)
def test_spaces_that_show_no_one_board_are_refused(puzzle, text, message):
    for format in (None, "grid"):
        with pytest.raises(solvers.InputError, match=message):
            solvers.read(text, puzzle, format)


@given(st.integers(3, 6), st.integers(3, 6), st.data())
def test_light_up_in_spaces_is_never_another_board(height, width, data):
    row = st.text("...#012", min_size=width, max_size=width)
    rows = data.draw(st.lists(row, min_size=height, max_size=height))
    rows[1] = ".#" + rows[1][2:]
    text = "".join(row.replace(".", " ") + "\n" for row in rows)
    assert as_grid(f"{height}x{width}\n{text}", "light") == "/".join(rows)
    try:
        assert as_grid(text, "light") == "/".join(rows)
    except solvers.InputError as error:
        assert "space" in error.cause


def test_an_answer_may_leave_its_blank_cells_as_spaces():
    assert solvers.check("4x3m2:1b3g2", "1--3\n   H\n   2") == []
    assert solvers.check(".#../..4./....", "*#*\n *4*\n  *") == []


@pytest.mark.parametrize(
    ("puzzle", "text", "line", "cause", "rows"),
    [
        ("light", ".#\n..\n\n1.\n..", 3, "this gap", 4),
        ("bridges", "1.1\n\n2.2\n...", 2, "this gap", 3),
        ("light", ".,#\n.,.\n,\n1,.\n.,.", 3, "this gap", 5),
        ("light", ".#\n..\n% the next\n1.\n..", 3, "this gap", 4),
        ("light", ".#\n\n..\n\n\n\n1.\n\n..", 4, "this gap", 4),
        ("light", "Week three,,\n,,\n,#,\n1,,", 2, "this empty row", 3),
        ("bridges", "Week three\t\t\n\t\t\n1\t\t1", 2, "this empty row", 2),
        ("light", ".#.\n...\n---\n1..\n...", 3, "this line may be a mere stroke", 5),
        ("light", "___\n.#.\n..1\n___", 1, "this line may be a mere stroke", 4),
        ("light", ".#\n..\n\f1.\n..", 3, "this gap", 4),
        ("pipes", "Day 10\n---\nS7.\nLJ.", 2, "this line may be a mere stroke", 3),
        ("light", "Mini\n----\n-#--\n--1-", 2, "this line may be a mere stroke", 3),
    ],
)
def test_a_line_that_may_be_no_row_is_refused_until_the_user_says(puzzle, text, line, cause, rows):
    ran = run("solve", puzzle, "-", stdin=text)
    assert (ran.code, ran.out) == (2, "")
    assert f"<stdin>:{line}: {cause}" in ran.err and "--from grid" in ran.err
    assert solvers.read(text, puzzle, "grid").rows == rows


SPACES = "#   1\n  #  \n     \n     \n 1   \n#   #\n"


@pytest.mark.parametrize(
    ("puzzle", "text", "heights"),
    [
        ("light", f"{SPACES}\n{SPACES}", [6, 6]),
        ("light", f"{SPACES}\n---\n\n{SPACES}\n===\n", [6, 6]),
        ("light", f"2024-01-03\n\n{SPACES}", [6]),
        ("light", f"(1)\n{SPACES}(2)\n{SPACES}", [6, 6]),
        ("light", "[1]\n\n.#\n..\n\n[2]\n\n1.\n..\n..", [2, 3]),
        ("bridges", "#1\n4 0 3\n0 0 0\n2 0 1\n\n#2\n1 0 1\n0 0 0\n", [3, 2]),
        ("pipes", "S-7\n|F|\nL-J\n   \nS-7\n|.|\nL-J\n", [3, 3]),
    ],
)
def test_boards_are_parted_between_them_and_nowhere_else(puzzle, text, heights):
    assert [entry.board().rows for entry in entries(text, puzzle)] == heights


def test_shapes_without_a_slash_stand_one_to_a_line():
    boards = [entry.board() for entry in entries("Kite-Scallop\nBarrel-Barrel\n")]
    assert boards == [solvers.read("kite/scallop"), solvers.read("barrel/barrel")]


def test_a_doubt_about_one_of_several_boards_costs_only_that_one():
    doubtful, clear = entries("Easy\n.#\n..\n\n1.\n..\n\nHard\n#.\n..", "light")
    assert clear.board().rows == 2
    with pytest.raises(solvers.InputError, match="<input>:4: this gap"):
        doubtful.board()


@pytest.mark.parametrize(
    ("text", "shape"),
    [
        ("Kite-Scallop", "kite/scallop"),
        ("kite scallop", "kite/scallop"),
        ("KiteScallop", "kite/scallop"),
        ("left_fist, right_fist", "left-fist/right-fist"),
        ("Kite-Scallop -> star/8", "kite/scallop -> star/8"),
        ("4-4-Star", "4-4/star"),
        ("Kite–Square -> Star+8", "kite/square -> star/8"),
    ],
)
def test_a_shape_needs_no_slash(text, shape):
    assert solvers.read(text) == solvers.read(text, "square1") == solvers.read(shape)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Kite-Scalop", "no layer is called 'Scalop'; did you mean scallop?"),
        ("Fist-Square", "say left-fist or right-fist"),
        ("Scallop-4-2", "say left-4-2 or right-4-2"),
        ("kite", "a shape is two layers"),
        ("scrambles", "no layer is called 'scrambles'"),
        ("scrambles.txt", "no such file"),
    ],
)
def test_words_after_square1_are_read_as_a_shape(text, message):
    ran = run("solve", "square1", text)
    assert ran.code == 2 and message in ran.err
    assert ("no such file" in ran.err) == text.endswith(".txt")
