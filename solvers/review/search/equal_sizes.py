"""Whether a fault shows on instances whose sizes are all equal, where a course sets only those."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import count, cycle, islice

from solvers.engine.budget import Budget
from solvers.engine.faults import LimitMet
from solvers.review.assignment import Assignment
from solvers.review.instances.ground_space import ground_space
from solvers.review.search.contest import Contest
from solvers.review.search.outcome import EqualSizes
from solvers.review.search.sampling import draw
from solvers.review.space import Instance, Size

_MOST = 60  # instances


def on_equal_sizes(contest: Contest, budget: Budget) -> EqualSizes:
    """It tries nothing unless the counterexample has unequal sizes, and the course has none."""
    found, agreed = contest.outcome.counterexample, 0
    instance = found and found.instance
    if not (contest.assignment.equal_sizes and instance) or _are_equal(instance.size):
        return EqualSizes()
    with suppress(LimitMet):
        for each in filter(None, islice(_instances(contest, instance, budget), _MOST)):
            seen = contest.glance(each, budget)
            if seen == "wrong":
                return EqualSizes(each.size)
            agreed += seen in ("right", "alike")
            if budget.exhausted:
                break
    return EqualSizes(None, agreed)


def _are_equal(size: Size) -> bool:
    return len({*size.values()}) < 2


def _instances(contest: Contest, like: Instance, budget: Budget) -> Iterator[Instance | None]:
    around = dict.fromkeys(like.size, max(like.size.values()))
    yield from contest.run(_padded, like, around, seconds=contest.seconds)
    for size, number in zip(cycle([around, *filter(_are_equal, contest.sizes)]), count()):
        seed = f"{contest.seed}/equal/{number}"
        yield contest.run(draw, size, seed, budget=budget, seconds=contest.seconds)


def _padded(assignment: Assignment, instance: Instance, size: Size) -> list[Instance]:
    """The instance within a larger size, with the new room left empty or filled in each way."""
    space = assignment.required_space()
    old, grounded = ground_space(space, instance.size).symbols, ground_space(space, size)
    fillings = (
        [atom for atom in atoms if atom not in old] for atoms in [*grounded.by_predicate, []]
    )
    return [made for more in fillings if (made := grounded.nearest([*instance.atoms, *more]))]
