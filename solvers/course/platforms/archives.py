"""The files of a folder or zip. Nothing is unpacked, so no name in a zip ever becomes a path."""

import errno
import io
import re
import stat
from collections import defaultdict
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO, BinaryIO, NamedTuple, cast
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from solvers.base.errors import InputError, Place
from solvers.base.text import decode, read_stream
from solvers.course.platforms.names import folded, has_suffix, spellings, unnumbered

MAX_UNPACKED_BYTES = 200 << 20
MAX_ZIPPED_FILES = 10_000
MAX_DEPTH = 20  # folders that are looked through for the class
_MAX_NESTING = 3
_CLUTTER = re.compile(
    r"__MACOSX|\.DS_Store|\._.*|Thumbs\.db|desktop\.ini|\.git(?:ignore|keep)?|\.ipynb_checkpoints",
    re.IGNORECASE,
)
_ESCAPING = re.compile(r"^/|^[A-Za-z]:/|(?:^|/)\.\.(?:/|$)")
_ENCRYPTED, _NAMED_IN_UTF8 = 0x1, 0x800  # a zip entry's flags


class Unreadable(InputError):
    """The system will not give a file, which says nothing of what is in it."""


class Damaged(InputError):
    """A zip will not give what is in it."""


class File(NamedTuple):
    """One file, by a relative name with `/` between folders. An empty folder's name ends in `/`."""

    name: str
    open: Callable[[], IO[bytes]] | None  # None for a link, or anything else that is no file
    unpacked: int | None = None  # its size, if it is in a zip
    alias: str = ""  # a name that it is also found by, ahead of any file of that name


def is_clutter(name: str) -> bool:
    """Whether a file or folder is one that systems and tools leave behind."""
    return bool(_CLUTTER.fullmatch(name))


def on_disk(path: Path, name: str) -> Iterator[File]:
    """The file itself, or every file below the folder."""
    mode = path.lstat().st_mode
    if stat.S_ISDIR(mode):
        for inner in sorted(path.iterdir()):
            if not is_clutter(inner.name):
                yield from on_disk(inner, f"{name}/{inner.name}")
    else:
        yield File(name, partial(path.open, "rb") if stat.S_ISREG(mode) else None)


def in_zip(archive: ZipFile) -> Iterator[File]:
    """Every entry, under the name that its maker saw."""
    for entry in archive.infolist():
        name = _spelling(entry)
        if name and not any(map(is_clutter, name.split("/"))):
            linked = stat.S_ISLNK(entry.external_attr >> 16)
            opener = None if linked else partial(_open_entry, archive, entry)
            yield File(name, opener, entry.file_size)


def _spelling(entry: ZipInfo) -> str:
    name = entry.filename
    if not entry.flag_bits & _NAMED_IN_UTF8:  # macOS writes UTF-8 without saying so
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return re.sub(r"^(?:\./)+", "", name.replace("\\", "/"))


def _open_entry(archive: ZipFile, entry: ZipInfo) -> IO[bytes]:
    if entry.flag_bits & _ENCRYPTED:
        raise Damaged("the zip needs a password")
    # Python inflates the other methods in one go, whatever size the entry claims to have.
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise Damaged("the zip is compressed by another method than Deflate")
    return archive.open(entry)


@contextmanager
def reading(name: str | None = None) -> Generator[None, None, None]:
    """Turn the many errors of a damaged zip into one, which names no path of this machine."""
    place = Place(name) if name else None
    try:
        yield
    except InputError as error:
        raise type(error)(error.cause, error.place or place) from None
    except MemoryError:
        raise
    except Exception as error:
        cause = getattr(error, "strerror", None) or "the zip is damaged, or is no zip"
        # A damaged zip can send a seek before the file's start, which is an invalid argument.
        withheld = getattr(error, "errno", None) not in (None, errno.EINVAL)
        raise (Unreadable if withheld else Damaged)(cause.lower(), place) from None


class Tree:
    """The files of one submission. A zip among them counts as a folder."""

    def __init__(self, files: Iterable[File], closing: ExitStack) -> None:
        self.texts: dict[str, str] = {}  # of the files that were read
        self.damaged: list[InputError] = []  # why some zips could not be looked into
        self._files: dict[str, File] = {}
        self._folded: dict[str, str] = {}
        self._aliases: dict[str, str] = {}
        self._copies: dict[str, list[str]] = defaultdict(list)  # by their name without a number
        self._closing = closing
        self._bytes = self._count = 0
        self._add(files, "", depth=0)

    @property
    def names(self) -> list[str]:
        """Every file, the least nested first."""
        return sorted(self._files, key=lambda name: (name.count("/"), name))

    def find(self, name: str) -> str | None:
        """The file of this name, or else its only numbered copy."""
        copies = self._numbered(name)
        return self._named(name) or (copies[0] if len(copies) == 1 else None)

    def called(self, wanted: str) -> list[str]:
        """The files of this name in any folder, or else its copies; the least nested first."""
        folders = dict.fromkeys(name[: name.rfind("/") + 1] for name in self.names)
        paths = [folder + wanted for folder in folders]
        named = list(filter(None, map(self._named, paths)))
        return named or [copy for path in paths for copy in self._numbered(path)]

    def _named(self, name: str) -> str | None:
        """In any letter case, as on its author's machine."""
        for spelling in spellings(name):
            own = spelling if spelling in self._files else self._folded.get(folded(spelling))
            if found := self._aliases.get(folded(spelling), own):
                return found
        return None

    def _numbered(self, name: str) -> list[str]:
        return [copy for each in spellings(folded(name)) for copy in self._copies.get(each, ())]

    def text(self, name: str) -> str:
        """A file's text, however it was saved."""
        opener = self._files[name].open
        if opener is None:
            raise InputError("this is a link or a special file, which is not followed", Place(name))
        with reading(name), opener() as stream:
            self.texts[name] = decode(read_stream(cast(BinaryIO, stream), name))
        return self.texts[name]

    def _add(self, files: Iterable[File], folder: str, depth: int) -> None:
        for file in files:
            name = folder + re.sub(r"(?<=/)(?:\.?/)+", "", file.name)
            if _ESCAPING.search(file.name):
                raise InputError(f"the path {file.name} leads out of its zip")
            if name.endswith("/"):
                continue
            self._charge(file)
            if file.open and has_suffix(name, "zip"):
                self._add(
                    self._unzipped(file.open, name, depth, file.unpacked is not None),
                    f"{name}/",
                    depth + 1,
                )
            elif name in self._files:
                raise InputError("the zip holds this name twice", Place(name))
            else:
                self._files[name] = file
                self._folded.setdefault(folded(name), name)
                if file.alias:
                    self._aliases[folded(file.alias)] = name
                known_as = folded(file.alias or name)
                if unnumbered(known_as) != known_as:
                    self._copies[unnumbered(known_as)].append(name)

    def _charge(self, file: File) -> None:
        if file.unpacked is not None:
            self._bytes += file.unpacked
            self._count += 1
        if self._bytes > MAX_UNPACKED_BYTES:
            raise InputError(f"the zip unpacks past the limit of {MAX_UNPACKED_BYTES >> 20} MiB")
        if self._count > MAX_ZIPPED_FILES:
            raise InputError(f"the zip is past the limit of {MAX_ZIPPED_FILES:,} files")

    def _unzipped(
        self, opener: Callable[[], IO[bytes]], name: str, depth: int, zipped: bool
    ) -> Iterator[File]:
        if depth >= _MAX_NESTING:
            raise InputError(f"zips are nested past the limit of {_MAX_NESTING}", Place(name))
        try:
            with reading(name):
                stream = self._closing.enter_context(opener())
                if zipped:  # seeking in a zip inflates it anew
                    stream = io.BytesIO(b"".join(iter(partial(stream.read, 1 << 20), b"")))
                return in_zip(self._closing.enter_context(ZipFile(stream)))
        except Unreadable:
            raise
        except InputError as error:
            self.damaged.append(error)
            return iter(())
