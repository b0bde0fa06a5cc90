"""The boards that refute tries: valid, seeded, rightly solved, and ever simpler when cut."""

from itertools import islice
from random import Random

import pytest

from solvers import puzzles
from solvers.core.puzzle import Request
from solvers.course.boards import readings
from solvers.course.sampling import samples_of
from tests.support import oracles


def made(samples, seed, rounds):
    random = Random(seed)
    return [make(random) for _ in range(rounds) for make in samples.KINDS.values()]


@pytest.mark.parametrize("name", puzzles.NAMES)
def test_boards_are_seeded_and_valid_and_so_are_their_cuts(name):
    samples = samples_of(puzzles.get(name))
    boards = made(samples, 1, 6)
    assert boards == made(samples, 1, 6) != made(samples, 2, 6)
    for board in boards:
        for each in [board, *islice(samples.smaller(board), 0, 30, 10)]:
            assert each in readings(each.puzzle.facts(each))


@pytest.mark.parametrize("name", puzzles.NAMES)
def test_no_chain_of_cuts_returns_to_a_board(name):
    samples, random = samples_of(puzzles.get(name)), Random(0)
    for board in made(samples, 3, 2):
        seen = set()
        while cuts := list(islice(samples.smaller(board), 12)):
            seen.add(board)
            board = random.choice(cuts)
            assert board not in seen


@pytest.mark.parametrize(
    ("name", "count"),
    [
        ("light", 7 + 2 * 7**2 + 2 * 5**3 + 5**4),
        ("bridges", 3 + 2 * (4**2 - 1) + 2 * (4**3 - 1) + 4**4 - 1),
        ("pipes", 1 + 4 * 7 + 4 * (1 + 3 * 6 + 3 * 6**2)),
    ],
)
def test_tiny_boards_are_all_there_with_the_oracles_solutions(name, count):
    samples = samples_of(puzzles.get(name))
    boards = list(samples.tiny())
    assert len(boards) == len(set(boards)) == count
    for board in boards[::3]:
        found = sorted(sorted(solution.atoms()) for solution in samples.solutions(board))
        assert found == list(map(sorted, getattr(oracles, name)(board)))


def test_square1_answers_agree_with_the_encoding():
    puzzle = puzzles.get("square1")
    samples = samples_of(puzzle)
    for board in made(samples, 0, 1):
        ours, encoded = samples.solutions(board), puzzle.search(board, Request())
        assert {frozenset(s.atoms()) for s in ours} == {frozenset(s.atoms()) for s in encoded}


def test_squaring_a_light_up_board_keeps_its_solutions():
    samples = samples_of(puzzles.get("light"))
    for board in islice(samples.tiny(), 0, 350, 7):
        square = samples.squared(board)
        assert (square.rows, oracles.light(square)) == (square.cols, oracles.light(board))
