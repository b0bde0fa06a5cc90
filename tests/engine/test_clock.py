"""The clock on a simulated machine."""

import pytest

from solvers.engine import clock
from solvers.engine.clock import GLANCE, Clock


def simulate(monkeypatch, share, pause=0, measurable=True):
    """Work under a limit of 3 s, at this share of a processor, with a pause after one second.

    Gives the clock, the time that passed outside the pause, and the processor time.
    """
    now = awake = cpu = 0
    monkeypatch.setattr(clock, "perf_counter", lambda: now)
    timer = Clock(3, lambda: 70 + int(cpu * 100) / 100 if measurable else None)
    while not timer.expired():
        now, awake, cpu = now + GLANCE, awake + GLANCE, cpu + GLANCE * share
        if awake >= 1:
            now, pause = now + pause, 0
    return timer, awake, cpu


@pytest.mark.parametrize("pause", [0, 16, 36_000])
@pytest.mark.parametrize("share", [1, 0.5, 0.1, 0.02])
def test_work_gets_its_processor_time_however_long_that_takes(monkeypatch, share, pause):
    timer, _, cpu = simulate(monkeypatch, share, pause)
    assert cpu == pytest.approx(3, abs=0.15)
    assert timer.seconds() == pytest.approx(3, abs=0.6)
    assert not timer.stalled


def test_several_threads_get_as_long_as_one(monkeypatch):
    assert simulate(monkeypatch, 4)[1] == pytest.approx(3, abs=0.15)


@pytest.mark.parametrize("share", [0, 0.002])
def test_work_that_only_waits_is_stalled(monkeypatch, share):
    timer, awake, _ = simulate(monkeypatch, share, pause=16)
    assert timer.stalled
    assert 3 < awake < 6


def test_without_processor_times_a_pause_still_does_not_count(monkeypatch):
    assert simulate(monkeypatch, 1, pause=16, measurable=False)[1] == pytest.approx(3, abs=0.5)
