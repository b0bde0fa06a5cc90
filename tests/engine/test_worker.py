import itertools
import os
import subprocess
import sys
import threading
import time
from functools import partial

import psutil
import pytest

from solvers.base.errors import InputError, Stopped
from solvers.base.limits import check_size
from solvers.engine.faults import MachineFault
from solvers.engine.launcher import python_command
from solvers.engine.supervisor import can_fork
from solvers.engine.worker import Limits
from solvers.engine.workers import Workers, as_finished
from tests.support.suites import is_running, wait_until


@pytest.fixture(params=["", "1"], ids=["fork", "no-fork"])
def workers(request, monkeypatch):
    monkeypatch.setenv("PUZZLINGO_NO_FORK", request.param)
    with Workers() as workers:
        yield workers


def test_jobs_run_in_one_other_process_until_one_asks_for_a_fresh_one(workers):
    first = workers.run(os.getpid)
    assert first != os.getpid()
    assert workers.run(os.getpid, fresh=True) == first
    assert workers.run(os.getpid) != first


def test_a_job_that_prints_does_not_disturb_its_result(workers):
    assert workers.run(os.write, 1, b"noise") == 5
    assert list(workers.stream(range, 200)) == list(range(200))


def test_an_error_arrives_as_itself(workers):
    with pytest.raises(InputError, match="at least one row"):
        workers.run(check_size, 0, 0, None)
    assert workers.run(abs, -2) == 2


def test_a_timeout_kills_the_process_and_the_next_job_gets_another(workers):
    process = psutil.Process(workers.run(os.getpid))
    with pytest.raises(Stopped, match=r"time limit of 0\.1 s") as stop:
        workers.run(time.sleep, 600, limits=Limits(0.1))
    assert stop.value.reason == "time"
    wait_until(lambda: not is_running(process))
    assert workers.run(abs, -2) == 2


def test_a_crash_is_reported_and_survived(workers):
    with pytest.raises(Stopped) as stop:
        workers.run(os._exit, 7)
    assert stop.value.reason == "crash"
    assert workers.run(abs, -2) == 2


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_the_memory_cap_holds_for_its_job_only(workers):
    job = "len(bytes(900 << 20))"
    with pytest.raises(Stopped, match="memory limit of 600 MB"):
        workers.run(eval, job, {}, limits=Limits(megabytes=600))
    assert workers.run(abs, -2, limits=Limits(megabytes=600)) == 2
    assert workers.run(eval, job, {}) == 900 << 20


def test_psutil_is_loaded_only_to_measure():
    code = """from solvers.engine.workers import Workers
with Workers() as workers:
    workers.run(abs, 1)
print("psutil" in sys.modules)"""
    assert subprocess.check_output(python_command(code), text=True) == "False\n"


def test_processor_time_adds_up_across_processes(workers):
    for _ in range(2):
        workers.run(exec, "import time\nwhile time.process_time() < 0.1: pass", {})
        workers.restart()
    assert workers.cpu_seconds() > 0.15


def test_an_abandoned_stream_stops_its_job(workers):
    process = psutil.Process(workers.run(os.getpid))
    endless = workers.stream(itertools.count)
    assert [next(endless), next(endless)] == [0, 1]
    endless.close()
    wait_until(lambda: not is_running(process))


def test_closing_ends_the_process_for_good(workers):
    process = psutil.Process(workers.run(os.getpid))
    workers.close()
    wait_until(lambda: not is_running(process))
    with pytest.raises(Stopped, match="closed"):
        workers.run(abs, 1)


def test_results_in_parallel_keep_their_order():
    def task(number):
        time.sleep(0.05 if number == 0 else 0)
        return number * 2

    assert list(Workers(3).map(task, range(100))) == list(range(0, 200, 2))


def test_items_are_drawn_only_a_little_ahead():
    items = itertools.count()
    results = Workers(2).map(lambda number: number, items)
    assert next(results) == 0
    results.close()
    assert next(items) < 100


def test_an_error_in_parallel_comes_in_its_turn():
    results = Workers(2).map(lambda number: 6 // number, [3, 0, 1])
    assert next(results) == 2
    with pytest.raises(ZeroDivisionError):
        next(results)


@pytest.mark.skipif(not can_fork(), reason="without fork, to clear a process is to end it")
def test_a_process_is_handed_on_with_nothing_of_its_earlier_jobs():
    def marked(_):
        return workers.run(os.getppid), workers.run(os.getenv, "MARK")

    with Workers(2) as workers:
        workers.run(exec, "import os; os.environ['MARK'] = 'set'")
        supervisor, mark = marked(None)
        assert (mark, list(workers.map(marked, [0]))) == ("set", [(supervisor, None)])
        assert marked(None) == (supervisor, None)


def test_a_slow_task_holds_up_no_other():
    gate = threading.Event()
    with Workers(2) as pool:
        submit = partial(pool.submit, lambda number: number or gate.wait())
        ended = as_finished(submit, range(4), window=2)
        assert [next(ended)[0] for _ in range(3)] == [1, 2, 3]
        gate.set()
        assert [(item, future.result()) for item, future in ended] == [(0, True)]


def test_closing_a_pool_ends_its_tasks():
    with Workers(1) as pool:
        running = pool.submit(lambda seconds: pool.run(time.sleep, seconds), 600)
        waiting = pool.submit(lambda number: number, 1)
        wait_until(running.running)
    assert isinstance(running.exception(), MachineFault)
    assert waiting.cancelled()
