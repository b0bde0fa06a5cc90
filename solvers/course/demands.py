"""What a suite alone tells of its assignment, where a command is given none."""

from contextlib import suppress
from itertools import islice

from solvers.base.errors import InputError
from solvers.engine import lexer
from solvers.engine.program import Program
from solvers.harness.expected import read_expected
from solvers.harness.suite import Suite, Test

_GLANCE = 5  # instances with an answer, which are enough to tell


def stored_show(suite: Suite) -> str | None:
    """The `#show` for the stored answers, if they are all of one predicate."""
    predicates = {lexer.signature(atom) for _, answer in answered(suite) for atom in answer}
    only = predicates.pop() if len(predicates) == 1 else None
    return only and f"#show {only}."


def only_show(model: Program) -> str | None:
    """A model's `#show`, if it has just one."""
    shows = [show[0] for show in lexer.shows(model.text)]
    return shows[0] if len(shows) == 1 else None


def answered(suite: Suite) -> list[tuple[Test, frozenset[str]]]:
    """The first few tests that have an answer with atoms, each with one."""
    pairs = ((test, answer) for test in suite.tests() if (answer := an_answer(test)))
    return list(islice(pairs, _GLANCE))


def an_answer(test: Test) -> frozenset[str] | None:
    """The longest that is stored, if there is any."""
    with suppress(InputError):  # the harness reports it
        answers = read_expected(test.solution or b"", test.solution_name).answers
        return max(answers, key=len, default=None)
    return None
