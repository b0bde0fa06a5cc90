"""Explanations are sound, complete, and simplest first."""

from itertools import islice
from pathlib import Path

import pytest
from hypothesis import given

import solvers
from solvers.deduction import reasoner
from solvers.deduction.explanation import explain
from solvers.deduction.rating import difficulty
from solvers.engine.control import answer_sets, ground
from solvers.engine.program import shipped_path
from tests.support import oracles
from tests.support.boards import bridges_boards, light_boards, mazes
from tests.support.cli import ROOT
from tests.support.explaining import Judge, assert_sound

BOARDS = light_boards() | bridges_boards()
STORED = [
    path for name in ("light", "bridges") for path in sorted(ROOT.glob(f"instances/{name}/*.lp"))
]
LIGHT = "7x7:aBdBe2Bb3o2b1BeBdBa"
BRIDGES = "8x8m2:3c3b2a3c2e2c2h3b4i5a5a3a3d3a2b4a3"


def brute_force(board):
    return getattr(oracles, board.puzzle.name)(board)


def shown_by(encoding, board):
    control = ground(encoding, board.puzzle.schema.facts(board))
    return sorted(sorted(map(str, atoms)) for atoms in answer_sets(control))


def assert_explained(board, solutions):
    """The steps decide all that the solutions share, and nothing else."""
    steps = list(explain(board))
    if not solutions:
        (step,) = steps
        judge = Judge(board)
        assert step.kind == "conflict" and not judge.possible(step.rules)
        assert all(judge.possible(set(step.rules) - {rule}) for rule in step.rules)
        return steps
    assert_sound(board, steps)
    shared, used = set.intersection(*map(set, solutions)), set().union(*solutions)
    assert sorted(atom for step in steps for atom in step.true) == sorted(shared)
    assert used.isdisjoint(atom for step in steps for atom in step.false)
    kinds = ["deduction"] * (len(steps) - (len(solutions) > 1)) + ["choice"] * (len(solutions) > 1)
    assert [step.kind for step in steps] == kinds
    return steps


@given(BOARDS)
def test_the_named_rules_have_the_solutions_of_the_main_encoding(board):
    name = board.puzzle.stem
    assert shown_by(f"explain/{name}", board) == shown_by(name, board) == brute_force(board)


@pytest.mark.parametrize("name", ["light", "bridges"])
def test_the_named_rules_run_alone_without_a_warning(name):
    import clingo

    said = []
    control = clingo.Control(["--warn=all"], logger=lambda _, message: said.append(message))
    control.load(str(shipped_path(f"explain/{name}.lp")))
    control.load(str(ROOT / f"instances/{name}/unique_7x7.lp"))
    control.ground()
    assert control.solve().satisfiable and not said


@given(light_boards())
def test_random_light_up_boards(board):
    assert_explained(board, brute_force(board))


@given(bridges_boards())
def test_random_bridges_boards(board):
    assert_explained(board, brute_force(board))


@pytest.mark.parametrize("path", STORED, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_stored_instances(path: Path):
    board = solvers.read(path, path.parent.name)
    solutions = shown_by(board.puzzle.stem, board)
    assert shown_by(f"explain/{board.puzzle.stem}", board) == solutions
    assert_explained(board, solutions)


@pytest.mark.parametrize(
    ("puzzle", "text"),
    [("light", "...1./...../..1.1/...../#...."), ("bridges", "2333/3423/24.3")],
)
def test_past_a_few_deep_steps_the_rest_that_solutions_share_is_summed_up(
    puzzle, text, monkeypatch
):
    board = solvers.read(text, puzzle)
    told = assert_explained(board, brute_force(board))
    monkeypatch.setattr(reasoner, "_DEEP_WORK", 0)
    summed = assert_explained(board, brute_force(board))
    assert summed[-2].reason.startswith("What else") and "What else" not in str(told)
    false = [sorted(atom for step in steps for atom in step.false) for steps in (told, summed)]
    assert false[0] == false[1]


def test_the_judge_rejects_a_step_that_lacks_a_reason():
    board = solvers.read(LIGHT)
    steps = list(islice(explain(board), 2))
    assert_sound(board, steps)
    for rule in steps[1].rules:
        weakened = steps[1]._replace(rules=tuple(set(steps[1].rules) - {rule}))
        with pytest.raises(AssertionError):
            assert_sound(board, [steps[0], weakened])


def test_plain_steps_are_told_before_a_supposition_that_does_not_need_them():
    board = solvers.read("..1#../....../.0..#./.#..2./....../..01..")
    steps = assert_explained(board, brute_force(board))
    assert [step.reason[:6] for step in steps[:3]] == ["The 0 ", "The 0 ", "Suppos"]


@pytest.mark.parametrize("text", [LIGHT, BRIDGES])
def test_a_supposition_comes_only_when_no_single_rule_forces_anything(text):
    board = solvers.read(text)
    judge, known = Judge(board), []
    steps = assert_explained(board, brute_force(board))
    first = next(index for index, step in enumerate(steps) if step.supposes)
    for step in steps[:first]:
        known += step.decides
    literals = list(map(judge.literal, known))
    opened = [level for level in judge.levels.values() if judge.possible([], [*literals, -level])]
    for rule in judge.switches:
        assert all(judge.possible([rule], [*literals, -level]) for level in opened), rule
    assert difficulty(max(step.effort for step in steps)) == "hard"


@pytest.mark.parametrize(
    ("puzzle", "text", "index", "reason"),
    [
        (
            "light",
            ".3./...",
            0,
            "The 3 at (1,2) has only three free neighbours, so all hold lights: "
            "(1,1), (1,3) and (2,2).",
        ),
        ("light", "0..", 0, "The 0 at (1,1) allows no light beside it, which rules out (1,2)."),
        ("light", "0..", 1, "Only (1,3) can still light (1,2), so (1,3) holds a light."),
        (
            "light",
            LIGHT,
            1,
            "Suppose (2,2) holds a light. That light shines on (2,3) and (3,2). But then the 3 at "
            "(3,3) needs three lights and has only two free neighbours left. "
            "So (2,2) holds no light.",
        ),
        (
            "bridges",
            "2.2",
            0,
            "The 2 at (1,1) has only one neighbour, so both its bridges go to (1,3).",
        ),
        (
            "bridges",
            "2.2/.../2.2",
            0,
            "Suppose two bridges join (1,1) and (1,3). The 2 at (1,1) and the 2 at (1,3) are now "
            "full. But then the islands at (1,1) and (1,3) are cut off from the rest. "
            "So at most one bridge joins (1,1) and (1,3).",
        ),
    ],
)
def test_wording(puzzle, text, index, reason):
    assert list(explain(solvers.read(text, puzzle)))[index].reason == reason


def test_that_light_never_follows_a_sentence_that_names_two():
    reasons = " ".join(step.reason for step in explain(solvers.read(LIGHT)))
    assert "both hold lights: (2,5) and (3,6). The light at (2,5) shines on (2,3)." in reasons


@given(mazes())
def test_a_maze_is_explained_to_its_answer(maze):
    steps, solutions = list(explain(maze)), oracles.pipes(maze)
    assert steps[-1].kind == ("conflict", "deduction", "choice")[len(solutions)]
    true = sorted(atom for step in steps for atom in step.true)
    assert true == (solutions[0] if len(solutions) == 1 else [])
    assert set().union(*solutions).isdisjoint(atom for step in steps for atom in step.false)
