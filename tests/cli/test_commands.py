"""check, show and convert, and the frame round all commands."""

import pytest

from solvers.cli.main import COMMANDS
from tests.support.cli import ROOT, run, spawn

EXAMPLE = ROOT / "instances/light/open_2x2.lp"


@pytest.mark.parametrize("flags", [[], ["--outf=2"], ["-V0"]])
def test_show_and_check_take_clingos_own_output(flags):
    clingo = spawn(ROOT / "asp/light.lp", EXAMPLE, 0, *flags, module="solvers.cli.clingo")
    shown = run("show", EXAMPLE, "-", stdin=clingo.out)
    assert (shown.code, shown.out.count("●"), shown.out.count("Answer")) == (0, 4, 2)
    assert run("check", EXAMPLE, "-", stdin=clingo.out) == (0, "All 2 answers are correct.\n", "")


def test_show_without_an_answer():
    assert run("show", EXAMPLE).code == 0
    assert run("show", EXAMPLE, "-", stdin="Solving...\nUNSATISFIABLE\n").code == 1
    assert run("show", EXAMPLE, "-", stdin="").code == 2


@pytest.mark.parametrize("flags", [[], ["--ascii"]])
@pytest.mark.parametrize("board", ["2x2:d", "3x3m2:3a3c3a3", "F7../LS-7/.|.|/.L-J"])
def test_check_takes_every_answer_that_solve_prints(board, flags):
    solved = run("solve", board, *flags).out
    assert run("check", board, "-", stdin=solved) == (0, "All 2 answers are correct.\n", "")


def test_a_wrong_answer_below_a_right_one_is_found():
    drawn = [run("show", "2x2:d", answer).out for answer in ("o-/-o", "--/oo")]
    ran = run("check", "2x2:d", "-", stdin="".join(drawn))
    assert (ran.code, ran.out.splitlines()[-1]) == (1, "Wrong: 1 of 2 answers.")


def test_the_bare_board_that_solve_prints_is_no_answer():
    ran = run("show", "1x1:1", "-", stdin=run("solve", "1x1:1").out)
    assert (ran.code, ran.out.splitlines()[-1]) == (1, "There is no solution.")


def test_a_huge_clue_is_not_drawn_as_another_number():
    assert "99+" in run("show", "island(1,1,1002).").out


@pytest.mark.parametrize("grid", ["-xx/---", "--xx/----"])
def test_a_grid_may_begin_with_a_dash(grid):
    assert run("convert", grid, "--to", "janko").code == 0


def test_check_names_the_rule_and_fails():
    ran = run("check", EXAMPLE, "**/..")
    assert ran.code == 1
    assert "the lights at (1,1) and (1,2) shine on each other" in ran.out
    (result,) = run("check", EXAMPLE, "*./..", "--json").json_lines
    assert result["violations"][0]["cells"] == [[2, 2]]


@pytest.mark.parametrize(
    ("given", "format", "expected"),
    [
        (".#../..4./....", "tatham", "4x3:aBd4e\n"),
        (".#../..4./....", "puzzlink", "https://puzz.link/p?akari/4/3/g.jei\n"),
        ("4x3m2:1b3g2", "puzzlink", "https://puzz.link/p?hashi/4/3/1h3m2\n"),
        ("4x3m2:1b3g2", "has", "3 4 3\n1 0 0 3\n0 0 0 0\n0 0 0 2\n"),
        ("4x3m2:1b3g2\n2x2:d", "tatham", "4x3m2:1b3g2\n2x2:d\n"),
    ],
)
def test_convert(given, format, expected):
    assert run("convert", "-", "--to", format, stdin=given) == (0, expected, "")


@pytest.mark.parametrize(
    ("argv", "message"),
    [
        (["convert", "3x1m4:4a4", "--to", "grid"], "cannot hold the limit of 4 bridges"),
        (["convert", "S7/LJ", "--to", "tatham"], "pipes cannot be written as tatham"),
        (["convert", "2x2:d", "--to", "fact"], "did you mean facts?"),
        (["solve", "2x2:d", "--from", "tathem"], "did you mean tatham?"),
        (["solve", "ligth", "2x2:d"], "did you mean light?"),
        (["solve", "2x2:d", "--limt", "3"], "did you mean --limit?"),
        (["solve", "2x2:d", "--picture", "x.gif"], "must end in .svg or .png"),
        (["solve", "light"], "INPUT is missing"),
        (["sovle"], "did you mean solve?"),
        (["check", "2x2:d", "answer.txt"], "answer.txt: no such file"),
        (["check", "2x2:d", "answers/1"], "answers/1: no such file"),
        (["check", "1x1:B", "-"], "no answer on standard input"),
        (["check", "-", "-"], "only one input"),
        (["convert", "2x1:b\n2x1:Ba", "--to", "grid"], "only one can be taken"),
        (["convert", "2x2m2:d", "--to", "islands"], "a board without islands"),
    ],
)
def test_bad_usage_gets_one_line(argv, message):
    ran = run(*argv)
    assert (ran.code, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert message in ran.err


@pytest.mark.parametrize("name", [name for group in COMMANDS.values() for name in group])
def test_every_command_has_help(name):
    ran = run(name, "--help")
    assert ran.code == 0
    assert ran.out.startswith(f"usage: puzzlingo {name}")


@pytest.mark.parametrize("command", ["test", "submit", "record", "refute", "prove", "repair"])
def test_an_encoding_without_its_flag_is_told_the_flag(command):
    ran = run(command, ROOT / "asp/light.lp")
    assert (ran.code, "put -e before it" in ran.err) == (2, True)
