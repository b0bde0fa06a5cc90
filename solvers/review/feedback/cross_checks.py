"""What must hold before a line of the encoding is pointed at as the cause."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, islice

from solvers.engine.budget import Budget
from solvers.engine.program import Program, from_text
from solvers.harness.expected import read_expected
from solvers.harness.suite import Test
from solvers.harness.verdict import Answer
from solvers.review import model
from solvers.review.assignment import Assignment
from solvers.review.feedback.judge import unmet
from solvers.review.instances.sampler import Sampler

_SIZES, _DRAWS = 6, 2  # of other instances
_MOST_SOLUTIONS = 20  # of each


def solutions_of(assignment: Assignment, test: Test) -> list[Answer]:
    """The stored ones, or else a few of the model's."""
    if test.solution is None:
        return [each.atoms for each in model.solutions(assignment, test.instance.text).witnesses]
    stored = read_expected(test.solution, test.solution_name).answers
    return [tuple(sorted(answer)) for answer in stored]


def is_against(
    assignment: Assignment, instance: Program, rejected: Iterable[Sequence[str]], requirement: str
) -> bool:
    """Whether this requirement, and no other, is broken by all that a rule rejects."""
    broken = [set(unmet(assignment, instance, answer)) for answer in rejected]
    return bool(broken) and broken[0].intersection(*broken) == {requirement}


class KeptSolutions:
    """Solutions that an encoding allows, of a test and of some other instances."""

    def __init__(self, assignment: Assignment, encoding: Program, test: Test) -> None:
        self._assignment, self._encoding, self._test = assignment, encoding, test

    def survive(self, text: str) -> bool:
        """Whether there are any, and a changed text allows them all."""
        changed = from_text(text, self._encoding.name)
        return bool(self._kept) and all(
            self._allowed(changed, facts, kept) == kept for facts, kept in self._kept
        )

    @cached_property
    def _kept(self) -> list[tuple[str, list[Answer]]]:
        found: list[tuple[str, list[Answer]]] = []
        for test in chain([self._test], _other_tests(self._assignment)):
            solutions = solutions_of(self._assignment, test)
            spread = solutions[:: 1 + len(solutions) // _MOST_SOLUTIONS]
            if kept := spread and self._allowed(self._encoding, test.instance.text, spread):
                found.append((test.instance.text, kept))
        return found

    def _allowed(self, program: Program, facts: str, answers: list[Answer]) -> list[Answer]:
        ground = model.grounded(program, facts, self._assignment.settings, Budget())
        return [answer for answer in answers if ground and ground.has(answer)]


def _other_tests(assignment: Assignment) -> Iterator[Test]:
    if not (assignment.model and assignment.space):
        public = assignment.public.tests() if assignment.public else ()
        yield from islice((test for test in public if test.solution), _SIZES * _DRAWS)
        return
    sampler = Sampler(assignment)
    for size in assignment.space.spread(_SIZES) * _DRAWS:
        if drawn := sampler.draw(size):
            yield Test("", model.as_instance(assignment.space.instance(*drawn)), None)
