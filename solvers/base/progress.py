"""How long work tells what it is doing. Whoever starts it passes in where that goes."""

from typing import Protocol


class Progress(Protocol):
    """Each report replaces the last. It is cheap enough for a loop, and any thread may make one."""

    def __call__(self, doing: str, done: int | None = None, total: int | None = None) -> None: ...


def silent(doing: str, done: int | None = None, total: int | None = None) -> None:
    """The progress that nobody watches."""


class Batch:
    """The progress of the item in hand. It is passed on with the count of the items."""

    def __init__(self, progress: Progress, name: str, size: int) -> None:
        self._progress, self._name, self._size = progress, name, size
        self._done = 0
        progress(name, 0, size)

    def __call__(self, doing: str, done: int | None = None, total: int | None = None) -> None:
        if self._size > 1:
            doing = f"{self._name}: {doing} {count_text(done, total)}".rstrip()
            self._progress(doing, self._done, self._size)
        else:
            self._progress(doing, done, total)

    def advance(self) -> None:
        """Count the item in hand as done."""
        self._done += 1
        self._progress(self._name, self._done, self._size)


def count_text(done: int | None, total: int | None) -> str:
    """Such as `3/12`, or `1,024` without a total. To count up to one says nothing."""
    if done is None or total in (0, 1):
        return ""
    return f"{done:,}" if total is None else f"{done:,}/{total:,}"
