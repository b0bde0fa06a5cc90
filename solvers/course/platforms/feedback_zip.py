"""The zip that Moodle takes under "Upload multiple feedback files in a zip"."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from solvers.course.platforms.pile import Submission

SIGNATURE = b"puzzlingo feedback"


def write_feedback(stream: BinaryIO, pages: Iterable[tuple[Submission, Path]]) -> None:
    """Moodle goes by the id between the first two underscores. Equal pages give an equal zip."""
    with ZipFile(stream, "w") as archive:
        archive.comment = SIGNATURE
        for submission, page in pages:
            name = re.sub(r"[\W_]+", " ", submission.name).strip()[:50] or "Participant"
            for address in submission.addresses:
                entry = ZipInfo(f"{name}_{address}_assignsubmission_file_/feedback.html")
                entry.external_attr = 0o644 << 16
                archive.writestr(entry, page.read_bytes(), ZIP_DEFLATED)
