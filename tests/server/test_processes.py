"""The server's processes, its start and its end."""

import json
import signal
import socket
import subprocess
import sys
from contextlib import suppress

import psutil
import pytest

from solvers.cli import serve
from solvers.server.guard import Reach
from tests.support.cli import run
from tests.support.dask_cluster import cluster as cluster
from tests.support.picking import LOOSE, PUBLIC, picking
from tests.support.serving import ENDLESS, html, serving, until
from tests.support.suites import PATIENCE, descendants, executable, is_running, wait_until


def solver(*parents):
    """The process that runs an endless program."""

    def busy():
        for each in (child for parent in parents for child in descendants(parent)):
            with suppress(psutil.Error):
                if not each.children() and sum(each.cpu_times()[:2]) > 0.8:
                    return each
        return None

    return wait_until(busy)


def is_paused(process):
    return process.status() == psutil.STATUS_STOPPED


def test_an_endless_job_makes_way_dies_with_its_visitor_and_outlives_no_server(tmp_path):
    with serving(tmp_path) as (server, door):
        with door.job("run", ENDLESS, "eager") as endless:
            first = solver(server)
            assert "2 answers" in html(door.ask("run", "{ a }."))
            until(endless, "running clingo")
            assert is_running(first)
        wait_until(lambda: not is_running(first))

        with door.job("run", ENDLESS, "eager"):
            second = solver(server)
            with door.job("run", f"{ENDLESS}a.", "other"):
                wait_until(lambda: is_paused(second))
                family = descendants(server)
                server.kill()
                wait_until(lambda: not any(map(is_running, family)))


def test_a_runner_that_is_paused_as_it_leaves_ends_with_its_parent():
    halting = "import os, signal; os._exit = lambda _: os.kill(os.getpid(), signal.SIGSTOP)"
    code = f"""from solvers.engine.workers import Workers
workers = Workers()
workers.run(exec, {halting!r}, {{}}, fresh=True)
input()"""
    with subprocess.Popen([sys.executable, "-c", code], stdin=subprocess.PIPE) as parent:
        wait_until(lambda: any(map(is_paused, descendants(parent))))
        family = descendants(parent)
        parent.kill()
    wait_until(lambda: not any(map(is_running, family)))


def test_killed_workers_cost_no_job_and_ctrl_c_leaves_nothing(tmp_path):
    with serving(tmp_path) as (server, door):
        for each in descendants(server):
            with suppress(psutil.NoSuchProcess):
                each.kill()
        assert "1 answer" in html(door.ask("run", "a."))
        assert door.ask("lint", "p(X).")[-2]["marks"][0]["level"] == "error"
        with door.job("run", ENDLESS) as endless:
            solver(server).kill()
            until(endless, '"again"')
            solver(server)
            family = descendants(server)
            server.send_signal(signal.SIGINT)
            until(endless, "the server was stopped")
        assert server.wait() == 130
        assert server.stderr.read().split("\n") == ["Ctrl-C stops the server.", "interrupted", ""]
        wait_until(lambda: not any(map(is_running, family)))


def test_the_link_opens_a_browser_survives_a_restart_and_can_be_renewed(tmp_path):
    browser = executable(tmp_path, "browser", f'#!/bin/sh\necho "$1" > {tmp_path}/opened\n')
    with serving(tmp_path, env={"BROWSER": str(browser)}) as (_, first):
        wait_until(lambda: (tmp_path / "opened").exists() and (tmp_path / "opened").read_text())
    assert (tmp_path / "opened").read_text().strip() == first.link
    with serving(tmp_path, flags=["-t", 1.5]) as (_, second):
        assert second.key == first.key
        assert "time limit of 0.5 s" in html(second.ask("run", ENDLESS))
    with serving(tmp_path, flags=["--new-keys"]) as (_, third):
        assert third.fetch("", Authorization=f"Bearer {first.key}")[0] == 403
    (saved,) = tmp_path.rglob("keys/*.json")
    assert (json.loads(saved.read_text())["student"], saved.stat().st_mode & 0o77) == (third.key, 0)


def test_on_a_cluster_jobs_run_there_pause_and_survive_a_lost_worker(cluster, tmp_path):
    address, scheduler, workers, _ = cluster
    folder = picking(tmp_path / "pick", PUBLIC)
    with serving(tmp_path, folder, flags=["--cluster", address]) as (server, door):
        folder.rename(tmp_path / "gone")
        with door.job("run", ENDLESS, "eager"):
            first = solver(*workers)
            assert "Refuted" in html(door.ask("prove", LOOSE))
            (busy,) = (each for each in workers if first in descendants(each))
            busy.kill()
            wait_until(lambda: not is_running(first))
            second = solver(*workers)
        wait_until(lambda: not is_running(second))
        assert "Passed the one test" in html(door.ask("test", LOOSE))
        scheduler.terminate()
        assert (server.wait(PATIENCE), "the scheduler is gone" in server.stderr.read()) == (3, True)


def test_without_the_extra_serve_says_how_to_get_it(monkeypatch):
    monkeypatch.setattr(serve, "find_spec", lambda name: name != "nicegui")
    ran = run("serve")
    assert (ran.code, 'pip install ".[serve]"' in ran.err) == (2, True)


def test_the_commands_that_ask_a_server_need_no_extra():
    modules = "solvers.cli.serve, solvers.cli.prove, solvers.server.client"
    code = f"import sys, {modules}; print([m for m in {serve._EXTRA} if m in sys.modules])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"


def test_a_port_that_is_taken_is_a_clear_error(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    with socket.create_server(("127.0.0.1", 0)) as taken:
        ran = run("serve", "--port", taken.getsockname()[1])
    assert (ran.code, ran.err.count("\n"), "already in use" in ran.err) == (2, 1, True)


@pytest.mark.parametrize(
    ("reach", "host", "origin", "is_admitted"),
    [
        (Reach("0.0.0.0"), "192.0.2.1:8417", "http://192.0.2.1:8417", True),
        (Reach("::"), "[2001:db8::1]:8417", None, True),
        (Reach("0.0.0.0"), f"{socket.gethostname()}:8417", None, True),
        (Reach("0.0.0.0"), "other.invalid:8417", "http://other.invalid:8417", False),
        (Reach("127.0.0.1", "https://asp.invalid/a"), "asp.invalid", "https://asp.invalid", True),
        (Reach("127.0.0.1", "https://asp.invalid"), "127.0.0.1:1", "https://asp.invalid", True),
        (Reach("127.0.0.1", "https://asp.invalid"), "asp.invalid", "https://a.asp.invalid", False),
        (Reach("127.0.0.1"), "127.0.0.1:1", "://", False),
        (Reach("127.0.0.1"), "", None, False),
    ],
)
def test_the_names_that_a_server_answers_to(reach, host, origin, is_admitted):
    assert reach.admits(host, origin) == is_admitted
