"""The player, on a film of no puzzle at all."""

import pytest

from solvers import viewer
from solvers.core.picture import Picture, board_picture, circle, label, rect
from solvers.core.scene import Film, Frame, Key, Overlay
from tests.support.browser import page as page

SHEET = Picture(200, 100, (rect(0, 0, 200, 100, fill="none", id="base"),), "a sheet")
MARKUP = "</script><img src=x onerror=alert(1)><!-- $data &lt; \u2028"


def word(text, layer=1, at=(50, 50)):
    return Overlay([label(at, text, 12)], layer)


def counting(name="count", length=60):
    frames = (
        Frame(f"Step {n}.", {"number": word(f"kept{n}")}, [word(f"flash{n}", 2)], "count")
        for n in range(1, length + 1)
    )
    return Film(name, Frame("Nothing yet."), frames, [Key("a dot", [circle((900, 900), 5)])])


@pytest.fixture
def show(page, tmp_path):
    def load(*films, title="title", picture=SHEET, address=""):
        path = tmp_path / "page.html"
        path.write_text(viewer.page(title, picture, films, title), encoding="utf-8")
        page.goto(path.as_uri() + address)
        page.wait_for_selector("#counter:not(:empty)")

    return load


def drawn(page):
    return page.locator("#board text").all_text_contents()


def test_keys_and_buttons_move_and_stop_at_the_ends(page, show):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    show(counting())
    moves = [("ArrowLeft", 0), ("n", 1), ("N", 2), ("ArrowRight", 3), ("ArrowLeft", 2)]
    moves += [("Control+ArrowRight", 2), ("End", 60), ("n", 60), ("#back", 59), ("#first", 0)]
    moves += [("#next", 1), ("#log li[value='3']", 3), ("#last", 60), ("Home", 0)]
    for move, step in moves:
        (page.click if move.startswith("#") else page.keyboard.press)(move)
        assert page.inner_text("#counter") == f"{step} / 60"
        assert drawn(page) == ([f"kept{step}", f"flash{step}"] if step else [])
    assert len(requests) == 1


def test_drawings_stay_go_and_come_back_in_their_layers(page, show):
    frames = [
        Frame("", {"a": word("top", 5), "b": word("behind", -1)}),
        Frame("", {"a": None, "c": word("middle")}),
        Frame("", {"b": word("other", -1)}),
    ]
    show(Film("film", Frame("", {"z": word("first", 2)}), frames))
    boards = [["first"], ["behind", "first", "top"], ["behind", "middle", "first"]]
    boards.append(["other", "middle", "first"])
    for step in (1, 2, 3, 2, 1, 0, 3, 0):
        page.fill("#scrubber", str(step))
        assert drawn(page) == boards[step]
    page.keyboard.press("n")
    assert page.eval_on_selector_all("#base, #board text", "all => all[1].id") == "base"


def test_the_log_follows_the_step_and_grows_when_scrolled(page, show):
    show(counting(length=500))
    page.fill("#scrubber", "250")
    page.keyboard.press("ArrowRight")  # the focused scrubber must not move a second time
    row, log = page.locator("#log [aria-current]"), page.locator("#log").bounding_box()
    assert "Step 251." in row.inner_text()
    assert log["y"] <= row.bounding_box()["y"] <= log["y"] + log["height"] - 20
    first = page.get_attribute("#log li", "value")
    page.eval_on_selector("#log", "log => log.scrollTop = 0")
    page.wait_for_selector(f"#log li[value='{int(first) - 1}']")


def test_playing_keeps_its_speed_pauses_and_stops_at_the_end(page, show):
    page.clock.install(time=0)
    show(counting())
    page.clock.pause_at(10_000)
    page.select_option("#speed", "5")
    page.click("#play")
    page.clock.run_for(1100)
    assert page.inner_text("#counter") == "6 / 60"
    page.keyboard.press(" ")
    page.clock.run_for(1000)
    assert page.inner_text("#counter") == "6 / 60"
    page.select_option("#speed", "200")
    page.click("#play")
    page.clock.run_for(500)
    assert page.inner_text("#counter") == "60 / 60"
    assert page.get_attribute("#play", "aria-pressed") == "false"


def test_each_film_keeps_its_place_and_an_address_opens_a_step(page, show):
    show(counting("short", 3), counting("long"), address="#long/40")
    for key, counter, board in (("1", "0 / 3", []), ("2", "40 / 60", ["kept40", "flash40"])):
        page.keyboard.press(key)
        assert (page.inner_text("#counter"), drawn(page)) == (counter, board)


def test_all_text_stays_text(page, show):
    frame = Frame(MARKUP, {"x": word(MARKUP)}, kind=MARKUP)
    film = Film(MARKUP, frame, [], [Key(MARKUP, [])], MARKUP)
    show(film, title=MARKUP[:-2], picture=SHEET._replace(title='"><img src=x>'))
    assert page.title() == MARKUP[:-2]
    for part in ("#sentence", "#kind", "#legend", "#films b", "#films small", "#board text"):
        assert page.text_content(part) == MARKUP
    assert page.locator("img").count() == 0


def test_on_a_phone_a_large_picture_is_zoomed_and_follows_the_step(page, show):
    page.set_viewport_size({"width": 360, "height": 740})
    far = Frame("Far off.", flash=[word("here", at=(1900, 1900))])
    show(Film("film", Frame(""), [far]), picture=Picture(2000, 2000, (), "large"))
    page.click("#next")
    view, mark = (page.locator(part).bounding_box() for part in ("#view", "#board text"))
    assert 0 < mark["x"] - view["x"] < view["width"]
    assert 0 < mark["y"] - view["y"] < view["height"]
    assert page.locator("#board").bounding_box()["width"] > 1000
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.click("#zoom-fit")
    assert page.locator("#board").bounding_box()["width"] <= view["width"]


def test_a_page_needs_a_film():
    with pytest.raises(ValueError, match="at least one film"):
        viewer.page("title", SHEET, [])


def test_space_plays_after_choosing_a_speed(page, show):
    show(counting())
    page.focus("#speed")
    page.select_option("#speed", "0.5")
    page.keyboard.press(" ")
    assert page.get_attribute("#play", "aria-pressed") == "true"


def test_a_reload_keeps_the_step(page, show):
    show(counting("short", 3), counting("long"))
    for key in "2nnn":
        page.keyboard.press(key)
    page.wait_for_function("() => location.hash === '#long/3'")
    page.reload()
    page.wait_for_selector("#counter:not(:empty)")
    assert page.inner_text("#counter") == "3 / 60"


def test_on_a_small_phone_the_numbers_stay_readable_and_keys_pan(page, show):
    page.set_viewport_size({"width": 320, "height": 640})
    board = board_picture(range(1, 61), range(1, 61), [], "large")
    wide = Frame("Wide.", flash=[Overlay([rect(900, 900, 1000, 800, fill="red")])])
    show(
        Film("a long name", Frame(""), [wide] * 1200, summary="solved, 1,200 steps"), picture=board
    )
    right = "all => Math.max(...all.map(part => part.getBoundingClientRect().right))"
    assert page.eval_on_selector_all("#controls *", right) <= 320
    for key in ("ArrowDown", "ArrowDown", "Shift+ArrowRight", "Shift+ArrowRight"):
        page.keyboard.press(key)
    page.wait_for_function("() => document.querySelector('#cols span').textContent > 3")
    stage = page.locator("#stage").bounding_box()
    for side in ("#rows", "#cols"):
        number = page.locator(f"{side} span").first
        box = number.bounding_box()
        assert int(number.inner_text()) > 3 and box["height"] >= 11
        assert box["x"] >= stage["x"] and box["y"] >= stage["y"]
    assert page.inner_text("#counter") == "0 / 1,200"

    page.keyboard.press("n")
    view, mark = (page.locator(part).bounding_box() for part in ("#view", "rect[fill='red']"))
    for start, length in (("x", "width"), ("y", "height")):
        assert view[start] <= mark[start] <= view[start] + view[length] - mark[length]
