"""A time limit that counts only the time which the work really got."""

from collections.abc import Callable
from time import perf_counter, process_time

GLANCE = 0.1  # seconds; on Windows a longer wait would keep Ctrl-C waiting too
_PAUSE = 0.5  # a longer gap between two glances means that this process was held up as well
_TRICKLE = 0.01  # work that gets less than this share of a processor is standing still


def stopwatch(processor: bool = False) -> Callable[[], float]:
    """A function for the seconds since this call: those that pass, or that this process takes."""
    now = process_time if processor else perf_counter
    started = now()
    return lambda: now() - started


class Clock:
    """Ask `expired` at least every `GLANCE`.

    Ctrl-Z, a sleeping laptop and an overloaded machine all let time pass without giving any, so
    the limit is on processor time. Work that takes none is `stalled` a second after its limit.
    """

    def __init__(self, seconds: float, cpu_seconds: Callable[[], float | None]) -> None:
        """`cpu_seconds` gives a running total, or None if the system does not tell."""
        self._limit, self._cpu_seconds = seconds, cpu_seconds
        self._step = min(GLANCE, max(seconds, 0) / 10)
        self._started = self._asked = perf_counter()
        self._origin: float | None = None  # what `cpu_seconds` would have given at the start
        self._used = 0.0
        self._used_when_busy = self._idle = 0.0  # when it last made headway, and the time since
        self._unmeasured = 0.0

    @property
    def stalled(self) -> bool:
        """Whether the work has stood still for longer than its limit."""
        return self._idle >= self._limit + 1

    def seconds(self) -> float:
        """About the time that the work has taken, had the machine nothing else to do."""
        self._tick()
        return max(self._used, self._used_when_busy + self._idle) + self._unmeasured

    def expired(self) -> bool:
        """Whether the work has had its time."""
        self._tick()
        # Measuring is not free: quick work is never measured, and long work once a second.
        due = min(self._used + self._idle, self._limit - self._used, 1)
        if self._unmeasured >= max(due, self._step):
            self._measure()
        return self._used >= self._limit or self.stalled

    def _tick(self) -> None:
        now = perf_counter()
        self._unmeasured += min(now - self._asked, _PAUSE)
        self._asked = now

    def _measure(self) -> None:
        passed, self._unmeasured = self._unmeasured, 0.0
        cpu = self._cpu_seconds()
        if cpu is None:
            self._used += passed
        elif self._origin is None:
            self._used += self._step
            self._origin = cpu - self._used
        else:  # several threads use more processor time than passes
            self._used = max(self._used, min(cpu - self._origin, self._asked - self._started))
        self._idle += passed
        if self._used - self._used_when_busy >= self._idle * _TRICKLE:
            self._used_when_busy, self._idle = self._used, 0.0
