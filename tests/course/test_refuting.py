"""Every wrong encoding is refuted on a smallest board, and no right one is."""

import pickle

import pytest

from solvers import puzzles
from solvers.core.worker import Worker
from solvers.course.refuting import PRELOAD, refute
from solvers.harness.settings import Settings
from tests.support.encodings import ENCODINGS, RAYS, blamed, changed, program, said, stored

AMPLE = 600  # seconds; a search ends at its find or at its count of boards

# The smallest board follows from the mistake: cells for Light Up and pipes, islands for Bridges,
# slices for Square-1. Then some words of the feedback, and the faulty line if one is to be quoted.
WRONG = {
    "light-wrong/adjacent_conflict": (
        3,
        "none of light(0,1), light(1,0), light(1,2) and light(2,1)",
        13,
    ),
    "light-wrong/at_least": (2, "has 1 light beside it", 14),
    "light-wrong/count_tuple": (3, "With DY before the colon", 14),
    "light-wrong/digit4_forced_only": (1, "N<4 fails with N=4", 15),
    "light-wrong/digit_needs_free_nb": (1, "there is no adj(1,1,_,_)", 18),
    "light-wrong/hardcoded_17": (18, "=1..17 fails", 2),
    "light-wrong/light_on_wall": (1, "is on a wall", 7),
    "light-wrong/lit_needs_neighbour": (1, "2 { seg(S,A,B) } fails", 9),
    "light-wrong/no_digit0": (2, "N=1..4 fails with N=0", 14),
    "light-wrong/rows_cols_swapped": (2, "only on non-square boards", 2),
    "light-wrong/typo_pred": (1, "Did you mean light/2?", 10),
    "light-wrong/walls_transparent": (3, "sees(1,1,1,3) comes from", 11),
    "bridges-wrong/bounded_reach": (12, "T < 10 fails with T=10", 15),
    "bridges-wrong/fixed_limit": (2, "max_bridges/1, which no rule", None),
    "bridges-wrong/hidden_root": (2, "root(1,1) root(1,2)", 14),
    "bridges-wrong/no_connectivity": (4, "cut off from the rest", None),
    "bridges-wrong/no_crossing": (5, "crosses the bridge", None),
    "bridges-wrong/no_neighbours": (2, "C+1 < D fails", 7),
    "bridges-wrong/one_way": (3, "there is no bridge(_,_,2,1,_)", 15),
    "bridges-wrong/over_islands": (3, "passes over another island", 7),
    "bridges-wrong/sum_tuple": (3, "With S and D before the colon", 12),
    "pipes-wrong/junk_crosses": (6, "encloses 0 of the tiles, not 1", None),
    "pipes-wrong/junk_not_enclosed": (9, "encloses 1 of the tiles, not 0", 16),
    "pipes-wrong/only_bars_cross": (12, "encloses 0 of the tiles, not 1", None),
    "pipes-wrong/open_loop": (4, "closes no loop", None),
    "pipes-wrong/rows_for_cols": (15, "encloses 1 of the tiles, not 0", None),
    "pipes-wrong/start_never_crosses": (6, "encloses 0 of the tiles, not 1", None),
    "pipes-wrong/whole_length": (4, "2 steps from S, not 4", 12),
    "reachability-wrong/both_ways_up": (None, "shapes are listed twice", 21),
    "reachability-wrong/goal_ignored": (0, "goal/2, which no rule", None),
    "reachability-wrong/half_a_turn": (1, "misses this solution", None),
    "reachability-wrong/impossible_goal": (None, "is impossible", None),
    "reachability-wrong/impossible_start": (None, "is impossible", None),
    "reachability-wrong/several_at_once": (3, "with one shape each", None),
    "reachability-wrong/short_horizon": (7, "N < 6 fails", 15),
    "reachability-wrong/upright_goal": (0, "0 would do", None),
}


@pytest.fixture(scope="module")
def worker():
    with Worker((*PRELOAD, "solvers.core.atoms", "solvers.harness.application")) as shared:
        yield shared


def puzzle_of(name):
    return name.partition("-")[0].replace("reachability", "square1")


def size(find):
    board = find.board
    if board.puzzle.name == "square1":
        return len(find.solutions[0]) - 1 if board.start and find.solutions else None
    return len(board.islands) if board.puzzle.name == "bridges" else board.rows * board.cols


def thin_out_tiny_boards(name, monkeypatch):
    """They take most of a search's time. Returns how many are left."""
    samples = puzzles.get(puzzle_of(name)).extension("samples")
    some = list(samples.tiny())[::20]
    monkeypatch.setattr(samples, "tiny", lambda: iter(some))
    return len(some)


def names(kind):
    return sorted(f"{path.parent.name}/{path.stem}" for path in ENCODINGS.glob(f"*-{kind}/*.lp"))


@pytest.mark.parametrize("name", names("wrong"))
def test_a_wrong_encoding_is_refuted_on_a_smallest_board(worker, name, monkeypatch):
    smallest, words, line = WRONG[name]
    if (smallest or 0) > 4 or name.endswith("fixed_limit"):  # no tiny board shows these
        thin_out_tiny_boards(name, monkeypatch)
    result = refute(worker, puzzle_of(name), stored(name), Settings(), AMPLE, most=1500)
    result = pickle.loads(pickle.dumps(result))
    assert size(result.find) == smallest
    assert words in said(result)
    assert line is None or line in blamed(result.findings())
    assert bool(result.find.squares_agreed) == name.endswith("rows_cols_swapped")


@pytest.mark.parametrize("name", names("right"))
def test_a_right_encoding_is_not_refuted(worker, name, monkeypatch):
    most = thin_out_tiny_boards(name, monkeypatch) + (6 if name.startswith("reach") else 24)
    result = refute(worker, puzzle_of(name), stored(name), Settings(), AMPLE, most=most)
    assert (result.find, result.tried, result.unfinished) == (None, most, 0)
    assert set(result.compared) == {"tiny", "random", "long", "degenerate"}
    assert "no proof" in said(result)
    assert "correct" not in said(result)


def test_coverage_claims_the_tiny_boards_only_once_all_are_compared(worker):
    result = refute(worker, "light", program(RAYS), Settings(), AMPLE, most=20)
    assert "20 boards: 20 tiny. Not every tiny board was reached." in said(result)


def test_a_board_that_never_grounds_is_reported_and_is_no_find(worker):
    endless = program(RAYS + "far(X) :- rows(X). far(X+1) :- far(X).")
    result = refute(worker, "light", endless, Settings(seconds=0.4), 0.3)
    assert (result.find, result.tried) == (None, 0)
    assert "No board could be compared" in said(result)
    assert "far/1 costs most" in said(result)


def test_a_script_takes_clingos_command_line_unless_it_is_forbidden(worker):
    script = "#script (python)\ndef none(n): return []\n#end."
    encoding = program(changed("1..R", "1..@none(R)") + script)
    assert "1..@none(R) is not 1" in said(refute(worker, "light", encoding, Settings(), AMPLE))
    refused = refute(worker, "light", encoding, Settings(scripts=False), AMPLE)
    assert refused.errors == ("mine.lp: #script is not allowed here",)
