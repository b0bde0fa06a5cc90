"""From formats 1 and 2 of `results.sqlite`, which had values by position, to format 3."""

import json
import re
import sqlite3
from typing import Any

_VERDICT_KEY = re.compile(r"[0-9a-f]{64}")  # that of an encoding, then that of a test
# Format 1 ends with `phase`.
_VERDICT = (
    *("name", "status", "seconds", "expected", "found", "more", "missing", "extra", "duplicate"),
    *("nearest", "errors", "notes", "warnings", "stop", "phase"),
    *("partial", "capped", "blame", "mistake"),
)


def from_positions(row: tuple[str, str]) -> tuple[str, str]:
    """A key and its value. What only its own release could use stays as it is."""
    try:
        return _by_name(*row)
    except (LookupError, TypeError, ValueError):
        raise sqlite3.DatabaseError(row[0]) from None


def _by_name(key: str, value: str) -> tuple[str, str]:
    if key.startswith("file "):
        return key, json.dumps({"digests": json.loads(value)})
    if not _VERDICT_KEY.fullmatch(key):
        return key, value
    verdict: dict[str, Any] = dict(zip(_VERDICT, json.loads(value), strict=False))
    for kind in ("missing", "extra", "duplicate"):
        verdict[kind] = dict(zip(("total", "examples"), verdict[kind], strict=True))
    return key, json.dumps(verdict)
