"""What a file format is to the rest of the program."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from typing import Generic, TypeVar

from solvers.base.errors import InputError
from solvers.base.text import Line, Source

B = TypeVar("B")


class Ambiguous(InputError):
    """A text that can be read in two ways."""


class Claim(IntEnum):
    """How much a text looks like a format of a puzzle. The strongest claims are tried first."""

    NONE = 0
    IF_NAMED = 1  # only worth reading if the user named the puzzle
    POSSIBLE = 2
    LIKELY = 3
    CERTAIN = 4  # the text says so itself, so an error in it is final


@dataclass(frozen=True)
class Format(Generic[B]):
    """One way to write a puzzle's boards down.

    `claims` is a quick glance that never raises. `read` and `write` raise `InputError`;
    `write` ends its text with a line break.
    """

    name: str
    claims: Callable[[Source], Claim]
    read: Callable[[Source], B]
    write: Callable[[B], str] | None = None
    one_line: bool = False  # a file may hold many such puzzles, one to a line
    in_words: bool = False  # it can look like the name of a file
    listed: Callable[[Source], list[Line]] = lambda _: []  # the puzzles in a program's export
    caveat: Callable[[B], str | None] = lambda _: None  # why its own program would refuse a board
