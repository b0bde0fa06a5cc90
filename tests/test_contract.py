"""What every puzzle owes to the code above it, on each of its stored instances."""

import pickle
from xml.etree import ElementTree

import clingo
import pytest

import solvers
from solvers import puzzles
from solvers.base.style import ASCII, PLAIN, Style
from solvers.engine.program import shipped_path
from solvers.testing import instance_tests
from tests.support.cli import ROOT
from tests.support.mutation import stored_cases

every_puzzle = pytest.mark.parametrize("puzzle", puzzles.every(), ids=puzzles.NAMES)


def _stored(stem):
    return instance_tests(ROOT / "asp" / f"{stem}.lp", ROOT / "instances", ROOT / "solutions")


test_light = _stored("light")
test_bridges = _stored("bridges")
test_pipes = _stored("pipes")
test_reachability = _stored("reachability")


def _cases(puzzle, most=None):
    return [
        (solvers.read(text, puzzle.name), answers)
        for text, answers in stored_cases(puzzle.stem)[:most]
    ]


@every_puzzle
def test_solving_gives_the_stored_answers_and_the_checker_accepts_them(puzzle):
    cases = _cases(puzzle)
    assert len(cases) >= 12
    for board, answers in cases:
        found = list(solvers.solutions(board))
        assert sorted(sorted(solution.atoms()) for solution in found) == answers
        for solution in found[:3]:
            assert solvers.check(board, solution) == []
            assert puzzle.schema.decode(board, map(clingo.parse_term, solution.atoms())) == solution
            assert pickle.loads(pickle.dumps(solution)) == solution


@every_puzzle
def test_facts_read_back_and_each_has_a_clorm_class(puzzle):
    for board, _ in _cases(puzzle):
        text = puzzle.schema.facts(board)
        assert solvers.read(text or "% no facts", puzzle.name) == board
        control = clingo.Control()
        control.add(text)
        control.ground()
        expected = {atom.symbol for atom in control.symbolic_atoms}
        assert {fact.symbol for fact in solvers.facts(board)} == expected


@every_puzzle
def test_a_solution_is_drawn_differently_from_its_board_in_every_style(puzzle):
    board = next(board for board, answers in _cases(puzzle)[6:] if answers and len(answers[0]) > 2)
    solution = next(solvers.solutions(board))
    for style in (PLAIN, ASCII, Style(colour=True)):
        text = puzzle.view.text(board, solution, (), style)
        assert text != puzzle.view.text(board, None, (), style)
        assert text.isascii() == (not style.unicode)
        assert "\x1b" not in text or style.colour
    assert ElementTree.fromstring(solution._repr_svg_()).tag.endswith("svg")
    assert solution._repr_svg_() != board._repr_svg_()
    assert solvers.draw(solution).png().startswith(b"\x89PNG")


@every_puzzle
def test_the_encoding_runs_alone_and_without_warnings(puzzle):
    path = shipped_path(f"{puzzle.stem}.lp")
    assert "#script" not in path.read_text()
    messages = []
    for text, _ in stored_cases(puzzle.stem)[:12]:
        control = clingo.Control(["--warn=all"], logger=lambda _, message: messages.append(message))
        control.load(str(path))
        control.add(text)
        control.ground()
    assert messages == []
