"""`-t` for a command that does one long piece of work."""

from collections.abc import Callable, Generator, Iterable
from typing import TypeVar

T = TypeVar("T")


def within(
    seconds: float | None, work: Callable[..., Iterable[T]], *given: object
) -> Generator[T, None, None]:
    """What a function yields. With a time limit it runs in a worker, which is killed then."""
    if seconds is None:
        yield from work(*given)
        return
    from solvers.core.worker import Limits, Worker

    with Worker() as worker:
        yield from worker.stream(work, *given, limits=Limits(seconds))
