"""Instances of the space that could be tests: those whose answers can all be listed.

Only then can a student, who has no model, check any answer against the solution file.
"""

import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import product
from random import Random
from typing import NamedTuple

from solvers.base import activity
from solvers.base.errors import InputError, Place
from solvers.course.suites.beginner import as_beginner
from solvers.course.suites.workshop import Workshop
from solvers.engine import lexer
from solvers.engine.program import Program
from solvers.review import comparison
from solvers.review.assignment import Assignment
from solvers.review.instances.ground_space import ground_space
from solvers.review.instances.sampler import Sampler
from solvers.review.space import Instance, Size, Space, area, spelt_size

MOST_ANSWERS = 1000
_MOST_SIZES = 30
_DRAWS = 200
_FEW = 12  # instances of a size
_LARGE_DRAWS = 10  # for each size
_KEPT = (1, 0.8, 0.6, 0.5, 0.4)  # shares of the facts of a planted instance
_MOST_ATOMS = 2500  # that a large size may choose among
_PATIENCE = 10  # seconds for one size of the space, or for the model on a few small instances
_SLOW = 5  # seconds for one large instance
_HEADROOM = 50  # a right encoding may be so many times slower than the model on a large instance


class Candidate(NamedTuple):
    """An instance, its text, and how many answers the model gives it."""

    instance: Instance
    facts: str
    answers: int

    @property
    def bulk(self) -> tuple[object, ...]:
        """A key that puts the smallest first."""
        return area(self.instance.size), len(self.instance.atoms), self.answers, self.facts


def corners(space: Space) -> list[Size]:
    """The sizes in which every constant is at an end of its range."""
    ends = product(*(sorted({*span}) for span in space.ranges.values()))
    return sorted((dict(zip(space.ranges, each, strict=True)) for each in ends), key=area)


def filled_sizes(workshop: Workshop) -> list[Size]:
    """The sizes that have instances, or of very many a spread."""
    space = workshop.assignment.required_space()
    sizes = space.sizes()
    if len(sizes) > _MOST_SIZES:
        third = _MOST_SIZES // 3
        spread = [*sizes[:third], *sizes[:: len(sizes) // third], *corners(space)[-third:]]
        sizes = [size for size in sizes if size in spread]
    filled, limit = list[Size](), max(1, workshop.assignment.settings.seconds)
    for done, size in enumerate(sizes):
        activity.report("grounding the space", done, len(sizes))
        if (atoms := workshop.run(_breadth, size, seconds=min(_PATIENCE, limit))) is None:
            raise _endless(space.program, size)
        filled += [size] if atoms >= 0 else []
    return filled


def draw_pool(workshop: Workshop, sizes: list[Size], seed: str) -> list[Candidate]:
    """Random instances of these sizes, the smallest first."""
    # Larger sizes hold more kinds of instance, and so get more of the draws.
    draws = min(_DRAWS, _DRAWS * len(sizes) // 5)
    turns = [*sizes, *sizes, *Random(seed).choices(sizes, range(1, len(sizes) + 1), k=draws)]
    pool: dict[str, Candidate] = {}
    for turn, size in enumerate(turns):
        if turn >= len(sizes) and not workshop.within(0.25):
            break
        activity.report("drawing instances", turn, len(turns))
        drawn = workshop.run(_draw, size, f"{seed} {turn}", turn < len(sizes), seconds=_PATIENCE)
        if drawn is None:
            raise _endless(workshop.assignment.required_model(), size)
        for each in drawn:
            pool.setdefault(each.facts, each)
    return sorted(pool.values(), key=lambda each: each.bulk)


def draw_large(workshop: Workshop, seed: str) -> Iterator[list[Candidate]]:
    """For each of some sizes past the ranges, instances that the model solves with ease."""
    sizes, too_large = _large_sizes(workshop.assignment.required_space()), list[Size]()
    for done, size in enumerate(sizes):
        activity.report("drawing large instances", done, len(sizes))
        if any(all(size[name] >= other[name] for name in size) for other in too_large):
            continue
        atoms = workshop.run(_breadth, size, seconds=2)
        if atoms is None or atoms > _MOST_ATOMS:
            too_large.append(size)
            continue
        found: list[Candidate] = []
        for turn in range(_LARGE_DRAWS):
            solvable = sum(bool(each.answers) for each in found)
            if solvable >= 2 or (turn > 2 and not workshop.within(0.25 + 0.05 * (done + 1))):
                break
            draw = _draw_planted if turn % 3 == 2 and not solvable else _draw_easy
            if (drawn := workshop.run(draw, size, f"{seed} {done} {turn}", seconds=_SLOW)) is None:
                break
            found += drawn
        yield found


def _large_sizes(space: Space) -> list[Size]:
    """All constants half as large again, and twice; then each in turn far out, the others least."""
    spans = space.ranges.items()
    grown = [{name: top + max(1, top * step // 2) for name, (_, top) in spans} for step in (1, 2)]
    strips = [
        {name: 4 * top + 1 if name == long else low for name, (low, top) in spans}
        for long in space.ranges
        if len(spans) > 1
    ]
    sizes = [*grown, *strips[:3]]
    return [size for index, size in enumerate(sizes) if size and size not in sizes[:index]]


def _endless(program: Program, size: Size) -> InputError:
    where = f" for {spelt_size(size)}" if size else ""
    cause = f"it met a limit{where}; does it ground for ever, or are the [sizes] too large?"
    return InputError(f"{cause} That is the fault of the teacher's file.", Place(program.name))


def listed(assignment: Assignment, instance: Instance, most: int = 0) -> list[Candidate]:
    """In a worker: the instance as a candidate, if its answers are few, or at most so many."""
    facts = assignment.required_space().instance(*instance)
    found = comparison.solutions(assignment, facts)
    if most and found.witnesses and not found.complete:
        found = comparison.solutions(assignment, facts, most)
    return [Candidate(instance, facts, len(found.witnesses))] if found.complete else []


def _breadth(assignment: Assignment, size: Size) -> int:
    """How many atoms the instances of a size choose among; -1 if it has no instance."""
    layer = ground_space(assignment.required_space(), size)
    return len(layer.atoms) if layer.nearest(()) else -1


def _draw(assignment: Assignment, size: Size, seed: str, extremes: bool) -> list[Candidate]:
    """One random instance, and with `extremes` an emptiest and a fullest, or all if few."""
    layer = ground_space(assignment.required_space(), size)
    drawn = [Sampler(assignment, seed).draw(size)]
    if extremes:
        drawn += layer.every(_FEW) or (layer.nearest(()), layer.nearest(layer.atoms))
    most = MOST_ANSWERS if extremes else 0
    return [each for one in drawn if one for each in listed(assignment, one, most)]


def _draw_easy(assignment: Assignment, size: Size, seed: str) -> list[Candidate]:
    return _easy(assignment, Sampler(assignment, seed).draw(size, effort=30))


def _draw_planted(assignment: Assignment, size: Size, seed: str) -> list[Candidate]:
    """Solve the space and the model as one program, then drop facts while the answers stay few.

    Chance alone does not find a 9 x 9 Sudoku with few solutions. The two programs may mean
    different things by one name, so the result is only a guess until the model has solved it.
    """
    space, rules = assignment.required_space(), assignment.required_model().text
    for show in list(lexer.shows(rules)):
        rules = rules.replace(show[0], "", 1)
    both = space._replace(program=space.program._replace(text=space.program.text + rules))
    layer = ground_space(space, size)
    order = Random(seed).sample(layer.atoms, len(layer.atoms))
    try:
        full = ground_space(both, size).nearest(order)
    except InputError:
        return []
    facts = sorted({*order} & {*full.atoms}, key=order.index) if full else []
    best: list[Candidate] = []
    for share in _KEPT if facts else ():
        if not (found := _easy(assignment, layer.nearest(facts[: round(share * len(facts))]))):
            break
        best = found if found[0].answers else best
    return best


def _easy(assignment: Assignment, instance: Instance | None) -> list[Candidate]:
    if instance is None or not (found := listed(assignment, instance)):
        return []
    start = time.process_time()
    comparison.solutions(assignment, found[0].facts, MOST_ANSWERS)
    if _HEADROOM * (time.process_time() - start) >= assignment.settings.seconds:
        return []
    beginner = replace(assignment, model=as_beginner(assignment.required_model()))
    with suppress(InputError):  # a model that cannot be rewritten speaks for itself
        if not comparison.easy_solutions(beginner, found[0].facts, MOST_ANSWERS).complete:
            return []
    return found
