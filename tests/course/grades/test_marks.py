"""Points by weighted tests."""

from fractions import Fraction

import pytest

from solvers.base.errors import InputError
from solvers.course.grades.marks import EVERY_INSTANCE, figure, scheme_of, unused_weights
from solvers.review.assignment import Assignment

TESTS = ["ex1.lp", "big1.lp", "secret/big2.lp", "secret/a[1].lp", EVERY_INSTANCE]


@pytest.mark.parametrize(
    ("weights", "expected"),
    [
        ({}, [1, 1, 1, 1, 1]),
        ({"big*": 3, EVERY_INSTANCE: 5}, [1, 3, 3, 1, 5]),
        ({"*": 2, "big*": 3, "big1": 0}, [2, 0, 3, 2, 2]),
        ({"secret/*": 4, "ex1.lp": 2}, [2, 1, 4, 4, 1]),
        ({"a[1]": 7}, [1, 1, 1, 7, 1]),
    ],
)
def test_the_closest_pattern_gives_the_weight(weights, expected):
    assignment = Assignment("a.lp", points=sum(expected), weights=weights)
    assert list(scheme_of(assignment, TESTS).worth.values()) == expected


def test_the_threshold_is_reached_exactly():
    names = [f"{n}.lp" for n in range(10)]
    scheme = scheme_of(Assignment("a.lp", points=1, pass_share=0.8), names)
    marks = [scheme.mark(dict.fromkeys(names[:count], True)) for count in (7, 8)]
    assert [(figure(mark.points), mark.passes) for mark in marks] == [("0.7", False), ("0.8", True)]
    assert (figure(Fraction(20, 3)), figure(100), figure(0)) == ("6.67", "100", "0")


def test_weights_that_give_nothing_are_told():
    assert unused_weights(Assignment("a.lp", weights={"bgi*": 2, "big*": 1}), TESTS) == ["bgi*"]
    with pytest.raises(InputError, match="weight 0"):
        scheme_of(Assignment("a.lp", weights={"*": 0}), TESTS)
