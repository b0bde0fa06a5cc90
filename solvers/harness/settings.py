"""How an encoding is run and judged."""

from typing import NamedTuple

from solvers.core.worker import Limits
from solvers.harness.program import Program

_SLACK = 10  # seconds for reading and comparing answers, which the encoding is not charged for


class Settings(NamedTuple):
    """The flags of `puzzlingo test`. The limits hold for each run of clingo."""

    seconds: float = 100
    megabytes: int = 4096
    output_megabytes: int = 256
    scripts: bool = True  # whether `#script` is allowed
    clingo: str | None = None  # a binary; by default pip's module, else `clingo` on the PATH
    optimize: bool = False
    all_optima: bool = False
    correct: bool = False  # only check that the answers found are right
    models: int | None = None  # the most answer sets to ask for
    dummy: Program | None = None  # stands in for the empty weak constraint
    warm: bool = False  # whether quick runs may share a process; never across submissions

    @property
    def optimizing(self) -> bool:
        """Whether only optimal answer sets count."""
        return self.optimize or self.all_optima

    @property
    def backstop(self) -> Limits:
        """The limits on a worker's job that runs clingo and keeps the time limit itself."""
        return Limits(1.5 * self.seconds + _SLACK, self.megabytes)
