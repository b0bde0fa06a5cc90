"""Starting a program so that it, and all that it starts, can be measured and killed."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from solvers.engine import family

if sys.platform == "win32":
    from solvers.engine import windows


def python_command(code: str) -> list[str]:
    """The command for a new Python that runs the code, and imports from where this one does."""
    path = [*map(str, sys.path), str(Path(__file__).parents[2])]
    return [sys.executable, "-c", f"import sys; sys.path[:] = {path!a}; {code}"]


class Launched(subprocess.Popen[bytes]):
    """A running program and its descendants."""

    if sys.platform == "win32":

        def __init__(self, command: list[str], leader: bool = False, **options: Any) -> None:
            # Suspended, since a virtual environment's python.exe starts another at once.
            flags = windows.SUSPENDED | (subprocess.CREATE_NEW_PROCESS_GROUP if leader else 0)
            super().__init__(command, creationflags=flags, **options)
            try:
                self._job = windows.JobObject(self.pid)
            except OSError:
                super().kill()
                raise

        def cpu_seconds(self) -> float | None:
            return self._job.cpu_seconds()

        def kill(self) -> None:
            self._job.kill()

    else:

        def __init__(self, command: list[str], leader: bool = False, **options: Any) -> None:
            """A leader has a process group of its own, which the terminal's Ctrl-C misses."""
            super().__init__(command, start_new_session=leader, **options)
            self._leader = leader

        def cpu_seconds(self) -> float | None:
            """The processor time of them all so far, if the system tells."""
            return family.cpu_seconds(self.pid)

        def kill(self) -> None:
            """End them all."""
            self.signal_all(signal.SIGKILL)

        def signal_all(self, number: int) -> None:
            """Send each of them a signal."""
            for pid in [-self.pid] if self._leader else self._living():
                with suppress(ProcessLookupError, PermissionError):
                    os.kill(pid, number)

        def _living(self) -> set[int]:
            return {self.pid, *family.pids(self.pid)} if self.returncode is None else set()
