"""The instances of a space that every submission meets. Draw them within a worker."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from solvers.engine.budget import SECOND, Budget
from solvers.harness.suite import Test
from solvers.review import comparison
from solvers.review.assignment import Assignment
from solvers.review.comparison import Effort
from solvers.review.instances.ground_space import ATOM_WORK, ground_space
from solvers.review.instances.sampler import Sampler
from solvers.review.search.counterexample import as_test
from solvers.review.space import Instance, Size

SECONDS = 4  # the work that drawing may take

_DRAWS = 48
_MOST_SIZES = 30
_FEW = 6  # instances of a size, up to which all are taken
_MOST_ANSWERS = 250  # that are listed
_DRAW = 4  # times the model's work on an instance, since the sampler runs it several times
# An instance is trivial if the model needs at most this share of the time limit, or this work.
_TRIVIAL_SHARE, _ALWAYS_TRIVIAL = 1 / 1000, SECOND / 200


class DrawnTest(NamedTuple):
    """An instance of the space, with the model's answers."""

    instance: Instance
    test: Test
    effort: Effort | None
    trivial: bool


def is_trivial(assignment: Assignment, effort: Effort) -> bool:
    """Whether no sound encoding needs the whole time limit for this."""
    share = _TRIVIAL_SHARE * assignment.settings.seconds * SECOND
    return effort.work <= max(share, _ALWAYS_TRIVIAL)


def stored_effort(assignment: Assignment, facts: str) -> Effort | None:
    """As for an instance that is drawn."""
    return comparison.effort(assignment, facts, _MOST_ANSWERS)


def drawn_test(assignment: Assignment, instance: Instance) -> DrawnTest | None:
    """None if the model finds it hard."""
    space = assignment.required_space()
    instance = ground_space(space, instance.size).in_order(instance.atoms)
    facts = space.instance(*instance)
    found = comparison.easy_solutions(assignment, facts, _MOST_ANSWERS)
    if not (found.witnesses or found.complete):
        return None
    effort = stored_effort(assignment, facts)
    # Where the model's work cannot be counted, only the least size is beyond doubt.
    trivial = is_trivial(assignment, effort) if effort else instance.size == space.sizes()[0]
    return DrawnTest(instance, as_test(facts, *found), effort, trivial)


def draw(assignment: Assignment, budget: Budget) -> Iterator[DrawnTest]:
    """The same on every run. Each size has its turn, and then the larger ones have more."""
    seen: set[tuple[tuple[int, ...], tuple[str, ...]]] = set()
    for instance in _instances(assignment, budget):
        if budget.exhausted:
            return
        if (identity := (tuple(instance.size.values()), instance.atoms)) not in seen:
            seen.add(identity)
            test = drawn_test(assignment, instance)
            budget.spend(_DRAW * (test.effort.work if test and test.effort else comparison.RUN))
            yield from filter(None, [test])


def _instances(assignment: Assignment, budget: Budget) -> Iterator[Instance]:
    space, sampler, random = assignment.required_space(), Sampler(assignment, "fixed"), Random(0)
    sizes = space.sizes()
    if len(sizes) > _MOST_SIZES:
        third = _MOST_SIZES // 3
        between = sorted(random.sample(range(third, len(sizes) - 1), 2 * third - 1))
        sizes = [*sizes[:third], *(sizes[index] for index in between), sizes[-1]]
    rich: list[Size] = []
    for size in sizes:
        layer = ground_space(space, size)
        budget.spend(ATOM_WORK * len(layer.atoms))
        if (every := layer.every(_FEW)) is None:
            rich.append(size)
            # Many a rule goes wrong where a predicate has no facts, or all that it can have.
            ends = layer.nearest(()), layer.nearest(layer.atoms)
            every = filter(None, (*ends, sampler.draw(size)))
        yield from every
    for size in random.choices(rich, range(1, len(rich) + 1), k=_DRAWS) if rich else ():
        yield from filter(None, [sampler.draw(size)])
