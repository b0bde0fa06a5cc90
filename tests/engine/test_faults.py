"""What the machine does to a run is never put down to the program."""

import os
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from solvers.base.errors import Stopped
from solvers.engine import child, family, worker
from solvers.engine.faults import LimitMet, MachineFault
from solvers.engine.worker import Limits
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


def execute(workers, text, binary=None, seconds=PATIENCE, megabytes=None, warm=False):
    job = binary, ["--outf=2"], text, seconds, 1 << 24, "#script" in text, warm
    return workers.run(child.execute, *job, limits=Limits(megabytes=megabytes))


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
def test_a_broken_wrapper(workers, tmp_path, body, said):
    wrapper = executable(tmp_path, "clingo", body)
    with pytest.raises(MachineFault, match=said):
        execute(workers, "a.", str(wrapper), seconds=0.2)


def test_a_missing_module(workers):
    with pytest.raises(MachineFault, match="No module named 'not_installed'"):
        execute(workers, script("import not_installed"))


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
def test_what_the_program_does_is_its_own(workers, text):
    assert not execute(workers, text).answered


def test_a_script_that_sleeps_times_out(workers):
    assert execute(workers, script("import time; time.sleep(600)"), seconds=0.1).stop == "time"


def test_a_crash_on_being_stopped_is_still_a_timeout(workers, tmp_path):
    """clingo sums up within its signal handler, whatever it was in the middle of."""
    body = "#!/bin/sh\nulimit -c 0; trap 'kill -SEGV $$' TERM; while :; do :; done"
    wrapper = executable(tmp_path, "clingo", body)
    finished = execute(workers, "a.", str(wrapper), seconds=0.2)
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
def test_a_signal_from_outside(workers, victim, name):
    with ThreadPoolExecutor(1) as threads:
        runner = psutil.Process(threads.submit(workers.run, os.getpid).result())
        run = threads.submit(execute, workers, ENDLESS_GROUNDING)
        (clingo,) = wait_until(runner.children)
        wait_until(lambda: clingo.cpu_times().user > 0.02)
        victims = {"clingo": clingo, "runner": runner, "supervisor": runner.parent()}
        victims[victim].send_signal(getattr(signal, name))
        assert isinstance(run.exception(PATIENCE), MachineFault)


@pytest.mark.parametrize("said", ["INTERRUPTED by signal!", "Sending shutdown signal..."])
def test_a_crash_on_a_signal_from_outside_is_the_machines(workers, tmp_path, said):
    body = f"#!/bin/sh\nulimit -c 0; echo '*** Info : (clingo): {said}' >&2; kill -SEGV $$"
    with pytest.raises(MachineFault, match="signal from outside"):
        execute(workers, "a.", str(executable(tmp_path, "clingo", body)))


def test_a_bus_error_that_a_shell_reports_is_the_machines_even_with_a_script(workers, tmp_path):
    wrapper = executable(tmp_path, "clingo", f"#!/bin/sh\necho [; exit {128 + signal.SIGBUS}")
    with pytest.raises(MachineFault, match="bus error"):
        execute(workers, script("pass"), str(wrapper))
    with pytest.raises(MachineFault, match="bus error"):
        workers.run(os._exit, 128 + signal.SIGBUS)


def test_a_crash_of_the_job_is_its_own(workers):
    with pytest.raises(Stopped, match="signal 6") as stop:
        workers.run(os.abort)
    assert not isinstance(stop.value, MachineFault)


def test_a_worker_that_is_held_still(workers):
    with pytest.raises(MachineFault, match="stood still"):
        workers.run(signal.raise_signal, signal.SIGSTOP, limits=Limits(0.1))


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


def test_a_job_has_its_memory_whatever_ran_before(workers):
    limits, job = Limits(megabytes=300), "len(bytes(200 << 20))"
    for run in (
        lambda: workers.run(eval, job, {}, limits=limits) == 200 << 20,
        lambda: len(list(workers.stream(eval, f"[{job}]", {}, limits=limits))) == 1,
        lambda: execute(workers, script(job), megabytes=300).answered,
    ):
        workers.dedicate(run)
        workers.run(exec, HOARD, {})
        assert run()
    assert execute(workers, script("bytes(400 << 20)"), megabytes=300).stop == "memory"


def test_two_owners_share_no_process(workers):
    def processes(owner):
        workers.dedicate(owner)
        assert execute(workers, "a.", warm=True).answered
        runner = psutil.Process(workers.run(os.getpid))
        return {runner, *runner.children()}

    first = processes("ann")
    assert len(first) == 2
    assert processes("ann") & first
    assert not processes("bo") & first
    assert not any(process.is_running() for process in first)


def test_the_family_is_a_process_with_all_its_descendants(workers):
    workers.dedicate("family")
    assert execute(workers, "a.", warm=True).answered
    supervisor, runner = workers.run(os.getppid), workers.run(os.getpid)
    (clingo,) = psutil.Process(runner).children()
    assert set(family.pids(supervisor)) == {supervisor, runner, clingo.pid}
    workers.restart()
    assert (family.pids(supervisor), family.cpu_seconds(supervisor)) == ([], None)


def test_memory_is_watched_where_the_system_has_no_cap(workers, monkeypatch):
    monkeypatch.setattr(worker, "_SYSTEM_CAPS_MEMORY", False)
    hoard = "import time; hoard = b'x' * (200 << 20); time.sleep({})"
    limits = Limits(megabytes=150)
    for job in (
        lambda: workers.run(exec, hoard.format(PATIENCE), {}, limits=limits),
        lambda: execute(workers, script(hoard.format(PATIENCE)), megabytes=150),
    ):
        with pytest.raises(LimitMet, match="memory limit of 150 MB") as stop:
            job()
        assert stop.value.reason == "memory"
    assert execute(workers, script(hoard.format(0.6)), megabytes=400).answered
    # Addresses that are never used do not count, as they would under the system's cap.
    assert workers.run(eval, "len(bytes(900 << 20))", {}, limits=limits) == 900 << 20
