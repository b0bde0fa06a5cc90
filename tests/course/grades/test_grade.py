"""One class of Light Up encodings from end to end, and its pages in a browser."""

import pytest

from tests.support.browser import page  # noqa: F401
from tests.support.classes import grades, zipped
from tests.support.cli import ROOT, run
from tests.support.suites import solution, write


def encoding(name):
    return next((ROOT / "tests/encodings").glob(f"light-*/{name}.lp")).read_text()


HOSTILE = "<img src=x onerror=alert(1)>"
SQUARE = "rows(2). cols(2). "
SUITE = {
    "handout.lp": encoding("rays"),
    "instances/open.lp": SQUARE,
    "solutions/open.json": solution("light(1,1) light(2,2)", "light(1,2) light(2,1)"),
    "instances/zero.lp": SQUARE + "digit(1,1,0).",
    "solutions/zero.json": solution("light(2,2)"),
}
CLASS = {
    "Zoë Müller_31_assignsubmission_file/light.lp": encoding("segments"),
    "copycat.lp": encoding("segments").replace("seg", "run").replace("X", "Row"),
    "lucky.lp": encoding("rows_cols_swapped"),
    "=1+1.lp": f"% </li></script>{HOSTILE}\n{encoding('no_digit0')}",
    "broken.zip": zipped({f"{HOSTILE}/light.lp": f"a b {HOSTILE}"}),
    "own-answers/light.lp": "#show light/2.",
    "own-answers/instances/open.lp": "",
    "own-answers/solutions/open.json": solution(""),
    "runaway.lp": encoding("pairs") + f'#show ("{"x" * 9000}",1..2000) : digit(_,_,0).',
    "script.lp": "#script (python)\nopen('ran', 'w')\n#end.\n" + encoding("rays"),
}


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    folder = write(tmp_path_factory.mktemp("course"), {**SUITE, "class.zip": zipped(CLASS)})
    paths = ["-i", folder / "instances", "-s", folder / "solutions", "-o", folder / "out"]
    flags = ["--refute", "light", "--refute-time", 1.5, "--template", "handout.lp", "-j", 2]
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        ran = run("grade", "class.zip", "--name", "light.lp", *paths, *flags)
    assert ran.code == 0, ran.err
    assert "copycat: pass, 2 of 2\n" in ran.out
    assert "3 pass, 4 fail, 1 invalid; 1 refuted; 1 similar pair\n" in ran.out
    return folder / "out"


def test_the_grades(out):
    columns = "passed", "total", "verdict", "refute"
    assert {name: " ".join(map(row.get, columns)).strip() for name, row in grades(out).items()} == {
        "'=1+1": "1 2 fail",
        "broken": "0 2 fail",
        "copycat": "2 2 pass not refuted",
        "lucky": "2 2 pass refuted",
        "own-answers": "0 2 fail",
        "runaway": "1 2 fail",
        "script": "0 2 invalid",
        "Zoë Müller": "2 2 pass not refuted",
    }
    assert grades(out)["runaway"]["reason"] == "output limit on zero.lp"
    assert grades(out)["Zoë Müller"]["platform_id"] == "31"
    assert not (out.parent / "ran").exists()


def test_the_csv_is_as_excel_wants_it(out):
    data = (out / "grades.csv").read_bytes()
    first = b"\xef\xbb\xbfsubmission,passed,total,verdict,refute,reason,moodle_id,page,"
    assert data.startswith(first + b"points,max_points,timeouts,proof,partial,capped,")
    assert data.count(b"\r\n") == data.count(b"\n") == 9
    similar = (out / "similar.csv").read_text("utf-8-sig")
    assert similar.splitlines()[1].startswith("copycat,Zoë Müller,100,")


def test_a_students_page_names_no_one_else_and_no_path(out):
    rows = grades(out)
    for name, row in rows.items():
        text = (out / row["page"]).read_text("utf-8")
        others = {"copycat", "lucky", "own-answers", "runaway", "Zoë"} - {name.split()[0]}
        assert not [word for word in [*others, out.parent.name, "href"] if word in text]


def column(page, section, number):  # noqa: F811
    return page.locator(f"#{section} td:nth-child({number})").all_inner_texts()


def test_the_class_page(out, page):  # noqa: F811
    page.goto((out / "index.html").as_uri())
    assert column(page, "instances", 1) == ["zero.lp", "open.lp"]
    assert column(page, "instances", 2) == ["4 / 7", "2 / 7"]
    assert len(column(page, "slowest", 1)) == 7
    assert any(each.startswith("syntax error in line 1") for each in column(page, "submissions", 8))
    assert page.locator(".spread span").all_inner_texts() == ["3", *[""] * 4, "2", *[""] * 4, "3"]
    assert page.locator("img").count() == 0
    passed = page.locator("#submissions").get_by_role("button", name="Passed")
    passed.click()
    assert [text[0] for text in column(page, "submissions", 3)] == list("00011222")
    passed.click()
    assert [text[0] for text in column(page, "submissions", 3)] == list("22211000")
    page.get_by_text("side by side").click()
    assert page.locator("h2").all_inner_texts() == ["copycat", "Zoë Müller"]
    assert page.locator(".marked").count() == 20
    assert "not a verdict" in page.inner_text("header")


def test_the_students_pages(out, page):  # noqa: F811
    def visit(name):
        page.goto((out / "index.html").as_uri())
        page.locator("#submissions").get_by_role("link", name=name).click()
        page.wait_for_url("**/students/*")
        return page.inner_text("main")

    text = visit("=1+1")
    assert "What went wrong on zero.lp" in text
    assert f"</li></script>{HOSTILE}" in text
    page.set_viewport_size({"width": 150, "height": 667})  # narrower than the board
    # Its smallest text, the number of a row, has the size 10.
    assert page.locator("img").first.evaluate("img => 10 * img.width / img.naturalWidth") >= 11
    page.set_viewport_size({"width": 1280, "height": 720})
    assert f"{HOSTILE}/light.lp:1:3: error: syntax error" in visit("broken")
    assert page.locator("img").count() == 0
    assert "This board (" in visit("lucky")
    assert "#script is not allowed" in visit("script")
    assert "2 of 2 instances passed" in visit("Zoë")
