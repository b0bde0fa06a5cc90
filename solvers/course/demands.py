"""What a suite alone tells of its assignment, where `submit` is given none."""

from contextlib import suppress
from itertools import islice

from solvers.base.errors import InputError
from solvers.engine import lexer
from solvers.engine.program import Program, shipped
from solvers.harness.expected import read_expected
from solvers.harness.suite import Suite, Test
from solvers.review import boards

_GLANCE = 5  # instances with an answer, which are enough to tell


def puzzle_of(suite: Suite) -> str | None:
    """The puzzle whose rules the stored answers obey.

    Instances alone prove nothing: `#const n=4.` reads as a Bridges board without islands.
    """
    names = {_solved_puzzle(test, answer) for test, answer in _answered(suite)}
    return names.pop() if len(names) == 1 else None


def stored_show(suite: Suite) -> str | None:
    """The `#show` for the stored answers, if they are all of one predicate."""
    predicates = {lexer.signature(atom) for _, answer in _answered(suite) for atom in answer}
    only = predicates.pop() if len(predicates) == 1 else None
    return only and f"#show {only}."


def only_show(model: Program) -> str | None:
    """A model's `#show`, if it has just one."""
    shows = [show[0] for show in lexer.shows(model.text)]
    return shows[0] if len(shows) == 1 else None


def _answered(suite: Suite) -> list[tuple[Test, frozenset[str]]]:
    answered = ((test, answer) for test in suite.tests() if (answer := _an_answer(test)))
    return list(islice(answered, _GLANCE))


def _an_answer(test: Test) -> frozenset[str]:
    with suppress(InputError):  # the harness reports it
        answers = read_expected(test.solution or b"", test.solution_name).answers
        return max(answers, key=len, default=frozenset[str]())
    return frozenset()


def _solved_puzzle(test: Test, answer: frozenset[str]) -> str | None:
    board = boards.recognise(test.instance.text, sorted(answer))
    if board is None:
        return None
    shown = lexer.shown_names(shipped(board.puzzle.stem).text)
    return board.puzzle.name if all(atom.partition("(")[0] in shown for atom in answer) else None
