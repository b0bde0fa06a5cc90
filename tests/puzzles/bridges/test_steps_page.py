"""The page of `puzzlingo steps --html`."""

import sys

import pytest

from solvers.core.picture import ALERT, INK
from solvers.puzzles.bridges.board import BridgesBoard
from solvers.puzzles.bridges.steps import film
from solvers.puzzles.bridges.steps.marks import GREEN
from tests.support.bridges_steps import HARBOUR, board_of, replay, steps_of
from tests.support.browser import page as page
from tests.support.cli import run

# What stands on the board, read off the SVG: the big numbers, and the lines of each colour.
_NEEDS = "texts => texts.filter(t => t.getAttribute('font-size') > 12).map(t => t.textContent)"
_LINES = "paths => paths.map(p => p.getAttribute('d')).join('').split('M').length - 1"


def load(page, tmp_path, given, *flags):
    path = tmp_path / "steps.html"
    run("steps", "bridges", given, "--html", path, *flags)
    page.goto(path.as_uri())
    page.wait_for_selector("#counter:not(:empty)")
    return path


def needs(page):
    return sorted(page.eval_on_selector_all("#board circle[r='14'] + text", _NEEDS))


def strokes(page, colour):
    return page.eval_on_selector_all(f"#board path[stroke='{colour}']:not([opacity])", _LINES)


def test_the_two_island_walkthrough(page, tmp_path):
    load(page, tmp_path, "2.2", "--method", "greedy")
    seen = []
    for key in ("n", "N", "ArrowRight", "ArrowLeft", "n", "n"):
        page.keyboard.press(key)
        seen.append((page.inner_text("#kind"), needs(page), strokes(page, INK)))
    one, two = ("add", ["1", "1"], 1), ("add", ["0", "0"], 2)
    assert seen == [("split", ["2", "2"], 0), one, two, one, two, ("solved", [], 2)]
    assert page.locator(f"#board circle[fill='{GREEN}']").count() == 2


def test_the_final_board_a_removal_and_the_switch_between_methods(page, tmp_path):
    load(page, tmp_path, HARBOUR, "--method", "greedy,backtrack")
    board, steps = board_of(HARBOUR), steps_of(HARBOUR, "backtrack")
    page.keyboard.press("End")
    assert page.inner_text("#kind") == "stuck"
    page.click("#films button:has-text('backtrack')")
    page.keyboard.press("End")
    assert strokes(page, INK) == sum(clue for _, clue in board.islands) // 2
    assert page.locator(f"#board circle[fill='{GREEN}']").count() == len(board.islands)

    number, removal = next((n, step) for n, step in enumerate(steps, 1) if step.kind == "remove")
    page.fill("#scrubber", str(number))
    assert strokes(page, ALERT) == removal.count
    assert f"−{removal.count}" in page.text_content("#board")
    assert strokes(page, INK) == sum(b.number for b in replay(board, steps[:number]).bridges)
    legend = page.text_content("#legend")
    for words in ("region", "cut", "top half", "bottom half", "next half", "queue", "removed"):
        assert words in legend


@pytest.mark.skipif(sys.platform == "win32", reason="Windows allows no such file name")
def test_a_file_name_full_of_markup_stays_text(page, tmp_path):
    name = "<img src=x onerror=alert(1)><script>'\"&amp;$title<!--.txt"
    (tmp_path / name).write_text("2.2\n")
    load(page, tmp_path, tmp_path / name)
    assert page.title() == page.text_content("h1") == name
    assert page.locator("img").count() == 0


def test_50000_steps_on_400_islands_make_a_small_page_that_scrubs(page, tmp_path):
    grid = "/".join(["3" + "4" * 18 + "3", *["4" * 20] * 18, "3" + "4" * 19])
    path = load(page, tmp_path, grid, "--max-steps", "50000")
    assert path.stat().st_size < 2_000_000
    start = needs(page)
    page.fill("#scrubber", "50000")
    assert page.inner_text("#counter") == "50,000 / 50,001"
    assert needs(page) != start
    assert page.locator("#log li").count() < 100
    page.keyboard.press("Home")
    assert needs(page) == start


@pytest.mark.parametrize("method", ["greedy", "backtrack", "clingo"])
def test_a_board_with_far_and_negative_coordinates_is_filmed(method):
    board = BridgesBoard.of({(-5, 1): 1, (-5, 10**9): 3, (7, 10**9): 2})
    frames = list(film(board, method, steps_of(board, method)).frames)
    assert frames[-1].kind == "solved"
    assert all(frames[-1].keep[cell] for cell in board.clues())


def test_a_method_that_meets_the_limit_names_the_quickest():
    for flag in ("--json", "--summary"):
        ran = run("steps", "bridges", HARBOUR, "--max-steps", "3", flag)
        assert "--method clingo" in ran.out + ran.err
    assert "--method" not in run("steps", "bridges", "2.2", "--method=clingo", "--max-steps=1").out
