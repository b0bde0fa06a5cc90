"""How long work tells what it is doing. Whoever starts it passes in where that goes."""

from typing import Protocol


class Progress(Protocol):
    """Each report replaces the last. It is cheap enough for a loop, and any thread may make one."""

    def __call__(self, doing: str, done: int | None = None, total: int | None = None) -> None: ...


def silent(doing: str, done: int | None = None, total: int | None = None) -> None:
    """The progress that nobody watches."""
