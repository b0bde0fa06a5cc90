"""Every wrong encoding is refuted on a smallest instance, and no right one is."""

import json
import pickle
from dataclasses import replace
from math import prod
from random import Random

import pytest

from solvers.course.builtin import open_assignment
from solvers.harness.settings import Settings
from solvers.review.search import searches
from solvers.review.search.one_instance import glance
from solvers.review.search.report import refutation_report
from solvers.review.search.searches import SUBMIT, refute, refute_by_count
from solvers.review.search.stored import stored as stored_tests
from tests.support.cli import run
from tests.support.encodings import (
    ENCODINGS,
    EVERY_MUTANT,
    RAYS,
    blamed,
    changed,
    program,
    said,
    stored,
)
from tests.support.folders import COLOURING, COVER, PAINTS, opened
from tests.support.suites import write

AMPLE = 600  # seconds; a search ends at its find, its proof or its count of instances
ONE_WAY = PAINTS.replace("paint(Y,C).", "paint(Y,C), X < Y.")
FEW_NODES = PAINTS.replace("paint(Y,C).", "paint(Y,C), X < 7, Y < 7.")

# The smallest board follows from the mistake: cells for Light Up and pipes, islands for Bridges,
# slices for Square-1. Then some words of the feedback, and the faulty line if one is to be quoted.
WRONG = {
    "light-wrong/adjacent_conflict": (3, "shine on each other", None),
    "light-wrong/at_least": (2, "has 1 light beside it", None),
    "light-wrong/count_tuple": (3, "With DY before the colon", 14),
    "light-wrong/digit4_forced_only": (1, "N<4 fails with N=4", 15),
    "light-wrong/digit_needs_free_nb": (1, "there is no adj(1,1,_,_)", 18),
    "light-wrong/hardcoded_17": (18, "=1..17 fails", 2),
    "light-wrong/light_on_wall": (1, "is on a wall", 7),
    "light-wrong/lit_needs_neighbour": (1, "2 { seg(S,A,B) } fails", 9),
    "light-wrong/no_digit0": (2, "N=1..4 fails with N=0", 14),
    "light-wrong/rows_cols_swapped": (2, "misses this solution", 2),
    "light-wrong/typo_pred": (1, "Did you mean light/2?", 10),
    "light-wrong/walls_transparent": (3, "sees(1,1,1,3) comes from", 11),
    "bridges-wrong/bounded_reach": (12, "T < 10 fails with T=10", 15),
    "bridges-wrong/fixed_limit": (2, "max_bridges/1, which no rule", None),
    "bridges-wrong/hidden_root": (2, "hidden ones: root(1,1) root(", 14),
    "bridges-wrong/no_connectivity": (4, "cut off from the rest", None),
    "bridges-wrong/no_crossing": (5, "crosses the bridge", None),
    "bridges-wrong/no_neighbours": (2, "C+1 < D fails", 7),
    "bridges-wrong/one_way": (3, "there is no bridge(_,_,2,1,_)", 15),
    "bridges-wrong/over_islands": (3, "passes over another island", 7),
    "bridges-wrong/sum_tuple": (3, "With S and D before the colon", 12),
    "pipes-wrong/junk_crosses": (6, "encloses 0 of the tiles, not 1", None),
    "pipes-wrong/junk_not_enclosed": (9, "encloses 1 of the tiles, not 0", 16),
    "pipes-wrong/only_bars_cross": (12, "encloses ", None),
    "pipes-wrong/open_loop": (3, "closes no loop", None),
    "pipes-wrong/rows_for_cols": (15, "encloses 1 of the tiles, not 0", None),
    "pipes-wrong/start_never_crosses": (6, "encloses 0 of the tiles, not 1", None),
    "pipes-wrong/whole_length": (4, "2 steps from S, not 4", 12),
    "reachability-wrong/both_ways_up": (None, "shapes are listed twice", 21),
    "reachability-wrong/goal_ignored": (0, "goal/2, which no rule", None),
    "reachability-wrong/half_a_turn": (2, "misses this solution", None),
    "reachability-wrong/impossible_goal": (None, "is impossible", None),
    "reachability-wrong/impossible_start": (None, "is impossible", None),
    "reachability-wrong/several_at_once": (3, "with one shape each", None),
    "reachability-wrong/short_horizon": (7, "N < 6 fails", 15),
    "reachability-wrong/upright_goal": (0, "0 would do", None),
}


def assignment_of(name):
    return open_assignment(name.partition("-")[0].replace("reachability", "square1"))


def told(outcome):
    return " ".join(refutation_report(outcome).text().split())


def names(pattern):
    return sorted(f"{path.parent.name}/{path.stem}" for path in ENCODINGS.glob(f"{pattern}/*.lp"))


def size(name, find):
    if name.startswith("reach"):
        return (
            len(find.solutions[0].atoms) - 1 if "start" in find.facts and find.solutions else None
        )
    return find.facts.count("island") or prod(find.instance.size.values())


def check(name, find):
    smallest, words, line = WRONG[name]
    assert size(name, find) == smallest
    assert words in said(find)
    assert line is None or line in blamed(find.findings())


@pytest.mark.parametrize("name", names("light-wrong"))
def test_the_space_alone_refutes_light_up_on_a_smallest_board(workers, name):
    result = refute(
        workers, open_assignment("light"), stored(name), AMPLE, passes=refute_by_count(1500)
    )
    check(name, pickle.loads(pickle.dumps(result)).counterexample)
    assert bool(result.equal_sizes.agreed) == name.endswith("rows_cols_swapped")


@pytest.mark.parametrize("name", names("[bpr]*-wrong")[:: 1 if EVERY_MUTANT else 3])
def test_a_puzzles_own_sample_shrinks_to_a_smallest_board(workers, name):
    assignment, encoding = assignment_of(name), stored(name)
    for seed in range(300):
        instance = assignment.samples.draw(Random(seed))
        if prod(instance.size.values()) < 40:
            facts = assignment.space.instance(*instance)
            if glance(assignment, encoding, facts, 10) == "wrong":
                break

    def just_this(contest, budget):
        yield contest.counterexample(instance, budget)

    check(name, refute(workers, assignment, encoding, AMPLE, [just_this]).counterexample)


@pytest.mark.parametrize("name", names("[bpr]*-right"))
def test_a_right_encoding_is_not_refuted_by_a_puzzles_own_samples(workers, name):
    assignment, most = assignment_of(name), 6 if name.startswith("reach") else 45
    result = refute(workers, assignment, stored(name), AMPLE, passes=refute_by_count(most))
    assert (result.counterexample, result.tried, result.unfinished, result.proved) == (
        None,
        most,
        0,
        [],
    )
    assert "no proof" in told(result)


def test_a_count_of_boards_is_not_cut_short_by_the_default_time(workers, tmp_path, monkeypatch):
    monkeypatch.setattr(searches, "REFUTE_SECONDS", 0.001)
    assert (
        refute(
            workers, opened(tmp_path, COLOURING), program(PAINTS), passes=refute_by_count(12)
        ).tried
        == 12
    )


def test_within_its_sizes_a_search_ends_at_the_proof_and_says_how_far_that_goes(workers, tmp_path):
    colouring = opened(tmp_path, COLOURING)
    result = refute(workers, colouring, program(FEW_NODES), AMPLE, SUBMIT)
    assert (result.refuted, result.complete) == (False, True)
    assert list(result.proved) == colouring.space.sizes()
    assert told(result) == (
        "Proved right on every instance of n=4,k=3, and on every smaller one from n=2,k=1."
    )


def test_a_search_goes_past_the_sizes_and_says_so(workers, tmp_path):
    result = refute(workers, opened(tmp_path, COLOURING), program(FEW_NODES), AMPLE)
    assert (result.counterexample.instance.size, result.complete) == ({"n": 7, "k": 1}, False)
    assert "past the sizes of the assignment, which end at n=4, k=3" in told(result)


def test_an_optimisation_is_refuted_and_its_find_saved_as_a_test(tmp_path):
    write(tmp_path, COVER | {"mine.lp": COVER["model.lp"].replace("1,X :", "1 :")})
    saving = "--save", tmp_path / "instances/new.lp", "--picture", tmp_path / "new.svg"
    ran = run("refute", "-a", tmp_path, "-t", AMPLE, "--json", *saving)
    result = json.loads(ran.out)
    assert (ran.code, result["agrees"], result["facts"]) == (1, False, "e(1,2).\n")
    assert result["extra"] == [["pick(1)", "pick(2)"]]
    assert "answer pick(N)" in (tmp_path / "new.svg").read_text(encoding="utf-8")
    assert run("test", "-a", tmp_path, "-e", tmp_path / "model.lp").code == 0
    assert run("test", "-a", tmp_path).code == 1


NUMBERS_ONLY = PAINTS.replace("paint(Y,C).", "paint(Y,C), X < a.")  # the space has only numbers


@pytest.mark.parametrize("folder", ["instances", "secret/instances"])
def test_stored_instances_are_tried_and_a_secret_one_is_not_shown(workers, tmp_path, folder):
    colouring = opened(tmp_path, COLOURING | {f"{folder}/x.lp": "#const k=1. e(hush,b)."})
    result = refute(workers, colouring, program(NUMBERS_ONLY), AMPLE, [*SUBMIT, stored_tests])
    assert (result.refuted, result.withheld) == (True, "secret" in folder)
    assert ("hush" in told(result)) == ("secret" not in folder)


def test_the_stored_tests_are_tried_though_the_samples_took_all_the_time(workers, tmp_path):
    colouring = opened(tmp_path, COLOURING | {"instances/x.lp": "#const k=1. e(a,b)."})
    result = refute(workers, colouring, program(NUMBERS_ONLY), 0.05, refute_by_count(10**6))
    assert result.counterexample.stored.name == "x.lp"


def test_a_stored_test_that_gives_no_verdict_is_named(workers, tmp_path):
    files = {"instances/x.lp": "#const k=2. e(a,b)."}
    colouring = opened(tmp_path, COLOURING | files)
    colouring = replace(colouring, settings=colouring.settings._replace(seconds=0.3))
    endless = program(PAINTS + "t(0) :- e(a,b). t(T+1) :- t(T).")
    result = refute(workers, colouring, endless, AMPLE, refute_by_count(3))
    assert "Not settled: on x.lp the encoding is stopped by the time limit" in told(result)


def test_a_secret_instance_gives_way_to_another_however_it_is_written(workers, tmp_path):
    secret = {"secret/instances/a.lp": "#const k=1. e(1..1). e(1+X,X) :- e(X). -e(1,1)."}
    finds = [
        refute(
            workers, opened(tmp_path, files), program(ONE_WAY), AMPLE, passes=refute_by_count(99)
        ).counterexample
        for files in (COLOURING, COLOURING | secret)
    ]
    assert [find.instance.atoms == ("e(2,1)",) for find in finds] == [True, False]


def test_a_board_that_never_grounds_is_reported_and_is_no_find(workers):
    endless = program(RAYS + "far(X) :- rows(X). far(X+1) :- far(X).")
    light = replace(open_assignment("light"), settings=Settings(seconds=0.4))
    result = refute(workers, light, endless, 0.3)
    assert (result.counterexample, result.tried) == (None, 0)
    assert "No board could be compared" in told(result)
    assert "far/1 costs most" in told(result)


def test_a_script_takes_clingos_command_line_unless_it_is_forbidden(workers):
    script = "#script (python)\ndef none(n): return []\n#end."
    light, encoding = open_assignment("light"), program(changed("1..R", "1..@none(R)") + script)
    assert "1..@none(R) does not include 1" in told(refute(workers, light, encoding, AMPLE))
    strict = replace(light, settings=Settings(scripts=False))
    assert refute(workers, strict, encoding, AMPLE).errors == (
        "mine.lp: #script is not allowed here",
    )
