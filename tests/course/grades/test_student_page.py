"""Points as they are shown, and the marks in a student's files."""

from fractions import Fraction
from itertools import product

import pytest

from solvers.course.grades.listings import excerpt_of, listing_of
from solvers.course.grades.points import Part, rounded, shares
from solvers.diagnosis.span import Span


def test_the_shares_add_up_and_the_shown_ones_tell_nothing_of_the_hidden():
    seen = {}
    for results in product([True, False], repeat=7):
        parts = [Part(Fraction(10, 7), ok, hidden=n % 2 == 1) for n, ok in enumerate(results)]
        found = shares(parts, needed=10)
        earned = sum(share for share, ok in zip(found, results, strict=True) if ok)
        assert (sum(found), earned) == (10, round(Fraction(10 * sum(results), 7), 2))
        assert set(found) <= {Fraction("1.42"), Fraction("1.43")}
        assert seen.setdefault(results[::2], found[::2]) == found[::2]


@pytest.mark.parametrize(("points", "shown"), [("7.996", "7.996"), ("7.994", "7.99"), ("8.004", 8)])
def test_a_fail_is_not_rounded_to_a_pass(points, shown):
    assert rounded(Fraction(points), needed=8) == Fraction(shown)


def marks(lines):
    return [(line.number, *piece) for line in lines for piece in line.pieces if piece[1]]


def test_spans_are_marked_to_the_column_in_their_own_file():
    text = "a. % é\n:- b,\n\tc. % why\nd.\n"
    spans = [Span("x.lp", 2, 4, 3, 3), Span("y.lp", 1, 1, 1, 2), Span("x.lp"), Span("x.lp", 4)]
    assert marks(listing_of("x.lp", text, spans)) == [
        (2, "b,", "first"),
        (3, "c", "first"),
        (4, "d.", "other"),
    ]
    assert marks(listing_of("x.lp", text, [Span("x.lp", 4, 3, 4, 3)])) == [(4, ".", "first")]


def test_an_excerpt_of_a_long_line_keeps_its_mark():
    (line,) = excerpt_of({"x.lp": "a. " * 900 + "b." + " c." * 900}, Span("x.lp", 1, 2701, 1, 2703))
    assert marks([line]) == [(1, "b.", "first")]
    assert sum(len(text) for text, _ in line.pieces) < 120
