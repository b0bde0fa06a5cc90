"""Users' files as text, however they were saved."""

import codecs
import json
import re
from functools import cached_property
from pathlib import Path
from typing import BinaryIO, NamedTuple

from solvers.base.errors import InputError, Place
from solvers.base.limits import MAX_FILE_BYTES, MAX_LINES

_AS_WINDOWS = "puzzlingo.cp1252"  # for the `errors` of `bytes.decode`
LOOKALIKES = {
    "\r\n": "\n",
    "\r": "\n",
    "\N{NO-BREAK SPACE}": " ",
    "\N{NARROW NO-BREAK SPACE}": " ",
    "\N{ZERO WIDTH SPACE}": "",
    "\N{ZERO WIDTH NO-BREAK SPACE}": "",
    "\x1a": "",  # the end-of-file mark that `copy` appends on Windows
}
_FENCE = re.compile(r"^[ \t]*(?:```+|~~~+)[\w+-]*[ \t]*$", re.MULTILINE)


def decode(data: bytes) -> str:
    """UTF-8 or UTF-16, with or without a BOM. Any other byte is read as Windows would.

    The harness must run with the standard library alone, so no other is asked.
    """
    return data.decode(json.detect_encoding(data), errors=_AS_WINDOWS)


def _as_windows(error: UnicodeError) -> tuple[str, int]:
    """One sign for all such bytes would make the strings "ö" and "ü" the same."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", errors="replace"), error.end


codecs.register_error(_AS_WINDOWS, _as_windows)


def tidy(text: str) -> str:
    """The text with plain line ends and plain spaces."""
    for odd, plain in LOOKALIKES.items():
        text = text.replace(odd, plain)
    return text


def read_stream(stream: BinaryIO, name: str, most: int = MAX_FILE_BYTES) -> bytes:
    """All of a stream, up to the limit on an input file."""
    chunks: list[bytes] = []
    size = 0
    while chunk := stream.read(1 << 20):
        chunks.append(chunk)
        size += len(chunk)
        if size > most:
            raise InputError(f"the file is past the limit of {most >> 20} MiB", Place(name))
    return b"".join(chunks)


def read_bytes(path: Path, most: int = MAX_FILE_BYTES) -> bytes:
    """A file's bytes, or one clear error."""
    try:
        with path.open("rb") as stream:
            return read_stream(stream, str(path), most)
    except FileNotFoundError:
        raise InputError("no such file", Place(str(path))) from None
    except OSError as error:
        raise InputError((error.strerror or "cannot read it").lower(), Place(str(path))) from None


def read_text(path: Path) -> str:
    """A file's text, decoded and tidied."""
    return tidy(decode(read_bytes(path)))


class Line(NamedTuple):
    """One line of a source and its number there."""

    number: int
    text: str


class Source:
    """The text of one puzzle or answer, and where it came from.

    If the text has a Markdown fence, only what stands inside it counts.
    """

    def __init__(
        self, text: str, name: str = "<text>", first_line: int = 1, format: str | None = None
    ) -> None:
        self.name = name
        self.format = format  # set only if the user named one
        self.text = tidy(text)
        self.first_line = first_line
        self.fences = len(_FENCE.findall(self.text)) if "```" in text or "~~~" in text else 0
        if self.fences:
            self.text = _inside_fences(self.text)

    @cached_property
    def lines(self) -> list[Line]:
        """Every line, blank ones too."""
        if self.text.count("\n") > MAX_LINES:
            raise self.error(f"the text is past the limit of {MAX_LINES:,} lines")
        return [Line(*pair) for pair in enumerate(self.text.split("\n"), self.first_line)]

    @cached_property
    def content(self) -> list[Line]:
        """The lines that are not blank."""
        return [line for line in self.lines if line.text.strip()]

    def place(self, offset: int) -> Place:
        """The line and column of an index into `text`."""
        line = self.first_line + self.text.count("\n", 0, offset)
        return Place(self.name, line, offset - self.text.rfind("\n", 0, offset))

    def error(self, cause: str, line: int | None = None, column: int | None = None) -> InputError:
        """An error at a place in this source."""
        return InputError(cause, Place(self.name, line, column))


def _inside_fences(text: str) -> str:
    """Blank out the prose round fenced blocks, so that line numbers still hold."""
    parts = _FENCE.split(text)
    if len(parts) == 2:  # a lone fence, left by a careless selection
        return "".join(parts)
    return "".join(part if i % 2 else "\n" * part.count("\n") for i, part in enumerate(parts))
