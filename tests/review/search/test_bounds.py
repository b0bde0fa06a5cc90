"""What was proved, in the teacher's words and without any."""

import pytest

from solvers.engine.program import EMPTY
from solvers.review.search.bounds import bound
from solvers.review.space import Space

GRAPHS = "every graph of up to {n} nodes"


@pytest.mark.parametrize(
    ("words", "first", "proved", "said"),
    [
        (GRAPHS, 1, [1, 2, 3, 4, 5], "every graph of up to 5 nodes"),
        (GRAPHS, 1, [1, 2], "every graph of up to 2 nodes"),
        (GRAPHS, 3, [3, 4, 5], "every graph of 3 to 5 nodes"),
        (GRAPHS, 1, [1, 4], "every graph of 1 node, and on every graph of 4 nodes"),
        ("all graphs with 2 to {n} vertices", 2, [2, 3], "all graphs with 2 to 3 vertices"),
        ("all grids of {n} by {n}", 2, [2, 3], "all grids of 2 by 2 to 3 by 3"),
        ("", 2, [2, 3, 4, 5], "every instance of the 4 sizes that your teacher set"),
        ("", 2, [2, 4, 9], "every instance of 2 of the 4 sizes that your teacher set"),
    ],
)
def test_a_student_is_told_just_the_sizes_that_are_proved(words, first, proved, said):
    space = Space(EMPTY, {"n": (first, 5)}, words=words, private=True)
    assert bound(space, [{"n": n} for n in proved]) == said


def test_sizes_that_stand_apart_in_the_words_are_not_mixed():
    space = Space(EMPTY, {"n": (1, 3), "k": (1, 2)}, words="all {n} nodes in {k} colours")
    assert bound(space, space.sizes()[:-1]) == (
        "all up to 2 nodes in up to 2 colours, and on all up to 3 nodes in 1 colour"
    )


def test_the_words_are_not_used_for_a_size_that_they_leave_out():
    space = Space(EMPTY, {"ends": (1, 1)}, words="every start")
    assert bound(space, [{"ends": 1}]) == "every start"
    assert bound(space, [{"ends": 2}]) == "every instance of ends=2"
