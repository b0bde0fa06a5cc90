"""A safe way to a Dask scheduler, for `grade` and `serve`."""

import logging
import pickle
import zlib
from collections.abc import Callable, Generator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

from solvers import __version__
from solvers.base.errors import InputError, Place
from solvers.base.hosts import is_loopback
from solvers.base.lazy import lazy
from solvers.base.text import read_bytes

dask: Any = lazy("dask")
distributed: Any = lazy("distributed")

CONNECT_SECONDS = 10
_EXPOSED = (
    "{} would travel {} unencrypted; use tls:// with --tls-ca-file, --tls-cert and --tls-key, "
    "or give --allow-plain-tcp on a network that you trust"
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
    cargo: str  # what is secret in the jobs, in words

    @property
    def loopback_only(self) -> bool:
        """Whether jobs must stay on this machine."""
        return not self.plain_allowed and not _is_encrypted(self.address)


def route_to(address: str, tls: Tls, plain_allowed: bool, cargo: str) -> Route:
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
        return Route(address, _security(tls, place), plain_allowed, cargo)
    if any(tls) or dask.config.get("distributed.comm.require-encryption"):
        raise InputError("your TLS settings need an address such as tls://host:8786", place)
    if not plain_allowed and not _is_loopback(address):
        raise InputError(_EXPOSED.format(cargo, "there"), place)
    return Route(address, None, plain_allowed, cargo)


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
    return is_loopback(distributed.comm.get_address_host(address))


class Connection(NamedTuple):
    """A scheduler, and where its jobs may run."""

    address: str
    client: Any
    hosts: list[str] | None  # None for anywhere
    threads: int  # of the workers that it had at first

    def submit(self, function: Callable[..., Any], job: object, *further: object) -> Any:
        """Dask's future of `function(job, *further)`."""
        # As bytes, since Dask would search tuples for tasks of its own.
        packed = zlib.compress(pickle.dumps((function, job, further)), 1)
        return self.client.submit(_run_packed, __version__, packed, pure=False, workers=self.hosts)

    @contextmanager
    def reporting(self, comfort: str = "") -> Generator[None, None, None]:
        """Turn the many errors of a broken cluster into one."""
        try:
            yield
        except Exception as error:
            cause = str(error).strip().partition("\n")[0]
            lost = CancelledError, distributed.comm.CommClosedError
            if isinstance(error, lost) or self.client.status != "running":
                cause = "the scheduler is gone"
            elif isinstance(error, ImportError) or isinstance(error.__cause__, ImportError):
                cause = "the scheduler and every worker need puzzlingo installed"
            raise InputError(cause + comfort, Place(self.address)) from None


@contextmanager
def connection(route: Route) -> Generator[Connection, None, None]:
    """Once it is known that no job would travel further than the route allows."""
    opened = Connection(route.address, _connect(route), None, 0)
    try:
        with opened.reporting():
            threads: dict[str, int] = opened.client.nthreads()
        # A scheduler on loopback, or at the end of a tunnel, may have its workers anywhere.
        for worker in () if route.plain_allowed else threads:
            if not _is_encrypted(worker) and not _is_loopback(worker):
                cause = _EXPOSED.format(route.cargo, f"to its worker {worker}")
                raise InputError(cause, Place(route.address))
        if route.loopback_only:  # nor may one that joins later get a job
            hosts = {"127.0.0.1", *map(distributed.comm.get_address_host, threads)}
            opened = opened._replace(hosts=sorted(hosts))
        yield opened._replace(threads=sum(threads.values()))
    finally:
        with suppress(Exception):
            opened.client.close(timeout=CONNECT_SECONDS)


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


def _run_packed(version: str, packed: bytes) -> Any:
    if version != __version__:
        raise InputError(f"a Dask worker has puzzlingo {__version__}, and this is {version}")
    function, job, further = pickle.loads(zlib.decompress(packed))
    return function(job, *further)
