"""A trial of a grounding that runs away ends by its work, so it repeats."""

import pytest

from solvers.diagnosis import growth
from solvers.diagnosis.parsed import Parsed
from tests.support.encodings import program


@pytest.mark.parametrize("rule", ["far(X+1) :- far(X).", "far(X*9999+Y) :- X=1..9999, Y=1..9999."])
def test_the_trial_ends_at_the_same_ground_rule(monkeypatch, rule):
    monkeypatch.setattr(growth, "_TRIAL", 0.02)
    monkeypatch.setattr(growth, "_PATIENCE", 1000)
    parsed = Parsed(program(f"far(1). near(1..50).\n{rule}"))
    one, two = (growth.watch(parsed, 100) for _ in range(2))
    assert (one.costliest.quote, one.ended) == (rule, False)
    assert sorted(size[:3] for size in one.sizes) == sorted(size[:3] for size in two.sizes)
    assert 100 < max(size.rules for size in one.sizes) < 10_000
