"""Every format, every way of saving, and what is refused."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import solvers
from solvers.base.text import Source
from solvers.play.detection import detect
from solvers.play.reader import entries
from solvers.puzzles.bridges.board import BridgesBoard
from solvers.puzzles.light.board import LightBoard
from solvers.puzzles.pipes.board import Maze
from tests.support.boards import BOARDS, bridges_boards
from tests.support.cli import run

LIGHT = LightBoard((".#..", "..4.", "...."))
BRIDGES = BridgesBoard.of({(1, 1): 1, (1, 4): 3, (3, 4): 2})
MAZE = Maze(("S-7.", "|.|.", "L-J."))
SAVE_FILE = "SAVEFILE:41:Simon Tatham's Portable Puzzle Collection\nPARAMS  :{}\nDESC    :{}\n"

SPELLINGS = [
    (LIGHT, None, ".#../..4./...."),
    (LIGHT, None, "-B__\n..4.\n----"),
    (LIGHT, None, "3 4\n- x - -\n- - 4 -\n- - - -"),
    (LIGHT, None, ",#,,\n,,4,\n,,,"),
    (LIGHT, None, "My puzzle;;;\n;X;;\n;;4.0;\n;;;"),
    (LIGHT, None, "\t#\t\t\n\t\t4\t\n\t\t\t"),
    (LIGHT, None, "4x3:aBd4e"),
    (LIGHT, None, "4x3b20s4d1:aBd4e"),
    (LIGHT, None, SAVE_FILE.format("8:4x3b20s4", "5:aBd4e")),
    (LIGHT, None, "https://puzz.link/p?akari/4/3/g.jei"),
    (LIGHT, None, "http://pzv.jp/p.html?lightup_edit/4/3/g.je/"),
    (LIGHT, None, "rows(3). cols(4). empty(1,2). digit(2,3,4)."),
    (
        LIGHT,
        None,
        "#const n=3. rows(n). cols(n+1). %* a\nwall *% empty(1,2..2). digit(2,3,4;2,3,4).",
    ),
    (BRIDGES, "hashi", "1..3/..../...2"),
    (BRIDGES, "bridges", "1003\n0000\n0002"),
    (BRIDGES, "bridges", "3 4\n1 - - 3\n- - - -\n- - - 2"),
    (BRIDGES, "bridges", "1\t\t\t3\n\t\t\t\n\t\t\t2"),
    (BRIDGES, None, " 3  4  3\n 1  0  0  3\n 0  0  0  0\n 0  0  0  2"),
    (BRIDGES, None, "4 3 3\n1 0 0 3\n0 0 0 0\n0 0 0 2"),
    (BRIDGES, None, "4x3m2:1b3g2"),
    (BRIDGES, None, SAVE_FILE.format("13:4x3i30e10m2d0", "5:1b3g2")),
    (BRIDGES, None, "https://puzz.link/p?hashikake/4/3/1h3m2"),
    (BRIDGES, None, "island(1,1,1). island(1,4,3). island(3,4,2)."),
    (BridgesBoard.of({(1, 1): 1, (1, 2): 3, (2, 2): 2}), None, "n,x,y\n1,-4.5,7\n3,80,7\n2,80,1e3"),
    (BridgesBoard.of({(1, 1): 2, (1, 2): 2}), "bridges", "x_pos,y_pos,degree\n1,1,2\n3,1,2"),
    (LIGHT, None, "%https://puzz.link/p?akari/2/2/j\n.#..\n..4.\n...."),
    (LIGHT, None, "4x3:aBd4e\n# from the newspaper"),
    (LIGHT, None, "Week three,,,\n,,,\n.,#,.,.\n.,.,4,.\n.,.,.,."),
    (LIGHT, None, ";;;;;\n;Week three;;;;\n;;;;;\n;-;#;-;-;\n;-;-;4;-;\n;-;-;-;-;\n;;;;;"),
    (LIGHT, None, ",1,2,3,4\n1,,#,,\n2,,,4,\n3,,,,"),
    (LIGHT, None, "row\tA\tB\tC\tD\n0\t\t#\t\t\n1\t\t\t4\t\n2\t\t\t\t"),
    (LIGHT, None, "Easy\n  A B C D\n3 . # . .\n2 . . 4 .\n1 . . . ."),
    (LIGHT, None, "  1234\n1 .#..\n2 ..4.\n3 ...."),
    (LIGHT, None, "Mini\n----\n.#..\n..4.\n...."),
    (LIGHT, None, "=========\nMy puzzle\n=========\n-#--\n--4-\n----"),
    (
        LIGHT,
        None,
        "Try:\n\n| | | | |\n|:-:|:-:|---|---|\n| | # | | |\n| | | 4 | |\n| | | | |\n\nBye",
    ),
    (LIGHT, None, "| . | # | . | . |\n|-|-|-|-|\n| . | . | **4** | . |\n| . | . | . | . |"),
    (LIGHT, None, "| |1|2|3|4|\n|--|--|--|--|--|\n|1| |#| | |\n|2| | |4| |\n|3| | | | |"),
    (
        LIGHT,
        None,
        "A | B | C | D\n--- | --- | --- | ---\n- | x | - | -\n- | - | 4 | -\n- | - | - | -",
    ),
    (LIGHT, None, "+-+-+-+-+\n| |#| | |\n+-+-+-+-+\n| | |4| |\n+-+-+-+-+\n| | | | |\n+-+-+-+-+"),
    (LIGHT, None, "board([[_,x,_,_],\n  [_,_,4,_],\n  [_,_,_,_]])."),
    (LIGHT, None, '{"grid": [[null, "#", null, null], ["", "", 4, ""], [".", ".", ".", "."]]}'),
    (LIGHT, None, "rows = [\n  '.#..',\n  '..4.',\n  '....',\n]"),
    (LIGHT, None, "pzprv3\nlightup\n3\n4\n# - + . \n. . 4 . \n. . . . \n. . . . \n. . - . \n"),
    (LIGHT, None, "https://puzz.link/p?type=player&akari/4/3/g.jei"),
    (LightBoard(("..", ".1")), "light", "2\n..\n.1"),
    (BRIDGES, None, "pzprv3.1/hashikake/3/4/1 . . 3 /. . . . /. . . 2 /1 1 1 /0 0 0 /"),
    (BRIDGES, "bridges", "grid = [[1, 0, 0, 3,],\n [0, 0, 0, 0],\n [0, 0, 0, 2]]"),
    (BRIDGES, "bridges", "g = [\n[1,None,None,3],\n[None,0,0,None],\n# last\n[0,0,0,2],\n]"),
    (BRIDGES, "bridges", "Rows\n[1,0,0,3]\n[null,null,null,null]\n[0,0,0,2]  # last"),
    (LIGHT, None, "Easy\n.#..\n..4.\n....\n\nSource: page 12\nGood luck!"),
    (BRIDGES, "bridges", "[[1 0 0 3]\n [0 0 0 0]\n [0 0 0 2]]"),
    (BRIDGES, "bridges", "int g[3][4] = {{1,0,0,3},{0,0,0,0},{0,0,0,2}};"),
    (BRIDGES, "bridges", "[1,0,0,3]\n[0,0,0,0]\n[0,0,0,2]"),
    (BRIDGES, "bridges", ",0,1,2,3\n0,1,0,0,3\n1,0,0,0,0\n2,0,0,0,2"),
    (BRIDGES, None, "https://example.org/js/bridges.html#4x3:1b3g2"),
    (MAZE, None, "S-7.\n|.|.\nL-J."),
    (MAZE, None, "S─┐O\n║I┃O\n╰━╝O"),
]
WAYS_OF_SAVING = {
    "plain": lambda text: text.encode(),
    "BOM and CRLF": lambda text: (text + "\n").replace("\n", "\r\n").encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0").encode(),
    "indent, blanks and gaps": lambda text: f"\n  {text}\n\n".replace("\n", " \n  ").encode(),
    "fenced": lambda text: f"Can you solve this?\n```text\n{text}\n```\nThanks!".encode(),
    "comment": lambda text: f"% from the newspaper\n{text}".encode(),
}


@pytest.mark.parametrize("way", WAYS_OF_SAVING)
def test_every_spelling_saved_in_every_way(way, tmp_path):
    for board, puzzle, text in SPELLINGS:
        (tmp_path / "puzzle").write_bytes(WAYS_OF_SAVING[way](text))
        assert solvers.read(tmp_path / "puzzle", puzzle) == board, text


@pytest.mark.parametrize("title", ["Akari 12", "# Monday, easy", "Puzzle no. 4 (3 x 4)"])
def test_a_title_is_skipped(title):
    assert solvers.read(f"{title}\n.#..\n..4.\n....") == LIGHT


@pytest.mark.parametrize("text", [".#..\n..4.\nabc.", ".,#,.\n.,.,4\n.,wall,."])
def test_a_spoilt_last_row_is_no_footer(text):
    with pytest.raises(solvers.InputError, match=r"<input>:3:.* is not a cell"):
        solvers.read(text, "light")


def test_a_line_of_cell_symbols_is_a_row_not_a_comment():
    assert solvers.read("# . .\n. . 1") == LightBoard(("#..", "..1"))


@pytest.mark.parametrize(
    ("puzzle", "text", "message"),
    [
        (None, "1..3\n....\n...2", "could be Light Up or Bridges; put the puzzle's name"),
        ("light", "...\n..5", ":2:3: '5' is not a cell"),
        ("light", ".?.\n...", ":1:2: '?' is not a cell"),
        ("bridges", "NaN,,3\n,,2", ":1:1: 'NaN' is not a cell"),
        ("bridges", "one - 3\n- - 2", ":1:1: 'one' is not a cell"),
        ("light", "...\n..", ":2:2: this row has 2 cells, but the first has 3"),
        ("light", "3 3\n- - -\n- x -", "the header says 3 x 3, but the grid is 2 x 3"),
        (None, "F7\nLJ", "the maze has no start"),
        (None, "S7\nLS", ":2:2: this is a second S"),
        (None, "3x3:h", "ends after 8 of the 9 cells"),
        (None, "7x7#12345", "a random seed holds no board"),
        (None, "99999x99999:a", "past the limit of 1,000,000 cells"),
        (None, "https://puzz.link/p?slither/3/3/aaa", "this link is for slither"),
        (
            None,
            "rows(2). cols(2).\ndigit(3,1,1).",
            ":2:1: digit(3,1,1): this cell is off the 2 x 2",
        ),
        (None, "rows(2). cols(2). empty(1,1). digit(1,1,0).", "(1,1) already holds empty(1,1)"),
        (None, "cols(2). empty(1,1).", "rows/1 is missing"),
        (None, "rows(2). cols(2). digt(1,1,0).", "did you mean digit?"),
        (None, "island(4294967297,1,1).", "past the limit of clingo's integers"),
        (None, "island(65536*65536,1,1).", "past the limit of clingo's integers"),
        (None, "island(1,1..2000000000,1).", "past the limit"),
        (None, "island(1,1..20001,1).", "past the limit of 20,000 islands"),
        (None, "island(1,1,1). max_bridges(5).", "the limit must be from 1 to 4"),
        (None, 'island(1,1,1). #include "x.lp".', "an instance holds only facts"),
        (None, "x,y,n\n#REF!,1,2\n1,1,2", ":2:1: '#REF!' is not a coordinate"),
        ("light", "A title\n\t\t\n", "no grid here"),
        ("lihgt", ".#", "did you mean light?"),
        ("light", "1,2,3,4\n,,2,\n#,,,", ":1:1: these may be column numbers"),
        ("bridges", "0,2,0,2\n1,0,0,0\n2,2,0,2", ":1:1: these may be row numbers"),
        ("light", ".,1,,.,.\n#,.,,2,.", ":1:5: this column is empty"),
        ("light", ",.,1\n,.,5", ":2:4: '5' is not a cell"),
        ("light", "[['.', 1],\n ['.', 5]]", ":2:7: '5' is not a cell"),
        (None, "pzprv3\nslither\n1\n1\n3", "this file is for slither"),
        (None, "pzprv3\nlightup\n2\n2\n. .", "ends after 1 of its 2 rows"),
        (None, "GAME    :5:Range\n" + SAVE_FILE.format("3:3x3", "3:d3d"), "game Range"),
        ("light", "https://example.org/js/range.html#3x3:d3d", "game range"),
        (None, "https://example.org/edit/#m=solve&p=tVRN", "only links from puzz.link"),
        (None, "www.example.org/akari/12.htm", "only links from puzz.link"),
        (None, "please solve this", "not a puzzle in any known format"),
        ("square1", "U' d M", "expected a turn"),
        (None, "my boards/easy", "no such file"),
        (None, "boards/1", "no such file"),
        ("light", "boards/1", "no such file"),
        (None, "x.lp", "no such file"),
        ("light", "1.TXT", "no such file"),
        ("light", ".../..xx", "this row has 4 cells, but the first has 3"),
        ("light", "4x3m2:1b3g2", "'m2' are not parameters of Light Up"),
        ("pipes", "2x2:d\n", "in no format of Pipe maze"),
        (None, "https://puzz.link/p?akari/4/3/g.\njei", ":2:1: this is no id or link"),
        (None, "4x3:aBd4e\n4x3;aBd4e", ":2:1: this is no id or link"),
        (None, "```\n.#\n```\nor\n```\n#.\n```", "more than one fenced block"),
        (None, "4 3\n- x - -\n- - 4 -\n- - - -", "the grid is 3 x 4 (read as Light Up)"),
        (
            None,
            "S-7.\n| |.\nL-J.",
            "no spaces between its cells, but another row has (read as Pipe",
        ),
        ("bridges", "left,top,size\n1,1,2\n3,1,2", ":1:1: 'left' is not a cell"),
        (None, "#const n=1. #const n=2. island(1,1,n).", ":1:13: the constant n is defined twice"),
        (None, "island(1,1,1). #program base(k). island(1,3,1).", "only facts, not #program"),
    ],
)
def test_refused_with_place_and_cause(puzzle, text, message):
    with pytest.raises(solvers.InputError) as raised:
        solvers.read(text, puzzle)
    assert message in str(raised.value)


def test_a_file_past_the_limit_is_refused(tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(65 << 20)
    with pytest.raises(solvers.InputError, match="64 MiB"):
        solvers.read(tmp_path / "huge")


def test_too_many_facts_are_refused_before_the_rest_is_read():
    islands = "".join(f"island(1,{col},1)." for col in range(20_001))
    with pytest.raises(solvers.InputError, match="20,000 islands"):
        solvers.read(islands + "unknown.")
    assert len(solvers.read("island(1,1,1)." * 20_001).islands) == 1


def test_a_first_line_that_holds_an_id_is_no_title():
    first, *_ = entries("4x3:aBd4e was easy\n2x2:d\n2x2:d")
    with pytest.raises(solvers.InputError, match="<input>:1:"):
        first.board()


OTHER = LightBoard(("1...", "..#.", "...2"))


@pytest.mark.parametrize(
    "text",
    [
        "Board 1\n.#..\n..4.\n....\n\nBoard 2\n1...\n..#.\n...2",
        "Easy\n.#..\n..4.\n....\nHard\n1...\n..#.\n...2",
        "% one\n.#..\n..4.\n....\n\n% two\n1...\n..#.\n...2\n",
        ".#..\n..4.\n....\n\n\n1...\n..#.\n...2",
        "3 4\n.#..\n..4.\n....\n\n3 4\n1...\n..#.\n...2",
        "Easy,,,\n,#,,\n,,4,\n,,,\nHard,,,\n1,,,\n,,#,\n,,,2",
        "```\n.#..\n..4.\n....\n```\nor\n```\n1...\n..#.\n...2\n```",
        "rows(3). cols(4).\nempty(1,2). digit(2,3,4).\n\n\n"
        "rows(3). cols(4).\ndigit(1,1,1). empty(2,3). digit(3,4,2).",
    ],
)
def test_two_boards_in_one_text(text):
    assert [entry.board() for entry in entries(text, "light")] == [LIGHT, OTHER]


@pytest.mark.parametrize("gap", ["\n\n", "\n\n\n"])
def test_double_spaced_rows_are_one_board(gap):
    (entry,) = entries(gap.join(["Title", ".#..", "..4.", "...."]))
    assert entry.board() == LIGHT


def test_a_typo_in_one_of_several_boards_costs_only_that_one():
    good, bad = entries("Easy\n.#\n..\n\nHard\n.5\n..", "light")
    assert good.board().rows == 2
    with pytest.raises(solvers.InputError, match="<input>:6:2: '5'"):
        bad.board()


def test_islands_counted_from_zero_have_their_size_and_labels():
    ran = run("solve", "island(0,0,1). island(0,2,2). island(2,2,1).")
    assert "3 x 3" in ran.out and "\n0 │(1)" in ran.out and "\n1 │" in ran.out


@pytest.mark.parametrize(
    ("puzzle", "grid", "cause"),
    [
        ("bridges", "11./.../...", "the islands at (1,1) and (1,2) are adjacent"),
        ("bridges", "1.1/___", "a side under 3"),
        ("bridges", "1../.../...", "fewer than two islands"),
        ("light", "#__", "a side under 2"),
        ("bridges", "1.1/.../...", ""),
    ],
)
def test_an_id_that_tathams_game_refuses_comes_with_a_warning(puzzle, grid, cause):
    ran = run("convert", puzzle, grid, "--to", "tatham")
    assert ran.code == 0 and cause in ran.err and bool(cause) == bool(ran.err)


def test_an_answer_may_hold_a_comment_of_several_lines():
    assert solvers.check("1x1:a", "%* first\nsecond *%\nlight(1,1)") == []


def test_write_reads_a_text_first():
    assert solvers.write("4x3:aBd4e", "grid") == ".#..\n..4.\n....\n"


def test_a_list_has_one_entry_for_each_line_and_a_bad_line_costs_only_itself():
    first, bad, last = entries("My list\n4x3:aBd4e\n% note\n3x3:h\n\n4x3m2:1b3g2\n")
    assert (first.board(), last.board(), last.name) == (LIGHT, BRIDGES, "<input>:6")
    with pytest.raises(solvers.InputError, match="<input>:4:"):
        bad.board()


@pytest.mark.parametrize("name", BOARDS)
@given(data=st.data())
def test_each_format_gives_the_board_back_or_refuses_it(name, data):
    board = data.draw(BOARDS[name])
    for format in (its.name for its in board.puzzle.formats if its.name != "islands"):
        try:
            text = solvers.write(board, format)
        except solvers.InputError:
            assert format != "facts"
            assert board.no_cycles or board.max_bridges != 2 or None in board.clues().values()
        else:
            assert detect(Source(text, format=format), name) == board


@given(bridges_boards(most=30, options=False))
def test_an_ordinary_bridges_board_fits_every_format_and_is_detected(board):
    for format in ("facts", "janko", "tatham", "puzzlink"):
        assert detect(Source(solvers.write(board, format)), "bridges") == board
    ranked = detect(Source(solvers.write(board, "islands")))
    assert [island.clue for island in ranked.islands] == [island.clue for island in board.islands]
    assert len(ranked.links()) == len(board.links())


@st.composite
def _damaged(draw):
    text = draw(st.sampled_from([text for *_, text in SPELLINGS] + ["kite/square", "(1,0)/(3,3)/"]))
    scraps = st.sampled_from(["9" * 12, "..", "%*", "\0", "é", "\n", '"', "²"]) | st.text(
        ".,;:/()#-0123456789xm \t?S", max_size=3
    )
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(text)))
        text = text[:start] + draw(scraps) + text[start + draw(st.integers(0, 4)) :]
    return text


@settings(max_examples=600)
@given(_damaged() | st.text(max_size=12), st.sampled_from([None, "light", "bridges", "pipes"]))
def test_only_an_input_error_comes_out_of_damaged_text(text, puzzle):
    try:
        board = detect(Source(text), puzzle)
    except solvers.InputError as error:
        assert error.cause
    else:
        assert isinstance(board, solvers.Board)
