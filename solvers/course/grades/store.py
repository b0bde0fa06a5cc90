"""Results by key, saved as they come. SQLite keeps the file whole if the process is killed."""

import json
import sqlite3
from collections.abc import Generator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from solvers.base.errors import InputError, Place
from solvers.course.grades.fingerprints import Rule
from solvers.course.grades.submissions import Work
from solvers.engine.program import Program, Span
from solvers.harness.verdict import Answers, Verdict

FILE_NAME = "results.sqlite"


class Store:
    """Values are kept as JSON, which unlike a pickle is safe to read from anyone's folder."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def __contains__(self, key: str) -> bool:
        return bool(self._database.execute("SELECT 1 FROM saved WHERE key = ?", [key]).fetchone())

    def put(self, key: str, value: object) -> None:
        """Save a value now."""
        self._database.execute("REPLACE INTO saved VALUES (?, ?)", [key, json.dumps(value)])

    def get(self, key: str) -> Any:
        """A saved value, with tuples for its lists. None if there is none."""
        found = self._database.execute("SELECT value FROM saved WHERE key = ?", [key]).fetchone()
        return found and _frozen(json.loads(found[0]))

    def work(self, key: str) -> Work:
        """A saved encoding."""
        (name, text, spans, fault, *_), sources, rules = self.get(key)
        program = Program(name, text, tuple(map(Span._make, spans)), fault)
        return Work(program, sources, tuple(map(Rule._make, rules)))


def verdict_from(fields: tuple[Any, ...]) -> Verdict:
    """A verdict as it was saved."""
    saved = Verdict(*fields)
    kinds = map(Answers._make, (saved.missing, saved.extra, saved.duplicate))
    return saved._replace(missing=next(kinds), extra=next(kinds), duplicate=next(kinds))


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if value.__class__ is list else value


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
            tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
            if tables.fetchall() not in ([], [("saved",)]):
                raise InputError("grade did not write this file; name another folder", Place(path))
            database.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
                "CREATE TABLE IF NOT EXISTS saved (key TEXT PRIMARY KEY, value TEXT);"
            )
            yield Store(database)
    except sqlite3.OperationalError as error:
        cause = "another run is using it" if "locked" in str(error) else str(error)
        raise InputError(cause, Place(path)) from None
    except sqlite3.DatabaseError:
        raise InputError("it is damaged; delete it to grade anew", Place(path)) from None
