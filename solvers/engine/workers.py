"""The killable processes, and the one way to run a job in them.

A job is a module-level function and its arguments, all picklable. It may be run twice. Never send
a `clingo.Symbol`: unpickling one crashes the process. A task is any function. It runs in a thread
of this process, and may run jobs.
"""

from __future__ import annotations

import os
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from math import inf
from queue import Empty, SimpleQueue
from time import process_time
from typing import TYPE_CHECKING, Any, TypeVar

from solvers.base.lazy import lazy
from solvers.base.progress import Progress, silent
from solvers.engine.budget import Budget
from solvers.engine.clock import GLANCE
from solvers.engine.faults import LimitMet
from solvers.engine.worker import UNLIMITED, Limits, Order, Worker

if TYPE_CHECKING:
    from concurrent import futures
    from concurrent.futures import Future
else:
    futures = lazy("concurrent.futures")  # each worker imports this module, and never needs that

Item = TypeVar("Item")
R = TypeVar("R")

_HANDING_OVER = 600  # work, for a job and its result


def cores() -> int:
    """How many processors this process may use."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Workers:
    """Each thread has a process of its own. One that is done with is cleared and handed on."""

    def __init__(self, size: int | None = None, progress: Progress = silent) -> None:
        """`size` tasks run at once, by default one for each core."""
        self.size, self.progress = size or cores(), progress
        self._own = threading.local()
        self._all: set[Worker] = set()
        self._idle: list[Worker] = []
        self._main = threading.current_thread()
        self._threads: futures.ThreadPoolExecutor | None = None
        self._lock = threading.Lock()
        self._closed = False

    def __enter__(self) -> Workers:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def run(
        self,
        job: Callable[..., R],
        *arguments: object,
        budget: Budget | None = None,
        limits: Limits = UNLIMITED,
        fresh: bool = False,
    ) -> R:
        """What the job returns or raises; `LimitMet` at a limit or a crash, or a `MachineFault`.

        With a budget, the job gets it as `budget`, and unless the limits name a time it is killed
        once it runs away. With `fresh`, no later job runs in its process.
        """
        order = _order(job, arguments, False, budget, limits, fresh)
        (result,) = _charged(self._worker.run(order), order, budget)
        return result

    def stream(
        self,
        job: Callable[..., Iterable[Item]],
        *arguments: object,
        budget: Budget | None = None,
        limits: Limits = UNLIMITED,
        fresh: bool = False,
        reports: bool = False,
    ) -> Generator[Item, None, None]:
        """As `run`, for what a job yields. One that `reports` gets our `progress`, by that name."""
        order = _order(job, arguments, True, budget, limits, fresh)
        order = order._replace(progress=self.progress if reports else None)
        return _charged(self._worker.stream(order), order, budget)

    def start(self, *modules: str) -> None:
        """Let this thread's process import them now, while this one imports its own."""
        self._worker.start(*modules)

    def dedicate(self, owner: object) -> None:
        """Say whose jobs follow, such as which submission's. Two owners never share a process."""
        self._worker.dedicate(owner)

    def restart(self) -> None:
        """Kill this thread's process, and all that its jobs have started."""
        self._worker.restart()

    def cpu_seconds(self) -> float | None:
        """The processor time of this thread's jobs so far, if the system tells."""
        return self._worker.cpu_seconds()

    @property
    def faults(self) -> int:
        """How many of this thread's jobs the machine has spoilt, even if a caller went on."""
        return self._worker.faults

    def map(self, task: Callable[[Item], R], items: Iterable[Item]) -> Generator[R, None, None]:
        """The task's result for each item, in order. Closing the generator kills their jobs.

        Items are drawn only a little ahead of the results, so memory stays flat.
        """
        if self.size == 1:
            yield from map(task, items)
            return
        pending: deque[Future[R]] = deque()

        def take() -> R:
            while not pending[0].done():
                futures.wait([pending[0]], GLANCE)
            return pending.popleft().result()

        with self._team(self.size) as threads:
            for item in items:
                pending.append(threads.submit(task, item))
                while pending and (len(pending) >= 32 * self.size or pending[0].done()):
                    yield take()
            while len(pending) > 1:
                yield take()
            last = [take()] if pending else []
        yield from last  # a caller that asks for no more has cut nothing short

    def abreast(self, lanes: Sequence[Iterable[Item]]) -> Generator[Item, None, None]:
        """Run them all at once, and give an item of each in turn, whichever is the quickest."""

        def drain(lane: Iterable[Item], queue: SimpleQueue[list[Item]]) -> None:
            try:
                for item in lane:
                    queue.put([item])
            finally:
                queue.put([])

        with self._team(len(lanes)) as threads:
            queues = [SimpleQueue[list[Item]]() for _ in lanes]
            ends = [threads.submit(drain, *each) for each in zip(lanes, queues, strict=True)]
            turns = deque(zip(queues, ends, strict=True))
            while turns:
                queue, end = turns.popleft()
                if items := _next_of(queue):
                    yield from items
                    turns.append((queue, end))
                else:
                    end.result()

    def submit(self, task: Callable[[Item], R], item: Item) -> Future[R]:
        """Run the task when a thread is free."""
        self._hand_on_own()
        self._threads = self._threads or futures.ThreadPoolExecutor(self.size)
        return self._threads.submit(task, item)

    def close(self) -> None:
        """Drop the tasks that wait, and kill every process."""
        if self._threads:
            self._threads.shutdown(wait=False, cancel_futures=True)
        with self._lock:
            self._closed, team = True, list(self._all)
        self._dismiss(team)

    @property
    def _worker(self) -> Worker:
        if not hasattr(self._own, "worker"):
            with self._lock:
                self._own.worker = self._idle.pop() if self._idle else Worker()
                self._all.add(self._own.worker)
                if self._closed:
                    self._own.worker.close()
            self._own.worker.dedicate(object())
        return self._own.worker

    @contextmanager
    def _team(self, size: int) -> Generator[futures.ThreadPoolExecutor, None, None]:
        """Threads for the block. If it is cut short, their processes are killed."""
        self._hand_on_own()
        team: list[Worker] = []
        threads = futures.ThreadPoolExecutor(size, initializer=lambda: team.append(self._worker))
        try:
            yield threads
        except BaseException:
            threads.shutdown(wait=False, cancel_futures=True)
            self._dismiss(team)
            raise
        threads.shutdown()
        with self._lock:
            self._idle += team

    def _hand_on_own(self) -> None:
        if threading.current_thread() is self._main and hasattr(self._own, "worker"):
            with self._lock:
                self._idle.append(vars(self._own).pop("worker"))

    def _dismiss(self, team: list[Worker]) -> None:
        for worker in team:
            worker.close()
        with self._lock:
            self._all.difference_update(team)


class ThisWorker(Workers):
    """For a job that runs further ones. They share its process, and so its limits."""

    def __init__(self) -> None:
        super().__init__(1)

    def run(
        self, job: Callable[..., R], *arguments: object, budget: Budget | None = None, **_: Any
    ) -> R:
        return job(*arguments, budget=budget) if budget else job(*arguments)

    def stream(
        self,
        job: Callable[..., Iterable[Item]],
        *arguments: object,
        budget: Budget | None = None,
        **_: Any,
    ) -> Generator[Item, None, None]:
        yield from self.run(job, *arguments, budget=budget)


def as_finished(
    submit: Callable[[Item], Future[R]], items: Iterable[Item], window: int
) -> Iterator[tuple[Item, Future[R]]]:
    """Each item and its future as it ends, with at most `window` submitted at a time."""
    ended: SimpleQueue[tuple[Item, Future[R]]] = SimpleQueue()

    running = 0
    for item in items:
        submit(item).add_done_callback(lambda future, item=item: ended.put((item, future)))
        running += 1
        while running >= window or not ended.empty():
            running -= 1
            yield _next_of(ended)
    for _ in range(running):
        yield _next_of(ended)


def _next_of(queue: SimpleQueue[Item]) -> Item:
    while True:
        with suppress(Empty):
            return queue.get(timeout=GLANCE)


def _order(
    job: Callable[..., Any],
    arguments: tuple[object, ...],
    streams: bool,
    budget: Budget | None,
    limits: Limits,
    fresh: bool,
) -> Order:
    if budget and limits.seconds is None and budget.runaway < inf:
        limits = limits._replace(seconds=budget.runaway)
    allowance = budget and (budget.left, budget.patience)
    return Order(_metered, (job, arguments, streams, allowance), job.__module__, limits, fresh)


def _metered(
    job: Callable[..., Any],
    arguments: tuple[object, ...],
    streams: bool,
    allowance: tuple[float, float] | None,
    **further: object,
) -> Iterator[tuple[list[Any], float, float]]:
    """In the worker: each item and then none, with the work and the seconds up to there."""
    budget, began = Budget(*allowance, _time_taken) if allowance else Budget(), _time_taken()
    result = job(*arguments, **further, **({"budget": budget} if allowance else {}))
    for item in result if streams else ():
        yield [item], budget.spent, _time_taken() - began
    yield [] if streams else [result], budget.spent, _time_taken() - began


def _time_taken() -> float:
    """By a worker's process, and by the runs of clingo that it has waited for."""
    times = os.times()
    return process_time() + times.children_user + times.children_system


def _charged(
    replies: Generator[tuple[list[Any], float, float], None, None],
    order: Order,
    budget: Budget | None,
) -> Generator[Any, None, None]:
    budget, spent, took = budget or Budget(), -_HANDING_OVER, 0.0
    try:
        with closing(replies):
            for items, work, seconds in replies:
                budget.spend(work - spent, seconds - took)
                spent, took = work, seconds
                yield from items
    except LimitMet:
        budget.forfeit(order.limits.seconds or 0)
        raise
