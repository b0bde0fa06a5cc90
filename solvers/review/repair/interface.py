"""The names that an encoding shares with its instances and its answers."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from solvers.base.errors import InputError
from solvers.diagnosis.outline import Clause, outline
from solvers.diagnosis.parsed import Parsed
from solvers.diagnosis.syntax import Signature
from solvers.engine import lexer
from solvers.harness.expected import read_expected
from solvers.harness.suite import Test
from solvers.review.assignment import Assignment

_MOST_CASES, _MOST_TEXT, _MOST_ANSWERS = 40, 3_000, 20  # in which to look for names


class Interface(NamedTuple):
    """Students are told all of this, so a hint may name it."""

    inputs: frozenset[Signature]
    outputs: frozenset[Signature]
    sizes: tuple[str, ...]  # the constants that instances define
    values: tuple[str, ...]  # the constants that the task itself puts into answers
    whole: bool  # without a model, a secret instance may have further inputs


def interface(assignment: Assignment, tests: Sequence[Test], code: str) -> Interface:
    """From the public tests and the space. The model's other inputs count if `code` has them."""
    few = sorted(tests, key=lambda test: len(test.instance.text))[:_MOST_CASES]
    facts = [clause for test in few for clause in _first_of_each(test.instance.text)]
    model = outline(assignment.model.text) if assignment.model else []
    own = outline(code)
    inputs = derived(facts) | ((used(model) - derived(model)) & (used(own) | derived(own)))
    if assignment.space:
        inputs |= Parsed(assignment.space.program).printed
    outputs = shown(model) or {predicate for test in few for predicate in _answered(test)}
    sizes = [*(assignment.space.constants if assignment.space else ()), *constants(facts)]
    sizes += [o.split("=")[1] for o in assignment.settings.options if o.startswith("--const=")]
    answers = (m for clause in model for m in clause.mentions if m.predicate in outputs)
    values = {a.text for mention in answers for a in mention.arguments if a.is_name}
    values -= {*sizes, *constants(model)}
    names = tuple(dict.fromkeys(sizes)), tuple(sorted(values))
    return Interface(frozenset(inputs), frozenset(outputs), *names, whole=bool(model))


def derived(clauses: Iterable[Clause]) -> set[Signature]:
    return {predicate for clause in clauses for predicate in clause.derives}


def used(clauses: Iterable[Clause]) -> set[Signature]:
    return {predicate for clause in clauses for predicate in clause.uses}


def shown(clauses: Iterable[Clause]) -> set[Signature]:
    """The predicates of the lines `#show p/1.`"""
    return {clause.shows for clause in clauses if clause.shows}


def constants(clauses: Iterable[Clause]) -> dict[str, Clause]:
    """Each `#const` by its name."""
    return {c.tokens[1].text: c for c in clauses if c.kind == "const" and len(c.tokens) > 1}


def _first_of_each(text: str) -> list[Clause]:
    """A large instance is mostly more of the same facts."""
    if len(text) > _MOST_TEXT:
        statements = (found[0] for found in lexer.statements(text))
        text = " ".join({each.partition("(")[0]: each for each in statements}.values())
    return outline(text)


def _answered(test: Test) -> set[Signature]:
    with suppress(InputError):
        answers = read_expected(test.solution or b"", test.solution_name).answers
        atoms = (atom for answer in islice(answers, _MOST_ANSWERS) for atom in answer)
        spelt = filter(None, map(lexer.signature, atoms))
        return {(name, int(arity)) for name, _, arity in (s.rpartition("/") for s in spelt)}
    return set()
