"""clingo as a library, in this process. Every `Control` is made here."""

import re
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence

from clingo import Control, MessageCode, Symbol
from clingo.ast import AST, ProgramBuilder

from solvers.engine import lexer
from solvers.engine.program import Program, shipped


def new_control(
    *sources: Program | str | Iterable[AST],
    options: Sequence[str] = (),
    logger: Callable[[MessageCode, str], None] | None = None,
    most_errors: int = 20,
) -> Control:
    """A silent control that holds programs, facts as text, or rewritten statements.

    Statements keep their places. Whoever grounds an `incmode` program does its stepping.
    Errors go to the logger, or else to standard error.
    """
    control = Control(["--warn=none", *options], logger, most_errors)
    for source in sources:
        if isinstance(source, Program):
            control.add(_without_libraries(source.text))
        elif isinstance(source, str):
            control.add(source)
        else:
            with ProgramBuilder(control) as builder:
                for statement in source:
                    builder.add(statement)
    return control


def ignore(_code: MessageCode, _message: str) -> None:
    """A logger for code whose errors are told in another way."""


def _without_libraries(code: str) -> str:
    for library in lexer.libraries(code):
        code = code[: library.start()] + re.sub(".", " ", library[0]) + code[library.end() :]
    return code


def ground(
    encoding: str, facts: str, options: Sequence[str] = (), context: object = None
) -> Control:
    """One of our encodings, grounded on the facts and set to find every answer.

    The facts may call the context's methods as `@name(...)`.
    """
    control = new_control(shipped(encoding), facts, options=["--models=0", *options])
    control.ground([("base", [])], context)
    return control


def answer_sets(control: Control) -> Generator[Sequence[Symbol], None, None]:
    """The shown atoms of each answer set, found one at a time."""
    with control.solve(yield_=True) as handle:
        for model in handle:
            yield model.symbols(shown=True)


def tally(control: Control, limit: int | None) -> Iterator[int]:
    """The number of answer sets found so far, now and then. None of them is looked at."""
    found = 0

    def count(_: object) -> bool:
        nonlocal found
        found += 1
        return found != limit

    with control.solve(on_model=count, async_=True) as handle:
        while not handle.wait(0.05):
            yield found
        handle.get()
    yield found
