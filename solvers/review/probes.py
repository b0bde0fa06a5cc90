"""The jobs of a search for a counterexample. They run within a worker, and give plain data."""

from collections.abc import Collection, Iterator
from itertools import islice
from random import Random

from solvers.diagnosis.illustration import Illustration
from solvers.engine.budget import Budget
from solvers.engine.program import Program, from_text
from solvers.review import comparison
from solvers.review.assignment import Assignment
from solvers.review.comparison import Impression
from solvers.review.feedback import pictures
from solvers.review.instances.ground_space import ATOM_WORK, ground_space
from solvers.review.instances.identity import telling_facts
from solvers.review.instances.sampler import Sampler
from solvers.review.instances.shrinker import shrink
from solvers.review.search.counterexample import Counterexample
from solvers.review.space import Instance, Size

_FEWER = 24
_CUT = 2000  # work to fit a cut into the space


def survey(
    assignment: Assignment, size: Size, most: int, budget: Budget
) -> tuple[int, list[Instance] | None]:
    """How many atoms the instances of a size may hold, and all of them if there are few."""
    layer = ground_space(assignment.required_space(), size)
    budget.spend(ATOM_WORK * (len(layer.atoms) + most))
    return len(layer.atoms), layer.every(most) if most else None


def inhabited(assignment: Assignment, size: Size) -> bool:
    return ground_space(assignment.required_space(), size).nearest(()) is not None


def draw(assignment: Assignment, size: Size | None, seed: str) -> Instance | None:
    """A random instance of a size, or without one a sample of the assignment's own."""
    if size is not None:
        return Sampler(assignment, seed).draw(size)
    return assignment.samples.draw(Random(seed)) if assignment.samples else None


def holds(assignment: Assignment, instance: Instance) -> bool:
    return Sampler(assignment).holds(instance)


def first(assignment: Assignment) -> Instance | None:
    """An instance of the smallest size that has any."""
    space = assignment.required_space()
    return next(
        filter(None, (ground_space(space, size).nearest(()) for size in space.sizes())), None
    )


def solve(assignment: Assignment, instance: Instance) -> bool:
    """Whether the model copes. Its answers are kept, so the encoding is not charged for them."""
    right = comparison.easy_solutions(assignment, *_sight(assignment, instance))
    return bool(right.witnesses or right.complete)


def glance(
    assignment: Assignment, encoding: Program, instance: Instance, budget: Budget
) -> Impression:
    return comparison.glance(assignment, encoding, *_sight(assignment, instance), budget)


def examine(
    assignment: Assignment, encoding: Program, instance: Instance, answer: Collection[str] | None
) -> Counterexample:
    instance = ground_space(assignment.required_space(), instance.size).in_order(instance.atoms)
    examined = comparison.examine(assignment, encoding, *_sight(assignment, instance), answer)
    return examined._replace(instance=instance)


def shrunk(
    assignment: Assignment,
    encoding: Program,
    instance: Instance,
    avoid: Collection[frozenset[str]],
    budget: Budget,
) -> Iterator[Instance]:
    """Ever simpler instances on which the encoding looks wrong."""

    def fails(cut: Instance) -> bool:
        budget.spend(_CUT)
        shown = telling_facts(assignment, cut.atoms) not in avoid
        return shown and glance(assignment, encoding, cut, budget) == "wrong"

    return shrink(assignment, instance, fails, lambda: not budget.exhausted)


def padded(assignment: Assignment, instance: Instance, size: Size) -> list[Instance]:
    """The instance within a larger size, with the new room left empty or filled in each way."""
    space = assignment.required_space()
    old, layer = ground_space(space, instance.size).symbols, ground_space(space, size)
    fillings = ([atom for atom in atoms if atom not in old] for atoms in [*layer.by_predicate, []])
    return [made for more in fillings if (made := layer.nearest([*instance.atoms, *more]))]


def illustration(assignment: Assignment, facts: str) -> Illustration | None:
    return pictures.illustration(assignment, from_text(facts, "<instance>"))


def reviewed(
    assignment: Assignment, instance: Program, answer: tuple[str, ...]
) -> tuple[str | None, Illustration | None]:
    """The first rule that an answer breaks, if any, and its picture."""
    broken = list(islice(assignment.judge(instance, answer), 1)) if assignment.judge else []
    drawing = pictures.illustration(assignment, instance, answer, broken)
    return broken[0].message if broken else None, drawing


def _sight(assignment: Assignment, instance: Instance) -> tuple[str, int]:
    """Its text, and how many answers to look at. Those of a large instance are long."""
    space = assignment.required_space()
    return space.instance(*instance), comparison.FEW if space.covers(instance.size) else _FEWER
