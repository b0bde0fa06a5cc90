"""An encoding against the model on one instance, by the library and by the command line."""

import pytest

from solvers.review.search.one_instance import examine, glance
from tests.support.encodings import program
from tests.support.folders import COLOURING, COVER, PAINTS, opened

PATH = "e(1,2). e(2,3). e(3,4)."  # its least covers are 1 3, 2 3 and 2 4
PICKS = COVER["model.lp"]
ANY_COVER = PICKS.replace("#minimize { 1,X : pick(X) }.", "")


@pytest.mark.parametrize(
    ("answers", "encoding", "kinds"),
    [
        ("all", ANY_COVER, ""),
        ("all", ANY_COVER + ":- pick(1).", "missing"),
        ("all", ANY_COVER + "{ spare }.", "duplicate"),
        ("some", ANY_COVER + ":- pick(1). { spare }.", ""),
        ("some", ANY_COVER + ":- pick(_).", "missing"),
        ("some", ANY_COVER + "{ pick(5) }.", "extra"),
        ("optimal", PICKS + ":- pick(1).", ""),
        ("optimal", ANY_COVER, "extra"),
        ("optimal", PICKS.replace("pick(X) }.", "pick(X), X > 2 }."), "extra"),
        ("all-optimal", PICKS.replace("1,X", "5,X"), ""),
        ("all-optimal", PICKS + ":- pick(1).", "missing"),
    ],
)
def test_each_kind_of_answers_is_compared_as_it_means(tmp_path, answers, encoding, kinds):
    toml = COVER["assignment.toml"].replace("optimal", answers)
    cover = opened(tmp_path, COVER, toml=toml, model=PICKS if "opt" in answers else ANY_COVER)
    assert glance(cover, program(encoding), PATH) == ("wrong" if kinds else "right")
    verdict = examine(cover, program(encoding), PATH).verdict
    assert verdict.passed == (not kinds)
    assert not kinds or getattr(verdict, kinds).total


def test_too_many_answers_to_list_are_sampled_and_never_called_right(tmp_path):
    colouring = opened(tmp_path, COLOURING)
    ring = "#const k=3. e(X,X+1) :- X = 1..29. e(30,1)."
    other_order = program(PAINTS.replace("1..k", "k+1-(1..k)") + ":- paint(1,1).")
    assert glance(colouring, other_order, ring) == "alike"
    loose = program(PAINTS.replace("paint(Y,C).", "paint(Y,C), X < 9."))
    assert glance(colouring, loose, ring) == "wrong"
    assert examine(colouring, loose, ring).verdict.extra.total


@pytest.mark.parametrize("spare", ["{ spare }.", "{ spare(1..40) }."])
def test_duplicates_of_the_model_are_not_asked_of_an_encoding(tmp_path, spare):
    toml = COVER["assignment.toml"].replace("optimal", "all")
    cover = opened(tmp_path, COVER, toml=toml, model=ANY_COVER + spare)
    verdict = examine(cover, program(ANY_COVER), PATH).verdict
    assert (verdict.passed, verdict.expected) == (True, 8)
