"""Reports of progress as a line, by rich: `checking ━━━╸━━━━━━ 3/12 00:07 00:21 left`."""

from math import inf
from typing import TextIO

from rich.console import Console
from rich.progress import BarColumn, Progress, ProgressColumn, TextColumn, TimeRemainingColumn
from rich.table import Column

from solvers.base.progress import count_text
from solvers.base.words import printable

_BAR = 20  # characters
_TIMES = len(" 00:07 00:21 left")


class ProgressBar:
    """Give it the latest report again and again. From their pace it tells the time left."""

    def __init__(self, terminal: TextIO) -> None:
        self._console = Console(file=terminal, legacy_windows=False)
        # By default the pace is that of the last 30 seconds, and one item may take longer.
        self._rich = Progress(console=self._console, speed_estimate_period=inf)
        self._rich.add_task("", total=None)

    def line(
        self, doing: str, done: int | None, total: int | None, seconds: float, room: int
    ) -> str:
        """At most `room` characters wide. A count that starts again is a new job."""
        (task,) = self._rich.tasks
        if total != task.total or (done or 0) < task.completed:
            self._rich.remove_task(task.id)
            self._rich.add_task("", total=total, completed=done or 0)
            (task,) = self._rich.tasks
        encoding = self._console.encoding
        words = printable(doing).encode(encoding, "backslashreplace").decode(encoding)
        self._rich.update(task.id, description=words, completed=done or 0)

        count = count_text(done, total)
        rest = Column(
            no_wrap=True, overflow="crop", max_width=max(1, room - len(count) - _TIMES - 3)
        )
        columns: list[ProgressColumn] = [
            TextColumn("{task.description}", markup=False, table_column=rest)
        ]
        if count:
            columns += [BarColumn(_BAR), TextColumn(count)] if total else [TextColumn(count)]
        columns.append(
            TextColumn(f"{seconds // 60:02.0f}:{int(seconds % 60):02}", "progress.elapsed")
        )
        if task.time_remaining:
            columns += [TimeRemainingColumn(compact=True), TextColumn("left", "progress.remaining")]
        self._rich.columns = tuple(columns)
        self._console.width = room
        with self._console.capture() as drawing:
            self._console.print(self._rich)
        return drawing.get().partition("\n")[0]
