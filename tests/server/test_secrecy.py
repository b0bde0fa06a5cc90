"""No response has a marker of the model, the space or a secret test, or a hint above its level."""

import json
import os
import re

import pytest

from tests.support.cli import run
from tests.support.planted import MANIFEST, OF_THE_MODEL, OF_THE_SECRETS, TOUR, WRONG, legible
from tests.support.serving import html, request, serving
from tests.support.suites import write

LEVELS = ("none", "where", "what")
SLIP = WRONG["clash"].replace("not r(X).", "r(X).").partition("#const")[0]
PROBES = (*WRONG.values(), SLIP, "", "#show X : zzreach(X). go(1,2).")


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("secrecy")


@pytest.fixture(scope="module")
def doors(home):
    for level in LEVELS:
        manifest = MANIFEST.format(level).replace("[2, 3]", "[2, 2]")
        write(home / level, TOUR | {"assignment.toml": manifest, "secret/solutions/a.json": "{"})
        write(home / level, {"view.lp": "node(X) :- not town(X)."} if level == "what" else {})
        if hasattr(os, "mkfifo"):  # to open it would never end
            os.mkfifo(home / level / "secret/instances/pipe.lp")
    with serving(home, *(home / level for level in LEVELS)) as (_, *found):
        yield dict(zip(LEVELS, found, strict=True))


def test_no_response_has_a_marker(doors, home):
    door, public = doors["what"], {"name": "two.lp", "text": None}
    said = [door.fetch("")[1], door.fetch("instance?name=two.lp")[1]]
    said += (door.fetch(f"instance?name={name}")[1] for name in ("../model.lp", "hushfile.lp"))
    for text in PROBES:
        for command in ("test", "prove", "hint", "run"):
            events = door.ask(command, text, instance=public, seconds=0.6)
            said += json.dumps([event for event in events if "keep" not in event])
    told = legible("".join(said).replace('\\"', '"'))
    assert "the tour is one loop" in told
    assert not OF_THE_MODEL.search(re.sub(r'"seal": "\w+"', "", told))
    assert not OF_THE_SECRETS.search(re.sub(r'"seal": "\w+"', "", told))
    assert "cannot be drawn: view.lp" in told
    assert str(home) not in told


@pytest.mark.parametrize("level", LEVELS)
def test_hints_end_at_the_assignments_level(doors, level, tmp_path):
    encoding = write(tmp_path, {"tour.lp": SLIP}) / "tour.lp"
    flags = "--server", doors[level].link, "-e", encoding
    ran = run("repair", *flags, "--json", "-o", tmp_path / "mended.lp")
    (found,) = ran.json_lines
    assert (ran.code, "this assignment gives" in ran.err) == (1, True)
    assert not (tmp_path / "mended.lp").exists()
    assert [each["line"] for each in found["suspects"][:1]] == [6] * (level != "none")
    sent = json.dumps(doors[level].ask("repair", SLIP, files=[[encoding.as_posix(), SLIP]]))
    assert ('"words"' in sent) == ('"column": 1' in sent) == (level == "what")
    assert not ("not r(X)" in sent or OF_THE_MODEL.search(sent))
    if level != "none":
        steps = doors[level].ask("hint", SLIP)[0]["steps"]
        assert (len(steps), "not r(X)" in html(steps)) == (LEVELS.index(level), False)


def test_with_no_hints_no_line_is_named(doors, tmp_path):
    encoding = write(tmp_path, {"tour.lp": SLIP}) / "tour.lp"
    for level, is_named in (("none", False), ("where", True)):
        ran = run("refute", "--server", doors[level].link, "-e", encoding, "--boards", 9, "--json")
        assert (ran.code, "tour.lp:6" in ran.out) == (1, is_named)
        assert ("line 6" in html(doors[level].ask("test", SLIP))) == is_named
    assert doors["none"].fetch("jobs", request("hint", SLIP))[0] == 400
    assert 'id="hint"' not in doors["none"].fetch("")[1]


@pytest.mark.parametrize("file", ["template.lp", "instances/two.lp"])
def test_a_public_file_that_gives_the_model_away_stops_the_server(file, tmp_path):
    ran = run("serve", "-a", write(tmp_path, TOUR | {file: '#include "model.lp".'}), "--port", 0)
    assert (ran.code, ran.out, "which is secret" in ran.err) == (2, "", True)
