"""The model's mutants, which stand in for a class's mistakes, and the instances that catch them."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import chain, zip_longest
from random import Random
from typing import NamedTuple

from solvers.base import activity
from solvers.course.suites.candidates import MOST_ANSWERS, Candidate, listed
from solvers.course.suites.workshop import Workshop
from solvers.engine.budget import Budget
from solvers.engine.program import Program
from solvers.review import comparison
from solvers.review.assignment import Assignment
from solvers.review.instances.ground_space import ground_space
from solvers.review.proof.prover import Prover
from solvers.review.repair.mutants import Mutant, mutants
from solvers.review.space import Size

_MOST_MUTANTS = 300
_GLANCED = 12  # of the smallest instances, and as many others; then the prover is quicker
_RUNAWAY = 1  # seconds on a small instance
_PROOF = 3  # seconds for one mutant at one size
_BATCH = 20  # mutants that share one grounding of the model


class Mistake(NamedTuple):
    """A wrong mutant, and a small instance that shows it."""

    mutant: Mutant
    candidate: Candidate


class MutantTally(NamedTuple):
    """What became of the mutants."""

    catches: list[Mistake]  # the smallest instance first
    equivalent: int = 0  # proved to be as good as the model
    undecided: int = 0


def some_mutants(workshop: Workshop) -> list[Mutant]:
    """Each kind of slip in each rule takes its turn, until there are enough."""
    groups: dict[tuple[int, str], list[Mutant]] = defaultdict(list)
    for mutant in workshop.run(_mutants, seconds=30) or ():
        groups[mutant.line, mutant.kind].append(mutant)
    return [*filter(None, chain(*zip_longest(*groups.values())))][:_MOST_MUTANTS]


def hunt(workshop: Workshop, pool: list[Candidate], sizes: list[Size]) -> MutantTally:
    """Try the mutants on some of the pool, prove the rest, and try again where that fails."""
    chase = _Chase(workshop)
    first = [*pool[:_GLANCED], *pool[_GLANCED :: 1 + len(pool) // _GLANCED]]
    chase.run(first, 0.65)
    for done, size in enumerate(sizes):
        activity.report("proving mutants wrong", done, len(sizes))
        chase.prove(size, 0.9)
    proved = [mutant for mutant in chase.alive if mutant not in chase.doubted]
    chase.alive = [mutant for mutant in chase.alive if mutant in chase.doubted]
    rest = [each for each in pool if each not in first]
    chase.run(Random(0).sample(rest, len(rest)), 1)
    catches = sorted(chase.catches, key=lambda catch: catch.candidate.bulk)
    return MutantTally(catches, len(proved), chase.runaways + len(chase.alive))


class _Chase:
    """Each step ends when a share of the budget is spent."""

    def __init__(self, workshop: Workshop) -> None:
        self._workshop = workshop
        self.alive = some_mutants(workshop)
        self.catches: list[Mistake] = []
        self.doubted: set[Mutant] = set()  # not proved right at some size
        self.runaways = 0

    def run(self, candidates: list[Candidate], share: float) -> None:
        for done, candidate in enumerate(candidates):
            activity.report("running mutants", done, len(candidates))
            for mutant in list(self.alive):
                if not self._workshop.within(share):
                    return
                job = _is_wrong, mutant.program, candidate.facts
                if (wrong := self._workshop.run(*job, seconds=_RUNAWAY)) is not False:
                    self.alive.remove(mutant)
                    self.catches += [Mistake(mutant, candidate)] if wrong else []
                    self.runaways += wrong is None

    def prove(self, size: Size, share: float) -> None:
        for batch in [self.alive[at : at + _BATCH] for at in range(0, len(self.alive), _BATCH)]:
            job = _prove, size, [mutant.program for mutant in batch]
            results = self._workshop.run(*job, seconds=6) if self._workshop.within(share) else None
            for mutant, found in zip(batch, results or [False] * len(batch), strict=True):
                if isinstance(found, Candidate):
                    self.catches.append(Mistake(mutant, found))
                    self.alive.remove(mutant)
                elif not found:
                    self.doubted.add(mutant)


def passes(workshop: Workshop, mutant: Mutant, instances: Iterable[str]) -> bool:
    """Whether the mutant gets past all these instances."""
    seconds = min(workshop.assignment.settings.seconds, 5)
    runs = (workshop.run(_is_wrong, mutant.program, facts, seconds=seconds) for facts in instances)
    return all(wrong is False for wrong in runs)


def missed(workshop: Workshop, catches: list[Mistake], instances: list[str]) -> list[Mistake]:
    """The wrong mutants that these instances let pass."""
    ordered = sorted(instances, key=len)
    found: list[Mistake] = []
    for done, catch in enumerate(catches):
        activity.report("trying the tests on mutants", done, len(catches))
        found += [catch] if passes(workshop, catch.mutant, ordered) else []
    return found


def unshaken(workshop: Workshop, instances: list[str]) -> list[Mutant]:
    """The mutants that pass, of the kinds that are seldom harmless. It takes no space."""
    grave = [each for each in some_mutants(workshop) if each.kind in ("drop", "remove", "bound")]
    return [each for each in grave if workshop.within(1) and passes(workshop, each, instances)]


def cover(workshop: Workshop, catches: list[Mistake]) -> list[Candidate]:
    """Few instances that catch all. The largest is needed, and often does the work of others."""
    kept: list[Candidate] = []
    for mutant, candidate in reversed(catches):
        if candidate not in kept and passes(workshop, mutant, (each.facts for each in kept)):
            kept.insert(0, candidate)
    return kept


def _mutants(assignment: Assignment) -> list[Mutant]:
    return mutants(assignment.required_model())


def _is_wrong(assignment: Assignment, program: Program, facts: str) -> bool:
    return comparison.glance(assignment, program, facts) == "wrong"


def _prove(assignment: Assignment, size: Size, programs: list[Program]) -> list[Candidate | bool]:
    """For each program an instance that catches it, or else whether there is proved to be none."""
    prover, layer = Prover(assignment, size), ground_space(assignment.required_space(), size)
    results: list[Candidate | bool] = []
    for program in programs:
        decision = prover.compare(program, Budget.awaited(_PROOF))
        # The same facts, in the order that the drawn instances have.
        instance = decision.result == "refuted" and layer.nearest(decision.facts)
        found = listed(assignment, instance, MOST_ANSWERS) if instance else []
        confirmed = [each for each in found if _is_wrong(assignment, program, each.facts)]
        results.append(confirmed[0] if confirmed else decision.result == "proved")
    return results
