"""What an encoding is asked to do. A teacher's folder makes one, and so do plain flags."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Literal, NamedTuple, Protocol

from solvers.base.errors import InputError, Place
from solvers.diagnosis.claim import Claim
from solvers.diagnosis.finding import BreachKind
from solvers.diagnosis.illustration import Illustration
from solvers.engine.program import Program
from solvers.harness.settings import Settings
from solvers.harness.suite import Suite, Test
from solvers.review.space import Instance, Promise, SizeUnion, Space

HintLevel = Literal["none", "where", "what", "edit"]


class Requirement(NamedTuple):
    """What some rules of the model demand. Feedback quotes the words, and never the rules."""

    words: str
    lines: range  # of the model's text


class Breach(NamedTuple):
    """A requirement that an answer breaks."""

    message: str
    kind: BreachKind = "other"
    atoms: tuple[str, ...] = ()  # those at fault, of the answer or of the instance
    places: tuple[tuple[int, ...], ...] = ()  # the leading arguments of atoms at fault
    requirement: str = ""  # its words, if the model has one that says it
    at: tuple[str, ...] = ()  # the values that the message names apart from any atom
    claims: tuple[Claim, ...] = ()  # of the message's details


class Judge(Protocol):
    """Says why an answer is illegal. It may run clingo, so call it within a worker."""

    def __call__(self, instance: Program, answer: Sequence[str]) -> Iterable[Breach]: ...


class Illustrator(Protocol):
    """Draws an instance, with an answer and its faults if there is one."""

    def __call__(
        self, instance: Program, answer: Sequence[str] | None, faults: Sequence[Breach]
    ) -> Illustration | None: ...


class Samples(Protocol):
    """Instances that chance does not draw from a space, since they take some design."""

    def draw(self, random: Random) -> Instance | None: ...

    def simpler(self, instance: Instance) -> Iterable[Instance]:
        """Cuts that change several facts together."""
        ...


@dataclass(frozen=True)
class Assignment:
    """It can be pickled, and only `folder` and the suites name files to be read later."""

    file: str  # the name to hand in
    settings: Settings = field(default_factory=Settings)
    name: str | None = None  # what `-a` takes to get it again
    folder: Path | None = None
    public: Suite | None = None
    secret: Suite | None = None
    model: Program | None = None  # None in a student's hand-out
    requirements: tuple[Requirement, ...] = ()  # but for the optional ones
    space: Space | None = None
    judge: Judge | None = None
    view: Illustrator | None = None
    template: Program | None = None
    points: float = 100
    pass_share: float = 1
    weights: Mapping[str, float] = field(default_factory=dict[str, float])  # by pattern of a name
    hints: HintLevel = "what"  # how far a student's page may go
    samples: Samples | None = None
    equal_sizes: bool = False  # whether the course sets only instances whose sizes are all equal
    noun: str = "instance"  # what to call one
    peers: bool = False  # the model is just another program, so either may give an answer twice
    promise: Promise | None = None
    builtin: bool = False  # its model and space are a puzzle's, and no files of the teacher
    server: str | None = None  # the link of a practice server, which has the model
    # Worked out once for a class:
    validated: bool = False
    loaded: tuple[Test, ...] = ()  # the public tests, for a machine that lacks their files
    unions: tuple[SizeUnion, ...] = ()  # all the sizes of its space
    larger: tuple[Instance, ...] = ()  # drawn past them

    def public_tests(self) -> Iterator[Test]:
        """Each is read when it is needed."""
        return self.public.tests() if self.public else iter(self.loaded)

    def tests(self) -> list[Test]:
        """The public ones, then the secret ones."""
        secret = (test._replace(secret=True) for test in self.secret.tests()) if self.secret else ()
        return [*self.public_tests(), *secret]

    @property
    def lax_model(self) -> Program | None:
        """The model without its optional requirements, line for line. It says what is legal."""
        return (self.model, *self.settings.readings)[-1]

    @property
    def caveat(self) -> str:
        """That of its space, if it has one."""
        return self.space.caveat if self.space else ""

    def required_model(self) -> Program:
        """The model, or an `InputError` that says that there is none."""
        if self.model is None:
            raise self._lacks("model.lp")
        return self.model

    def draft_slips(self) -> list[InputError]:
        """Those of its space, if it has one."""
        return self.space.draft_slips() if self.space else []

    def required_space(self) -> Space:
        """The space, or an `InputError` that says that there is none."""
        if self.space is None:
            raise self._lacks("space.lp")
        return self.space

    def _lacks(self, file: str) -> InputError:
        cause = f"this needs the teacher's {file}, which the assignment does not have"
        if self.folder and not (self.model or self.space):
            cause += "; in a hand-out, test and repair work without it"
            cause += ", and refute and prove with --server LINK"
        return InputError(cause, Place(self.name) if self.name not in (None, ".") else None)
