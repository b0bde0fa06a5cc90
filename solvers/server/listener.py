"""The socket, and the thread that serves it."""

import os
import socket
import threading
from collections.abc import Generator
from contextlib import contextmanager, suppress

import uvicorn
from starlette.types import ASGIApp

from solvers.base.errors import InputError
from solvers.base.hosts import is_address
from solvers.server import limits

_LEAVING = 1  # seconds for those who wait to hear that the server stops


def listen(host: str, port: int, last: int = 0) -> socket.socket:
    """Port 0 is any free one, and the `last` if that is free."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    if last and not port:
        with suppress(OSError, OverflowError):
            return socket.create_server((host, last), family=family)
    try:
        return socket.create_server((host, port), family=family)
    except (OSError, TypeError, UnicodeError) as error:
        number = getattr(error, "errno", None) or 0
        cause = os.strerror(number).lower() if number > 0 else "there is no such host"
        advice = "give another --port, or 0 for a free one, or another --host"
        raise InputError(f"cannot listen on {host}, port {port}: {cause}; {advice}") from None


def address_of(host: str, port: int) -> str:
    """Under which others reach it."""
    is_any = is_address(host) and not host.strip("0.:")
    name = socket.gethostname() if is_any else f"[{host}]" if ":" in host else host
    return f"http://{name}:{port}"


@contextmanager
def serving(app: ASGIApp, listener: socket.socket) -> Generator[threading.Thread, None, None]:
    """In a thread, so that Ctrl-C stays with the command. No request is logged: each has a key."""
    config = uvicorn.Config(
        app,
        loop="asyncio",
        ws="none",
        lifespan="off",
        log_level="error",
        access_log=False,
        server_header=False,
        proxy_headers=False,
        limit_concurrency=limits.CONNECTIONS,
        timeout_graceful_shutdown=_LEAVING,
    )
    server = uvicorn.Server(config)
    thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
    thread.start()
    try:
        yield thread
    finally:
        server.should_exit = True
        thread.join(2 * _LEAVING)
