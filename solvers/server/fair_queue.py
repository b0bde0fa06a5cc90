"""Who runs when. A job's turn goes by how much time it, and its visitor, have had of late.

Those who have had little come first, in the order of arrival. A job that loses its place is paused,
so an endless one takes only the time that nobody else wants.
"""

import json
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from math import log2

from cachetools import TTLCache

from solvers.engine.clock import stopwatch
from solvers.engine.faults import LimitMet, MachineFault
from solvers.engine.worker import Order
from solvers.server import limits
from solvers.server.job_request import Event
from solvers.server.limits import Refusal
from solvers.server.pool import Pausable, Pool

_TICK = 0.1  # seconds, as are the next five
_SHORT = 2  # up to so much time, all are equal; each doubling from there is one rank lower
_HALF_LIFE = 20  # of the time that a visitor has had
_STINT = 0.5  # for which a job is not paused again
_GRACE = 1  # for a job that nobody waits for to end by itself, since a kill costs a new process
_KEPT = 600  # for which a result is shared
_KEPT_BYTES, _OVERHEAD = 8 << 20, 16 << 10  # in all; for each result, so that there are at most 512
_BEGUN = 4  # times the slots: jobs that are running or paused
_VERY_LONG = 3  # doublings
_FAULT = "the server could not finish this, which is no fault of yours"


@dataclass(eq=False)
class Ticket:
    """One visitor's wait for one job."""

    visitor: str
    wake: Callable[[], object]  # called from any thread when there is news
    job: "_Job"
    read: int = 0


@dataclass(eq=False)
class _Job:
    key: str
    order: Order
    owner: str  # who is charged for it
    can_wait: bool
    events: list[Event] = field(default_factory=list[Event])
    size: int = 0
    progress: Event | None = None
    ahead: int = 0
    tickets: list[Ticket] = field(default_factory=list[Ticket])
    worker: Pausable | None = None
    is_running: bool = False
    has_returned: bool = False
    failure: Exception | None = None
    is_repeated: bool = False
    ran: float = 0  # seconds, as are the next three
    lost: float = 0  # of those, in attempts that were given up
    stint: float = 0
    unwatched: float = 0

    def add(self, event: Event) -> None:
        if "doing" in event:
            self.progress = event
            return  # it is fetched in time, and there may be thousands
        self.events.append(event)
        self.size += len(json.dumps(event))
        for ticket in self.tickets:
            ticket.wake()


class FairQueue:
    """One thread of its own starts, pauses and ends the jobs. Any thread may call it."""

    def __init__(
        self, pool: Pool, slots: int, seconds: float, complain: Callable[[str], None]
    ) -> None:
        """`slots` jobs run at once, each for so many `seconds`. Faults go to `complain`."""
        self._pool, self._slots, self._seconds, self._complain = pool, slots, seconds, complain
        self._jobs: dict[str, _Job] = {}  # in the order of arrival
        self._results = TTLCache[str, _Job](_KEPT_BYTES, _KEPT, getsizeof=_weight)
        self._had: dict[str, float] = {}  # by visitor
        self._chores: list[Callable[[], object]] = []  # too slow to do under the lock
        self._lock, self._stirred, self._closed = threading.Lock(), threading.Event(), False
        self._thread = threading.Thread(target=self._dispatch, daemon=True)
        self._thread.start()

    def __len__(self) -> int:
        return len(self._jobs)

    def join(
        self, key: str, order: Order, visitor: str, wake: Callable[[], object], can_wait: bool
    ) -> Ticket:
        """Jobs of one key share a result. One that `can_wait` never ranks with the short ones."""
        with self._lock:
            if not (job := self._results.get(key) or self._jobs.get(key)):
                self._require_room(visitor)
                job = self._jobs[key] = _Job(key, order, visitor, can_wait)
            job.tickets.append(ticket := Ticket(visitor, wake, job))
        self._stirred.set()
        return ticket

    def news(self, ticket: Ticket) -> list[Event]:
        """The events that it has not had, and then how the job stands."""
        with self._lock:
            job = ticket.job
            events, ticket.read = job.events[ticket.read :], len(job.events)
            if self._jobs.get(job.key) is not job:
                return events
            working = job.progress or {"doing": "waiting for a worker", "done": None, "total": None}
            return [*events, {"ahead": job.ahead} if job.ahead else working]

    def leave(self, ticket: Ticket) -> None:
        """A job ends once nobody waits for it."""
        with self._lock:
            ticket.job.tickets.remove(ticket)
        self._stirred.set()

    def close(self, cause: str) -> None:
        """Kill every job, and tell those who wait."""
        self._closed = True
        self._stirred.set()
        self._thread.join()
        with self._lock:
            for job in list(self._jobs.values()):
                self._end(job, cause)
        self._do_chores()

    def _require_room(self, visitor: str) -> None:
        if self._closed:
            raise Refusal(503, "the server is stopping", again_in=60)
        own = [job for job in self._jobs.values() if job.owner == visitor and job.tickets]
        if len(own) >= limits.JOBS_OF_A_VISITOR:
            cause = f"you have {len(own)} jobs under way, which is the limit for one visitor"
            raise Refusal(429, cause, again_in=5)
        if len(self._jobs) >= limits.QUEUED_JOBS:
            cause = f"the queue is full, with {len(self._jobs)} jobs"
            raise Refusal(503, cause, again_in=max(5, len(self._jobs) // self._slots // 4))

    def _dispatch(self) -> None:
        clock, then = stopwatch(), 0.0
        while not self._closed:
            self._stirred.wait(_TICK if self._jobs else _HALF_LIFE)
            self._stirred.clear()
            with self._lock:
                self._charge((now := clock()) - then)
                for job in list(self._jobs.values()):
                    self._settle(job)
                self._results.expire()
            self._do_chores()  # so that the worker of a job that has ended can take the next
            with self._lock:
                self._assign()
            self._do_chores()
            then = now

    def _do_chores(self) -> None:
        while self._chores:
            self._chores.pop(0)()

    def _charge(self, seconds: float) -> None:
        fading = 0.5 ** (seconds / _HALF_LIFE)
        self._had = {who: had * fading for who, had in self._had.items() if had > _TICK / 100}
        seconds = min(seconds, _STINT)  # a longer gap means that the machine was asleep
        for job in self._jobs.values():
            job.unwatched = 0 if job.tickets else job.unwatched + seconds
            if job.is_running and job.progress:  # till then it waits for a process
                job.ran, job.stint = job.ran + seconds, job.stint + seconds
                self._had[job.owner] = self._had.get(job.owner, 0) + seconds

    def _settle(self, job: _Job) -> None:
        """End it, if it is done, past a limit or unwanted."""
        if job.has_returned:
            self._conclude(job, job.failure)
        elif job.ran - job.lost > self._seconds:
            self._end(job, f"stopped by the server's limit of {self._seconds:g} s for one job")
        elif job.size > limits.RESULT_BYTES:
            self._end(job, f"stopped by the limit of {limits.RESULT_BYTES >> 20} MB on a result")
        elif not job.tickets and (job.unwatched > _GRACE or not job.is_running):
            self._end(job, "nobody waits for it")

    def _conclude(self, job: _Job, failure: Exception | None) -> None:
        if isinstance(failure, MachineFault) and not job.is_repeated:
            job.is_repeated = True
            self._start_anew(job)
        elif isinstance(failure, LimitMet):
            self._end(job, failure.message)
        elif failure:  # its words may be about the model
            self._chores.append(partial(self._complain, str(failure) or repr(failure)))
            self._end(job, f"{_FAULT}; if it happens again, tell whoever runs it")
        else:
            self._end(job)
            if _weight(job) <= _KEPT_BYTES:
                self._results[job.key] = job

    def _end(self, job: _Job, cause: str = "") -> None:
        self._release(job)
        del self._jobs[job.key]
        job.order = job.order._replace(arguments=())  # a result keeps no program
        job.add({"error": cause, "stopped": True} if cause else {"end": True})

    def _start_anew(self, job: _Job) -> None:
        self._release(job)
        job.progress, job.has_returned, job.failure = None, False, None
        job.lost = job.ran
        job.add({"again": True})

    def _release(self, job: _Job) -> None:
        if worker := job.worker:
            is_sound = job.has_returned and not isinstance(job.failure, MachineFault)
            if not is_sound:
                self._chores.append(worker.kill)
            elif not job.is_running:
                self._chores.append(partial(worker.pause, False))
            self._chores.append(partial(self._pool.put_back, worker if is_sound else None))
        job.worker, job.is_running = None, False

    def _assign(self) -> None:
        ranked = sorted(self._jobs.values(), key=self._rank)
        chosen = list(islice(self._admitted(ranked), self._slots))
        for place, job in enumerate((job for job in ranked if job not in chosen), len(chosen)):
            job.ahead = place
            if job.is_running and job.worker:
                job.is_running = False
                self._chores.append(partial(job.worker.pause, True))
        for job in (job for job in chosen if not job.is_running):
            job.is_running, job.stint, job.ahead = True, 0, 0
            if job.worker:
                self._chores.append(partial(job.worker.pause, False))
            else:
                job.worker = self._pool.take(new=job.is_repeated)
                thread = threading.Thread(target=self._run, args=[job, job.worker], daemon=True)
                self._chores.append(thread.start)

    def _admitted(self, ranked: list[_Job]) -> Iterator[_Job]:
        """Paused jobs hold memory, so only so many are begun.

        Only a very long one is given up for a new one, or in a rush no job would come to its end.
        """
        begun = [job for job in ranked if job.worker]
        room = _BEGUN * self._slots - len(begun)
        for job in ranked:
            if job.worker:
                yield job
            elif room:
                room -= 1
                yield job
            elif begun and self._gives_way(begun[-1], job):
                self._start_anew(begun.pop())
                yield job

    def _gives_way(self, old: _Job, new: _Job) -> bool:
        is_behind = self._rank(old)[:2] > self._rank(new)[:2]
        return is_behind and self._level(old) >= _VERY_LONG

    def _rank(self, job: _Job) -> tuple[bool, int, int]:
        is_spared = job.is_running and job.stint < _STINT
        return not is_spared, self._level(job), max(_doublings(job.ran), job.can_wait)

    def _level(self, job: _Job) -> int:
        waiting = [ticket.visitor for ticket in job.tickets] or [job.owner]
        had = min(self._had.get(visitor, 0) for visitor in waiting)
        return max(_doublings(max(had, job.ran)), job.can_wait)

    def _run(self, job: _Job, worker: Pausable) -> None:
        def tell(event: Event) -> None:
            with self._lock:
                if job.worker is worker:
                    job.add(event)

        failure = None
        try:
            worker.run(job.order, tell)
        except Exception as error:
            failure = error
        with self._lock:
            if job.worker is worker:
                job.has_returned, job.failure = True, failure
        self._stirred.set()


def _weight(job: _Job) -> int:
    return job.size + _OVERHEAD


def _doublings(seconds: float) -> int:
    return 0 if seconds < _SHORT else 1 + int(log2(seconds / _SHORT))
