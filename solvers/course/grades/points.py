"""Points as a student is shown them: rounded, so that the parts add up to the mark.

The running sum is rounded, never a part by itself. So each part is less than 0.01 from its worth,
and those that are earned come to the mark of grades.csv.
"""

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate, pairwise
from typing import NamedTuple

from solvers.course.grades.marks import figure

_DIGITS = range(2, 10)


class Part(NamedTuple):
    """One test, or several."""

    worth: Fraction
    earned: bool
    hidden: bool = False  # whether the shares of the others must not depend on its result


def digits(points: Fraction, needed: Fraction) -> int:
    """Two, or as many as show that the points fall short of a pass."""
    short = (each for each in _DIGITS if figure(points, each) != figure(needed, each))
    return next(short, _DIGITS[-1]) if points < needed else _DIGITS[0]


def rounded(points: Fraction, needed: Fraction) -> Fraction:
    """The points, to that many digits."""
    return Fraction(figure(points, digits(points, needed)))


def is_round(worth: Fraction) -> bool:
    """Whether it can be shown as it is."""
    return Fraction(figure(worth)) == worth


def shares(parts: Sequence[Part], needed: Fraction) -> list[Fraction]:
    """What each part is shown to be worth."""

    def distance(index: int) -> tuple[int, int]:
        """Earned parts come first and lost ones last; hidden and odd ones towards the middle."""
        worth, earned, hidden = parts[index]
        inwards = 2 * hidden + (not is_round(worth))
        return not earned, inwards if earned else -inwards

    order = sorted(range(len(parts)), key=distance)
    sums = accumulate((parts[index].worth for index in order), initial=Fraction())
    steps = (high - low for low, high in pairwise(rounded(each, needed) for each in sums))
    return [share for _, share in sorted(zip(order, steps, strict=True))]
