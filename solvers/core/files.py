"""Writing files without ever losing what was there."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path

from solvers.core.errors import InputError, Place
from solvers.core.text import read_text

DIFFERS = "this file exists and differs; --overwrite replaces it"


def write_atomically(path: Path, content: str | bytes) -> None:
    """Replace the file whole or not at all. Text is written as UTF-8 with its line ends kept."""
    data = content.encode(errors="replace") if isinstance(content, str) else content
    try:
        if path.exists() and not path.is_file():  # a device or a pipe must not be replaced
            path.write_bytes(data)
        else:
            _replace(path.resolve(), data)
    except OSError as error:
        cause = (error.strerror or "unknown cause").lower()
        raise InputError(f"cannot write the file: {cause}", Place(str(path))) from None


def _replace(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{os.urandom(8).hex()}.tmp")
    try:
        draft.write_bytes(data)
        if path.exists():
            draft.chmod(path.stat().st_mode)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def store_all(files: Mapping[Path, str], overwrite: bool) -> None:
    """Write instances and solution files. All are checked before any is written."""
    for path, text in files.items():
        if path.exists() and not overwrite and read_text(path) != text:
            raise InputError(DIFFERS, Place(str(path)))
    for path, text in files.items():
        write_atomically(path, text)


def protect_inputs(output: Path, inputs: Iterable[str | Path]) -> None:
    """Refuse an output that is one of the command's own inputs, under whatever name."""
    if exists(output) and any(exists(name) and output.samefile(name) for name in inputs):
        raise InputError("this is an input of the command; name another file", Place(str(output)))


def exists(name: str | Path) -> bool:
    """Whether this is an existing path. Text too long or too odd to be a path is not."""
    return os.path.exists(name)  # noqa: PTH110 - Path.exists raises on such text
