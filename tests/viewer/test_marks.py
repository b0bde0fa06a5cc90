"""Whatever a step's sentence names is marked in its picture, and each mark is in the legend."""

import re
from functools import cache

import pytest

import solvers
from solvers.core.cells import all_cells
from solvers.core.explainer import SUPPOSED
from solvers.core.generator import Wishes
from solvers.core.picture import ALERT, centre
from solvers.core.stepper import limited
from solvers.deduction.explanation import explain
from solvers.deduction.film import film
from solvers.play.generation import generate
from solvers.puzzles.bridges import steps
from solvers.puzzles.bridges.layout import Layout
from solvers.puzzles.bridges.steps.divide import Split
from tests.support.cli import ROOT


@cache
def boards(name):
    stored = (solvers.read(path, name) for path in sorted(ROOT.glob(f"instances/{name}/*.lp")))
    made = generate(name, Wishes((7, 7), None if name == "pipes" else "hard"), 1, 8)
    return [*(board for board in stored if board.puzzle.view.extent(board) < 500), *made]


def middles(shape):
    """The middle of each figure in a shape, and the ends of each stroke."""
    at = dict(shape.attributes)
    if shape.tag == "circle":
        yield float(at["cx"]), float(at["cy"])
    for figure in at.get("d", "").split("M")[1:]:
        points = [tuple(map(float, pair.split())) for pair in figure.rstrip("Z").split("L")]
        yield tuple(sum(axis) / len(points) for axis in zip(*points, strict=True))
        yield from (points[0], points[-1])


def marked(frame, board, colour=None):
    """Whether a cell has a mark of this step on it."""
    shapes = [shape for overlay in frame.flash for shape in overlay.shapes]
    points = {
        p for s in shapes if colour in (None, *dict(s.attributes).values()) for p in middles(s)
    }
    place = Layout.of(board).at if board.puzzle.name == "bridges" else tuple
    return lambda cell: centre(place(cell)) in points


def cells(text):
    return [tuple(map(int, pair)) for pair in re.findall(r"\((-?\d+),(-?\d+)\)", text)]


def look(shape):
    at = dict(shape.attributes)
    return shape.tag, at.get("fill"), at.get("stroke"), "stroke-dasharray" in at


def check(story, board):
    keyed = {look(shape) for key in story.legend for shape in key.shapes}
    frames = list(story.frames)
    for frame in frames:
        assert all(map(marked(frame, board), cells(frame.text))), frame.text
        # A band under a link has the colour of its step, and the legend shows one of them.
        shapes = (shape for overlay in frame.flash for shape in overlay.shapes)
        assert {look(s) for s in shapes if "opacity" not in dict(s.attributes)} <= keyed, frame.text
    return frames


@pytest.mark.parametrize("name", ["light", "bridges", "pipes"])
def test_an_explanation(name):
    suppositions = 0
    for board in boards(name):
        told = list(explain(board))
        frames = check(film(board, told), board)
        if told and told[-1].kind == "deduction":
            assert frames[-1].text.endswith("The board is solved.")
        for frame in (frame for frame in frames if frame.text.startswith("Suppose")):
            suppositions += 1
            argument = frame.text.rpartition(" So ")[0]
            lights = re.findall(r"\S+ holds a light|hold lights: [^.;]*|shines on [^.;]*", argument)
            assert all(map(marked(frame, board, SUPPOSED), cells(" ".join(lights)))), frame.text
            assert SUPPOSED in str(frame.flash)
    assert suppositions > 10 or name == "pipes"


@pytest.mark.parametrize(("name", "text"), [("light", ".../.../..."), ("bridges", "3.3/.../3.3")])
def test_the_closing_choice_marks_only_what_is_chosen(name, text):
    board = solvers.read(text, name)
    *_, frame = film(board, list(explain(board))).frames
    chosen = list(filter(marked(frame, board), all_cells(3, 3)))
    if name == "light":  # a supposed light shines along its row and column
        chosen = [cell for cell in chosen if (cell[0] == 1) == (cell[1] == 1)]
    else:
        chosen = [cell for cell in chosen if cell in board.clues()]
    assert chosen == cells(frame.text) and ALERT not in str(frame.flash)


@pytest.mark.parametrize("method", steps.METHODS)
def test_the_steps_of_a_solver(method):
    for board in boards("bridges"):
        taken = list(limited(steps.METHODS[method](board), 60))
        frames = check(steps.film(board, method, taken), board)
        divided = {step.region for step in taken if isinstance(step, Split)}
        for step, frame in zip(taken, frames, strict=True):
            if isinstance(step, Split) and taken[-1].kind != "limit":
                assert frame.phase == f"divide, depth {step.depth}"
                outlined = "'#ffffff'), ('stroke-width', '3.4')" in str(frame.flash)
                assert outlined == any(half in divided for half in step.halves)
