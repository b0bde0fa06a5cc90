"""What every request must pass: a known host, the page's own origin, and a key."""

import socket
from collections.abc import Sequence
from hmac import compare_digest
from typing import NamedTuple
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from solvers.base.hosts import is_address, is_loopback
from solvers.server.limits import Refusal
from solvers.server.link import CLASS_PAGE
from solvers.server.room import Room

STATIC = "/_static"  # no room's name begins so

_HEADERS = {
    # The editor and the pictures set styles. A picture is an image, so it can run no script.
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; connect-src 'self'; "
    "style-src 'self' 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",  # the address holds the key
    "X-Content-Type-Options": "nosniff",
    "X-Accel-Buffering": "no",  # or nginx would hold results back until the last
}
_NO_KEY = "this needs the whole link with its key; if that is old, ask for the new one"


class Reach(NamedTuple):
    """By which names the server may be called. Any other could be a stranger's, pointed here."""

    host: str  # that it listens on
    url: str | None = None  # under which a proxy offers it

    def knows(self, name: str) -> bool:
        if is_loopback(name) or name in (self.host.lower(), urlsplit(self.url or "").hostname):
            return True
        own = socket.gethostname().lower()
        return not is_loopback(self.host) and (is_address(name) or name in (own, f"{own}.local"))

    def admits(self, host: str, origin: str | None) -> bool:
        """By the headers of these names."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
        except ValueError:
            return False
        own = [f"http://{host}", f"https://{host}"]
        own += ["{}://{}".format(*urlsplit(self.url))] if self.url else []
        return self.knows(name) and (origin is None or origin.lower() in map(str.lower, own))


class Guard:
    """Middleware. A request that it lets through has its room as `scope["room"]`."""

    def __init__(self, app: ASGIApp, rooms: Sequence[Room], reach: Reach) -> None:
        self._app, self._rooms, self._reach = app, rooms, reach

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_static = scope["path"].startswith(f"{STATIC}/")

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                caching = {"Cache-Control": "no-cache" if is_static else "no-store"}
                MutableHeaders(scope=message).update(_HEADERS | caching)
            await send(message)

        try:
            request = Request(scope)
            self._require_near(request)
            scope["room"] = None if is_static else self._room(request)
            await self._app(scope, receive, with_headers)
        except Refusal as refusal:
            await _answer(refusal)(scope, receive, with_headers)

    def _require_near(self, request: Request) -> None:
        if not self._reach.admits(request.headers.get("host", ""), request.headers.get("origin")):
            cause = "the server does not answer under this name, or to another site's page"
            raise Refusal(403, f"{cause}; serve --url gives it its public address")

    def _room(self, request: Request) -> Room:
        sent = request.headers.get("authorization", "").removeprefix("Bearer ")
        key = (sent or request.query_params.get("key", "")).encode(errors="replace")
        name, _, page = request.scope["path"].removeprefix("/").partition("/")
        for room in self._rooms:
            wanted = room.keys.teacher if page.startswith(CLASS_PAGE) else room.keys.student
            if room.name == name and compare_digest(wanted.encode(), key):
                return room
        raise Refusal(403, _NO_KEY)


def _answer(refusal: Refusal) -> Response:
    headers = {"Retry-After": str(refusal.again_in)} if refusal.again_in else {}
    return PlainTextResponse(str(refusal), refusal.status, headers)
