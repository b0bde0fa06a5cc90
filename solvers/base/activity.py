"""What this process is doing and how far it is. Any code may say so; a terminal shows it."""

from collections.abc import Callable, Generator
from contextlib import contextmanager
from typing import NamedTuple


class Activity(NamedTuple):
    """What is being done, and how much of it is."""

    doing: str
    done: int | None = None
    total: int | None = None


_batch: Activity | None = None
_latest: Activity | None = None
_listener: Callable[[Activity], None] | None = None


def report(doing: str, done: int | None = None, total: int | None = None) -> None:
    """Replace the last report. This is cheap enough for a loop."""
    global _latest
    _latest = Activity(doing, done, total)
    if _listener:
        _listener(_latest)


@contextmanager
def counted(doing: str, total: int) -> Generator[Callable[[], None], None, None]:
    """Count the items of a batch, while reports tell of the one in hand. Gives `advance()`."""
    global _batch
    before = _batch
    counts = (Activity(doing, done, total) for done in range(total + 1))

    def advance() -> None:
        global _batch, _latest
        if total > 1:
            _batch, _latest = next(counts, _batch), None

    report(doing)
    advance()
    try:
        yield advance
    finally:
        _batch = before


def current() -> list[Activity]:
    """The batch, if there is one, and the last report."""
    return [each for each in (_batch, _latest) if each]


def listen(listener: Callable[[Activity], None] | None) -> None:
    """Pass each report on from now, as a worker does to its parent."""
    global _listener
    _listener = listener
