"""A change to a program as cuts in its text, with what it costs and what a hint may say of it."""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from solvers.diagnosis.outline import Clause, Series, Stretch

# What a change costs decides which of two repairs is the smaller. An edit within a rule adds 0 to
# 6 to TOUCH, by how rare such a slip is. So one edit beats a new rule, which beats two edited ones.
TOUCH, DROP, NEW_RULE = 10, 13, 18
FURTHER = 3  # in place of TOUCH, for each further rule in which one and the same slip is mended


class Splice(NamedTuple):
    """`text` takes the place of what lies between two offsets."""

    start: int
    end: int
    text: str
    own_line: bool = False  # whole rules, put in just before or just after a statement


class Edit(NamedTuple):
    """One change. `words` name its kind, and give nothing of the new text away."""

    splices: tuple[Splice, ...]
    kind: str
    words: str
    cost: int  # apart from TOUCH, which is paid once for each statement
    touched: tuple[Clause, ...] = ()
    about: Clause | None = None  # the rule that a new one completes
    why: str = ""  # what is plainly wrong at the place, if anything is


def put(old: Stretch, text: str) -> Splice:
    return Splice(old.start, old.end, text)


def append(old: Stretch, text: str) -> Splice:
    return Splice(old.end, old.end, text)


def after(clause: Clause, rules: str) -> Splice:
    return Splice(clause.whole.end, clause.whole.end, rules, own_line=True)


def before(clause: Clause, rules: str) -> Splice:
    return Splice(clause.whole.start, clause.whole.start, rules, own_line=True)


def drop(clause: Clause) -> Edit:
    words = "Take it out."
    return Edit((put(clause.whole, ""),), "drop", words, DROP - TOUCH, (clause,))


def without(clause: Clause, series: Series, index: int) -> Splice:
    """Take one item out, with the comma or the sign that would be left over."""
    items, item = series.items, series.items[index]
    if index + 1 < len(items):
        return Splice(item.start, items[index + 1].start, "")
    if index:
        return Splice(items[index - 1].end, item.end, "")
    return Splice(clause.preceding(series.opener or item).end, item.end, "")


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


def rewritten(clause: Clause, splices: Iterable[Splice]) -> str:
    """One statement with the splices made, on one line."""
    lines = applied(clause.whole.text, splices, clause.whole.start).split("\n")
    return " ".join(filter(None, map(str.strip, lines)))
