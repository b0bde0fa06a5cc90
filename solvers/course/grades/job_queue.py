"""The order of work. A submission that has begun goes first, so that grades come steadily."""

from collections import deque
from collections.abc import Callable, Iterator
from typing import Any

from solvers.course.grades.jobs import Executor, Job


class JobQueue:
    """Submissions by their index. Each needs one batch of jobs after another."""

    def __init__(self, count: int, next_jobs: Callable[[int], list[Job]]) -> None:
        """`next_jobs` is asked again when a batch is recorded, until it gives none."""
        self._next_jobs = next_jobs
        self._fresh = deque(range(count))
        self._queue: deque[Job] = deque()
        self._waiting: dict[str, list[int]] = {}  # by job; the same encoding twice is run once
        self._left: dict[int, int] = {}
        self._done: deque[int] = deque()

    def run(self, executor: Executor, record: Callable[[str, Any], None]) -> Iterator[int]:
        """Record each job's result by its key. Gives each submission when it needs no more."""
        while self._queue or self._fresh:
            for key, result in executor.finish(self._jobs()):
                record(key, result)
                for index in self._waiting.pop(key):
                    self._left[index] -= 1
                    if not self._left[index]:
                        self._advance(index)
                while self._done:
                    yield self._done.popleft()
        yield from self._done

    def _jobs(self) -> Iterator[Job]:
        while self._queue or self._fresh:
            if self._queue:
                yield self._queue.popleft()
            else:
                self._advance(self._fresh.popleft())

    def _advance(self, index: int) -> None:
        batch = self._next_jobs(index)
        self._queue.extend(job for job in batch if job.key not in self._waiting)
        for job in batch:
            self._waiting.setdefault(job.key, []).append(index)
        self._left[index] = len(batch)
        if not batch:
            self._done.append(index)
