"""Changes to a text that leave the rest of it, and its line numbers, as they are."""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from solvers.diagnosis.fragments import Fragment


class Splice(NamedTuple):
    """`text` takes the place of what lies between two offsets."""

    start: int
    end: int
    text: str
    own_line: bool = False  # whole rules, put in just before or just after a statement


def put(old: Fragment, text: str) -> Splice:
    return Splice(old.start, old.end, text)


def append(old: Fragment, text: str) -> Splice:
    return Splice(old.end, old.end, text)


def ordered(splices: Iterable[Splice]) -> list[Splice]:
    """In the order of the text. New rules at one place keep the order in which they came."""
    return sorted(splices, key=lambda splice: (splice.start, splice.end))


def overlap(splices: Iterable[Splice]) -> bool:
    return any(first.end > second.start for first, second in pairwise(ordered(splices)))


def applied(text: str, splices: Iterable[Splice], offset: int = 0) -> str:
    """The text, which begins at this offset, with the splices made. No line is added."""
    parts: list[str] = []
    done = 0
    for start, end, new, own_line in ordered(splices):
        start, end = start - offset, end - offset
        new = " {} ".format(new.replace("\n", " ")) if own_line else new
        parts += text[done:start], new, "\n" * (text.count("\n", start, end) - new.count("\n"))
        done = end
    return "".join([*parts, text[done:]])
