"""The queue, over jobs that do nothing until the test ends them."""

import threading

import pytest

from solvers.engine.faults import MachineFault
from solvers.engine.worker import Order
from solvers.server import fair_queue, limits
from solvers.server.fair_queue import FairQueue
from solvers.server.limits import Refusal
from tests.support.suites import wait_until


class Idler:
    def __init__(self, pool):
        self.pool, self.state, self.gate, self.failure = pool, "running", threading.Event(), None

    def run(self, order, tell):
        self.pool.starts.append(order.module)
        self.pool.workers[order.module] = self
        tell({"doing": "nothing"})
        self.gate.wait()
        if self.failure:
            raise self.failure
        tell({"html": order.module})

    def pause(self, paused):
        self.state = "paused" if paused else "running"

    def kill(self):
        self.state = "killed"
        self.gate.set()


class Scene:
    """A queue with one slot, and its pool."""

    def __init__(self):
        self.workers, self.starts, self.complaints = {}, [], []
        self.queue = FairQueue(self, 1, 1000, self.complaints.append)

    def take(self, new):
        return Idler(self)

    def put_back(self, worker):
        pass

    def join(self, name, visitor):
        return self.queue.join(name, Order(tuple, (), name), visitor, lambda: None, False)

    def reaches(self, name, state):
        wait_until(lambda: name in self.workers and self.workers[name].state == state)

    def finish(self, name, failure=None):
        self.reaches(name, "running")
        worker = self.workers.pop(name)
        worker.failure = failure
        worker.gate.set()

    def ending(self, ticket):
        events = []

        def has_ended():
            events.extend(e for e in self.queue.news(ticket) if not e.keys() & {"doing", "ahead"})
            return events and events[-1].keys() & {"end", "error"}

        wait_until(has_ended)
        return events


@pytest.fixture
def scene(monkeypatch):
    for name, seconds in {"_TICK": 0.01, "_GRACE": 0.02, "_SHORT": 1000}.items():
        monkeypatch.setattr(fair_queue, name, seconds)
    made = Scene()
    yield made
    made.queue.close("over")


@pytest.fixture
def hasty(monkeypatch):
    monkeypatch.setattr(fair_queue, "_STINT", 0.02)
    monkeypatch.setattr(fair_queue, "_doublings", lambda seconds: int(seconds > 0.05))


def test_short_jobs_run_in_the_order_of_arrival_and_know_their_place(scene):
    tickets = [scene.join(name, name) for name in "abc"]
    wait_until(lambda: scene.queue.news(tickets[2]) == [{"ahead": 2}])
    for name in "abc":
        scene.finish(name)
    assert scene.ending(tickets[2]) == [{"html": "c"}, {"end": True}]
    assert scene.starts == list("abc")


def test_a_long_job_makes_way_and_so_do_the_others_of_its_visitor(scene, hasty):
    long = scene.join("long", "eager")
    scene.reaches("long", "running")
    wait_until(lambda: long.job.ran > 0.1)
    scene.join("other", "calm")
    scene.join("more", "eager")
    wait_until(lambda: len(scene.starts) == 3)
    scene.finish("long")  # when all are long, the first goes on where it was
    assert scene.starts == ["long", "other", "more"]
    assert scene.ending(long) == [{"html": "long"}, {"end": True}]


def test_only_so_many_jobs_hold_memory_and_only_a_very_long_one_loses_its_work(
    scene, hasty, monkeypatch
):
    tickets = [scene.join(name, name) for name in "abcde"]
    wait_until(lambda: sum(each.job.ran for each in tickets) > 0.5)
    assert scene.starts == list("abcd")
    monkeypatch.setattr(fair_queue, "_VERY_LONG", 1)
    wait_until(lambda: len(scene.starts) == 5)
    wait_until(lambda: any(each.state == "killed" for each in scene.workers.values()))
    assert sum(bool(each.job.worker) for each in tickets) == 4
    (evicted,) = (each.job for each in tickets if {"again": True} in each.job.events)
    assert evicted.ran == evicted.lost > 0  # which does not count against its limit


def test_equal_jobs_share_one_run_during_it_and_after(scene):
    first, second = scene.join("a", "x"), scene.join("a", "y")
    scene.reaches("a", "running")
    scene.queue.leave(first)
    scene.finish("a")
    assert scene.ending(second) == scene.ending(scene.join("a", "z"))
    assert scene.starts == ["a"]


def test_a_visitor_who_leaves_takes_their_jobs_along(scene):
    tickets = [scene.join(name, "x") for name in "ab"]
    scene.reaches("a", "running")
    for ticket in reversed(tickets):
        scene.queue.leave(ticket)
    scene.reaches("a", "killed")
    assert (len(scene.queue), scene.starts) == (0, ["a"])


def test_a_job_is_killed_at_its_limit(scene):
    scene.queue.close("over")
    scene.queue = FairQueue(scene, 1, 0.05, scene.complaints.append)
    (error,) = scene.ending(scene.join("a", "x"))
    assert error["error"] == "stopped by the server's limit of 0.05 s for one job"
    scene.reaches("a", "killed")


def test_past_a_limit_the_refusal_says_when_to_try_again(scene, monkeypatch):
    monkeypatch.setattr(limits, "QUEUED_JOBS", limits.JOBS_OF_A_VISITOR + 1)
    for number in range(limits.JOBS_OF_A_VISITOR):
        scene.join(str(number), "eager")
    with pytest.raises(Refusal, match="limit for one visitor; try again in 5 s"):
        scene.join("more", "eager")
    scene.join("other", "calm")
    with pytest.raises(Refusal, match="the queue is full, with 9 jobs; try again in 5 s"):
        scene.join("last", "late")


def test_a_spoilt_job_is_tried_once_more_and_no_failure_is_kept_or_quoted(scene):
    ticket = scene.join("a", "x")
    scene.finish("a", MachineFault("killed"))
    scene.finish("a", MachineFault("about the model"))
    again, error = scene.ending(ticket)
    assert (again, "no fault of yours" in error["error"]) == ({"again": True}, True)
    assert "model" not in error["error"]
    assert wait_until(lambda: scene.complaints) == ["about the model"]
    ticket = scene.join("a", "x")
    scene.finish("a")
    assert scene.ending(ticket)[-1] == {"end": True}
