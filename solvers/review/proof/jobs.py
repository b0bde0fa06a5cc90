"""What an attempt at a proof asks of its worker."""

from solvers.engine.budget import Budget
from solvers.engine.program import Program
from solvers.review import comparison
from solvers.review.assignment import Assignment
from solvers.review.comparison import Impression
from solvers.review.proof import counting, prover
from solvers.review.proof.decision import Catch, Decision
from solvers.review.space import Instance, Size


def decide(assignment: Assignment, encoding: Program, size: Size, budget: Budget) -> Decision:
    """All instances of the size at once."""
    return prover.Prover(assignment, size).compare(encoding, budget)


def candidates(
    assignment: Assignment, encoding: Program, size: Size, most: int, budget: Budget
) -> list[Catch]:
    """Instances that are worth running."""
    return prover.candidates(assignment, encoding, size, budget, most)


def scrutinise(
    assignment: Assignment, encoding: Program, instance: Instance, budget: Budget
) -> Impression:
    """All answer sets on one instance."""
    facts = assignment.required_space().instance(*instance)
    return comparison.scrutinise(assignment, encoding, facts, budget)


def count(assignment: Assignment, size: Size) -> list[int] | None:
    """The factors of the number of instances."""
    return counting.factors(assignment.required_space(), size)
