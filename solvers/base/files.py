"""Writing files without ever losing what was there."""

import os
import re
import signal
import sys
import threading
from collections.abc import Callable, Generator, Iterable, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from solvers.base.errors import InputError, Place
from solvers.base.text import read_bytes, read_text

DIFFERS = "this file exists and differs; --overwrite replaces it"

_ASP_SUFFIXES = (".lp", ".asp", ".clingo", ".gringo", ".dl", ".dlv")
_LARGEST_PRODUCT = 1 << 30  # bytes


class Product:
    """A kind of file that we write, and how to know one again by its bytes."""

    def __init__(self, noun: str, is_ours: Callable[[bytes], object]) -> None:
        self.noun, self.is_ours = noun, is_ours

    @classmethod
    def matching(cls, noun: str, pattern: str) -> "Product":
        """The pattern spans the whole file, so that one which was added to is not ours."""
        return cls(noun, lambda data: re.fullmatch(pattern.encode(), data, re.DOTALL))


class Target:
    """Where a product will go. Make it before the work, so that a refusal comes at once.

    It takes the place of an empty file or of an earlier product of its kind. Any other file needs
    `overwrite`, and the command's `inputs` are never replaced.
    """

    def __init__(
        self, path: Path, product: Product, overwrite: bool, inputs: Iterable[str | Path] = ()
    ) -> None:
        self.path, self._product, self._overwrite = path, product, overwrite
        protect_inputs(path, inputs)
        _protect_work(path)
        self._require_free()

    def write(self, content: str | bytes) -> None:
        """Write it whole, unless another file has come there meanwhile."""
        self._require_free()
        write_atomically(self.path, content)

    def _require_free(self) -> None:
        path, place = self.path, Place(str(self.path))
        if exists(path) and path.is_dir():
            raise InputError("this is a folder; name a file", place)
        size = path.stat().st_size if exists(path) and path.is_file() else 0
        if self._overwrite or not size:
            return
        if size > _LARGEST_PRODUCT or not self._product.is_ours(read_bytes(path, size)):
            cause = f"this file exists, and is not {self._product.noun} as puzzlingo wrote it"
            raise InputError(f"{cause}; name another file, or --overwrite replaces it", place)


def write_atomically(path: Path, content: str | bytes) -> None:
    """Replace the file whole or not at all. Text is written as UTF-8 with its line ends kept."""
    if exists(path) and not path.is_file():  # a device or a pipe must not be replaced
        with _reported(path):
            path.write_bytes(_encoded(content))
    else:
        write_together({path: content})


def write_together(files: Mapping[Path, str | bytes]) -> None:
    """Write files that belong together. After an error or Ctrl-C, none of the new ones is there."""
    real = {path: Path(os.path.realpath(path)) for path in files}
    drafts = {path: real[path].with_name(f".{os.urandom(8).hex()}.tmp") for path in files}
    new = [path for path in real.values() if not exists(path)]
    with _termination_put_off():
        try:
            for path, draft in drafts.items():
                with _reported(path):
                    draft.parent.mkdir(parents=True, exist_ok=True)
                    draft.write_bytes(_encoded(files[path]))
                    if path.exists():
                        draft.chmod(path.stat().st_mode)
            for path, draft in drafts.items():
                with _reported(path):
                    draft.replace(real[path])
        except BaseException:
            for path in (*reversed(new), *drafts.values()):
                with suppress(OSError):
                    path.unlink()
            raise


def _encoded(content: str | bytes) -> bytes:
    return content.encode(errors="replace") if isinstance(content, str) else content


@contextmanager
def _reported(path: Path) -> Generator[None, None, None]:
    try:
        yield
    except OSError as error:
        cause = (error.strerror or "unknown cause").lower()
        raise InputError(f"cannot write the file: {cause}", Place(str(path))) from None


@contextmanager
def _termination_put_off() -> Generator[None, None, None]:
    """Unlike Ctrl-C, these signals would end the process with no chance to tidy up."""
    may_handle = threading.current_thread() is threading.main_thread()
    fatal = [signal.SIGTERM] if sys.platform == "win32" else [signal.SIGTERM, signal.SIGHUP]
    held = [each for each in fatal if may_handle and signal.getsignal(each) is signal.SIG_DFL]
    heard: list[int] = []
    try:
        for each in held:
            signal.signal(each, lambda number, _: heard.append(number))
        yield
    finally:
        for each in held:
            signal.signal(each, signal.SIG_DFL)
        for number in heard:
            signal.raise_signal(number)


def store_all(files: Mapping[Path, str], overwrite: bool) -> None:
    """Write instances and solution files. All are checked before any is written."""
    for path, text in files.items():
        if path.exists() and not overwrite and read_text(path) != text:
            raise InputError(DIFFERS, Place(str(path)))
    write_together(files)


def protect_inputs(output: Path, inputs: Iterable[str | Path]) -> None:
    """Refuse an output that is one of the command's own inputs, under whatever name."""
    if exists(output) and any(exists(name) and output.samefile(name) for name in inputs):
        raise InputError("this is an input of the command; name another file", Place(str(output)))


def _protect_work(output: Path) -> None:
    """Refuse to put a page, a picture, a report or a zip in an ASP file, even if told to."""
    names = (output, output.resolve()) if exists(output) else ()
    if any(path.suffix.lower() in _ASP_SUFFIXES for path in names):
        cause = "this is an encoding or an instance, and is not replaced; name another file"
        raise InputError(cause, Place(str(output)))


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
