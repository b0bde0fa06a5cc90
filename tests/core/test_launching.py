import subprocess
import sys

import pytest

from solvers.core.launching import python_command
from tests.support.suites import PATIENCE

LARGE_PARENT = """
import mmap
from solvers.core.errors import Stopped
from solvers.core.launching import allow_copies
from solvers.core.worker import Limits, Worker

def take(megabytes):  # only a copy of this process can find the function
    return len(bytes(megabytes << 20)) >> 20

allow_copies()
reserved = mmap.mmap(-1, 600 << 20)  # as the stacks and heaps of eight threads are
with Worker() as worker:
    for megabytes in (200, 400):
        try:
            print(worker.call(take, megabytes, limits=Limits(megabytes=300)))
        except Stopped as stop:
            print(stop.reason)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="copies and memory caps are for Linux")
def test_a_copy_has_its_whole_memory_limit_and_no_more(monkeypatch):
    monkeypatch.delenv("PUZZLINGO_NO_FORK", raising=False)
    command = python_command(f"exec({LARGE_PARENT!r})")
    printed = subprocess.check_output(command, text=True, timeout=PATIENCE)
    assert printed.split() == ["200", "memory"]
