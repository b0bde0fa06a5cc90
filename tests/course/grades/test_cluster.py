"""A real Dask scheduler and two workers, on loopback."""

import operator
import socket
from concurrent.futures import wait
from unittest import mock

import pytest

from solvers.base.errors import InputError
from solvers.course import cluster as dask_cluster
from solvers.course.grades import cluster_jobs
from solvers.course.grades.jobs import Job
from solvers.engine.program import from_text
from tests.support.classes import GRADE, WRONG, gated, grades
from tests.support.cli import run
from tests.support.dask_cluster import cluster as cluster
from tests.support.picking import LOOSE, PUBLIC, RIGHT, picking
from tests.support.suites import (
    PATIENCE,
    PICK,
    descendants,
    is_running,
    pick_suite,
    started,
    wait_until,
    write,
)

distributed = pytest.importorskip("distributed")


@pytest.fixture
def course(tmp_path, monkeypatch):
    texts = [PICK, WRONG, "a b", gated(tmp_path), PICK + "a.", WRONG + "a."]
    files = {f"class/group-{number}.lp": text for number, text in enumerate(texts)}
    monkeypatch.chdir(write(pick_suite(tmp_path / "course"), files))
    return tmp_path / "course"


def waiting_process(folder):
    """The process of the gated encoding, once it has begun."""
    begun = folder / "begun"
    return int(wait_until(lambda: begun.exists() and begun.read_text()))


def kill_the_busy(workers, folder):
    waiting = waiting_process(folder)
    (busy,) = (w for w in workers if waiting in (child.pid for child in descendants(w)))
    family = descendants(busy)
    (folder / "begun").unlink()
    busy.kill()
    wait_until(lambda: not any(map(is_running, family)))


def connected(address, plain_allowed=False):
    route = dask_cluster.route_to(address, dask_cluster.Tls(), plain_allowed, "the model")
    return cluster_jobs.connected(route)


def lose_the_connection_while_fetching(address):
    async def cut(*_, **__):
        raise distributed.comm.CommClosedError("Stream is closed")

    with pytest.MonkeyPatch.context() as patch, connected(address) as executor:
        patch.setattr(distributed.Client, "_gather", cut)
        future = executor.submit(Job("key", operator.is_, from_text("a.", "a.lp"), ()))
        assert wait([future], PATIENCE).done
        with pytest.raises(InputError, match="the scheduler is gone"):
            executor.result(future)


def test_losing_workers_changes_no_grade_and_losing_the_scheduler_is_an_error(course, cluster):
    address, scheduler, workers, another = cluster
    flags = "--allow-scripts", "--cluster", address
    with started(*GRADE, "-o", "remote", *flags) as grading:
        kill_the_busy(workers, course.parent)
        (course.parent / "gate").touch()
        _, err = grading.communicate(timeout=PATIENCE)
    assert grading.returncode == 0, err
    assert run(*GRADE, "-o", "local", "--allow-scripts", "-j", 1).code == 0
    assert [row["passed"] for row in grades(course / "remote").values()] == list("210221")
    assert grades(course / "remote") == grades(course / "local")
    assert "What went wrong" in (course / "remote/students/group-1-feedback.html").read_text()

    # Proofs and repairs travel too, though no worker can read the assignment's folder by its name.
    write(picking(course / "task", PUBLIC).parent, {"two/right.lp": RIGHT, "two/loose.lp": LOOSE})
    patient = "--refute-time", 60, "--repair-time", 20
    assert run("grade", "two", "-a", "task", "-o", "proofs", *flags, *patient).code == 0
    assert [row["proof"] for row in grades(course / "proofs").values()] == ["refuted", "proved"]
    assert "no banned item is picked" in (course / "proofs/index.html").read_text("utf-8")

    # A job under which one worker after another dies is left open, and the class is finished.
    for name in ("begun", "gate"):
        (course.parent / name).unlink()
    write(course, {"class/group-3.lp": gated(course.parent) + "b.", "one/n1.lp": "n(1)."})
    with started(*GRADE, "-o", "remote", *flags, "-i", "one") as grading:
        for _ in range(2):
            kill_the_busy(workers, course.parent)
            workers.append(another())
        _, err = grading.communicate(timeout=PATIENCE)
    assert grading.returncode == 3, err
    verdicts = [row["verdict"] for row in grades(course / "remote").values()]
    assert verdicts == ["pass", "pass", "fail", "ungraded", "pass", "pass"]
    assert "one Dask worker after another died" in err

    lose_the_connection_while_fetching(address)

    with started(*GRADE, "-o", "again", *flags) as grading:
        waiting_process(course.parent)
        scheduler.kill()
        _, err = grading.communicate(timeout=PATIENCE)
    assert grading.returncode == 2
    assert [line for line in err.splitlines() if "no workers yet" not in line][1:] == [
        f"error: {address}: the scheduler is gone; the results so far are saved"
    ]


def test_an_unreachable_scheduler_is_a_clear_error(course, monkeypatch):
    monkeypatch.setattr(dask_cluster, "CONNECT_SECONDS", 0.3)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        ran = run(*GRADE, "-o", "out", "--cluster", address)
    assert (ran.code, ran.err.count("\n")) == (2, 1)
    assert f"{address}: no Dask scheduler answers" in ran.err


@pytest.mark.parametrize("address", ["odd://127.0.0.1:1", "127.0.0.1:port", "127.0.0.1"])
def test_a_malformed_address_is_refused(course, address):
    ran = run(*GRADE, "-o", "out", "--cluster", address)
    assert ran.code == 2
    assert ran.err == f"error: {address}: expected an address such as tls://host:8786\n"


@pytest.fixture
def client(monkeypatch):
    """Stands in for Dask's client, so that nothing is opened."""
    client = mock.Mock()
    monkeypatch.setattr(distributed, "Client", client)
    return client


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("tcp://head.invalid:8786", "--allow-plain-tcp"),
        ("192.0.2.1:8786", "--allow-plain-tcp"),
        ("ws://127.0.0.1.invalid:8786", "--allow-plain-tcp"),
        ("tls://head.invalid:8786", "TLS needs --tls-ca-file"),
        ("tcp://127.0.0.1:8786 --tls-cert class/group-0.lp", "need an address such as tls://"),
        ("head.invalid:8786 --tls-ca-file gone.pem", "gone.pem: no such file"),
        ("head.invalid:1 --tls-ca-file class/group-0.lp --tls-cert class/group-0.lp", "be PEM"),
    ],
)
def test_an_unsafe_way_is_refused_before_connecting(course, client, flags, cause):
    ran = run(*GRADE, "-o", "out", "--cluster", *flags.split())
    assert (ran.code, client.called, (course / "out").exists()) == (2, False, False)
    assert cause in ran.err


@pytest.mark.parametrize("address", ["tcp://localhost:8786", "127.0.0.2:1", "tcp://[::1]:8786"])
def test_behind_loopback_no_job_leaves_the_machine_unasked(client, address):
    def hosts_of_a_job(workers, plain_allowed=False):
        client.return_value.nthreads.return_value = dict.fromkeys(workers, 1)
        with connected(address, plain_allowed) as executor:
            executor.submit(Job("key", operator.is_, from_text("a.", "a.lp"), ()))
        return client.return_value.submit.call_args.kwargs["workers"]

    assert hosts_of_a_job([]) == hosts_of_a_job(["tcp://127.0.0.1:2"]) == ["127.0.0.1"]
    assert hosts_of_a_job(["tcp://192.0.2.1:2"], plain_allowed=True) is None
    with pytest.raises(InputError, match=r"to its worker tcp://192\.0\.2\.1:2 unencrypted"):
        hosts_of_a_job(["tcp://127.0.0.1:2", "tcp://192.0.2.1:2"])


def test_the_flags_go_before_dasks_own_settings(tmp_path, client, monkeypatch):
    monkeypatch.setattr(distributed.Security, "_get_tls_context", lambda *_: "a context")
    key = write(tmp_path, {"key.pem": ""}) / "key.pem"
    files = {"ca-file": "ca.pem", "client.cert": "cert.pem", "client.key": "other.pem"}
    client.return_value.nthreads.return_value = {"tls://192.0.2.1:2": 1}
    with dask_cluster.dask.config.set({f"distributed.comm.tls.{k}": v for k, v in files.items()}):
        route = dask_cluster.route_to("head.invalid:1", dask_cluster.Tls(client_key=key), False, "")
    with cluster_jobs.connected(route):
        assert client.call_args.args == ("tls://head.invalid:1",)
    used = client.call_args.kwargs["security"].get_tls_config_for_role("client")
    assert (used["ca_file"], used["cert"], used["key"]) == ("ca.pem", "cert.pem", str(key))
