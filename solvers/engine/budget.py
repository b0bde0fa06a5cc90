"""How much a search may still do.

Work is counted, in ground rules, conflicts and instances tried, so a budget of work ends at the
same point on any machine and under any load. Each is priced at about its microseconds.
"""

from math import inf
from time import monotonic

SECOND = 1_000_000  # the work that one second buys

_RUNAWAY = 8  # times what its work should take, after which a job is stuck where nothing counts
_START_UP = 2  # seconds
_GRACE = 0.5  # seconds for a job to notice its deadline


class Budget:
    """A copy that goes to a worker is spent there, so the job reports what it has `spent`."""

    def __init__(
        self, work: float = inf, deadline: float = inf, whole: "Budget | None" = None
    ) -> None:
        self._work, self._deadline, self._whole = work, deadline, whole
        self.spent = 0.0

    @classmethod
    def worth(cls, seconds: float) -> "Budget":
        """The work that so many seconds buy. A mark may rest only on this kind."""
        return cls(work=seconds * SECOND)

    @classmethod
    def lasting(cls, seconds: float) -> "Budget":
        """By the clock, for a person who waits."""
        return cls(deadline=monotonic() + seconds)

    @property
    def counts_work(self) -> bool:
        """If not, work that is costly to measure need not be."""
        return self._work < inf

    @property
    def left(self) -> float:
        """The work that may still be done."""
        return max(0, self._work - self.spent)

    @property
    def seconds(self) -> float:
        """About how long it will last."""
        return max(0, min(self.left / SECOND, self._deadline - monotonic()))

    @property
    def exhausted(self) -> bool:
        return not self.seconds

    @property
    def runaway(self) -> float:
        """The processor seconds after which to kill a job that has this budget."""
        return _RUNAWAY * self.seconds + _START_UP if self.counts_work else self.seconds + _GRACE

    def spend(self, work: float) -> None:
        """Count work that is done. It may be more than was left."""
        self.spent += work
        if self._whole:
            self._whole.spend(work)

    def forfeit(self, seconds: float) -> None:
        """Charge for a job that was killed within so many seconds, and never told its work."""
        self.spend(min(self.left, seconds * SECOND))

    def part(self, share: float) -> "Budget":
        """A share of what is left. What is spent of it is spent of this one too."""
        now = monotonic()
        return Budget(self.left * share, now + (self._deadline - now) * share, self)

    def another(self, seconds: float) -> "Budget":
        """A new one of the same kind."""
        return Budget.worth(seconds) if self.counts_work else Budget.lasting(seconds)
