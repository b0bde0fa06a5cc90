"""Where a class stands: for each visitor a random id, a state and the requirements that fail."""

from collections import Counter

from cachetools import LRUCache

from solvers.server.job_request import Standing

_MOST_VISITORS = 5000


class Tally:
    """It lives in memory alone. A visitor counts once, by their latest encoding."""

    def __init__(self) -> None:
        self._latest = LRUCache[str, tuple[int, Standing]](_MOST_VISITORS)

    def record(self, visitor: str, encoding: int, standing: Standing) -> None:
        """`encoding` is a hash of its text."""
        known, before = self._latest.get(visitor, (None, standing))
        self._latest[visitor] = (
            encoding,
            before.and_then(standing) if known == encoding else standing,
        )

    def states(self) -> Counter[str]:
        """How many visitors are in each."""
        return Counter(standing.state for _, standing in self._latest.values())

    def unmet(self) -> Counter[str]:
        """How many are stuck on each requirement."""
        return Counter(words for _, standing in self._latest.values() for words in standing.unmet)

    def faults(self) -> Counter[str]:
        """Of those who are stuck on no requirement."""
        stuck = (each for _, each in self._latest.values() if each.state == "stuck")
        return Counter(each.fault for each in stuck if not each.unmet)
