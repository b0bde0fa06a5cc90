"""The two ways in which work ends early: bad input, and a limit on time or memory."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches
from typing import Literal, NamedTuple

from solvers.base.words import listing


class Place(NamedTuple):
    """Where in the user's input something stands. Lines and columns count from 1."""

    name: str
    line: int | None = None
    column: int | None = None

    def __str__(self) -> str:
        return ":".join(str(part) for part in self if part)


class InputError(ValueError):
    """Input that cannot be used. Its text is the whole message for the user."""

    def __init__(self, cause: str, place: Place | None = None) -> None:
        super().__init__(cause, place)
        self.cause = cause
        self.place = place

    def __str__(self) -> str:
        return f"{self.place}: {self.cause}" if self.place else self.cause


StopReason = Literal["time", "memory", "crash"]


class Stopped(Exception):
    """Work that was cut off before it finished."""

    def __init__(self, reason: StopReason, message: str) -> None:
        super().__init__(reason, message)
        self.reason: StopReason = reason
        self.message = message

    def __str__(self) -> str:
        return self.message


def closest(word: str, known: Iterable[str]) -> str | None:
    """The known name that `word` is most likely a misspelling of."""
    names = {name.lower(): name for name in known}
    matches = get_close_matches(word.lower(), names, n=1)
    return names[matches[0]] if matches else None


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A suggestion to append to a message, or nothing if no name is near."""
    match = closest(word, known)
    return f"; did you mean {match}?" if match else ""


def suggestion(word: str, known: Collection[str]) -> str:
    """As `did_you_mean`, but with all the names if none is near."""
    return did_you_mean(word, known) or f"; expected {listing(known, 'or')}"
