"""Results by key, saved as they come. SQLite keeps the file whole if the process is killed."""

import json
import sqlite3
from collections.abc import Generator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TypeVar

from solvers.base.errors import InputError, Place
from solvers.course.grades.migration import from_positions
from solvers.course.grades.records import plain, restored

T = TypeVar("T")

FILE_NAME = "results.sqlite"
FORMAT = 3


class Store:
    """Values are kept as JSON, which unlike a pickle is safe to read from anyone's folder."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def __contains__(self, key: str) -> bool:
        return bool(self._database.execute("SELECT 1 FROM results WHERE key = ?", [key]).fetchone())

    def put(self, key: str, record: object) -> None:
        """Save a named tuple now."""
        self._database.execute(
            "REPLACE INTO results VALUES (?, ?)", [key, json.dumps(plain(record))]
        )

    def get(self, key: str, kind: type[T]) -> T | None:
        """None if nothing is saved under the key."""
        found = self._database.execute("SELECT value FROM results WHERE key = ?", [key]).fetchone()
        return found and restored(kind, json.loads(found[0]))


@contextmanager
def opened(folder: Path | None) -> Generator[Store, None, None]:
    """The store of an output folder, or one in memory. One run at a time may have it."""
    if folder:
        folder.mkdir(parents=True, exist_ok=True)
    path = str(folder / FILE_NAME) if folder else ":memory:"
    try:
        with closing(sqlite3.connect(path, timeout=0, isolation_level=None)) as database:
            # Exclusive, so the log needs no shared memory and works on a network drive too.
            database.execute("PRAGMA locking_mode = EXCLUSIVE")
            _bring_up_to_date(database, Place(path))
            yield Store(database)
    except sqlite3.OperationalError as error:
        cause = "another run is using it" if "locked" in str(error) else str(error)
        raise InputError(cause, Place(path)) from None
    except sqlite3.DatabaseError:
        raise InputError("it is damaged; delete it to grade anew", Place(path)) from None


def _bring_up_to_date(database: sqlite3.Connection, place: Place) -> None:
    """All at once or not at all. Earlier releases refuse the new table, and so misread nothing."""
    tables = [
        name for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
    ]
    (format,) = database.execute("PRAGMA user_version").fetchone()
    if format > FORMAT and "results" in tables:
        raise InputError(
            "a later release of puzzlingo wrote this file; upgrade, or name another folder", place
        )
    if (tables, format) not in (([], 0), (["saved"], 0), (["results"], FORMAT)):
        raise InputError("grade did not write this file; name another folder", place)
    database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;")
    if format == FORMAT:
        return
    with database:
        database.execute("BEGIN")
        database.execute("CREATE TABLE results (key TEXT PRIMARY KEY, value TEXT)")
        if tables:
            rows = map(from_positions, database.execute("SELECT key, value FROM saved").fetchall())
            database.executemany("INSERT INTO results VALUES (?, ?)", rows)
            database.execute("DROP TABLE saved")
        database.execute(f"PRAGMA user_version = {FORMAT}")
