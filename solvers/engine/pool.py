"""The one pool: threads that each drive a killable worker.

A task is `task(worker, item)`. It runs in this process, so it need not be picklable.
"""

from __future__ import annotations

import os
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING, TypeVar

from solvers.base.lazy import lazy
from solvers.engine.clock import GLANCE
from solvers.engine.worker import Worker

if TYPE_CHECKING:
    from concurrent import futures
    from concurrent.futures import Future
else:
    futures = lazy("concurrent.futures")  # each worker imports this module, and never needs that

Item = TypeVar("Item")
R = TypeVar("R")


def cores() -> int:
    """How many processors this process may use."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Pool:
    """Lends workers to tasks. Each starts when it is first needed."""

    def __init__(self, size: int | None = None, preload: tuple[str, ...] = ()) -> None:
        """`size` tasks run at once, by default one for each core."""
        self.size = size or cores()
        self._preload = preload
        self._threads = futures.ThreadPoolExecutor(self.size)
        self._workers: dict[int, Worker] = {}  # by thread
        self._lock = threading.Lock()
        self._closed = False

    def __enter__(self) -> Pool:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def submit(self, task: Callable[[Worker, Item], R], item: Item) -> Future[R]:
        """Run the task when a thread is free."""
        return self._threads.submit(self.run, task, item)

    def run(self, task: Callable[[Worker, Item], R], item: Item) -> R:
        """Run the task in the calling thread, which may be another library's."""
        with self._lock:
            worker = self._workers.setdefault(threading.get_ident(), Worker(self._preload))
            if self._closed:
                worker.close()
        return task(worker, item)

    def close(self) -> None:
        """Drop the tasks that wait, and kill the workers of those that run."""
        self._threads.shutdown(wait=False, cancel_futures=True)
        with self._lock:
            self._closed = True
            for worker in self._workers.values():
                worker.close()


def in_parallel(
    task: Callable[[Worker, Item], R],
    items: Iterable[Item],
    jobs: int | None = None,
    preload: tuple[str, ...] = (),
) -> Generator[R, None, None]:
    """The task's result for each item, in order. Closing the generator kills the workers.

    Items are drawn only a little ahead of the results, so memory stays flat.
    """
    pending: deque[Future[R]] = deque()

    def take() -> R:
        while not pending[0].done():
            futures.wait([pending[0]], GLANCE)
        return pending.popleft().result()

    with Pool(jobs, preload) as pool:
        for item in items:
            pending.append(pool.submit(task, item))
            while pending and (len(pending) >= 32 * pool.size or pending[0].done()):
                yield take()
        while pending:
            yield take()


def as_finished(
    submit: Callable[[Item], Future[R]], items: Iterable[Item], window: int
) -> Iterator[tuple[Item, Future[R]]]:
    """Each item and its future as it ends, with at most `window` submitted at a time."""
    ended: SimpleQueue[tuple[Item, Future[R]]] = SimpleQueue()

    def take() -> tuple[Item, Future[R]]:
        while True:
            with suppress(Empty):
                return ended.get(timeout=GLANCE)

    running = 0
    for item in items:
        submit(item).add_done_callback(lambda future, item=item: ended.put((item, future)))
        running += 1
        while running >= window or not ended.empty():
            running -= 1
            yield take()
    for _ in range(running):
        yield take()
