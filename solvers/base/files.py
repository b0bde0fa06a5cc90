"""Writing files without ever losing what was there."""

import os
import re
import sys
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from solvers.base.errors import InputError, Place
from solvers.base.text import decode, read_text

DIFFERS = "this file exists and differs; --overwrite replaces it"

_GLANCE = 1 << 16  # bytes that tell what a file is
_ASP_SUFFIXES = (".lp", ".asp", ".clingo", ".gringo", ".dl", ".dlv")
_PRODUCT = re.compile(r'\s*<|PK[\x03\x05]|.PNG|\s*(?:\[\s*)?\{\s*"|submission,')
_SOLUTION = re.compile(r'(?s)\s*\{\s*(?:"Call"|".*?"Call")\s*:')
_RULE = re.compile(r"(?m):[-~]|#(?:show|const|include)\b|^[^%\n]*\w\([^\n]*\)\s*\.\s*$")


def write_atomically(path: Path, content: str | bytes) -> None:
    """Replace the file whole or not at all. Text is written as UTF-8 with its line ends kept.

    A page, a picture, a report or a zip never replaces an encoding or a solution file.
    """
    data = content.encode(errors="replace") if isinstance(content, str) else content
    head = decode(data[:_GLANCE])
    if _PRODUCT.match(head) and not _SOLUTION.match(head):
        protect_work(path)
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


def protect_work(output: Path) -> None:
    """Refuse to put a page, a picture, a report or a zip where an encoding or a solution is."""
    if not os.path.isfile(output):  # noqa: PTH113 - Path.is_file raises on a name too long
        return
    head = ""
    with suppress(OSError), output.open("rb") as stream:
        head = decode(stream.read(_GLANCE))
    named = any(path.suffix.lower() in _ASP_SUFFIXES for path in (output, output.resolve()))
    if _SOLUTION.match(head):
        kind = "a solution file"
    elif named or (not _PRODUCT.match(head) and _RULE.search(head)):
        kind = "an encoding or an instance"
    else:
        return
    raise InputError(f"this is {kind}, and is not replaced; name another file", Place(str(output)))


def exists(name: str | Path) -> bool:
    """Whether this is an existing path. Text too long or too odd to be a path is not."""
    if sys.platform == "win32" and _only_to_windows(Path(name)):
        return False
    return os.path.exists(name)  # noqa: PTH110 - Path.exists raises on such text


def _only_to_windows(path: Path) -> bool:
    """Windows drops a name's last dots, and any name before `..`: the grid `1./..` is a folder."""
    if any(part != ".." and part.endswith((".", " ")) for part in path.parts):
        return True
    return ".." in path.parts and not all(map(os.path.isdir, path.parents))
