"""A real Dask scheduler on loopback. Import the fixture to use it."""

import json
from contextlib import ExitStack, suppress

import pytest

from tests.support.suites import started, wait_until

LOOPBACK = "--host 127.0.0.1 --no-dashboard --dashboard-address 127.0.0.1:0".split()  # noqa: SIM905


@pytest.fixture
def cluster(tmp_path_factory):
    """The address, scheduler and workers. They run in a folder that has none of the files."""
    elsewhere = tmp_path_factory.mktemp("dask")
    env = {"DASK_LOGGING__DISTRIBUTED": "critical", "DASK_TEMPORARY_DIRECTORY": str(elsewhere)}
    env["DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES"] = "1"  # by default a job may kill three

    def address():
        with suppress(OSError, ValueError):
            return json.loads((elsewhere / "address.json").read_text())["address"]

    with ExitStack() as stack:

        def dask(line):
            command = started(*line.split(), *LOOPBACK, cwd=elsewhere, env=env, module="dask")
            return stack.enter_context(command)

        scheduler = dask("scheduler --port 0 --scheduler-file address.json")
        line = f"worker {wait_until(address)} --nthreads 1 --no-nanny"
        yield address(), scheduler, [dask(line), dask(line)], lambda: dask(line)
