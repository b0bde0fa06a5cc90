"""Which answers are at fault, by what two listings prove."""

from collections import Counter
from itertools import combinations_with_replacement, product

import pytest

from solvers.harness.answer_mode import AnswerMode
from solvers.harness.compare import Listing, compare

ALL, SOME = AnswerMode.ALL, AnswerMode.SOME


def answers(letters):
    return [frozenset(letter) for letter in letters]


def listed(letters, partial=False, has="", lacks=""):
    return Listing(
        Counter(answers(letters)), partial, frozenset(answers(has)), frozenset(answers(lacks))
    )


def faults(mode, expected, found):
    return tuple(
        "".join(sorted(min(a) for a in kind.elements())) for kind in compare(mode, expected, found)
    )


@pytest.mark.parametrize(
    ("mode", "expected", "found", "missing_extra_duplicate"),
    [
        (ALL, listed("ab"), listed("bbc"), ("a", "c", "b")),
        (ALL, listed("aa"), listed("a"), ("a", "", "")),
        (SOME, listed("ab"), listed("bb"), ("", "", "")),
        (SOME, listed("ab"), listed(""), ("ab", "", "")),
        (ALL, listed("abc"), listed("a", True, lacks="c"), ("c", "", "")),
        (ALL, listed("a", True, has="b", lacks="c"), listed("abcd"), ("", "c", "")),
        (ALL, listed("a", True), listed("abb"), ("", "", "b")),
        (ALL, listed("aa", True), listed("aaa"), ("", "", "")),
    ],
)
def test_each_kind_of_fault(mode, expected, found, missing_extra_duplicate):
    assert faults(mode, expected, found) == missing_extra_duplicate


@pytest.mark.parametrize("mode", AnswerMode)
def test_whole_listings_agree_by_the_definition_and_their_beginnings_never_differ(mode):
    lists = ["".join(each) for n in range(4) for each in combinations_with_replacement("abc", n)]
    for right, given in product([each for each in lists if len(set(each)) == len(each)], lists):
        agree = (
            given == right
            if mode.wants_all
            else {*given} <= {*right} and bool(given) == bool(right)
        )
        assert bool(compare(mode, listed(right), listed(given))) != agree, (right, given)
        for one, two in product(range(len(right)), range(len(given))) if agree else ():
            assert not compare(mode, listed(right[:one], True), listed(given[:two], True))
