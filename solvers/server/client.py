"""Asking a practice server, with the standard library alone."""

import json
import platform
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from hashlib import sha256
from http.client import HTTPException
from pathlib import Path
from typing import Any, TypeVar
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, Request, build_opener

from solvers import __version__
from solvers.base.errors import InputError, Place, Stopped
from solvers.base.hosts import is_loopback
from solvers.base.progress import Progress
from solvers.base.words import excerpt, plural
from solvers.course.grades.records import restored
from solvers.engine.program import Program
from solvers.server.job_request import Event, JobRequest
from solvers.server.link import Link
from solvers.server.sources import program_of

T = TypeVar("T")

_PATIENCE = 20  # seconds of silence; a server that is at work speaks every second
_BAD_INPUT = (400, 401, 403, 413)


def files_to_send(encoding: Program, sources: Mapping[str, str]) -> tuple[tuple[str, str], ...]:
    """An `InputError` here, if the server would refuse them or make another program of them."""
    files = tuple((Path(name).as_posix(), sources[name]) for name in encoding.files)
    if program_of(files).text != encoding.text:
        cause = "the server would include other files than clingo does here; keep them together"
        raise InputError(cause, Place(encoding.name))
    return files


def ask(link: Link, request: JobRequest, kind: type[T], progress: Progress) -> tuple[T, str]:
    """The record of the job, and the server's note on it. If none comes, that is `Stopped`."""
    found: Event = {}
    for event in _events(link, request):
        if "error" in event:
            raise (
                Stopped("time", event["error"]) if event["stopped"] else InputError(event["error"])
            )
        if "ahead" in event:
            progress(f"waiting behind {plural(event['ahead'], 'job')}")
        elif "doing" in event:
            progress(event["doing"], event["done"], event["total"])
        elif "record" in event:
            found = event
        elif "end" in event and found:
            return _restored(kind, found), found["note"]
    raise Stopped("crash", f"{link.folder}: the connection ended before the result")


def _restored(kind: type[T], event: Event) -> T:
    try:
        return restored(kind, event["record"])
    except (TypeError, ValueError):
        cause = f"the server has puzzlingo {event['version']}, and this is {__version__}"
        raise InputError(f"{cause}; install the same, or use the link in a browser") from None


def _events(link: Link, request: JobRequest) -> Iterator[dict[str, Any]]:
    post = Request(f"{link.folder}jobs", json.dumps(asdict(request)).encode())
    post.add_unredirected_header("Authorization", f"Bearer {link.key}")
    post.add_header("Content-Type", "application/json")
    post.add_header("Visitor", _visitor())
    is_near = is_loopback(urlsplit(link.folder).hostname or "")
    try:
        with build_opener(ProxyHandler({} if is_near else None)).open(post, None, _PATIENCE) as got:
            yield from (dict(json.loads(line)) for line in got)
    except HTTPError as refusal:
        with refusal:
            is_ours = refusal.headers.get_content_type() == "text/plain"
            cause = refusal.read(1000).decode(errors="replace") if is_ours else str(refusal)
        if refusal.code in _BAD_INPUT:
            raise InputError(cause, Place(link.folder)) from None
        raise Stopped("time", f"{link.folder}: {cause}") from None
    except (OSError, HTTPException) as error:
        reason = getattr(error, "reason", error)
        cause = excerpt(str(getattr(reason, "strerror", None) or reason), 200)
        raise Stopped("crash", f"{link.folder}: the server cannot be reached ({cause})") from None
    except (TypeError, ValueError):
        raise Stopped("crash", f"{link.folder}: what answers there is no practice server") from None


def _visitor() -> str:
    """The same for all that one person asks from one folder, so that the queue can be fair."""
    return sha256(ascii((platform.node(), Path.home(), Path.cwd())).encode()).hexdigest()[:32]
