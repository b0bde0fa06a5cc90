"""What must hold before a line of the encoding is pointed at as the cause."""

from collections.abc import Iterator
from itertools import chain, islice, tee

from solvers.diagnosis.parsed import Parsed
from solvers.diagnosis.relaxation import (
    Hurdle,
    rejected_by,
    relaxed,
    rewritten,
    without_constraints,
)
from solvers.diagnosis.syntax import Node
from solvers.engine.budget import Budget
from solvers.engine.program import from_text
from solvers.harness.expected import read_expected
from solvers.harness.suite import Test
from solvers.harness.verdict import Answer
from solvers.review import model
from solvers.review.assignment import Assignment
from solvers.review.feedback.judge import faults, unmet
from solvers.review.instances.sampler import Sampler

_SIZES, _DRAWS = 6, 2  # of other instances
_MOST_SOLUTIONS = 20  # of each
_MOST_REJECTED = 6  # answers, by which to tell what a constraint is for


def solutions_of(assignment: Assignment, test: Test) -> list[Answer]:
    """The stored ones, or else a few of the model's."""
    if test.solution is None:
        return [each.atoms for each in model.solutions(assignment, test.instance.text).witnesses]
    stored = read_expected(test.solution, test.solution_name).answers
    return [tuple(sorted(answer)) for answer in stored]


def is_against(assignment: Assignment, parsed: Parsed, hurdle: Hurdle, requirement: str) -> bool:
    """Whether this requirement, and no other, is broken by all that only this rule rejects."""
    rejected = rejected_by(parsed, hurdle, alone=True).some(_MOST_REJECTED)
    broken = [{*unmet(assignment, parsed.instance, [*map(str, each.shown)])} for each in rejected]
    return bool(broken) and broken[0].intersection(*broken) == {requirement}


def narrows_later(assignment: Assignment, parsed: Parsed) -> bool:
    """Whether a constraint is there for misplaced atoms. The guess is then wide on purpose."""
    constraints = (hurdle for hurdle in relaxed(parsed)[1] if not hurdle.is_bound)
    return any(_needs_misplaced(assignment, parsed, hurdle) for hurdle in constraints)


def _needs_misplaced(assignment: Assignment, parsed: Parsed, hurdle: Hurdle) -> bool:
    """Take the misplaced atoms out of what it rejects, until it rejects nothing."""
    rejected, absent = rejected_by(parsed, hurdle, alone=False), list[int]()
    for _ in range(_MOST_REJECTED):
        if not (found := rejected.some(1, absent)):
            return bool(absent)
        broken = faults(assignment, parsed.instance, [*map(str, found[0].shown)])
        misplaced = {atom for each in broken if each.kind == "misplaced" for atom in each.atoms}
        if not misplaced:
            return False
        absent += (-x for atom, x in rejected.literals.items() if str(atom) in misplaced)
    return True


class KnownSolutions:
    """Those of a test and of some other instances, as far as the encoding can guess them."""

    def __init__(self, assignment: Assignment, parsed: Parsed, test: Test) -> None:
        self._assignment, self._parsed = assignment, parsed
        self._known = self._find(test)

    def survive(self, hurdle: Hurdle, body: list[Node]) -> bool:
        """Whether there are any, and with this body the rule rejects none of them."""
        text, some = rewritten(self._parsed, hurdle, body, alone=True), False
        self._known, known = tee(self._known)  # mostly the first tells, and the rest is spared
        for facts, answers in known:
            if not (some := self._allowed(text, facts, answers) == answers):
                break
        return some

    def _find(self, first: Test) -> Iterator[tuple[str, list[Answer]]]:
        text = without_constraints(self._parsed)
        for test in chain([first], _other_tests(self._assignment)):
            solutions = solutions_of(self._assignment, test)
            spread = solutions[:: 1 + len(solutions) // _MOST_SOLUTIONS]
            if answers := spread and self._allowed(text, test.instance.text, spread):
                yield test.instance.text, answers

    def _allowed(self, text: str, facts: str, answers: list[Answer]) -> list[Answer]:
        program = from_text(text, self._parsed.encoding.name)
        ground = model.grounded(program, facts, self._assignment.settings, Budget())
        return [answer for answer in answers if ground and ground.has(answer)]


def _other_tests(assignment: Assignment) -> Iterator[Test]:
    if not (assignment.model and assignment.space):
        solved = (test for test in assignment.public_tests() if test.solution)
        yield from islice(solved, _SIZES * _DRAWS)
        return
    sampler = Sampler(assignment)
    for size in assignment.space.spread(_SIZES) * _DRAWS:
        if drawn := sampler.draw(size):
            yield Test("", model.as_instance(assignment.space.instance(*drawn)), None)
