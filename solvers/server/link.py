"""The link that `serve` prints, with its key."""

import re
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import parse_qs, urlsplit

from solvers.base.errors import InputError

CLASS_PAGE = "teacher.html"  # in a room's folder
_SHAPE = "http://HOST:PORT/NAME/?key=KEY"


class Link(NamedTuple):
    """All that a student needs."""

    folder: str  # the address of the page, which ends in a slash
    key: str

    def __str__(self) -> str:
        return f"{self.folder}?key={self.key}"

    @classmethod
    def read(cls, text: str) -> "Link":
        """As it was pasted, perhaps with the brackets or the full stop that stood round it."""
        if f"/{CLASS_PAGE}" in text:
            raise InputError("this is the teacher's own link; give the one for the class")
        with suppress(ValueError):
            parts = urlsplit(text.strip().strip("<>\"'").rstrip(">).,;"))
            (key,) = parse_qs(parts.query).get("key", [""])
            folder = f"{parts.scheme}://{parts.netloc}{parts.path.rstrip('/')}/"
            is_web = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
            if is_web and re.fullmatch(r"\w+ [\w:/.~%\[\]-]+", f"{key} {folder}", re.ASCII):
                return cls(folder, key)
        raise InputError(f"expected the whole link that puzzlingo serve prints, as in {_SHAPE}")
