"""A line of reasoning, as data. Each puzzle's `explanation` module puts it into words."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from solvers.core.cells import Cell


class Name(NamedTuple):
    """A rule, unknown or place, such as `clue(4,5)`."""

    kind: str
    numbers: tuple[int, ...] = ()

    @property
    def cell(self) -> Cell:
        """Its first two numbers."""
        return self.numbers[0], self.numbers[1]

    def __str__(self) -> str:
        return f"{self.kind}({','.join(map(str, self.numbers))})" if self.numbers else self.kind


class Bound(NamedTuple):
    """An unknown is at least, or at most, a value."""

    unknown: Name
    at_least: bool
    value: int

    def opposite(self) -> "Bound":
        """What holds if this does not."""
        return Bound(self.unknown, not self.at_least, self.value + (-1 if self.at_least else 1))

    def admits(self, value: int) -> bool:
        """Whether the unknown may have this value."""
        return value >= self.value if self.at_least else value <= self.value

    def __str__(self) -> str:
        return f"{self.unknown}{'>=' if self.at_least else '<='}{self.value}"


class Range(NamedTuple):
    """What is known of an unknown."""

    low: int
    high: int


class Reason(NamedTuple):
    """One rule applied once. It forces some bounds or, if it forces none, is broken."""

    rule: Name
    at_least: bool  # the rule wants more, not less
    limit: int
    before: Mapping[Name, Range]  # the unknowns that it looks at
    forces: tuple[Bound, ...] = ()
    evident: bool = False
    subtle: bool = False  # see `State.is_subtle`
    places: tuple[Name, ...] = ()  # a group that is cut off, or a cycle


class Proof(NamedTuple):
    """Reasons in order. After a supposition they end in a broken rule, which refutes it.

    A line may itself be a proof, of a side case. A proof that only a search could find
    has rules but no lines.
    """

    supposed: Bound | None
    lines: "tuple[Reason | Proof, ...]"
    givens: tuple[Bound, ...]  # the earlier knowledge that it uses
    rules: tuple[Name, ...]

    @property
    def forces(self) -> tuple[Bound, ...]:
        """What it proves."""
        return (self.supposed.opposite(),) if self.supposed else self.lines[-1].forces

    @property
    def effort(self) -> int:
        """How much a player must hold in mind.

        One rule takes 1, or 2 if it is subtle. A supposition takes 2, and 1 more for each rule
        on the way to the contradiction that is not evident.
        """
        if not self.lines:
            return 2 + len(self.rules)
        if not self.supposed:
            return 1 + any(reason.subtle for reason in self.reasons())
        ahead = self.lines[:-1]
        return 3 + sum(
            line.effort if isinstance(line, Proof) else not line.evident for line in ahead
        )

    def reasons(self) -> Iterator[Reason]:
        """Every reason, those of side cases too."""
        for line in self.lines:
            yield from line.reasons() if isinstance(line, Proof) else [line]
