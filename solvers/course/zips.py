"""The zips that we write. The same files give the same bytes on any system."""

import io
from collections.abc import Mapping
from zipfile import ZIP_STORED, ZipFile, ZipInfo


def zipped(files: Mapping[str, bytes], compression: int = ZIP_STORED) -> bytes:
    """No dates, and by default no compressor. A script at the top can be run."""
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, data in sorted(files.items()):
            entry = ZipInfo(name)
            mode = 0o100755 if data.startswith(b"#!/") and "/" not in name else 0o100644
            entry.create_system, entry.external_attr = 3, mode << 16
            archive.writestr(entry, data, compression)
    return buffer.getvalue()
