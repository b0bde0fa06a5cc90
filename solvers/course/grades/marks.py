"""Points by weighted tests. They are worked out exactly, and rounded only to be shown."""

from collections.abc import Mapping
from fnmatch import fnmatchcase
from fractions import Fraction
from typing import NamedTuple

from solvers.base.errors import InputError
from solvers.review.assignment import Assignment

EVERY_INSTANCE = "every instance"  # the test that searches the space for a counterexample
SECRET = "secret/"  # starts the name of a secret test


class Mark(NamedTuple):
    """The points of one submission."""

    points: Fraction
    most: Fraction
    needed: Fraction  # to pass

    @property
    def passes(self) -> bool:
        """Whether it reaches the threshold."""
        return self.points >= self.needed


class Scheme(NamedTuple):
    """What each test is worth."""

    worth: Mapping[str, Fraction]  # by name; these add up to the full mark
    pass_share: Fraction

    def mark(self, passed: Mapping[str, bool]) -> Mark:
        """The mark for these results, by the name of the test."""
        most = sum(self.worth.values(), Fraction())
        points = sum((worth for name, worth in self.worth.items() if passed.get(name)), Fraction())
        return Mark(points, most, self.pass_share * most)


def scheme_of(assignment: Assignment, tests: list[str]) -> Scheme:
    """Share the points among tests named as `ex1.lp`, `secret/ex1.lp` and `EVERY_INSTANCE`."""
    weights = {name: _weight(name, assignment.weights) for name in tests}
    if not (total := sum(weights.values())):
        raise InputError("every test has the weight 0, so there are no points to give")
    unit = _exact(assignment.points) / total
    worth = {name: weight * unit for name, weight in weights.items()}
    return Scheme(worth, _exact(assignment.pass_share))


def unused_weights(assignment: Assignment, tests: list[str]) -> list[str]:
    """The patterns that fit no test, which are most likely misspelt."""
    return [each for each in assignment.weights if not any(_fits(name, each) for name in tests)]


def figure(points: Fraction | float, digits: int = 2) -> str:
    """Points as people write them: `7`, `7.5`, `6.67`."""
    return f"{float(points):.{digits}f}".rstrip("0").rstrip(".")


def _weight(name: str, weights: Mapping[str, float]) -> Fraction:
    """Of several patterns that fit, the one that spells out the most counts."""
    fitting = [pattern for pattern in weights if _fits(name, pattern)]
    best = max(fitting, key=lambda each: len(each) - sum(map(each.count, "*?")), default=None)
    return Fraction(1) if best is None else _exact(weights[best])


def _fits(name: str, pattern: str) -> bool:
    names = name, name.removeprefix(SECRET)
    spellings = [*names, *(each.removesuffix(".lp") for each in names)]
    return pattern in spellings or any(fnmatchcase(each, pattern) for each in spellings)


def _exact(number: float) -> Fraction:
    """The number as it was written, so that 8 of 10 reaches 0.8."""
    return Fraction(str(number))
