"""What a sweep asks of its worker."""

from solvers.engine.program import Program
from solvers.review import comparison
from solvers.review.assignment import Assignment
from solvers.review.proof import census
from solvers.review.proof.decision import Decision
from solvers.review.proof.prover import Prover
from solvers.review.space import Instance, Size


def decide(assignment: Assignment, encoding: Program, size: Size, seconds: float) -> Decision:
    """All instances of the size at once."""
    return Prover(assignment, size).compare(encoding, seconds)


def passes(assignment: Assignment, encoding: Program, instance: Instance) -> bool:
    """Whether all answers on one instance were compared, and are right."""
    facts = assignment.required_space().instance(*instance)
    verdict = comparison.compare(assignment, encoding, facts)
    return verdict is not None and verdict.passed and not (verdict.capped or verdict.partial)


def count(assignment: Assignment, size: Size) -> list[int] | None:
    """The factors of the number of instances."""
    return census.factors(assignment.required_space(), size)
