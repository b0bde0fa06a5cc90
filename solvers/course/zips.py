"""The zips that we write. The same files give the same bytes on any system."""

import io
from collections.abc import Mapping
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from solvers.base.files import Product

_UNIX, _SCRIPT, _PLAIN = 3, 0o100755 << 16, 0o100644 << 16

SUBMISSION = Product("a zip to hand in", lambda data: _own_names(data, ZIP_STORED))
HANDOUT = Product("a hand-out", lambda data: "test.py" in _own_names(data, ZIP_DEFLATED))
AUTOGRADER = Product("an autograder", lambda data: "setup.sh" in _own_names(data, ZIP_DEFLATED))


def zipped(files: Mapping[str, bytes], compression: int = ZIP_STORED) -> bytes:
    """No dates, and by default no compressor. A script at the top can be run."""
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, data in sorted(files.items()):
            entry = ZipInfo(name)
            runs = data.startswith(b"#!/") and "/" not in name
            entry.create_system, entry.external_attr = _UNIX, _SCRIPT if runs else _PLAIN
            archive.writestr(entry, data, compression)
    return buffer.getvalue()


def _own_names(data: bytes, compression: int) -> list[str]:
    """The files of a zip that `zipped` made, or none. Any archiver dates a file that it adds."""
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            entries, names, comment = archive.infolist(), archive.namelist(), archive.comment
    except (BadZipFile, NotImplementedError, ValueError):
        return []
    ours = ZipInfo().date_time, _UNIX, compression, b"", b""
    untouched = all(
        (each.date_time, each.create_system, each.compress_type, each.extra, each.comment) == ours
        and each.external_attr in (_SCRIPT, _PLAIN)
        for each in entries
    )
    return names if untouched and names == sorted(names) and not comment else []
