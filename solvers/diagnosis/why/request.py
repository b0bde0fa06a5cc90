"""A program, and what is asked about it. Needs no clingo."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from solvers.base.errors import InputError, Place
from solvers.base.words import command_line, excerpt
from solvers.diagnosis.fragments import tokens_of
from solvers.diagnosis.splices import append, applied
from solvers.engine import lexer
from solvers.engine.program import EMPTY, Program, from_text, joined

OURS = "__why_"  # begins each name that is added to a program
ASKED = f"{OURS}asked"  # holds in the answers that satisfy the question's body
CONST = "--const"  # stands for a file's name

_NEXT_ATOM = re.compile(r"\s+-?[a-z]")


class Question(NamedTuple):
    """A rule's body that should hold in some answer, or in none."""

    body: str
    expected: bool

    @classmethod
    def of(cls, expected: str | None, unexpected: str | None) -> "Question | None":
        """From the user's words. Atoms may stand as clingo prints them, with no commas."""
        if expected is not None and unexpected is not None:
            raise InputError("give either --expected or --unexpected, not both")
        if (typed := unexpected if expected is None else expected) is None:
            return None
        question = cls(typed, expected is not None)
        code, _ = lexer.separated(typed.replace("\n", " "), question.flag)
        code = code.strip().removeprefix(":-").removeprefix("?-").removesuffix(".").strip()
        tokens = tokens_of(code)
        if not tokens or any(
            t.text in (".", ":-") or t.text.startswith(("#scr", "#inc")) for t in tokens
        ):
            raise question.error()
        ends = [a for a in tokens if (a.is_name or a.text == ")") and _NEXT_ATOM.match(code, a.end)]
        return question._replace(body=applied(code, [append(end, ",") for end in ends]))

    @property
    def flag(self) -> str:
        return "--expected" if self.expected else "--unexpected"

    @property
    def rule(self) -> Program:
        """It derives `ASKED`."""
        return from_text(f"{ASKED} :- {self.body}.", self.flag)

    def error(self, cause: str = "") -> InputError:
        cause = cause or "expected a rule's body, such as: seat(_,_), not late(ann)"
        return InputError(cause, Place(f"{self.flag} {excerpt(self.body)!r}"))


class Request(NamedTuple):
    """All that a worker needs."""

    program: Program
    question: Question | None = None
    command: str = "clingo"  # with the files and constants, to show with options; empty on a page
    constants: Program = EMPTY  # they are in the program too
    answer: tuple[str, ...] = ()  # shown atoms; if given, just tell how the body holds in that one

    @classmethod
    def of(
        cls,
        program: Program,
        question: Question | None,
        constants: Sequence[str],
        command: Sequence[str],
    ) -> "Request":
        """Each of the constants, as `n=3`, becomes a `#const` that wins over the program's own."""
        names = [each.partition("=")[0].strip() for each in constants]
        if twice := next((name for name in names if names.count(name) > 1), None):
            raise InputError(f"{excerpt(twice)} is given twice", Place(CONST))
        words = [*command, *(word for each in constants for word in ("-c", each))]
        given = [from_text(f"#const {_checked(each)}. [override]", CONST) for each in constants]
        return cls(
            joined([program, *given]), question, command_line(words), joined([EMPTY, *given])
        )

    @property
    def is_incremental(self) -> bool:
        return lexer.is_incremental(self.program.text)


def _checked(constant: str) -> str:
    code = lexer.masked(constant)
    if not (
        re.fullmatch(rf"\s*{lexer.NAME}\s*=\s*(?:#inf|#sup|[^.#%\s][^.#%]*)", code)
        and code.isprintable()
    ):
        raise InputError(
            f"expected NAME=VALUE, such as n=3, not {excerpt(constant)!r}", Place(CONST)
        )
    return constant
