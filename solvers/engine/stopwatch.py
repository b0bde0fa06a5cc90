"""Processor time, for figures that are shown as such. Nothing may be decided by it."""

from time import process_time


class Stopwatch:
    """It runs from the moment it is made."""

    def __init__(self) -> None:
        self._since = process_time()

    def lap(self) -> float:
        """The processor seconds of this process since the last lap."""
        before, self._since = self._since, process_time()
        return self._since - before
