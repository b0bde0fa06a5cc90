"""The student's whole path and the workbench, in Chromium."""

import pytest

from tests.support.browser import opened
from tests.support.picking import LOOSE, MANIFEST, PUBLIC, RIGHT, picking
from tests.support.serving import ENDLESS, html, serving

PROGRAM, INSTANCE = "#program-editor .cm-content", "#instance-editor .cm-content"
PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
SLIP = "1 { pick(I) : item(I) } 1.\n:- pick(I), banned(I), I > 1.\n#show pick/1.\n"


def write(page, text):
    page.focus(PROGRAM)
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(text)


def shown(page, slot, words):
    """The text of a slot, once it has these words and the job has ended."""
    page.locator(f"#{slot}", has_text=words).wait_for()
    page.wait_for_selector("#working", state="hidden")
    return page.inner_text(f"#{slot}")


def marked(page):
    return page.locator(".blamed-line").all_inner_texts()


def tab_to(page, selector):
    """By the keyboard alone."""
    for _ in range(40):
        page.keyboard.press("Tab")
        if page.evaluate("(wanted) => document.activeElement.matches(wanted)", selector):
            return page.keyboard.press("Enter")
    pytest.fail(f"Tab never reaches {selector}")


@pytest.fixture(scope="module")
def workbench(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("workbench")) as (_, door):
        yield door


def test_from_the_template_to_the_file_to_hand_in_by_keyboard(tmp_path):
    files = {"assignment.toml": f'hints = "edit"\n{MANIFEST}', "template.lp": "% Pick one.\n"}
    folder, fetched = picking(tmp_path / "pick", PUBLIC, files), set()
    with opened("ERR_CONNECTION") as page:
        page.on("request", lambda request: fetched.add(request.url.split("/")[2]))
        with serving(tmp_path, folder) as (_, door):
            page.goto(door.link)
            assert "item(1..2)." in shown(page, "instance", "item")
            assert page.inner_text(PROGRAM).strip() == "% Pick one."
            write(page, SLIP)
            page.keyboard.press("Control+Enter")
            shown(page, "verdict", "Passed the one test")

            tab_to(page, "#prove")
            assert "no banned item is picked" in shown(page, "findings", "counterexample")
            assert marked(page) == [SLIP.split("\n")[1]]
            tab_to(page, "#keep")
            tab_to(page, "#test")
            shown(page, "verdict", "Passed 1 of 2")

            tab_to(page, "#hint")
            steps = [shown(page, "hints", "line 2")]
            for _ in range(2):
                tab_to(page, "#next-hint")
                steps.append(page.inner_text("#hints"))
            assert ["has to go" in each for each in steps] == [False, True, True]
            assert ["+:- pick(I), banned(I)." in each for each in steps] == [False, False, True]
            assert page.is_hidden("#next-hint")
            write(page, RIGHT)
            assert page.is_visible("#stale")

        page.keyboard.press("Control+Enter")
        shown(page, "problem", "cannot be reached")
        with serving(tmp_path, folder) as (_, again):
            assert again == door
            page.reload()
            page.click("#run")
            shown(page, "verdict", "No answer")
            page.select_option("#instances", "public/open.lp")
            assert page.is_visible("#stale")
            page.click("#test")
            shown(page, "verdict", "Passed all 2 tests")
            page.click("#prove")
            shown(page, "verdict", "Proved")
            with page.expect_download() as download:
                tab_to(page, "#download")
            assert download.value.suggested_filename == "pick.lp"
            assert download.value.path().read_text() == RIGHT

            write(page, LOOSE)  # no rule of it lets the answer pass, so a suspect is sought
            page.click("#prove")
            shown(page, "where", "Where to look")
            page.goto(door.teacher)
            assert "no banned item is picked\t1" in page.inner_text("#unmet")
    assert fetched - {""} == {door.link.split("/")[2]}


def test_lint_run_and_why(workbench):
    with opened() as page:
        page.goto(workbench.link)
        write(page, 'a("😀"). p(X) :- not a(X). b.')
        page.hover(".underlined")
        assert page.inner_text(".underlined") == "p(X) :- not a(X)."
        assert "The variable X is unsafe" in page.inner_text(".cm-tooltip")
        assert page.inner_text(".asp-string") == '"😀"'

        write(page, "{ a; b; c }.\nd :- a.\nd :- b.\n")
        page.click("#run")
        shown(page, "verdict", "8 answers")
        first = page.locator(".shown").all_inner_texts()
        page.click("#later")
        shown(page, "list", "Answer 8")
        answers = [*first, *page.locator(".shown").all_inner_texts()]
        assert (len(first), len({frozenset(each.split()) for each in answers})) == (5, 8)
        assert page.is_disabled("#later")
        assert page.evaluate("document.activeElement.id") == "later"

        write(page, "{ a; b; c }.\n:- c.")  # a question is about the text as it is now
        page.fill("#question", "c")
        page.keyboard.press("Enter")
        shown(page, "findings", "No answer satisfies c")
        assert (page.locator(".answer").count(), page.is_visible("#stale")) == (0, False)

        write(page, "{ a; b } = 1.\nd :- a.\nd :- b.\n:- e.\n{ e }.")
        page.click("#run")
        shown(page, "verdict", "2 answers")
        for atom in "ab":  # each answer has a reason of its own
            page.locator(".shown", has_text=atom).locator("button").first.focus()
            page.keyboard.press("ArrowRight")
            page.keyboard.press("Enter")
            shown(page, "findings", f"d :- {atom}.")
            assert marked(page) == ["{ a; b } = 1.", f"d :- {atom}."]
        page.fill("#question", "e")
        page.keyboard.press("Enter")
        shown(page, "findings", "No answer satisfies e")
        assert ":- e." in marked(page)

        write(page, "{ a }.\nb.\n:- a.\n:- not a.")
        page.click("#run")
        shown(page, "findings", "conflict")
        assert {":- a.", ":- not a."} <= set(marked(page)) - {"b."}

        write(page, ENDLESS)
        page.click("#run")
        page.locator("#doing", has_text="running clingo").wait_for()
        page.click("#stop")
        shown(page, "problem", "Stopped")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("{ p(1..3) }. #minimize { 1,X : q(X) }.", ">8 answers<"),
        ("{ p(1..3) } 2. #maximize { 1,X : p(X) }.", ">3 optimal answers<"),
        ("{ p(1..11) }.", ">At least 1,000 answers<"),
        ("#include <incmode>. #program check(t). :- query(t), t < 2. done(t).", ">done(2)<"),
        ("#show (1,a).", "<code>(1,a)</code>"),
        ("p(X).", "clingo cannot run this"),
    ],
)
def test_what_run_says(workbench, text, words):
    assert words in html(workbench.ask("run", text))


def test_a_program_stays_text(workbench):
    attack = "<img src=x onerror=alert(1)>`<b id=bold>`</script>"
    with opened() as page:
        page.goto(workbench.link)
        write(page, f'node("{attack}";2). edge("{attack}",2). p(X) :- X = "{attack}" + 1.')
        page.click("#run")
        assert attack in shown(page, "list", "Answer 1")
        page.click(".shown button")
        shown(page, "findings", "is a fact")
        assert page.locator("#bold, img[src=x]").count() == 0


def test_each_example_is_drawn_and_solved_on_a_phone_in_the_dark(workbench):
    with opened(color_scheme="dark", **PHONE) as page:
        page.goto(workbench.link)
        for index in range(1, 5):
            page.select_option("#example", index=index)
            page.wait_for_selector("#picture img")
            page.tap("#run")
            shown(page, "list", "Answer 1")
            assert page.locator("#list img").first.evaluate("(img) => img.naturalWidth") > 0
            assert page.locator(".trap").count() == 0
            assert page.evaluate("document.documentElement.scrollWidth") <= 360
            assert 0 < page.locator("#verdict").bounding_box()["y"] < 640
        style = "(e) => getComputedStyle(e).backgroundColor.match(/\\d+/g).map(Number)"
        assert max(page.locator("#program").evaluate(style)) < 64
