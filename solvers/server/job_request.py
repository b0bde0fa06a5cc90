"""What the page or a terminal asks of the server, and the events that come back as JSON lines.

doing, done, total   progress, which replaces the last; `ahead` counts the jobs before this one
slot, html, marks    a part of the page, and the spans to mark; with `append` it follows the others
steps                the hints, each as such a part
keep, locate         a counterexample: to keep as a test; to ask for the lines that are suspected
record               the result, for a terminal: a `Report` or `Hints`, with the server's `version`
standing             for the teacher's tally; it goes no further
again                the job starts anew, so forget what it has said
error, stopped       why it ends early, and whether by a limit or a fault and not by bad input
end                  the last one
"""

from dataclasses import dataclass
from math import inf
from typing import Any, ClassVar, Literal, NamedTuple

from solvers.server import limits
from solvers.server.limits import Refusal

Event = dict[str, Any]
Command = Literal[
    "lint", "draw", "run", "why", "test", "locate", "hint", "prove", "refute", "repair"
]

_LONGEST_NAME, _LONGEST_QUESTION = 500, 2000


@dataclass(frozen=True)
class Given:
    """An instance: a public one by its name alone, a kept counterexample, or the visitor's own."""

    __pydantic_config__: ClassVar = {"extra": "forbid"}

    name: str = "instance.lp"
    text: str | None = ""  # None for a public one
    seal: str = ""  # shows that the text is a counterexample of this server


@dataclass(frozen=True)
class JobRequest:
    """Equal ones have equal results. There is no field for an option of clingo."""

    __pydantic_config__: ClassVar = {"extra": "forbid"}

    command: Command
    files: tuple[tuple[str, str], ...]  # names and texts: the encoding, then what it includes
    instance: Given = Given()
    kept: tuple[Given, ...] = ()  # for `test`
    start: int = 0  # for `run`: how many answers to pass over
    question: str = ""  # for `why`: a body that should hold, or an atom of the `answer`
    answer: tuple[str, ...] = ()
    seconds: float | None = None  # these four are the flags of the commands
    size: str | None = None
    boards: int | None = None
    seed: int = 0

    def require_within_limits(self) -> None:
        """Or else raise a `Refusal`."""
        instances = self.instance, *self.kept
        program = sum(len(name) + len(text) for name, text in self.files)
        names = [name for name, _ in self.files] + [each.name for each in instances]
        longest = max(len(each.text or "") for each in instances)
        for what, size, most, unit in (
            ("the program", program, limits.PROGRAM_CHARACTERS, "characters"),
            ("the instance", longest, limits.INSTANCE_CHARACTERS, "characters"),
            ("the list of your own tests", len(self.kept), limits.KEPT_TESTS, "tests"),
            ("the question", len(self.question), _LONGEST_QUESTION, "characters"),
            ("a name", max(map(len, [*names, self.size or ""])), _LONGEST_NAME, "characters"),
        ):
            if size > most:
                cause = f"{what} is past the limit of {most:,} {unit}; shorten it, and try again"
                raise Refusal(413, cause)
        amounts = (each for each in (self.seconds, self.boards) if each is not None)
        if not (self.files and all(names)):
            raise Refusal(400, "expected a program, and a name for each file")
        if not (all(0 < each < inf for each in amounts) and 0 <= self.start < limits.ANSWERS):
            raise Refusal(400, "a number is out of range")


class Standing(NamedTuple):
    """What one job has learnt of an encoding."""

    state: Literal["stuck", "passing", "proved"]
    unmet: tuple[str, ...] = ()  # requirements, in the teacher's words
    fault: str = ""  # what else is wrong, in ours

    def and_then(self, later: "Standing") -> "Standing":
        """Of the same encoding. To pass the tests undoes neither a counterexample nor a proof."""
        state = self.state if self.state == "stuck" or later.state == "passing" else later.state
        unmet = tuple(dict.fromkeys([*self.unmet, *later.unmet]))
        return Standing(state, unmet, self.fault or later.fault)
