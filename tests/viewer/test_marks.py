"""Whatever a step's sentence names is marked in its picture, and each mark is in the legend."""

import math
import re
from functools import cache
from itertools import combinations, pairwise
from random import Random

import pytest

import solvers
from solvers.base.style import PLAIN
from solvers.core.cells import all_cells
from solvers.core.explainer import SUPPOSED, Insight
from solvers.core.generator import Wishes
from solvers.core.picture import ALERT, PAPER, centre
from solvers.core.proofs import Bound, Name, Range
from solvers.core.stepper import limited
from solvers.deduction import search
from solvers.deduction.explanation import explain, explanation
from solvers.deduction.film import film
from solvers.play.generation import generate
from solvers.puzzles.bridges import steps
from solvers.puzzles.bridges.board import Bridge, BridgesBoard
from solvers.puzzles.bridges.layout import Layout
from solvers.puzzles.bridges.picture import BRIDGE, RADIUS, limit_spot, sign_spot
from solvers.puzzles.bridges.steps.divide import Split
from tests.support.cli import ROOT

NEEDS_A_SIDE_CASE = ".3?/24./1?1"
_LIGHTS = r"\S+ holds a light|hold lights: [^.;]*|shines on [^.;]*"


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
    if "rx" in at:  # a band, whose round ends are on two islands
        x, y, width, height, r = (float(at[name]) for name in ("x", "y", "width", "height", "rx"))
        yield from ((x + r, y + r), (x + width - r, y + height - r))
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
        assert {look(s) for s in shapes if "rx" not in dict(s.attributes)} <= keyed, frame.text
    return frames


def by_step(frames):
    steps = []
    for frame in frames:
        steps += [] if frame.continues else [[]]
        steps[-1].append(frame)
    return steps


@pytest.mark.parametrize("name", ["light", "bridges", "pipes"])
def test_an_explanation(name):
    suppositions = 0
    for board in boards(name):
        told = list(explain(board))
        frames = check(film(board, told), board)
        if told and told[-1].kind == "deduction":
            assert frames[-1].text.endswith("The board is solved.")
        grouped = [frames] if told and told[-1].kind == "conflict" else by_step(frames)
        for step, parts in zip(told, grouped, strict=True):
            whole = " ".join(part.text for part in parts)
            assert whole.startswith(step.reason) or "for suppose" in step.reason
            if not step.reason.startswith("Suppose"):
                continue
            suppositions += 1
            *way, conclusion = parts
            assert (way[0].phase, way[-1].phase) == ("supposition", "contradiction")
            assert conclusion.text.startswith("So ") and conclusion.keep
            assert SUPPOSED not in str(conclusion.flash)
            lights = []
            for frame in way:
                lights += cells(" ".join(re.findall(_LIGHTS, frame.text)))
                assert all(map(marked(frame, board, SUPPOSED), lights)), frame.text
                assert SUPPOSED in str(frame.flash) and not frame.keep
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
                assert frame.aside
                outlined = "'#ffffff'), ('stroke-width', '3.4')" in str(frame.flash)
                assert outlined == any(half in divided for half in step.halves)


@pytest.mark.parametrize("method", ["greedy", "backtrack"])
def test_no_move_is_said_to_belong_to_a_part(method):
    board = solvers.read(ROOT / "instances/bridges/unique_7x7.lp")
    story = steps.film(board, method, steps.METHODS[method](board))
    assert "moves ignore them" in story.about
    assert all(bool(frame.phase) == (frame.kind == "split") for frame in story.frames)


def test_a_side_case_has_frames_of_its_own_and_leaves_only_its_conclusion():
    board = solvers.read(NEEDS_A_SIDE_CASE, "bridges")
    parts = max(by_step(check(film(board, list(explain(board))), board)), key=len)
    side = [f"side case, {phase}" for phase in ("supposition", "contradiction", "conclusion")]
    phases = ["supposition", "consequence", *side, "contradiction", "conclusion"]
    assert [part.phase for part in parts] == phases
    assert parts[2].text.startswith("Suppose also that a bridge joins (1,3) and (3,3).")
    assert parts[4].text.startswith("So no bridge joins (1,3) and (3,3), still supposing that")
    signs = [
        "".join(sorted(shape.text for overlay in part.flash for shape in overlay.shapes))
        for part in parts
    ]
    assert signs == ["×", "??××", "???×××", "???×××", "??×××", "??×××", ""]


def test_no_two_steps_of_a_maze_look_alike():
    corners = (solvers.read(text, "pipes") for text in ("S7/LJ", "F7/LS", "S-7/|.|/L-J"))
    for maze in (*corners, *boards("pipes")):
        told, pictures = list(explain(maze)), []
        for frame in film(maze, told).frames:
            pictures.append({shape for overlay in frame.flash for shape in overlay.shapes})
        texts = [explanation(maze).text(maze, {}, step, PLAIN) for step in told]
        assert all(a != b for views in (pictures, texts) for a, b in pairwise(views))


def test_the_signs_of_links_touch_neither_each_other_nor_an_island():
    rng = Random(1)
    for size in range(8, 36):
        board = BridgesBoard.of(dict.fromkeys(rng.sample(list(all_cells(6, 6)), size), 1))
        discs = {(centre(cell), RADIUS + 1) for cell in board.clues()}
        for link in board.links():
            discs |= {spot(Bridge(*link, n)) for spot in (sign_spot, limit_spot) for n in (0, 1)}
        for (here, radius), (there, other) in combinations(discs, 2):
            # A limit sits snugly against its island, and may cover a little of the rim.
            rim = 0.5 if RADIUS + 1 in (radius, other) else 0
            assert math.dist(here, there) >= radius + other - rim


def form(shapes):
    """What is left of a mark without its colours and its place."""
    kept = ("r", "rx", "stroke-width", "stroke-dasharray")
    return [
        (tag, text, at["fill"] in ("none", PAPER), at.get("d", "").count("L"), *map(at.get, kept))
        for tag, text, at in ((tag, text, dict(pairs)) for tag, pairs, text in shapes)
    ]


def test_the_marks_of_a_legend_differ_without_their_colours():
    legends = [explanation(boards(name)[0]).legend() for name in ("light", "bridges", "pipes")]
    legends += [steps.film(boards("bridges")[0], method, []).legend for method in steps.METHODS]
    for legend in legends:
        for one, other in combinations(legend, 2):
            assert form(one.shapes) != form(other.shapes), (one.text, other.text)


def test_a_supposition_without_a_chain_is_parted_from_its_conclusion_too(monkeypatch):
    argue = search.argue
    monkeypatch.setattr(search, "argue", lambda *given: argue(*given, side_cases=0))
    board = solvers.read(NEEDS_A_SIDE_CASE, "bridges")
    frames = check(film(board, list(explain(board))), board)
    first, last = next(parts for parts in by_step(frames) if "every way" in parts[0].text)
    assert SUPPOSED in str(first.flash) and not first.keep
    assert SUPPOSED not in str(last.flash) and last.keep and last.text.startswith("So ")


def frames_of(given, name):
    board = solvers.read(ROOT / f"instances/{name}/{given}" if ".lp" in given else given, name)
    return list(film(board, list(explain(board))).frames)


def strokes(frame, colour):
    paths = (dict(shape.attributes) for overlay in frame.flash for shape in overlay.shapes)
    return sum(at.get("d", "").count("M") for at in paths if at.get("stroke") == colour)


def test_a_bridge_that_stands_is_not_drawn_as_supposed():
    frames = frames_of("two_solutions.lp", "bridges")
    assert (strokes(frames[-1], BRIDGE), strokes(frames[-1], SUPPOSED)) == (1, 1)


def test_a_supposed_cross_hides_the_limit_on_its_link():
    board, link = solvers.read("33/33", "bridges"), Name("link", (1, 1, 1, 2))
    draw, known = explanation(board).frame, {link: Range(0, 1)}
    limit = draw(board, known, Insight("deduction", "", forces=(Bound(link, False, 1),)))
    cross = draw(board, known, Insight("deduction", "", supposes=(Bound(link, False, 0),)))
    under, over = limit.keep["cap", link].shapes[0], cross.flash[-1].shapes[0]
    assert list(middles(under)) == list(middles(over))
    assert float(dict(over.attributes)["r"]) > float(dict(under.attributes)["r"])


@pytest.mark.parametrize(
    ("given", "kept"),
    [
        ("0.3./..../..2.", [{(1, 2)}]),
        ("unsat_too_many_lights.lp", [{(1, 1), ("lamp", (1, 1))}, {(1, 3), ("lamp", (1, 3))}]),
    ],
)
def test_each_deduction_of_a_conflict_is_a_step_with_the_ordinary_marks(given, kept):
    frames = frames_of(given, "light")
    assert [set(frame.keep) for frame in frames] == [*kept, set(), set()]
    assert frames[0].text.startswith("There is no solution. The ")
    assert SUPPOSED not in str(frames) and not any(frame.continues for frame in frames)


def test_what_a_conflict_concludes_from_a_supposition_is_no_longer_supposed():
    frames = frames_of("unsat_crossing.lp", "bridges")
    assert frames[0].text.startswith("There is no solution. Suppose a bridge joins")
    assert [SUPPOSED in str(frame.flash) for frame in frames] == [True, True, False, False, False]
    assert ("cap", Name("link", (1, 2, 3, 2))) in frames[2].keep
    assert list(map(len, by_step(frames))) == [3, 1, 1]
