"""The `clingo` method shows the search that clingo really makes."""

import re
import threading
from collections import Counter
from itertools import islice
from random import Random

import pytest

from solvers.core.search import Request
from solvers.puzzles.bridges import PUZZLE
from solvers.puzzles.bridges.steps import METHODS, watcher
from tests.support.bridges_steps import HARBOUR, board_of, lattice, replay, steps_of


@pytest.fixture(scope="module")
def searches():
    """Boards with their steps, among them some with conflicts."""
    boards = [lattice(7, Random(seed)) for seed in range(12)]
    found = [(board, steps_of(board, "clingo")) for board in boards]
    assert any(step.kind == "remove" for _, steps in found for step in steps)
    return found


def test_guesses_and_conflicts_match_clingos_statistics(searches):
    for board, steps in searches:
        control = watcher.ground(board)
        list(watcher.watch(board, control))
        counted = control.statistics["solving"]["solvers"]
        assert sum(getattr(step, "cause", None) == "guess" for step in steps) == counted["choices"]
        conflicts = sum(step.kind == "conflict" for step in steps)
        # Conflicts that follow each other directly are shown as one.
        assert conflicts <= counted["conflicts"]
        assert conflicts or not (counted["conflicts"] and counted["choices"])


def test_the_steps_end_on_a_solution(searches):
    for board, steps in searches:
        if steps[-1].kind == "solved":
            assert not list(PUZZLE.violations(replay(board, steps)))
        else:
            assert next(PUZZLE.solutions(board, Request()), None) is None


def test_a_conflict_restores_the_board_from_before_its_guess(searches):
    for board, steps in searches:
        guessed_at = {}
        for index, step in enumerate(steps):
            if getattr(step, "cause", None) == "guess":
                guessed_at[step.level] = index
            elif step.kind == "conflict":
                end = next(i for i in range(index + 1, len(steps)) if steps[i].kind != "remove")
                before = steps[: guessed_at[step.level + 1]]
                assert replay(board, steps[:end]) == replay(board, before)


def test_what_is_forced_before_any_guess_holds_in_every_solution():
    for seed in range(10):
        board = lattice(4, Random(seed))
        forced = [step for step in steps_of(board, "clingo") if getattr(step, "level", 1) == 0]
        certain = replay(board, [step for step in forced if step.kind == "add"])
        for solution in PUZZLE.solutions(board, Request()):
            built = Counter({(start, end): number for start, end, number in solution.bridges})
            assert all(built[start, end] >= number for start, end, number in certain.bridges)
            assert all(built[step.link] < step.count for step in forced if step.kind == "reject")


def test_a_reason_that_counts_bridges_counts_those_on_the_board():
    board, steps, checked = board_of(HARBOUR), steps_of(HARBOUR, "clingo"), 0
    for index, step in enumerate(steps):
        if said := re.search(r"has (\d) bridges? elsewhere", step.reason):
            standing = replay(board, steps[:index]).bridges
            others = [b for b in standing if step.islands[0] in b[:2] and b[:2] != step.link]
            assert sum(bridge.number for bridge in others) == int(said[1])
            checked += 1
    assert checked


def test_a_restart_is_not_called_a_conflict():
    kinds = Counter()
    for seed in range(4):
        board = lattice(9, Random(seed))
        control = watcher.ground(board)
        control.configuration.solver.restarts = "F,1"
        seen = Counter(event.kind for event in watcher.watch(board, control))
        assert seen["restart"] <= control.statistics["solving"]["solvers"]["restarts"]
        kinds += seen
    assert kinds["restart"] and kinds["conflict"]


def test_an_unsolvable_board_says_why():
    ending = steps_of("1.2", "clingo")[-1]
    assert ending.kind == "unsolvable"
    assert "the clues add up to 3" in ending.reason


def test_leaving_the_stream_ends_the_search():
    before = set(threading.enumerate())
    steps = METHODS["clingo"](lattice(16, Random(1)))
    assert len(list(islice(steps, 3))) == 3
    steps.close()
    assert set(threading.enumerate()) <= before


def test_an_error_in_the_search_reaches_the_reader(monkeypatch):
    monkeypatch.setattr(watcher, "_cell", lambda pair: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        steps_of("2.2", "clingo")
