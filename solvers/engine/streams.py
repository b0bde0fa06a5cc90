"""The three standard streams of a clingo process, as files that no kill can leave behind."""

import os
import sys
from typing import IO, TYPE_CHECKING

from solvers.base.lazy import lazy

if TYPE_CHECKING:
    import tempfile
else:
    tempfile = lazy("tempfile")

_MAX_MESSAGE_BYTES = 1 << 16


class Streams:
    """Unlike pipes, files need nobody to read them while clingo runs."""

    def __init__(self, text: str = "") -> None:
        self.files = self.source, self.output, self.messages = [_nameless() for _ in range(3)]
        self.source.write(text.encode(errors="replace") or b"\n")  # an empty input is a cue
        self.source.seek(0)

    def __enter__(self) -> "Streams":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def size(self) -> int:
        """How many bytes clingo has written."""
        return sum(os.fstat(file.fileno()).st_size for file in (self.output, self.messages))

    def printed(self) -> bytes:
        """Standard output."""
        self.output.seek(0)
        return self.output.read()

    def said(self) -> str:
        """The start of standard error."""
        self.messages.seek(0)
        return self.messages.read(_MAX_MESSAGE_BYTES).decode(errors="replace").replace("\r\n", "\n")

    def clear(self) -> None:
        """Empty them for the next run."""
        for file in self.files:
            file.truncate(0)
            file.seek(0)

    def close(self) -> None:
        """Free them."""
        for file in self.files:
            file.close()


def _nameless() -> IO[bytes]:
    if sys.platform == "linux" and hasattr(os, "memfd_create"):
        return os.fdopen(os.memfd_create("clingo"), "w+b", buffering=0)
    return tempfile.TemporaryFile(buffering=0)
