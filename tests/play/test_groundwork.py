"""What a generator keeps from one change to the next, beside the same worked out anew."""

from collections import Counter
from random import Random

import pytest

from solvers import puzzles
from solvers.core.generator import Wishes
from solvers.deduction.groundwork import Groundwork
from solvers.deduction.state import State
from solvers.deduction.trials import Trials


def _blank(like):
    state = State(like.book)
    state.rules = like.rules
    return state


def _generate(puzzle, size, level):
    puzzles.get(puzzle).generator.generate(Random(1), Wishes(size, level))


BOARDS = [("light", (12, 12), "hard"), ("bridges", (18, 18), "hard")]


@pytest.mark.parametrize(("puzzle", "size", "level"), BOARDS)
def test_taking_back_leaves_what_single_rules_force(puzzle, size, level, monkeypatch):
    kept, asked = Groundwork.state, []

    def compared(groundwork):
        state = kept(groundwork)
        fresh = _blank(state)
        assert not fresh.follow(fresh.awake(state.book.totals))
        assert (state.low, state.high) == (fresh.low, fresh.high)
        asked.append(groundwork)
        return state

    monkeypatch.setattr(Groundwork, "state", compared)
    _generate(puzzle, size, level)
    assert len(asked) > 10


@pytest.mark.parametrize(("puzzle", "size", "level"), BOARDS)
def test_a_replayed_try_ends_as_a_new_one_does(puzzle, size, level, monkeypatch):
    kept, replayed = Trials.rules_out, Counter()

    def compared(trials, supposed, depth):
        state, last = trials._state, trials._last.get((supposed, depth))
        fresh = _blank(state)
        fresh.low, fresh.high = state.low.copy(), state.high.copy()
        fails = kept(trials, supposed, depth)
        assert fails == kept(Trials(fresh), supposed, depth)
        assert (state.low, state.high) == (fresh.low, fresh.high)
        replayed[fails] += trials._last[supposed, depth] is last
        return fails

    monkeypatch.setattr(Trials, "rules_out", compared)
    _generate(puzzle, size, level)
    assert replayed[True] and replayed[False]
