"""The page: markup, style, script and data in one file."""

import gzip
import json
from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from html import escape
from pathlib import Path
from string import Template

from solvers.base.files import Product
from solvers.base.progress import Progress, silent
from solvers.base.words import printable
from solvers.core.picture import Picture
from solvers.core.scene import Film
from solvers.viewer.payload import pack

_SCRIPTS = ("timeline.js", "rulers.js", "camera.js", "stage.js", "log.js", "player.js")
_LARGEST_PLAIN = 200_000  # characters of JSON; more is worth compressing

PAGE = Product.matching(
    "a page",
    r"<!doctype html>\n.{,300}default-src 'none'; img-src data:; style-src 'unsafe-inline'; "
    r"script-src 'sha256-.*<nav id=\"films\" .*</html>\n",
)


def page(
    title: str,
    picture: Picture,
    films: Sequence[Film],
    subtitle: str = "",
    progress: Progress = silent,
) -> str:
    """The HTML of a player for one film or more over the picture."""
    if not films:
        raise ValueError("a page needs at least one film")
    script = "\n".join(['"use strict";', *map(_asset, _SCRIPTS)])
    return Template(_asset("page.html")).substitute(
        title=escape(printable(title)),
        subtitle=escape(printable(subtitle)),
        description=escape(printable(picture.title)),
        style=_asset("page.css"),
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
        data=_embedded(pack(picture, films, progress)),
    )


def _asset(name: str) -> str:
    return (Path(__file__).parent / "assets" / name).read_text(encoding="utf-8")


def _embedded(data: object) -> str:
    """JSON that cannot end its element: the data itself, or a string that holds it gzipped."""
    text = json.dumps(data, separators=(",", ":"))
    if len(text) <= _LARGEST_PLAIN:
        return text.replace("<", "\\u003c")
    return json.dumps(b64encode(gzip.compress(text.encode(), 6, mtime=0)).decode())
