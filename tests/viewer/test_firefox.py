"""The pages in Firefox, from file://: a small one, and one that is large enough to be zipped."""

from tests.support.cli import ROOT, run
from tests.support.firefox import firefox


def test_the_pages(tmp_path):
    small, large = tmp_path / "small.html", tmp_path / "large.html"
    run("explain", ROOT / "instances/light/unique_22x22.lp", "--html", small)
    grid = "/".join(["3" + "4" * 18 + "3", *["4" * 20] * 18, "3" + "4" * 19])
    run("steps", "bridges", grid, "--max-steps", "3000", "--html", large)
    assert 'type="application/json">"' in large.read_text(encoding="utf-8")

    with firefox(tmp_path / "profile") as tab:
        tab.open(small.as_uri(), 320, 640)
        for key in ("n", "n", "n", "Left"):
            tab.press(key)
        assert tab.value("counter.textContent").startswith("2 / ")
        assert tab.value("document.documentElement.scrollWidth") <= 320
        assert tab.value("rows.firstChild.getBoundingClientRect().height") >= 11
        tab.until("location.hash.endsWith('/2')")
        tab.reload()
        assert tab.value("counter.textContent").startswith("2 / ")
        top = tab.value("view.scrollTop")
        tab.press("Down")
        assert tab.value("view.scrollTop") > top
        tab.press("End")
        assert tab.value("sentence.textContent").endswith("The board is solved.")

        tab.open(large.as_uri())
        assert tab.value("board.querySelectorAll('circle').length") == 400
        tab.press(" ")
        tab.until("!counter.textContent.startsWith('0 ')")
        tab.press("End")
        assert tab.value("counter.textContent") == "3,001 / 3,001"
        assert tab.value("kind.textContent") == "limit"
