"""How much work something may still do.

Work is counted, in ground rules, conflicts and instances tried, so a budget ends at the same point
on any machine and under any load. Each is priced at about its microseconds.
"""

from collections.abc import Callable
from math import inf
from time import process_time

SECOND = 1_000_000  # the work that one second buys
GROUND_RULE, CONFLICT, SHOWN_ATOM = 4, 20, 8  # what clingo's own counts come to

_RUNAWAY = 8  # times what its work should take, after which a job is stuck where nothing counts
_PATIENCE = 2  # the same, for a person who waits
_START_UP, _AWAITED_START_UP = 2, 1  # seconds
_GRACE = 0.5  # seconds for a job to notice that the patience is at an end


class Budget:
    """Without arguments it never ends. `Workers.run` takes one to a job, and charges it."""

    def __init__(
        self, work: float = inf, patience: float = inf, clock: Callable[[], float] = process_time
    ) -> None:
        """`patience` is in seconds of the `clock`, and of the jobs that it is charged for."""
        self._work, self._patience = work, patience
        self._whole: Budget | None = None
        self._clock, self._elsewhere = clock, 0.0
        self._began = clock()
        self.spent = 0.0

    @classmethod
    def worth(cls, seconds: float) -> "Budget":
        """The work that so many seconds buy. A mark or a saved hint may rest only on this kind."""
        return cls(seconds * SECOND)

    @classmethod
    def awaited(cls, seconds: float) -> "Budget":
        """The same work for a person, who is not kept if it takes far more processor time."""
        return cls(seconds * SECOND, _patience_for(seconds))

    @property
    def left(self) -> float:
        """The work that may still be done."""
        own = max(0, self._work - self.spent)
        return min(own, self._whole.left) if self._whole else own

    @property
    def seconds(self) -> float:
        """What that is worth."""
        return self.left / SECOND

    @property
    def bought(self) -> float:
        """The seconds that it was worth at first."""
        return self._work / SECOND

    @property
    def patience(self) -> float:
        """The processor seconds that may still be taken."""
        if self._patience == inf:
            return inf
        own = max(0, self._patience - self._elsewhere - (self._clock() - self._began))
        return min(own, self._whole.patience) if self._whole else own

    @property
    def waited(self) -> float:
        """The processor seconds that its jobs have taken."""
        return self._elsewhere

    @property
    def exhausted(self) -> bool:
        return not (self.left and self.patience)

    @property
    def runaway(self) -> float:
        """The processor seconds after which to kill a job that has this budget."""
        return min(_RUNAWAY * self.seconds + _START_UP, self.patience + _GRACE)

    def spend(self, work: float, seconds: float = 0) -> None:
        """Count work that is done, and what it took of another process. It may overdraw."""
        self.spent += work
        self._elsewhere += seconds
        if self._whole:
            self._whole.spend(work, seconds)

    def forfeit(self, seconds: float) -> None:
        """Charge for a job that was killed within so many seconds, and never told its work."""
        self.spend(min(self.left, seconds * SECOND), seconds)

    def part(self, share: float = 1, most: float = inf) -> "Budget":
        """A share of what is left, worth at `most` so many seconds. It draws on this one."""
        part = self.another(min(self.seconds * share, most))
        part._whole = self
        return part

    def another(self, seconds: float) -> "Budget":
        """A new one of the same kind, whatever is left of this."""
        return Budget.worth(seconds) if self._patience == inf else Budget.awaited(seconds)


def _patience_for(seconds: float) -> float:
    return _PATIENCE * seconds + _AWAITED_START_UP
