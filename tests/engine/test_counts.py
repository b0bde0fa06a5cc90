"""One count is what clingo's whole statistics say."""

from functools import reduce

import pytest

from solvers.engine.control import new_control
from solvers.engine.counts import CONFLICTS, counted

PIGEONS = "{ in(P,1..4) } = 1 :- P = 1..5. :- in(P,H), in(Q,H), P < Q."


@pytest.mark.parametrize("path", [CONFLICTS, "problem.lp.rules", "problem.lp.atoms"])
def test_a_count_is_clingos(path):
    control = new_control(PIGEONS)
    control.ground([("base", [])])
    control.solve()
    assert counted(control, path) == reduce(dict.get, path.split("."), control.statistics) > 0
