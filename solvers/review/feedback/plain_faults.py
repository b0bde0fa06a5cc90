"""The faults that can be read off an encoding, given what a failed test tells of its task."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice

from clingo import parse_term

from solvers.base.errors import InputError
from solvers.diagnosis.finding import Finding, Remark
from solvers.diagnosis.interface import Interface
from solvers.diagnosis.lint import lint, suspicions
from solvers.diagnosis.parsed import Parsed
from solvers.diagnosis.syntax import Signature, signature_of, spelt
from solvers.diagnosis.tree import Tree, derived, used
from solvers.engine.program import Program
from solvers.harness.suite import Test
from solvers.harness.verdict import Answer, Verdict
from solvers.review.assignment import Assignment
from solvers.review.feedback import tables
from solvers.review.feedback.cross_checks import solutions_of

OF_THE_OUTPUT = ("underived", "show")  # with such a fault, every answer differs

_MOST_ANSWERS = 20  # stored answers in which to look for the predicates that must be shown
_MOST_UNDEFINED = _MOST_TRAPS = 3
# What these traps guess from the text alone, the checks above them know from the task.
_KNOWN_BETTER = ("misspelt", "arity", "classical-negation", "show-signature", "show-term")


def findings(
    parsed: Parsed,
    assignment: Assignment,
    test: Test,
    verdict: Verdict,
    others: Iterable[Program] | None,
) -> Iterator[Finding]:
    """The likeliest cause first. `others` are the public instances, by default the assignment's."""
    tree, interface = parsed.tree, _interface(parsed, assignment, test, verdict)
    if any(lint(tree, interface, "show")):  # only then is it worth reading the others
        interface = interface._replace(other_outputs=_shown_elsewhere(assignment))
    of_output = list(lint(tree, interface, *OF_THE_OUTPUT))
    yield from of_output
    yield from lint(tree, interface, "instance")
    if any(lint(tree, interface, "undefined")):  # only then is it worth reading the others
        wider = interface._replace(inputs=interface.inputs | _given_elsewhere(assignment, others))
        yield from islice(lint(tree, wider, "undefined"), _MOST_UNDEFINED)
    yield from lint(tree, interface, "minimize")
    if not of_output:
        yield from lint(tree, interface, "unused")
        yield from islice(_traps(tree, interface), _MOST_TRAPS)


def _traps(tree: Tree, interface: Interface) -> Iterator[Finding]:
    """The warnings on the encoding alone, so they name nothing secret. Their cures are hints."""
    # What the text says of such a predicate is not all: an instance adds to it.
    extended = set(map(spelt, derived(tree) & (interface.inputs | interface.secret_inputs)))
    for trap in suspicions(tree):
        known = trap.code in _KNOWN_BETTER or not extended.isdisjoint(trap.names)
        if trap.level == "warning" and not known:
            yield trap._replace(cures=()).plus(Remark("Look at this rule:", trap.span))


def _interface(parsed: Parsed, assignment: Assignment, test: Test, verdict: Verdict) -> Interface:
    model, given = assignment.model and Tree(assignment.model), frozenset(parsed.given)
    # Bare flags leave open whether -opt was forgotten.
    optimises = assignment.settings.optimizing or (False if assignment.name else None)
    return Interface(
        inputs=given,
        outputs=_predicates(solutions_of(assignment, test)[:_MOST_ANSWERS]),
        complete=model is not None,
        secret_inputs=frozenset(model.inputs if model else ()),
        needed=given & (used(model) | derived(model)) if model else given,
        printed=_predicates(verdict.extra.examples),
        optimises=optimises,
    )


def _predicates(answers: Iterable[Iterable[str]]) -> frozenset[Signature]:
    """A shown number, string or tuple has none."""
    found = (signature_of(parse_term(atom)) for atom in set(chain.from_iterable(answers)))
    return frozenset(predicate for predicate in found if predicate and predicate[0])


def _shown_elsewhere(assignment: Assignment) -> frozenset[Signature]:
    """What the model shows by name, or else what the public solutions hold."""
    if assignment.model:
        return frozenset(Tree(assignment.model).shown)
    tests = (test for test in assignment.public_tests() if test.solution)
    answers: list[Answer] = []
    for test in tests:
        with suppress(InputError):
            answers += solutions_of(assignment, test)[:_MOST_ANSWERS]
    return _predicates(answers)


def _given_elsewhere(assignment: Assignment, others: Iterable[Program] | None) -> set[Signature]:
    """The predicates that the space can show, and those of the other public instances."""
    if others is None:
        others = (each.instance for each in assignment.public_tests())
    found: set[Signature | None] = set()
    if assignment.space:
        found |= Tree(assignment.space.program).printed
    for other in others:
        with suppress(RuntimeError):
            found |= set(map(signature_of, () if other.scripts else tables.facts_of(other)))
    return {predicate for predicate in found if predicate}
