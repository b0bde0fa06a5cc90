"""Starting a worker's process: as a new Python, or more quickly as a copy of this one."""

import gc
import os
import signal
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO, NamedTuple, NoReturn, cast

_SERVE = "from solvers.core.supervisor import serve; serve({}, {!a})"
_LISTENER = "puzzlingo-listener"

_copies_allowed = False


class Launched(NamedTuple):
    """A process that leads a group of its own.

    That keeps the terminal's Ctrl-C away, and lets one kill reach all that it starts.
    """

    pid: int
    jobs: BinaryIO
    replies: BinaryIO
    wait: Callable[[], object]


def python_command(code: str) -> list[str]:
    """The command for a new Python that runs the code, and imports from where this one does."""
    path = [*map(str, sys.path), str(Path(__file__).parents[2])]
    return [sys.executable, "-c", f"import sys; sys.path[:] = {path!a}; {code}"]


def allow_copies() -> None:
    """Vouch that this process is ours alone, and so small enough to be copied."""
    global _copies_allowed
    _copies_allowed = sys.platform == "linux"


def listen(target: Callable[[], None]) -> None:
    """Start a thread that only waits on a pipe, and so holds no lock that a copy would need."""
    threading.Thread(target=target, name=_LISTENER, daemon=True).start()


def launch(lifeline: int | None, preload: tuple[str, ...]) -> Launched:
    """A process that runs `serve`."""
    busy = [thread for thread in threading.enumerate() if thread.name != _LISTENER]
    if _copies_allowed and lifeline and len(busy) == 1:
        return _copy(lifeline, preload)
    import subprocess

    process = subprocess.Popen(
        python_command(_SERVE.format(lifeline, preload)),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        # Unbuffered, clingo would make a system call for each atom that it prints.
        env={**os.environ, "PYTHONUNBUFFERED": ""},
        pass_fds=[] if lifeline is None else [lifeline],
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )
    streams = cast(BinaryIO, process.stdin), cast(BinaryIO, process.stdout)
    return Launched(process.pid, *streams, process.wait)


def _copy(lifeline: int, preload: tuple[str, ...]) -> Launched:
    from solvers.core.supervisor import discount_inherited_memory, serve

    sys.stdout.flush()
    (its_jobs, jobs), (replies, its_replies) = os.pipe(), os.pipe()

    def become_worker() -> NoReturn:
        try:
            gc.freeze()  # or a stale file object could close a descriptor that is used anew
            os.setpgid(0, 0)
            signal.set_wakeup_fd(-1)
            signal.signal(signal.SIGINT, signal.default_int_handler)
            nowhere = os.open(os.devnull, os.O_RDWR)
            for descriptor, own in enumerate((its_jobs, its_replies, nowhere)):
                os.dup2(own, descriptor)
            # An inherited pipe that stayed open would keep this worker, or another, alive.
            os.closerange(3, lifeline)
            os.closerange(lifeline + 1, max(map(int, os.listdir("/proc/self/fd"))) + 1)  # noqa: PTH208
            if os.environ.get("PYTHONUNBUFFERED"):
                _buffer_c_streams()
            discount_inherited_memory()
            serve(lifeline, preload)
        finally:
            os._exit(1)

    pid = os.fork() or become_worker()
    os.setpgid(pid, pid)  # here too, so that the group exists before anyone can ask to kill it
    os.close(its_jobs)
    os.close(its_replies)
    return Launched(
        pid, os.fdopen(jobs, "wb"), os.fdopen(replies, "rb"), lambda: os.waitpid(pid, 0)
    )


def _buffer_c_streams() -> None:
    from ctypes import CDLL, c_size_t, c_void_p

    libc, size = CDLL(None), c_size_t(8192)
    libc.malloc.restype = c_void_p
    for name in ("stdin", "stdout"):
        libc.setvbuf(c_void_p.in_dll(libc, name), c_void_p(libc.malloc(size)), 0, size)
