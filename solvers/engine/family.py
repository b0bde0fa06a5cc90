"""A process and its living descendants, as psutil sees them on Unix.

Without psutil, or where it may not look, nothing is known of them.
"""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, TypeVar

from solvers.base.lazy import lazy

if TYPE_CHECKING:
    import psutil
else:
    psutil = lazy("psutil")

T = TypeVar("T")


def pids(pid: int) -> list[int]:
    """Their ids."""
    return _each(pid, lambda member: member.pid)


def cpu_seconds(pid: int) -> float | None:
    """The processor time of them all. On Linux that includes their children that have ended."""
    times = _each(pid, lambda member: member.cpu_times())
    return (
        sum(t.user + t.system + t.children_user + t.children_system for t in times)
        if times
        else None
    )


def largest_megabytes(pid: int) -> float:
    """The resident size of the largest."""
    return max(_each(pid, lambda member: member.memory_info().rss), default=0) / (1 << 20)


def suspend(pid: int) -> None:
    """Halt them all, but for the supervisors, which must still see their parent die."""
    halted: set[int] = set()

    def halt(member: "psutil.Process") -> bool:
        if member.pid in halted or _supervises(member.pid):
            return False
        halted.add(member.pid)
        member.suspend()
        return True

    while any(_each(pid, halt)):  # one of them may have forked meanwhile
        pass


def resume(pid: int) -> None:
    """Let them go on."""
    _each(pid, lambda member: member.resume())


def _supervises(pid: int) -> bool:
    with suppress(OSError):
        return sys.platform != "win32" and os.getsid(pid) == pid
    return False


def _each(pid: int, read: "Callable[[psutil.Process], T]") -> list[T]:
    found: list[T] = []
    with suppress(ImportError), suppress(psutil.Error):
        head = psutil.Process(pid)
        for member in [head, *head.children(recursive=True)]:
            with suppress(psutil.Error):  # it has ended meanwhile
                found.append(read(member))
    return found
