"""The manual's examples give what it says, and its links lead somewhere."""

import doctest
import re

import pytest

from solvers.cli.main import COMMANDS
from tests.support import transcripts
from tests.support.cli import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
STEPS = {page.name: transcripts.steps_of(page.read_text(encoding="utf-8")) for page in PAGES}


def test_the_readme_leads_to_every_page_and_command():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []
    commands = {name for group in COMMANDS.values() for name in group}
    assert commands == set(re.findall(r"`(\w+)`", readme.split("\n## ")[1])) - {"puzzlingo"}


def test_the_api_page():
    results = doctest.testfile(str(ROOT / "docs/api.md"), module_relative=False, encoding="utf-8")
    assert results.failed == 0
    assert results.attempted > 10


@pytest.mark.parametrize("page", [name for name in STEPS if STEPS[name]])
def test_transcripts(page, tmp_path, monkeypatch):
    transcripts.copy_checkout(tmp_path)
    monkeypatch.chdir(tmp_path)
    if faults := transcripts.faults_of(STEPS[page]):
        pytest.fail("\n".join(faults), pytrace=False)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_no_prompt_is_left_out(page):
    prompts = re.findall(r"(?m)^[ >]*\w*\$ +(.*)", page.read_text(encoding="utf-8"))
    commands = [step for step in STEPS[page.name] if isinstance(step, transcripts.Command)]
    assert prompts == [command.line for command in commands]


@pytest.mark.parametrize(
    ("transcript", "true"),
    [
        ("$ puzzlingo count light .../...\n6 solutions", True),
        ("$ puzzlingo count light .../...\n3 solutions", False),
        ("$ puzzlingo count light .../...\n...\n6 solutions\n...", True),
        ("$ puzzlingo count light .../...\n...\nsolutions", False),
        ("$ puzzlingo solve S7/LJ\nThe solution is unique.", False),
        ("$ puzzlingo count light .../...", True),
        ("$ puzzlingo count light absent.lp", False),
    ],
)
def test_a_false_transcript_is_found(transcript, true):
    steps = transcripts.steps_of(f"```console\n{transcript}\n```\n")
    assert (not transcripts.faults_of(steps)) == true


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    text = page.read_text(encoding="utf-8")
    for link in re.findall(r"\]\(([^)\s]+)\)", text) + re.findall(r'src="([^"]+)"', text):
        name, _, anchor = link.partition("#")
        if not name.startswith("http"):
            target = page.parent / name if name else page
            assert target.exists(), link
            if anchor:
                headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
                slugs = [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
                assert anchor in slugs, link
