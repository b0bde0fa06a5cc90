"""Reading the names of instances and answers off an assignment. Students are told them all."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import islice

from solvers.base.errors import InputError
from solvers.diagnosis.interface import Interface
from solvers.diagnosis.statement import Statement, statements_of
from solvers.diagnosis.syntax import Signature, unspelt
from solvers.diagnosis.tree import Tree, defined_constants, derived, used
from solvers.engine import lexer
from solvers.engine.program import EMPTY
from solvers.harness.expected import read_expected
from solvers.harness.suite import Test
from solvers.review.assignment import Assignment

_MOST_TESTS, _MOST_TEXT, _MOST_ANSWERS = 40, 3_000, 20  # in which to look for names


def interface_of(assignment: Assignment, tests: Sequence[Test], own: Tree) -> Interface:
    """From the public tests and the space. The model's other inputs count if `own` has them."""
    few = sorted(tests, key=lambda test: len(test.instance.text))[:_MOST_TESTS]
    facts = [statement for test in few for statement in _first_of_each(test.instance.text)]
    model = Tree(assignment.model or EMPTY)
    inputs = derived(facts) | (model.inputs & (used(own) | derived(own)))
    if assignment.space:
        inputs |= Tree(assignment.space.program).printed
    listed = model.shown if model.hides else set[Signature]()
    outputs = listed or {predicate for test in few for predicate in _answered(test)}
    sizes = [*(assignment.space.constants if assignment.space else ()), *defined_constants(facts)]
    sizes += [o.split("=")[1] for o in assignment.settings.options if o.startswith("--const=")]
    answers = (atom for statement in model for atom in statement.atoms if atom.predicate in outputs)
    values = {each.text for atom in answers for each in atom.arguments if each.is_name}
    values -= {*sizes, *defined_constants(model)}
    names = tuple(dict.fromkeys(sizes)), tuple(sorted(values))
    return Interface(frozenset(inputs), frozenset(outputs), *names, complete=bool(model.statements))


def _first_of_each(text: str) -> list[Statement]:
    """A large instance is mostly more of the same facts."""
    if len(text) > _MOST_TEXT:
        statements = (found[0] for found in lexer.statements(text))
        text = " ".join({each.partition("(")[0]: each for each in statements}.values())
    return statements_of(text)


def _answered(test: Test) -> set[Signature]:
    with suppress(InputError):
        answers = read_expected(test.solution or b"", test.solution_name).answers
        atoms = (atom for answer in islice(answers, _MOST_ANSWERS) for atom in answer)
        return set(map(unspelt, filter(None, map(lexer.signature, atoms))))
    return set()
