"""Settings for every test."""

import gc
import os

import pytest
from hypothesis import HealthCheck, settings

from solvers.engine.workers import Workers

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, since many tests wait for another process."""
    return (os.cpu_count() or 1) + 1


def pytest_collection_finish():
    """Or the collector of garbage would go through all test modules again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="module")
def workers():
    with Workers() as shared:
        yield shared
