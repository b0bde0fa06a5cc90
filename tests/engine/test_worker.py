import itertools
import os
import sys
import threading
import time
from functools import partial

import psutil
import pytest

from solvers.base.errors import InputError, Stopped
from solvers.base.limits import check_size
from solvers.engine.faults import MachineFault
from solvers.engine.pool import Pool, as_finished, in_parallel
from solvers.engine.worker import Limits, Worker
from tests.support.suites import is_running, wait_until


@pytest.fixture(params=["", "1"], ids=["fork", "no-fork"])
def worker(request, monkeypatch):
    monkeypatch.setenv("PUZZLINGO_NO_FORK", request.param)
    with Worker() as worker:
        yield worker


def test_jobs_run_in_one_other_process_until_one_asks_for_a_fresh_one(worker):
    first = worker.call(os.getpid)
    assert first != os.getpid()
    assert worker.call(os.getpid, fresh=True) == first
    assert worker.call(os.getpid) != first


def test_a_job_that_prints_does_not_disturb_its_result(worker):
    assert worker.call(os.write, 1, b"noise") == 5
    assert list(worker.stream(range, 200)) == list(range(200))


def test_an_error_arrives_as_itself(worker):
    with pytest.raises(InputError, match="at least one row"):
        worker.call(check_size, 0, 0, None)
    assert worker.call(abs, -2) == 2


def test_a_timeout_kills_the_process_and_the_next_job_gets_another(worker):
    process = psutil.Process(worker.call(os.getpid))
    with pytest.raises(Stopped, match=r"time limit of 0\.1 s") as stop:
        worker.call(time.sleep, 600, limits=Limits(0.1))
    assert stop.value.reason == "time"
    wait_until(lambda: not is_running(process))
    assert worker.call(abs, -2) == 2


def test_a_crash_is_reported_and_survived(worker):
    with pytest.raises(Stopped) as stop:
        worker.call(os._exit, 7)
    assert stop.value.reason == "crash"
    assert worker.call(abs, -2) == 2


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_the_memory_cap_holds_for_its_job_only(worker):
    job = "len(bytes(900 << 20))"
    with pytest.raises(Stopped, match="memory limit of 600 MB"):
        worker.call(eval, job, {}, limits=Limits(megabytes=600))
    assert worker.call(abs, -2, limits=Limits(megabytes=600)) == 2
    assert worker.call(eval, job, {}) == 900 << 20


def test_processor_time_adds_up_across_processes(worker):
    for _ in range(2):
        worker.call(exec, "import time\nwhile time.process_time() < 0.1: pass", {})
        worker.restart()
    assert worker.cpu_seconds() > 0.15


def test_an_abandoned_stream_stops_its_job(worker):
    process = psutil.Process(worker.call(os.getpid))
    endless = worker.stream(itertools.count)
    assert [next(endless), next(endless)] == [0, 1]
    endless.close()
    wait_until(lambda: not is_running(process))


def test_closing_ends_the_process_for_good(worker):
    process = psutil.Process(worker.call(os.getpid))
    worker.close()
    wait_until(lambda: not is_running(process))
    with pytest.raises(Stopped, match="closed"):
        worker.call(abs, 1)


def test_results_in_parallel_keep_their_order():
    def task(_, number):
        time.sleep(0.05 if number == 0 else 0)
        return number * 2

    assert list(in_parallel(task, range(100), jobs=3)) == list(range(0, 200, 2))


def test_items_are_drawn_only_a_little_ahead():
    items = itertools.count()
    results = in_parallel(lambda _, number: number, items, jobs=2)
    assert next(results) == 0
    results.close()
    assert next(items) < 100


def test_an_error_in_parallel_comes_in_its_turn():
    results = in_parallel(lambda _, number: 6 // number, [3, 0, 1], jobs=2)
    assert next(results) == 2
    with pytest.raises(ZeroDivisionError):
        next(results)


def test_a_slow_task_holds_up_no_other():
    gate = threading.Event()
    with Pool(2) as pool:
        submit = partial(pool.submit, lambda _, number: number or gate.wait())
        ended = as_finished(submit, range(4), window=2)
        assert [next(ended)[0] for _ in range(3)] == [1, 2, 3]
        gate.set()
        assert [(item, future.result()) for item, future in ended] == [(0, True)]


def test_closing_a_pool_ends_its_tasks():
    with Pool(1) as pool:
        running = pool.submit(lambda worker, seconds: worker.call(time.sleep, seconds), 600)
        waiting = pool.submit(lambda _, number: number, 1)
        wait_until(running.running)
    assert isinstance(running.exception(), MachineFault)
    assert waiting.cancelled()
