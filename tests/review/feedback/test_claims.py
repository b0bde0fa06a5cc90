"""Every sentence of the feedback has a claim, says what that says, and is true by plain clingo."""

import pytest

from solvers.diagnosis.claim import Claim
from tests.support.claims import Checker
from tests.support.folders import COLOURING, PAINTS, opened

EDGE = "#const k=2. e(1,2)."
LAX, STRICT = PAINTS.replace("paint(Y,C).", "paint(Y,C), X > Y."), PAINTS + ":- paint(1,1)."
SAME, UNLIKE = ("paint(1,1)", "paint(2,1)"), ("paint(1,1)", "paint(2,2)")


@pytest.mark.parametrize(
    ("encoding", "true", "changes"),
    [
        (
            LAX,
            Claim("breaks", EDGE, SAME, "neighbours differ in colour"),
            [{"atoms": UNLIKE}, {"subject": "every node has one colour"}],
        ),
        (LAX, Claim("passes", EDGE, program=PAINTS), [{"program": LAX + ":- paint(1,1)."}]),
        (STRICT, Claim("restores", EDGE, UNLIKE, program=LAX), [{"atoms": SAME}]),
    ],
)
def test_the_checker_tells_true_from_false(tmp_path, encoding, true, changes):
    checker = Checker(opened(tmp_path, COLOURING), encoding)
    assert checker.is_true(true)
    assert not any(checker.is_true(true._replace(**change)) for change in changes)
