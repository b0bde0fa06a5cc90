"""Workers whose job can be paused, so that a long one makes way for short ones."""

import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

from solvers.base.errors import Stopped
from solvers.engine.worker import Order, Worker
from solvers.server.job_request import Event

Tell = Callable[[Event], None]


class Pausable(Protocol):
    """It runs one job at a time, which another thread may pause."""

    def run(self, order: Order, tell: Tell) -> None:
        """Tell each event of the job, and raise what it raises. Pause it only after its first."""

    def pause(self, paused: bool) -> None: ...

    def kill(self) -> None: ...


class Pool(Protocol):
    """Where jobs run."""

    def take(self, new: bool) -> Pausable:
        """A `new` one has not been waiting, so nothing can have killed it meanwhile."""
        ...

    def put_back(self, worker: Pausable | None) -> None:
        """One whose job has come to its end, or None for one that was killed."""


class _Local:
    """The clocks of a job's own workers run in its process too, and so pause with it."""

    def __init__(self) -> None:
        self._worker = Worker()

    def run(self, order: Order, tell: Tell) -> None:
        def progress(doing: str, done: int | None = None, total: int | None = None) -> None:
            tell({"doing": doing, "done": done, "total": total})

        for event in self._worker.stream(order._replace(progress=progress)):
            tell(event)

    def pause(self, paused: bool) -> None:
        (self._worker.suspend if paused else self._worker.resume)()

    def kill(self) -> None:
        self._worker.close()


class LocalPool:
    """Processes of this machine. They end with this one, however that ends."""

    def __init__(self, warm_up: Order | None = None, ready: int = 0) -> None:
        """So many are kept `ready`, having run the job that warms them up."""
        self._warm_up, self._ready = warm_up, ready
        self._idle: list[Pausable] = []
        self._all = 0
        self._lock = threading.Lock()
        self._warming: list[threading.Thread] = []
        self._replenish()

    def take(self, new: bool) -> Pausable:
        with self._lock:
            if self._idle and not new:
                return self._idle.pop()
            self._all += 1
            return _Local()

    def put_back(self, worker: Pausable | None) -> None:
        with self._lock:
            if worker:
                self._idle.append(worker)
            else:
                self._all -= 1
        self._replenish()

    def wait(self) -> None:
        """Until those that are warming up are ready."""
        for thread in self._warming:
            thread.join()

    def close(self) -> None:
        """Kill the idle ones, and start no more."""
        with self._lock:
            idle, self._idle, self._ready = self._idle, [], 0
        for worker in idle:
            worker.kill()

    def _replenish(self) -> None:
        with self._lock:
            lacking = max(0, self._ready - self._all)
            self._all += lacking
        self._warming = [threading.Thread(target=self._warm, daemon=True) for _ in range(lacking)]
        for thread in self._warming:
            thread.start()

    def _warm(self) -> None:
        assert self._warm_up
        worker = _Local()
        with suppress(Stopped):  # its first job then starts it anew
            worker.run(self._warm_up, lambda _: None)
        with self._lock:
            self._idle.append(worker)
