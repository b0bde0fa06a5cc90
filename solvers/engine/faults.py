"""Telling what a program brought on itself from what the machine did to it."""

import signal

from solvers.base.errors import Stopped, StopReason

_OWN_SIGNALS = (4, 6, 8, 11)  # illegal instruction, abort, arithmetic, bad address
_WINDOWS_CRASHES = (0xC0000005, 0xC0000094, 0xC0000095, 0xC00000FD, 0xC0000409)  # the same kinds
_BUS = getattr(signal, "SIGBUS", 7)
_WINDOWS_BUS = 0xC0000006  # a page could not be read in


class LimitMet(Stopped):
    """A job that met its limit of time or memory, or brought a crash on itself."""


class MachineFault(Stopped):
    """Work that ended through no doing of its input. It says nothing about an encoding."""

    def __init__(self, message: str, reason: StopReason = "crash") -> None:
        super().__init__(reason, message)
        self.args = (message, reason)  # what unpickling calls this with


def is_crash(code: int) -> bool:
    """Whether a process brought this exit code on itself. A shell adds 128 to a signal."""
    return -code in _OWN_SIGNALS or code - 128 in _OWN_SIGNALS or code in _WINDOWS_CRASHES


def is_bus_error(code: int) -> bool:
    """Whether memory or a mapped file failed under a process, as when a disk is full or gone."""
    return code in (-_BUS, 128 + _BUS, _WINDOWS_BUS)


def ending(name: str, code: int) -> str:
    """An exit code in words."""
    if is_bus_error(code):
        return f"{name} died of a bus error, which a failing or full disk or memory causes"
    if code == -9:
        return f"{name} died of signal 9, which a machine short of memory also sends"
    return f"{name} died of signal {-code}" if code < 0 else f"{name} exited with {code}"
