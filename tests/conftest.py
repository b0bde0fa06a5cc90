"""Settings for every test."""

import os

import pytest
from hypothesis import HealthCheck, settings

from solvers.review.repair import confirmation, suspects

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def suspects_on_request(request, monkeypatch):
    """Ranking them takes a second or two for each failure, so only tests of that do it."""
    if not request.node.get_closest_marker("suspects"):
        monkeypatch.setattr(suspects, "suspects", lambda *_: ())


@pytest.fixture(autouse=True, scope="session")
def few_samples():
    """After its proof, a repair would spend another second or two on random instances."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(confirmation, "_ENOUGH", 3)
        yield


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, since many tests wait for another process."""
    return (os.cpu_count() or 1) + 1
