"""Windows' Job Object: processes that are measured, capped and killed together."""

import ctypes
import sys
from ctypes import byref, c_int64, c_size_t, c_uint32, c_void_p, sizeof
from functools import cache

assert sys.platform == "win32"

SUSPENDED = 0x4  # a flag for starting a process
_ACCOUNTING, _LIMITS = 1, 9  # classes of information
_CAP_EACH_PROCESS, _NO_CRASH_DIALOG, _KILL_ON_CLOSE = 0x100, 0x400, 0x2000
_ALL_ACCESS = 0x1FFFFF

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = c_void_p


class _BasicLimits(ctypes.Structure):
    _fields_ = (
        ("times", c_int64 * 2),
        ("flags", c_uint32),
        ("working_set", c_size_t * 2),
        ("processes", c_uint32),
        ("affinity", c_size_t),
        ("classes", c_uint32 * 2),
    )


class _ExtendedLimits(ctypes.Structure):
    _fields_ = (
        ("basic", _BasicLimits),
        ("input_output", c_int64 * 6),
        ("process_memory", c_size_t),
        ("other_memory", c_size_t * 3),
    )


class JobObject:
    """A process and all that it starts from now on. They die when this process does."""

    def __init__(self, pid: int | None = None) -> None:
        """Take in a process that was started `SUSPENDED` and let it run, or else this process."""
        self._handle = c_void_p(_checked(_kernel.CreateJobObjectW(None, None)))
        self.cap(None)
        member = pid or _kernel.GetCurrentProcessId()
        process = c_void_p(_checked(_kernel.OpenProcess(_ALL_ACCESS, False, member)))
        try:
            _checked(_kernel.AssignProcessToJobObject(self._handle, process))
            if pid:
                ctypes.WinDLL("ntdll").NtResumeProcess(process)
        finally:
            _kernel.CloseHandle(process)

    def cap(self, megabytes: int | None) -> None:
        """Limit the memory of each process, or lift the limit."""
        flags = _KILL_ON_CLOSE | _NO_CRASH_DIALOG | (_CAP_EACH_PROCESS if megabytes else 0)
        most = min((megabytes or 0) << 20, sys.maxsize)
        limits = _ExtendedLimits(_BasicLimits(flags=flags), process_memory=most)
        _checked(
            _kernel.SetInformationJobObject(self._handle, _LIMITS, byref(limits), sizeof(limits))
        )

    def cpu_seconds(self) -> float | None:
        """The processor time of all so far. None where it is not counted, as under Wine."""
        times = (c_int64 * 6)()  # user and kernel time come first, in tenths of a microsecond
        _kernel.QueryInformationJobObject(self._handle, _ACCOUNTING, times, sizeof(times), None)
        return (times[0] + times[1]) / 1e7 or None

    def kill(self) -> None:
        """End them all."""
        handle, self._handle = self._handle, c_void_p()
        if handle:
            _kernel.TerminateJobObject(handle, 1)
            _kernel.CloseHandle(handle)


@cache
def own_job() -> JobObject:
    """The one that holds this process."""
    return JobObject()


def _checked(result: int | None) -> int:
    if not result:
        raise ctypes.WinError(ctypes.get_last_error())
    return result
