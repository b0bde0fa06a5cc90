"""How an encoding is run and judged."""

from typing import Literal, NamedTuple

from solvers.engine.program import Program
from solvers.engine.worker import Limits

AnswerMode = Literal["all", "some", "optimal", "all-optimal"]

_SLACK = 10  # seconds for reading and comparing answers, which the encoding is not charged for
_MOST_RUNS = 6  # of one program for one verdict
_SWELLING = 20  # how much more memory answers take, stored and found, than their file does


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
    dummy: Program | None = None  # added when optimising
    warm: bool = False  # whether quick runs may share a process; never across submissions
    options: tuple[str, ...] = ()  # further ones for clingo, such as --project or --const=k=3
    model: Program | None = None  # judges the answers that the stored ones do not settle

    @property
    def optimizing(self) -> bool:
        """Whether only optimal answer sets count."""
        return self.optimize or self.all_optima

    @property
    def answers(self) -> AnswerMode:
        """What an encoding must give, in the words of an `assignment.toml`."""
        if self.optimizing:
            return "all-optimal" if self.all_optima and not self.correct else "optimal"
        return "some" if self.correct else "all"

    @property
    def takes_any(self) -> bool:
        """Whether some of the right answers will do, however often each is given."""
        return self.answers in ("some", "optimal")

    def options_named(self, name: str) -> tuple[str, ...]:
        """Those such as `--project`, with any value."""
        return tuple(option for option in self.options if option.split("=")[0] == name)

    def options_but(self, *names: str) -> tuple[str, ...]:
        """All the others."""
        return tuple(option for option in self.options if option.split("=")[0] not in names)

    def wants_all(self, stored: int) -> bool:
        """Whether every one of so many stored answers must be found.

        As in the course's scripts, `-opt -m N` asks for all optima if N is enough for them.
        """
        enough = self.models is not None and self.models >= stored
        return not self.correct and (self.all_optima or not self.optimize or enough)

    def backstop(self, stored_bytes: int = 0) -> Limits:
        """The limits on a job that keeps the time of each run itself, and reads a solution file."""
        size = stored_bytes >> 20
        runs = _MOST_RUNS * (2 if self.model else 1)
        return Limits(runs * self.seconds + 2 * _SLACK + size, self.megabytes + _SWELLING * size)
