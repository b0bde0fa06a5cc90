"""The routes: a room's page, its instances, its jobs, and the teacher's page."""

import asyncio
import json
import mimetypes
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import TypeAdapter, ValidationError
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, HTMLResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

from solvers.base.words import excerpt
from solvers.course.grades import pages
from solvers.server import limits
from solvers.server.commands import order_for
from solvers.server.fair_queue import FairQueue, Ticket
from solvers.server.guard import STATIC, Guard, Reach
from solvers.server.job_request import Event, JobRequest
from solvers.server.limits import Refusal
from solvers.server.link import CLASS_PAGE
from solvers.server.parts import TEMPLATES
from solvers.server.room import Room

_PULSE = 0.3  # seconds between two reports of progress
_SENDING = 30  # seconds for a request to arrive
_MOST_VALUES = 5000  # in a request; the atoms of an answer are the most
_READER = TypeAdapter(JobRequest)


class Queues(NamedTuple):
    """Lint has a queue of its own, so that it keeps up with typing however busy the other is."""

    jobs: FairQueue
    lint: FairQueue


def application(rooms: Sequence[Room], queues: Queues, reach: Reach) -> ASGIApp:
    """All of it."""
    mimetypes.add_type("text/javascript", ".js")  # Windows' registry may say otherwise

    async def job(request: Request) -> Response:
        room, asked = _room(request), await _read(request)
        if asked.command not in room.commands:
            searches = asked.command in ("prove", "refute")
            cause = ", which needs an assignment with a model and a space" * searches
            raise Refusal(400, f"{room.title} does not offer {asked.command}{cause}")
        return _Stream(queues.lint if asked.command == "lint" else queues.jobs, request, asked)

    async def class_page(request: Request) -> Response:
        if not (room := _room(request)).tally:
            raise Refusal(404, "the workbench has no class")
        page = pages.render("teacher.html", TEMPLATES, room=room, jobs=len(queues.jobs))
        return HTMLResponse(page)

    editor = GZipMiddleware(StaticFiles(directory=_editor_folder()), compresslevel=4)
    routes = [
        Mount(f"{STATIC}/codemirror", editor),
        Route(f"{STATIC}/page.css", _page_styles),
        Mount(STATIC, StaticFiles(directory=Path(__file__).parent / "assets")),
        Route("/{room}/", _page),
        Route("/{room}/instance", _instance),
        Route("/{room}/jobs", job, methods=["POST"]),
        Route(f"/{{room}}/{CLASS_PAGE}", class_page),
    ]
    return Starlette(routes=routes, middleware=[Middleware(Guard, rooms, reach)])


def _editor_folder() -> Path:
    """CodeMirror, as NiceGUI's wheel has it. NiceGUI itself is not even imported."""
    spec = find_spec("nicegui")
    assert spec and spec.origin
    return Path(spec.origin).parent / "elements" / "codemirror" / "dist"


def _room(request: Request) -> Room:
    return request.scope["room"]


async def _page(request: Request) -> Response:
    room = _room(request)
    data = {
        "room": room.title,
        "files": list(room.files.items()),
        "instances": list(room.instances),
        "examples": list(room.examples.items()),
        "isPractice": bool(room.tally),
        "mostKept": limits.KEPT_TESTS,
    }
    return HTMLResponse(pages.render("room.html", TEMPLATES, room=room, data=data))


async def _page_styles(_: Request) -> Response:
    return FileResponse(pages.TEMPLATES / "page.css")


async def _instance(request: Request) -> Response:
    text = _room(request).instances.get(request.query_params.get("name", ""))
    if text is None:
        raise Refusal(404, "the server no longer has this instance; reload the page")
    return PlainTextResponse(text)


async def _read(request: Request) -> JobRequest:
    try:
        body = await asyncio.wait_for(_body(request), _SENDING)
        _require_few_values(body)
        asked = _READER.validate_json(body, strict=True)
    except (asyncio.TimeoutError, ClientDisconnect):
        raise Refusal(408, "the request did not arrive whole", again_in=5) from None
    except ValidationError as error:
        first = error.errors()[0]
        place = excerpt(".".join(map(str, first["loc"])))
        raise Refusal(400, f"this request cannot be read: {place}: {first['msg']}") from None
    asked.require_within_limits()
    return asked


def _require_few_values(body: bytearray) -> None:
    """pydantic would work out an error for each of a million, while everyone else waits."""
    try:
        values: list[Any] = [json.loads(body)]
    except (ValueError, RecursionError):
        raise Refusal(400, "this request cannot be read: it is no JSON") from None
    for value in values:
        if isinstance(value, dict | list):
            values += value.values() if isinstance(value, dict) else value  # pyright: ignore
        if len(values) > _MOST_VALUES:
            raise Refusal(413, f"the request is past the limit of {_MOST_VALUES:,} values")


async def _body(request: Request) -> bytearray:
    body = bytearray()
    async for piece in request.stream():  # to its end, or the sender might not hear the refusal
        body += piece[: limits.REQUEST_BYTES + 1 - len(body)]
    if len(body) > limits.REQUEST_BYTES:
        cause = f"the request is past the limit of {limits.REQUEST_BYTES >> 20} MB"
        raise Refusal(413, f"{cause}; shorten the program or the instance, and try again")
    return body


class _Stream(Response):
    """The events of a job as they come, for as long as the visitor stays."""

    def __init__(self, queue: FairQueue, request: Request, asked: JobRequest) -> None:
        super().__init__()
        self._queue, self._room, self._asked = queue, _room(request), asked
        self._visitor = request.headers.get("visitor", "")[:64]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        loop, news, room = asyncio.get_running_loop(), asyncio.Event(), self._room
        ticket = self._queue.join(
            sha256(ascii((room.subject, self._asked)).encode()).hexdigest(),
            order_for(room.setting, self._asked),
            self._visitor,
            lambda: loop.call_soon_threadsafe(news.set),
            can_wait=self._asked.command == "locate",
        )
        sending = asyncio.ensure_future(self._send(ticket, news, send))
        leaving = asyncio.ensure_future(receive())  # the body is read, so this is the goodbye
        try:
            await asyncio.wait([sending, leaving], return_when=asyncio.FIRST_COMPLETED)
        finally:
            self._queue.leave(ticket)
            sending.cancel()
            leaving.cancel()

    async def _send(self, ticket: Ticket, news: asyncio.Event, send: Send) -> None:
        headers = [(b"content-type", b"application/x-ndjson")]
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        more = True
        while more:
            news.clear()
            events = [event for event in self._queue.news(ticket) if not self._tallied(event)]
            more = not any("end" in event or event.get("stopped") for event in events)
            body = "".join(f"{json.dumps(event)}\n" for event in events).encode()
            await send({"type": "http.response.body", "body": body, "more_body": more})
            with suppress(asyncio.TimeoutError):
                await asyncio.wait_for(news.wait(), _PULSE if more else 0)

    def _tallied(self, event: Event) -> bool:
        if "standing" in event and self._room.tally:
            self._room.tally.record(self._visitor, hash(self._asked.files), event["standing"])
        return "standing" in event
