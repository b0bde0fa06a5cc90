"""Quick runs share a process, and nothing of one run shows in the next."""

import sys

import pytest

from tests.support.cli import spawn
from tests.support.suites import (
    ENDLESS_GROUNDING,
    ENDLESS_SOLVING,
    FILLS_MEMORY,
    PICK,
    pick_suite,
    write,
)

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs fork and a memory cap")


@pytest.mark.parametrize(
    ("second", "flags", "status", "said"),
    [
        (ENDLESS_GROUNDING, ["-t", 0.5], "timeout", "while grounding"),
        (f"n(2). {ENDLESS_SOLVING}", ["-t", 0.5], "timeout", "while solving"),
        (FILLS_MEMORY, ["--memory", 150], "error", "memory limit"),
        ("n(2).\nn(3", [], "error", "n2.lp:2"),
        ("n(2).\n:- unheard_of.", [], "success", "n2.lp:2:4: info: atom does not occur"),
        ("#const k=2. n(k). #program other. n(7).", [], "success", ""),
    ],
)
def test_a_run_between_two_quick_ones(tmp_path, second, flags, status, said):
    files = {"pick.lp": PICK, "instances/n2.lp": second, "instances/n3.lp": "#const k=3. n(k)."}
    write(pick_suite(tmp_path, (1, 2, 3)), files)
    ran = spawn("test", "-e", "pick.lp", "-j", 1, *flags, cwd=tmp_path)
    lines = [line.split()[:2] for line in ran.out.splitlines() if line.startswith("n")]
    assert lines == [["n1.lp:", "success"], ["n2.lp:", status], ["n3.lp:", "success"]]
    assert said in ran.out + ran.err
