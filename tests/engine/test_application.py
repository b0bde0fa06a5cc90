"""clingo in a Python of its own, as on Windows."""

import subprocess

import pytest

from solvers.engine.launcher import python_command

SLOW = """
import time
from solvers.engine import application
application.main = lambda *_: time.sleep({})
application.main_on_cue([], False, {})
"""


@pytest.mark.parametrize(("takes", "limit", "stopped"), [(0.2, 600, False), (60, 0, True)])
def test_the_cue_is_not_looked_for_before_the_limit(takes, limit, stopped):
    command = python_command(f"exec({SLOW.format(takes, limit)!a})")
    ran = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True)
    assert (ran.returncode != 0, ran.stderr) == (stopped, b"\0")
