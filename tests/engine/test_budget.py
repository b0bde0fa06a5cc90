"""Work is counted, in this process and in a job."""

import itertools

import pytest

from solvers.engine.budget import SECOND, Budget
from solvers.engine.faults import LimitMet
from solvers.engine.supervisor import can_fork
from solvers.engine.worker import Limits
from solvers.engine.workers import ThisWorker, Workers
from tests.support.jobs import count_up, spin


def test_a_part_draws_on_the_whole_and_ends_with_it():
    whole = Budget.worth(10)
    part, other = whole.part(0.5), whole.part(most=2)
    part.spend(4 * SECOND)
    assert (part.seconds, other.seconds, whole.seconds) == (1, 2, 6)
    whole.spend(6 * SECOND)
    assert (part.exhausted, other.exhausted, whole.another(3).seconds) == (True, True, 3)


def test_time_ends_a_budget_only_for_a_person():
    awaited, marked = Budget.awaited(1), Budget.worth(1)
    for budget in (awaited, marked):
        budget.part(0.5).spend(0, seconds=100)
    assert (awaited.exhausted, marked.exhausted) == (True, False)


def test_a_job_ends_by_its_budget_and_is_charged_to_it(workers):
    counts = []
    for each in (workers, ThisWorker()):
        whole = Budget.worth(10)
        counts.append(list(each.stream(count_up, budget=whole.part(0.3))))
        assert whole.seconds == pytest.approx(7, abs=0.01)
    assert counts == [[0, 1, 2]] * 2


def test_a_job_that_is_killed_forfeits_its_time(workers):
    budget = Budget.worth(10)
    with pytest.raises(LimitMet):
        workers.run(spin, budget=budget, limits=Limits(0.1))
    assert budget.seconds == pytest.approx(9.9)


def test_a_job_that_counts_nothing_is_killed_as_a_runaway(workers):
    with pytest.raises(LimitMet):
        workers.run(spin, budget=Budget(SECOND, patience=0.01))


def test_lanes_give_their_items_in_turn_and_an_error_in_its_turn(workers):
    assert list(workers.abreast([range(3), "a", "xy"])) == [0, "a", "x", 1, "y", 2]
    items = workers.abreast([(6 // n for n in (3, 0)), "ab"])
    assert list(itertools.islice(items, 2)) == [2, "a"]
    with pytest.raises(ZeroDivisionError):
        next(items)


def test_the_next_process_has_what_a_job_imported():
    loaded = "'solvers.base.files' in __import__('sys').modules"
    with Workers() as workers:
        assert not workers.run(eval, loaded, {})
        workers.run(exec, "import solvers.base.files", {}, fresh=True)
        assert workers.run(eval, loaded, {}) == can_fork()
