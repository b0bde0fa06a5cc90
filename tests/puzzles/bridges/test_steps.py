"""Divide, greedy and backtrack, and what all three methods promise."""

from itertools import islice

import pytest
from hypothesis import given, settings

from solvers.core.search import Request
from solvers.core.stepper import ENDINGS, limited
from solvers.puzzles.bridges import PUZZLE
from solvers.puzzles.bridges.board import BridgesBoard
from solvers.puzzles.bridges.steps import METHODS
from solvers.puzzles.bridges.steps.divide import splits
from tests.support.bridges_steps import HARBOUR, board_of, boards, moves_of, replay, steps_of

ACROSS = ((1, 1), (1, 3))


def outline(steps):
    return [(step.kind, getattr(step, "count", None)) for step in steps]


def test_two_islands_greedily_get_one_bridge_and_then_another():
    steps = steps_of("2.2", "greedy")
    assert outline(steps) == [("split", None), ("add", 1), ("add", 1), ("solved", None)]
    assert steps[0].vertical
    assert steps[1].link == steps[2].link == ACROSS


def test_two_islands_get_both_bridges_at_once_by_backtracking():
    steps = steps_of("2.2", "backtrack")
    assert outline(steps) == [("split", None), ("add", 2), ("solved", None)]
    assert steps[0] == steps_of("2.2", "greedy")[0]


def test_three_islands_are_cut_vertically_and_then_in_the_left_half():
    first, second = splits(BridgesBoard.of({(200, 100): 2, (200, 300): 1, (400, 100): 1}))
    assert first.details() == {
        "region": [200, 100, 400, 300],
        "halves": [[200, 100, 400, 100], [200, 300, 400, 300]],
        "vertical": True,
        "depth": 0,
    }
    assert (second.region, second.vertical, second.depth) == (first.halves[0], False, 1)
    assert (first.upcoming, second.upcoming) == (second.region, None)


def test_sides_are_measured_in_ranks_and_the_smaller_half_comes_first():
    tall = BridgesBoard.of({(1, 1): 1, (2, 1): 1, (3, 1): 1, (3, 1000): 1})
    assert next(splits(tall)).details()["halves"] == [[1, 1, 1, 1000], [2, 1, 3, 1000]]


@given(boards())
def test_every_region_with_two_islands_is_split_depth_first(board):
    rows, cols = zip(*board.clues(), strict=True)
    waiting, planned = [[min(rows), min(cols), max(rows), max(cols)]], splits(board)
    while waiting:
        top, left, bottom, right = region = waiting.pop()
        if sum(top <= r <= bottom and left <= c <= right for r, c in board.clues()) > 1:
            fields = next(planned).details()
            assert fields["region"] == region
            waiting += reversed(fields["halves"])
    assert next(planned, None) is None


@pytest.mark.parametrize("method", ["greedy", "backtrack"])
def test_splits_alternate_with_moves_until_the_queue_is_empty(method):
    steps, queue = steps_of(HARBOUR, method), list(splits(board_of(HARBOUR)))
    assert steps[: 2 * len(queue) : 2] == queue
    assert sum(step.kind == "split" for step in steps) == len(queue)


@given(boards())
def test_backtracking_takes_the_pairs_in_reading_order_whatever_the_splits(board):
    tried = [step.link for step in steps_of(board, "backtrack") if getattr(step, "link", None)]
    in_order = list(dict.fromkeys(tried))
    assert in_order == sorted(board.links())[: len(in_order)]


def test_an_early_ending_waits_for_the_queue():
    kinds = [step.kind for step in steps_of("1../.1./..1", "greedy")]
    assert kinds == ["split"] * len(list(splits(board_of("1../.1./..1")))) + ["stuck"]


@settings(max_examples=80)
@given(boards())
def test_each_method_agrees_with_the_encoding(board):
    solutions = set(PUZZLE.solutions(board, Request()))
    for method in METHODS:
        *steps, ending = steps_of(board, method)
        assert not any(step.kind in ENDINGS for step in steps)
        assert all(step.reason.endswith(".") for step in (*steps, ending))
        left = replay(board, steps)
        if ending.kind == "solved":
            assert left in solutions
        elif method == "greedy":
            assert ending.kind == "stuck"
            assert left not in solutions
        else:
            assert (ending.kind, solutions) == ("unsolvable", set())


@given(boards())
def test_greedy_serves_the_highest_need_with_one_bridge_and_never_undoes(board):
    need = {cell: clue or 0 for cell, clue in board.islands}
    for step in moves_of(board, "greedy"):
        assert step.kind != "remove"
        if step.kind == "add":
            assert step.count == 1
            assert max(need[end] for end in step.link) == max(need.values())
            need |= {end: max(0, need[end] - 1) for end in step.link}


@pytest.mark.parametrize(
    ("board", "words"),
    [
        ("1.1/.../1.1", "Every clue is met, but the islands form 2 groups"),
        ("1.2", "(1,3) still needs 1 bridge, but no neighbour can take one"),
        ("1./.1", "(1,1) still needs 1 bridge, but has no neighbour"),
    ],
)
def test_greedy_says_why_it_is_stuck(board, words):
    ending = steps_of(board, "greedy")[-1]
    assert ending.kind == "stuck"
    assert words in ending.reason


def test_greedy_joins_islands_without_a_clue():
    board = BridgesBoard.of({(1, 1): 1, (1, 3): None, (1, 5): None})
    assert [step.kind for step in moves_of(board, "greedy")] == ["add", "add", "solved"]


@pytest.mark.parametrize(
    ("method", "board", "words"),
    [
        ("greedy", "3.3", "they already share 2 bridges, the limit"),
        ("greedy", "1.2", "that island needs no more"),
        ("greedy", ".1./1.1/.1.", "would cross the bridge between (1,2) and (3,2)"),
        ("greedy", "3x3m2L:2a2c2a2", "would close a cycle"),
        ("backtrack", "1.1", "(1,1) needs only 1 more"),
        ("backtrack", "1.2", "(1,3) would still need 1, with no neighbour left"),
        ("backtrack", "4.2/.../1..", "need 3, but the neighbour left can take at most 2"),
        ("backtrack", "1.1./..../...1", "elsewhere, (3,4) needs 1, with no neighbour left"),
        ("backtrack", ".1./1.1/.1.", "would cross the bridge between (1,2) and (3,2)"),
        ("backtrack", "3x3m2L:2a2c2a2", "would close a cycle"),
        ("backtrack", "2.2/.../2.2", "2 groups: (1,1) and (1,3) are cut off"),
    ],
)
def test_each_check_rejects_in_words(method, board, words):
    assert any(step.kind == "reject" and words in step.reason for step in steps_of(board, method))


def test_backtracking_counts_down_from_the_limit():
    tries = outline(moves_of("3x1m4:1a2", "backtrack"))
    assert tries[:5] == [("reject", count) for count in (4, 3, 2, 1, 0)]
    assert [kind for kind, _ in tries[5:]] == ["retreat", "unsolvable"]


def test_backtracking_undoes_a_dead_end_and_tries_one_bridge_fewer():
    moves = moves_of("2.2/.../2.2", "backtrack")
    first_link = [step for step in moves if getattr(step, "link", None) == ACROSS]
    assert outline(first_link) == [("add", 2), ("remove", 2), ("add", 1)]


def test_backtracking_goes_deeper_than_python_could_recurse():
    chain = BridgesBoard.of({(1, col): 2 - (col in (1, 2000)) for col in range(1, 2001)})
    assert steps_of(chain, "backtrack")[-1].kind == "solved"


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    ("clues", "solvable"), [({}, True), ({(1, 1): None}, True), ({(1, 1): 1}, False)]
)
def test_boards_without_a_link(method, clues, solvable):
    assert (steps_of(BridgesBoard.of(clues), method)[-1].kind == "solved") == solvable


def test_steps_are_lazy_even_where_the_search_would_never_end():
    odd = BridgesBoard.of({(r, c): 3 for r in range(1, 16) for c in range(1, 16)})
    assert len(list(islice(METHODS["backtrack"](odd), 1000))) == 1000


@pytest.mark.parametrize(("most", "last"), [(1, "limit"), (2, "limit"), (3, "solved")])
def test_a_limit_never_hides_an_ending_that_is_next(most, last):
    steps = list(limited(METHODS["greedy"](board_of("2.2")), most))
    assert (len(steps), steps[-1].kind) == (most + 1, last)
