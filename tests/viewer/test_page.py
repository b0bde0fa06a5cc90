"""The player, on a film of no puzzle at all."""

import pytest

from solvers import viewer
from solvers.core.picture import Picture, board_picture, circle, label, rect
from solvers.core.scene import Film, Frame, Key, Overlay
from tests.support.browser import page as page

SHEET = Picture(200, 100, (rect(0, 0, 200, 100, fill="none", id="base"),), "a sheet")
LARGE = Picture(1400, 1400, (), "large")
_INSIDE = """parts => {
    const [a, b] = parts.map(part => part.getBoundingClientRect());
    return a.left >= b.left && a.top >= b.top && a.right <= b.right && a.bottom <= b.bottom;
}"""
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


def test_space_and_the_digits_do_the_same_whichever_control_has_the_focus(page, show):
    page.clock.install(time=0)
    show(counting("one"), counting("two"), picture=LARGE, address="#one/30")
    page.clock.pause_at(10_000)
    state = """() => [play.ariaPressed, films.querySelector('[aria-pressed=true] b').textContent,
        counter.textContent, speed.value, help.open, follow.ariaPressed].join(' ')"""
    controls = page.query_selector_all("button, select, input, summary, #view, #log")
    assert len(controls) == 16
    for control in controls:
        control.focus()
        seen = []
        for keys in (" ", " 25", "1"):
            page.keyboard.type(keys)
            seen.append(page.evaluate(state))
        assert seen == [
            "true one 30 / 60 2 true true",
            "false two 0 / 60 2 true true",
            "false one 30 / 60 2 true true",
        ]
    page.press("#next", "Enter")
    assert page.inner_text("#counter") == "31 / 60"


def test_the_parts_of_a_step_share_its_number(page, show):
    frames = [Frame("a"), Frame("b"), Frame("c", continues=True), Frame("d")]
    show(Film("film", Frame(""), frames), address="#film/2")
    assert (page.inner_text("#counter"), page.inner_text("#sentence")) == ("2.1 / 3", "b")
    assert page.locator("#log li > :first-child").all_inner_texts() == ["0", "1", "2.1", "2.2", "3"]
    page.keyboard.press("n")
    assert page.url.endswith("#film/2.2")


def test_a_large_picture_follows_the_steps_until_it_is_panned_or_fitted(page, show):
    frames = [Frame("", flash=[word("here", at=(700 + n, 700))]) for n in range(600)]
    show(Film("film", Frame(""), frames), picture=LARGE, address="#film/1")

    def sight():
        """The scale, and whether the step is in the window."""
        board, view, mark = map(page.locator, ("#board", "#view", "#board text"))
        seen = page.evaluate(_INSIDE, [mark.element_handle(), view.element_handle()])
        return round(board.bounding_box()["width"] / LARGE.width, 1), seen

    def drag_away():
        page.mouse.move(50, 300)
        page.mouse.down()
        page.mouse.move(700, 300)
        page.mouse.up()
        page.wait_for_selector("#follow[aria-pressed=false]")

    assert sight() == (1, True)
    page.keyboard.press("+")
    page.keyboard.press("+")
    assert sight() == (2, True)
    drag_away()
    assert sight() == (2, False)
    page.keyboard.press("n")
    assert sight() == (2, True)
    page.keyboard.press("0")
    assert sight() == (0.4, True)
    page.keyboard.press("f")
    assert sight() == (1, True)
    page.keyboard.press(" ")
    for _ in range(2):
        page.keyboard.press("Shift+ArrowDown")
    shown = page.inner_text("#counter")
    page.wait_for_function("shown => counter.textContent !== shown", arg=shown)
    assert sight() == (1, False)


def test_the_legend_is_whole_and_the_log_shows_the_step_in_any_window(page, show):
    legend = [Key("next split in queue", [circle((0, 0), 5)])] * 18
    frames = [Frame("Some words. " * (5 + n % 2 * 10)) for n in range(99)]
    film = Film("film", Frame(""), frames, legend, "a summary", "More words. " * 10)
    show(film, picture=board_picture([1], [1], [], "a board"), address="#film/50")
    sizes = "1280x720 1024x768 1366x650 1024x691 1280x500 1024x480 1280x450 800x600 800x700"
    for width, height in (map(int, size.split("x")) for size in sizes.split()):
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
        for part, whole in (("#legend", "#help"), ("#help", "html"), ("#controls", "html")):
            assert page.evaluate(_INSIDE, [*map(page.query_selector, (part, whole))]), width
        number = page.query_selector("#log [aria-current] > :first-child")
        top, log = number.bounding_box()["y"], page.locator("#log").bounding_box()
        assert log["y"] <= top <= log["y"] + log["height"] - 20, (width, height)


def test_forced_colours_leave_the_picture_its_paper_and_show_what_is_current(page, show):
    page.emulate_media(color_scheme="dark", forced_colors="active")
    show(counting("one"), counting("two"))

    def ground(part):
        return page.eval_on_selector(part, "part => getComputedStyle(part).backgroundColor")

    assert ground("#stage") == ground("#legend svg") == "rgb(255, 255, 255)" != ground("#log")
    assert ground("#log [aria-current]") == ground("#films [aria-pressed=true]")
    assert ground("#films [aria-pressed=false]") != ground("#films [aria-pressed=true]")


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


def test_the_counter_ends_at_its_total(page, show):
    show(Film("film", Frame(""), [Frame("a"), Frame("b", continues=True)]), address="#film/1.2")
    assert page.inner_text("#counter") == "1.2 / 1.2"


def test_an_aside_is_followed_by_hand_but_not_in_play(page, show):
    near = Frame("", flash=[word("near", at=(100, 100))])
    far = Frame("", flash=[word("far", at=(1300, 1300))], aside=True)
    page.clock.install(time=0)
    show(Film("film", Frame(""), [near, far, near]), picture=LARGE, address="#film/1")
    page.clock.pause_at(10_000)
    page.keyboard.press(" ")
    page.clock.run_for(100)
    assert (drawn(page), page.evaluate("view.scrollTop")) == (["far"], 0)
    page.keyboard.type("bn")
    assert page.evaluate(_INSIDE, [*map(page.query_selector, ("#board text", "#view"))])


def test_fine_print_is_shown_larger(page, show):
    frame = Frame("", flash=[Overlay([label((700, 700), "+2", 7.5)])])
    show(Film("film", Frame(""), [frame]), picture=LARGE, address="#film/1")
    assert 7.5 * page.locator("#board").bounding_box()["width"] / LARGE.width == pytest.approx(12)


def test_a_phone_on_its_side_shows_the_whole_caption_and_opens_the_legend(page, show):
    legend = [Key("next split in queue", [circle((0, 0), 5)])] * 18
    films = [Film("film", Frame("Some words. " * 15), [], legend, "", "More words. " * 10)] * 3
    show(*films, picture=board_picture([1], [1], [], "a board"))
    for width, height in ((800, 450), (667, 375)):
        page.set_viewport_size({"width": width, "height": height})
        page.wait_for_selector("#help:not([open])")
        page.click("#help summary")
        page.wait_for_selector("#legend li")
        pairs = ("#about", "#caption"), ("#legend", "#help"), ("#help", "body")
        for pair in (*pairs, ("#controls", "body")):
            assert page.evaluate(_INSIDE, [*map(page.query_selector, pair)]), (width, pair)
        page.click("#help summary")
