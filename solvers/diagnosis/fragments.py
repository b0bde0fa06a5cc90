"""Pieces of a program's text, at their offsets. Needs no clingo."""

import re
from typing import NamedTuple

from solvers.engine import lexer

_NAME, _VARIABLE = re.compile(lexer.NAME), re.compile(r"[_']*[A-Z][\w']*")


class Fragment(NamedTuple):
    """A token, or several, at its offsets in the program's text."""

    start: int
    end: int
    text: str

    @property
    def is_variable(self) -> bool:
        return bool(_VARIABLE.fullmatch(self.text))

    @property
    def is_name(self) -> bool:
        return self.text != "not" and bool(_NAME.fullmatch(self.text))

    @property
    def is_number(self) -> bool:
        return self.text.isascii() and self.text.isdigit()

    def holds(self, other: "Fragment") -> bool:
        return self.start <= other.start and other.end <= self.end


def tokens_of(code: str, offset: int = 0) -> list[Fragment]:
    """The tokens of code that has no comments, and that begins at this offset."""
    return [Fragment(offset + t.start(), offset + t.end(), t[0]) for t in lexer.tokens(code)]
