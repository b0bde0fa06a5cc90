"""Running jobs on the workers of a Dask scheduler."""

import logging
import pickle
import zlib
from collections.abc import Generator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from ipaddress import ip_address
from pathlib import Path
from typing import Any, NamedTuple

from solvers import __version__
from solvers.base.errors import InputError, Place
from solvers.base.lazy import lazy
from solvers.base.text import read_bytes
from solvers.course.grades import jobs
from solvers.course.grades.jobs import Executor, Job, NoResult
from solvers.engine.workers import Workers

dask: Any = lazy("dask")
distributed: Any = lazy("distributed")

CONNECT_SECONDS = 10
_EXPOSED = (
    "the model and the secret tests would travel {} unencrypted; use tls:// with --tls-ca-file, "
    "--tls-cert and --tls-key, or give --allow-plain-tcp on a network that you trust"
)


class Tls(NamedTuple):
    """The files of a client. Dask's configuration has those that are not given."""

    ca_file: Path | None = None
    client_cert: Path | None = None
    client_key: Path | None = None


class Route(NamedTuple):
    """A way to a scheduler that is fit for the model and the secret tests."""

    address: str
    security: Any  # Dask's; None leaves it to the loader in its configuration
    plain_allowed: bool

    @property
    def loopback_only(self) -> bool:
        """Whether jobs must stay on this machine."""
        return not self.plain_allowed and not _is_encrypted(self.address)


def route_to(address: str, tls: Tls, plain_allowed: bool) -> Route:
    """Check the address and the certificates. Nothing is opened, and no name is looked up."""
    if not find_spec("distributed"):
        raise InputError("--cluster needs Dask: python -m pip install distributed")
    place = Place(address)
    if any(tls) and "://" not in address:
        address = f"tls://{address}"
    try:  # a client that is given a malformed address hangs as it is cleaned up
        distributed.comm.get_address_host_port(address)
    except (ValueError, NotImplementedError):
        raise InputError("expected an address such as tls://host:8786", place) from None
    if _is_encrypted(address):
        return Route(address, _security(tls, place), plain_allowed)
    if any(tls) or dask.config.get("distributed.comm.require-encryption"):
        raise InputError("your TLS settings need an address such as tls://host:8786", place)
    if not plain_allowed and not _is_loopback(address):
        raise InputError(_EXPOSED.format("there"), place)
    return Route(address, None, plain_allowed)


def _security(tls: Tls, place: Place) -> Any:
    if not any(tls) and dask.config.get("distributed.client.security-loader"):
        return None
    given = {f"tls_{field}": str(path) for field, path in tls._asdict().items() if path}
    for path in filter(None, tls):
        read_bytes(path)  # OpenSSL would not say which file it cannot open
    try:
        security = distributed.Security(require_encryption=True, **given)
        context = security.get_connection_args("client")["ssl_context"]
    except (OSError, ValueError) as error:
        cause = f"cannot use the TLS files: {getattr(error, 'strerror', None) or error}"
        raise InputError(f"{cause}; they must be PEM, with the certificate's key", place) from None
    if not context:
        cause = "TLS needs --tls-ca-file, --tls-cert and --tls-key, or the same in Dask's settings"
        raise InputError(cause, place)
    return security


def _is_encrypted(address: str) -> bool:
    return distributed.comm.parse_address(address)[0] in ("tls", "wss")


def _is_loopback(address: str) -> bool:
    host = distributed.comm.get_address_host(address)
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


@contextmanager
def connected(route: Route) -> Generator[Executor, None, None]:
    """The workers of a Dask scheduler. Dask gives the jobs of a lost worker to the others."""
    address = route.address
    client = _connect(route)
    hosts: list[str] | None = None

    def submit(job: Job) -> "Future[Any]":
        # As bytes, since Dask would search tuples for tasks of its own.
        packed = zlib.compress(pickle.dumps(job), 1)
        # Not Dask's executor: its future never ends if the scheduler dies during the fetch.
        ended: Future[Any] = Future()
        with _reporting(client, address):
            remote = client.submit(_run_packed, __version__, packed, pure=False, workers=hosts)
            remote.add_done_callback(ended.set_result)
        return ended

    def result(ended: "Future[Any]") -> Any:
        with _reporting(client, address):
            try:
                return ended.result().result()
            except distributed.KilledWorker:
                return NoResult("machine", "one Dask worker after another died while running it")

    try:
        with _reporting(client, address):
            threads: dict[str, int] = client.nthreads()
        # A scheduler on loopback, or at the end of a tunnel, may have its workers anywhere.
        for worker in () if route.plain_allowed else threads:
            if not _is_encrypted(worker) and not _is_loopback(worker):
                raise InputError(_EXPOSED.format(f"to its worker {worker}"), Place(address))
        if route.loopback_only:  # nor may one that joins later get a job
            hosts = sorted({"127.0.0.1", *map(distributed.comm.get_address_host, threads)})
        slots = sum(threads.values())
        yield Executor(submit, result, slots, max(64, 4 * slots))
    finally:
        with suppress(Exception):
            client.close(timeout=CONNECT_SECONDS)


def _connect(route: Route) -> Any:
    connect = distributed.Client  # importing Dask sets up its loggers
    for logger in ("distributed", "distributed.client"):  # they print tracebacks as they retry
        logging.getLogger(logger).setLevel(logging.CRITICAL)
    try:
        return connect(
            route.address, security=route.security, timeout=CONNECT_SECONDS, set_as_default=False
        )
    except (OSError, ValueError):
        how = "here with these certificates" if _is_encrypted(route.address) else "here"
        cause = f"no Dask scheduler answers {how}; dask scheduler prints its address when it starts"
        raise InputError(cause, Place(route.address)) from None


@contextmanager
def _reporting(client: Any, address: str) -> Generator[None, None, None]:
    """Turn the many errors of a broken cluster into one."""
    try:
        yield
    except Exception as error:
        cause = str(error).strip().partition("\n")[0]
        lost = CancelledError, distributed.comm.CommClosedError
        if isinstance(error, lost) or client.status != "running":
            cause = "the scheduler is gone"
        elif isinstance(error, ImportError) or isinstance(error.__cause__, ImportError):
            cause = "the scheduler and every worker need puzzlingo installed"
        raise InputError(f"{cause}; the results so far are saved", Place(address)) from None


_OF_THIS_DASK_WORKER = Workers()


def _run_packed(version: str, packed: bytes) -> Any:
    if version != __version__:
        raise InputError(f"a Dask worker has puzzlingo {__version__}, and this is {version}")
    return jobs.run(_OF_THIS_DASK_WORKER, pickle.loads(zlib.decompress(packed)))
