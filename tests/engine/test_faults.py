"""What the machine does to a run is never put down to the program."""

import os
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from solvers.base.errors import Stopped
from solvers.engine import child, launcher
from solvers.engine.faults import MachineFault
from solvers.engine.worker import Limits, Worker
from tests.support.suites import (
    ENDLESS_GROUNDING,
    PATIENCE,
    PICK,
    descendants,
    executable,
    pick_suite,
    started,
    wait_until,
    write,
)

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs signals and a memory cap")

HOARD = "import sys; sys.hoard = bytearray(150 << 20)"


@pytest.fixture(scope="module")
def worker():
    with Worker(("solvers.engine.resident", "solvers.engine.child")) as shared:
        yield shared


def execute(worker, text, binary=None, seconds=PATIENCE, megabytes=None, warm=False):
    job = binary, ["--outf=2"], text, seconds, 1 << 24, "#script" in text, warm
    return worker.call(child.execute, *job, limits=Limits(megabytes=megabytes))


def script(code):
    return f"#script (python)\n{code}\n#end.\n"


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("#!/bin/sh\nexec /no/clingo", "exited with 127: .*not found"),
        ("#!/bin/sh\nexit 0", "exited with 0 without a result"),
        ("#!/bin/sh\necho 'no licence' >&2; exit 65", "exited with 65: no licence"),
        ("#!/bin/sh\nkill -KILL $$", "died of signal 9"),
        ("#!/bin/sh\nexec sleep 600", "stood still"),
        ("#!/no/interpreter", "cannot run"),
    ],
)
def test_a_broken_wrapper(worker, tmp_path, body, said):
    wrapper = executable(tmp_path, "clingo", body)
    with pytest.raises(MachineFault, match=said):
        execute(worker, "a.", str(wrapper), seconds=0.2)


def test_a_missing_module(worker):
    with pytest.raises(MachineFault, match="No module named 'not_installed'"):
        execute(worker, script("import not_installed"))


@pytest.mark.parametrize(
    "text",
    [
        "a :- ",
        'a(X,"ModuleNotFoundError: INTERRUPTED by signal") :- not b(X).',
        script("1 / 0"),
        script("import os; os._exit(3)"),
        script("import os; os.abort()"),
    ],
)
def test_what_the_program_does_is_its_own(worker, text):
    assert not execute(worker, text).answered


def test_a_script_that_sleeps_times_out(worker):
    assert execute(worker, script("import time; time.sleep(600)"), seconds=0.1).stop == "time"


def test_a_crash_on_being_stopped_is_still_a_timeout(worker, tmp_path):
    """clingo sums up within its signal handler, whatever it was in the middle of."""
    body = "#!/bin/sh\nulimit -c 0; trap 'kill -SEGV $$' TERM; while :; do :; done"
    wrapper = executable(tmp_path, "clingo", body)
    finished = execute(worker, "a.", str(wrapper), seconds=0.2)
    assert (finished.stop, finished.code) == ("time", -signal.SIGSEGV)


@pytest.mark.parametrize(
    ("victim", "name"),
    [
        ("clingo", "SIGTERM"),
        ("clingo", "SIGKILL"),
        ("clingo", "SIGBUS"),
        ("runner", "SIGBUS"),
        ("runner", "SIGTERM"),
        ("supervisor", "SIGKILL"),
    ],
)
def test_a_signal_from_outside(worker, victim, name):
    runner = psutil.Process(worker.call(os.getpid))
    with ThreadPoolExecutor() as threads:
        run = threads.submit(execute, worker, ENDLESS_GROUNDING)
        (clingo,) = wait_until(runner.children)
        wait_until(lambda: clingo.cpu_times().user > 0.02)
        victims = {"clingo": clingo, "runner": runner, "supervisor": runner.parent()}
        victims[victim].send_signal(getattr(signal, name))
        assert isinstance(run.exception(PATIENCE), MachineFault)


def test_a_bus_error_that_a_shell_reports_is_the_machines_even_with_a_script(worker, tmp_path):
    wrapper = executable(tmp_path, "clingo", f"#!/bin/sh\necho [; exit {128 + signal.SIGBUS}")
    with pytest.raises(MachineFault, match="bus error"):
        execute(worker, script("pass"), str(wrapper))
    with pytest.raises(MachineFault, match="bus error"):
        worker.call(os._exit, 128 + signal.SIGBUS)


def test_a_crash_of_the_job_is_its_own(worker):
    with pytest.raises(Stopped, match="signal 6") as stop:
        worker.call(os.abort)
    assert not isinstance(stop.value, MachineFault)


def test_a_worker_that_is_held_still(worker):
    with pytest.raises(MachineFault, match="stood still"):
        worker.call(signal.raise_signal, signal.SIGSTOP, limits=Limits(0.1))


def test_a_pause_longer_than_the_limit(tmp_path):
    slow = script("import os, time\nopen('begun', 'w')\nwhile time.process_time() < 0.3: pass")
    write(pick_suite(tmp_path, [2]), {"pick.lp": slow + PICK})
    with started("test", "-e", "pick.lp", "-t", 0.8, cwd=tmp_path) as process:
        wait_until((tmp_path / "begun").exists)
        family = [psutil.Process(process.pid), *descendants(process)]
        for member in family:
            member.suspend()
        time.sleep(2)
        for member in reversed(family):
            member.resume()
        assert process.stdout.read().startswith("n2.lp: success")


def test_a_job_has_its_memory_whatever_ran_before(worker):
    limits, job = Limits(megabytes=300), "len(bytes(200 << 20))"
    for run in (
        lambda: worker.call(eval, job, {}, limits=limits) == 200 << 20,
        lambda: len(list(worker.stream(eval, f"[{job}]", {}, limits=limits))) == 1,
        lambda: execute(worker, script(job), megabytes=300).answered,
    ):
        worker.dedicate(run)
        worker.call(exec, HOARD, {})
        assert run()
    assert execute(worker, script("bytes(400 << 20)"), megabytes=300).stop == "memory"


def test_two_owners_share_no_process(worker):
    def processes(owner):
        worker.dedicate(owner)
        assert execute(worker, "a.", warm=True).answered
        runner = psutil.Process(worker.call(os.getpid))
        return {runner, *runner.children()}

    first = processes("ann")
    assert len(first) == 2
    assert processes("ann") & first
    assert not processes("bo") & first
    assert not any(process.is_running() for process in first)


def test_ps_sees_the_family_that_proc_does(worker):
    supervisor = psutil.Process(worker.call(os.getppid))
    expected = {supervisor.pid, *(process.pid for process in supervisor.children(recursive=True))}
    assert set(launcher.family(supervisor.pid)) == expected
    assert set(launcher._from_ps(supervisor.pid)) == expected
