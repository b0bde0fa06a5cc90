"""`-t` for a command that does one long piece of work."""

from collections.abc import Callable, Generator, Iterable
from typing import TYPE_CHECKING, TypeVar

from solvers.base.lazy import lazy
from solvers.base.progress import Progress

if TYPE_CHECKING:
    from solvers.engine import worker, workers
else:
    worker = lazy("solvers.engine.worker")
    workers = lazy("solvers.engine.workers")

T = TypeVar("T")


def within(
    seconds: float | None, work: Callable[..., Iterable[T]], *given: object, progress: Progress
) -> Generator[T, None, None]:
    """What a function yields. With a time limit it runs in a worker, which is killed then."""
    if seconds is None:
        yield from work(*given, progress=progress)
        return
    with workers.Workers(1, progress) as killable:
        yield from killable.stream(work, *given, limits=worker.Limits(seconds), reports=True)
