"""Reports of progress as a line, by rich: `checking ━━━╸━━━━━━ 3/12 00:07 00:21 left`."""

from collections.abc import Iterator
from math import inf
from typing import TextIO

from rich.cells import cell_len
from rich.console import Console
from rich.progress import BarColumn, Progress, ProgressColumn, Task, TextColumn, TimeRemainingColumn
from rich.table import Column

from solvers.base.progress import count_text
from solvers.base.words import printable

_SHORTEST_BAR, _LONGEST_BAR = 5, 20  # characters
_TIME_LEFT = len(" 1:00:21 left")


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
        """At most `room` characters wide."""
        task = self._updated(doing, done or 0, total)
        self._rich.columns = tuple(_columns(task, count_text(done, total), seconds, room))
        self._console.width = room
        with self._console.capture() as drawing:
            self._console.print(self._rich)
        return drawing.get().partition("\n")[0]

    def _updated(self, doing: str, done: int, total: int | None) -> Task:
        (task,) = self._rich.tasks
        if total != task.total or done < task.completed:  # another job, with a pace of its own
            self._rich.remove_task(task.id)
            self._rich.add_task("", total=total, completed=done)
            (task,) = self._rich.tasks
        encoding = self._console.encoding
        words = printable(doing).encode(encoding, "backslashreplace").decode(encoding)
        self._rich.update(task.id, description=words, completed=done)
        return task


def _columns(task: Task, count: str, seconds: float, room: int) -> Iterator[ProgressColumn]:
    """Where room is short, the bar gives way first and then the words."""
    figures = f"{count} {seconds // 60:02.0f}:{int(seconds % 60):02}".lstrip()
    barred = bool(count and task.total)
    room -= 1 + len(figures) + _TIME_LEFT * barred
    yield TextColumn("{task.description}", markup=False, table_column=_cropped(max(1, room)))
    width = min(room - cell_len(task.description) - 1, _LONGEST_BAR)
    if barred and width >= _SHORTEST_BAR:
        yield BarColumn(width)
    yield TextColumn(figures, table_column=_cropped())
    if task.time_remaining:
        yield TimeRemainingColumn(compact=True, table_column=_cropped())
        yield TextColumn("left", "progress.remaining", table_column=_cropped())


def _cropped(most: int | None = None) -> Column:
    """Not every terminal has the ellipsis that rich would put."""
    return Column(no_wrap=True, overflow="crop", max_width=most)
