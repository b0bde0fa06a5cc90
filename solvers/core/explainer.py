"""The steps of an explanation, and what a puzzle's `explanation` module offers to make them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple, Protocol, TypeVar

from solvers.base.style import Style
from solvers.core.cells import Cell
from solvers.core.proofs import Bound, Name, Proof, Range, Reason
from solvers.core.scene import Frame, Key

B = TypeVar("B", contravariant=True)
S = TypeVar("S", contravariant=True)

InsightKind = Literal["deduction", "choice", "conflict", "wrong", "solved"]
Known = Mapping[Name, Range]  # an unknown that is left out is untouched

FRESH = "#1a7f37"  # the colour of what a step decides
SUPPOSED = "#8250df"  # of what it only supposes
NAMED = "#1d6fe8"  # and of whatever else it names

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


class Insight(NamedTuple):
    """One thing to tell the player.

    In a deduction, `rules` and `evident` together with `givens` force all of `decides`.
    """

    kind: InsightKind
    reason: str
    true: tuple[str, ...] = ()  # the shown atoms that it decides
    false: tuple[str, ...] = ()
    cells: tuple[Cell, ...] = ()  # where its reasons stand
    rules: tuple[Name, ...] = ()  # those that the sentence rests on
    evident: tuple[Name, ...] = ()  # those that go without saying
    givens: tuple[Bound, ...] = ()  # what it takes from earlier steps
    forces: tuple[Bound, ...] = ()  # what the sentence concludes
    decides: tuple[Bound, ...] = ()  # that, and all that evidently follows
    supposes: tuple[Bound, ...] = ()  # what holds only for the sake of argument
    effort: int = 0
    wrong: tuple[Bound, ...] = ()  # the moves to take back
    notes: tuple[str, ...] = ()  # the rules of a conflict, in words
    proof: Proof | None = None  # the argument that `reason` tells


class Explainer(Protocol[B]):
    """A puzzle's `explanation` module. It is either `Reasoned` or `Narrated`."""

    @property
    def KEY(self) -> str:
        """What the signs in `text` mean."""
        ...

    def text(self, board: B, known: Known, step: Insight, style: Style, /) -> str:
        """The board after a step, for the terminal."""
        ...

    def frame(self, board: B, known: Known, step: Insight, /) -> Frame:
        """What a step, or one part of an argument, changes in the step player."""
        ...

    def legend(self) -> Sequence[Key]:
        """What the shapes in those frames mean."""
        ...


class Words(Protocol):
    """A board's rules and bounds in English. Each text is a clause, in the present tense."""

    def claim(self, bound: Bound, supposed: bool = False) -> str:
        """`(2,3) holds a light`."""
        ...

    def move(self, bound: Bound) -> str:
        """A player's move, as a noun: `the light at (2,3)`."""
        ...

    def rule(self, rule: Name) -> str:
        """What a rule demands."""
        ...

    def deduction(self, reason: Reason) -> str:
        """Why a rule forces what it does."""
        ...

    def effects(self, reasons: Sequence[Reason], after: Sequence[Bound]) -> list[str]:
        """What evident rules rule out, straight after some bounds have been named."""
        ...

    def failure(self, reason: Reason) -> str:
        """How a rule is broken."""
        ...

    def choice(self, unknown: Name, known: Range) -> str:
        """That an unknown may take either end of its range."""
        ...

    def cells(self, name: Name) -> Iterable[Cell]:
        """Where a rule, unknown or place stands."""
        ...


class Narrated(Explainer[B], Protocol[B]):
    """The explanation of a puzzle that needs no deducing."""

    @property
    def REASONED(self) -> Literal[False]: ...

    def steps(self, board: B, /) -> Iterable[Insight]:
        """The whole story."""
        ...


class Reasoned(Explainer[B], Protocol[B, S]):
    """The explanation of a puzzle whose rules are named in asp/explain/."""

    @property
    def REASONED(self) -> Literal[True]: ...

    def words(self, board: B) -> Words:
        """The wording for a board. One that is too large to explain is an `InputError`."""
        ...

    def moves(self, solution: S) -> list[Bound]:
        """What a solution, whole or in part, has put on the board."""
        ...

    def atoms(self, unknown: Name, value: int) -> list[str]:
        """The shown atoms that are true just when an unknown has this value."""
        ...

    def without_moves(self, text: str) -> str:
        """The bare board in the text of a partly filled grid."""
        ...


def spelt(number: int, noun: str = "") -> str:
    """`three`, or with a noun `no light`, `one light`, `three lights`."""
    word = _NUMBERS[number] if number < len(_NUMBERS) else str(number)
    return f"{word} {noun}{'s' if number > 1 else ''}" if noun else word


def sentence(clause: str) -> str:
    """A clause with a capital and a full stop."""
    return f"{clause[:1].upper()}{clause[1:]}."
