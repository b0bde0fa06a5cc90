"""Jobs on the workers of a Dask scheduler. Each is one task, with a queue in either direction."""

import pickle
import threading
from collections import deque
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from typing import Any, Literal

from solvers.base.errors import InputError
from solvers.course.cluster import Connection, distributed
from solvers.engine.clock import stopwatch
from solvers.engine.faults import MachineFault
from solvers.engine.worker import Order
from solvers.server.job_request import Event
from solvers.server.pool import LocalPool, Pausable, Tell

_Wish = Literal["run", "pause", "kill"]

_POLL = 0.04  # seconds; a `get` that waits and times out would fill the scheduler's log
_REMINDER, _LEASE = 2, 15  # seconds; a job whose server has been silent so long is killed
_OF_THIS_DASK_WORKER = LocalPool()


class ClusterPool:
    """Dask chooses the machine, and repeats the job of one that is lost."""

    def __init__(self, cluster: Connection) -> None:
        self._cluster = cluster

    def take(self, new: bool) -> Pausable:
        return _Remote(self._cluster, new)

    def put_back(self, worker: Pausable | None) -> None:
        """The processes are kept on Dask's side."""


class _Remote:
    def __init__(self, cluster: Connection, new: bool) -> None:
        self._cluster, self._new = cluster, new
        self._wish: _Wish = "run"
        self._killed = threading.Event()

    def run(self, order: Order, tell: Tell) -> None:
        try:
            with self._cluster.reporting():
                failure = self._follow(order, tell)
        except InputError as error:
            raise MachineFault(str(error)) from None
        if failure:
            raise failure

    def pause(self, paused: bool) -> None:
        self._wish = "pause" if paused else "run"

    def kill(self) -> None:
        self._killed.set()

    def _follow(self, order: Order, tell: Tell) -> Exception | None:
        def queue() -> Any:
            return closing(distributed.Queue(client=self._cluster.client))

        with queue() as wishes, queue() as news:
            task = self._cluster.submit(_attend, order, self._new, wishes.name, news.name)
            sent, silence = None, stopwatch()
            while not self._killed.wait(_POLL):
                if self._wish != sent or silence() > _REMINDER:
                    wishes.put(sent := self._wish)
                    silence = stopwatch()
                is_done = task.done()
                for batch in news.get(batch=True):
                    for event in pickle.loads(batch):
                        tell(event)
                if is_done:
                    return task.result()
            wishes.put("kill")
            task.cancel()
            return None


def _attend(order: Order, new: bool, *names: str) -> Exception | None:
    """The task. It returns what the job raises, which Dask would otherwise write to its log."""
    worker, events = _OF_THIS_DASK_WORKER.take(new), deque[Event]([{"again": True}])
    with ThreadPoolExecutor(1) as thread:
        job, is_sound = thread.submit(worker.run, order, events.append), False
        try:
            wishes, news = map(distributed.Queue, names)
            with closing(wishes), closing(news):
                is_sound = _relay(job, worker, events, wishes, news)
        finally:
            if not is_sound:
                worker.kill()
            _OF_THIS_DASK_WORKER.put_back(worker if is_sound else None)
    failure = job.exception()
    return failure if isinstance(failure, Exception) else None


def _relay(job: Any, worker: Pausable, events: deque[Event], wishes: Any, news: Any) -> bool:
    """Whether the job came to its end."""
    state, silence, holds_thread = "run", stopwatch(), True
    while state != "kill" and silence() < _LEASE:
        is_done = bool(wait([job], _POLL).done)
        if batch := [events.popleft() for _ in range(len(events))]:
            news.put(pickle.dumps(batch))
        if is_done:
            if state == "pause":
                worker.pause(False)
            return True
        for wish in wishes.get(batch=True)[-1:]:
            if wish != state:
                worker.pause(wish == "pause")
            if wish == "pause" and holds_thread:
                distributed.secede()  # so that Dask gives this machine another task
                holds_thread = False
            state, silence = wish, stopwatch()
    return False
