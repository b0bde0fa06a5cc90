"""The `words` of `[sizes]`, such as `every graph of up to {n} nodes`. Needs no clingo.

A proof may cover other sizes than the assignment's, so "up to" is ours to say: it gives way to
`2 to 5` or to a bare `3`, whichever is true.
"""

import re
from collections.abc import Mapping, Sequence

from solvers.base.errors import suggestion
from solvers.base.words import excerpt, listing

Ranges = Mapping[str, tuple[int, int]]  # from, to; by the name of the size

EXAMPLE = '"every graph of up to {n} nodes"'

_LONGEST = 200  # characters
_OPENING = re.compile(r"(?i)(every|each|all|any) ")
_NAME = re.compile(r"\{ ?([^{} ]*) ?\}")
# One size or the sides of a grid, with whatever makes a range of it, and the word that it counts.
_SLOT = re.compile(
    r"(?i)(?:\b(?:up to|at most|no more than|(?:from )?\d+(?: up)? to|between \d+ and) "
    r"|\b\d+ ?(?:\.\.|-|–) ?)?"
    r"(?P<sides>\{[^{}]*\}(?:(?: ?[x×] ?| by )\{[^{}]*\})*)"
    r"(?: or (?:fewer|less))?(?P<counted> [a-z]+s\b)?"
)
_SINGULARS = {
    "(?<=vert|.ind)ices": "ex",
    "(?<=..)ies": "y",
    "(?:(?<=ch|sh|ss)|(?<=x))es": "",
    "(?<=..[^isu])s": "",
}


def tidied(words: str) -> str:
    """As they stand within a sentence."""
    words = " ".join(words.split()).removesuffix(".")
    return words[:1].lower() + words[1:]


def flaw(words: str, ranges: Ranges) -> str | None:
    """Why these words cannot say which sizes are proved."""
    if len(words) > _LONGEST or not words.isprintable():
        return f"words must be plain text of at most {_LONGEST} characters"
    if {"{", "}"} & set(_NAME.sub("", words)):
        return f"in words, braces go round the name of one size, as in {EXAMPLE}"
    for name in _NAME.findall(words):
        if name not in ranges:
            hint = suggestion(name, ranges) or f"; [sizes] has {listing(ranges) or 'none'}"
            return f"words has {{{excerpt(name)}}}, but no size is called so{hint}"
    if lacking := [f"{{{n}}}" for n in unnamed(words, ranges) if ranges[n][0] < ranges[n][1]]:
        why = "a proof may cover only some sizes"
        return f"words must have {listing(lacking)} in place of a number, since {why}: {EXAMPLE}"
    if not _OPENING.match(words):
        return f'words must begin with "every" or "all", as in {EXAMPLE}'
    return None


def unnamed(words: str, ranges: Ranges) -> list[str]:
    """The sizes of which the words say nothing."""
    return [name for name in ranges if name not in _NAME.findall(words)]


def has_one_slot(words: str) -> bool:
    """Whether all sizes stand in one place, which can then list several."""
    return len(_SLOT.findall(words)) == 1


def filled(words: str, boxes: Sequence[Ranges]) -> str:
    """The words for all sizes within these ranges. Several need `has_one_slot`."""

    def fill(slot: re.Match[str]) -> str:
        spans = listing((_span(slot["sides"], box) for box in boxes), "or")
        counted = slot["counted"] or ""
        return spans + (_singular(counted) if spans in ("1", "up to 1") else counted)

    return _SLOT.sub(fill, words)


def _span(sides: str, box: Ranges) -> str:
    def end(which: int) -> str:
        return _NAME.sub(lambda name: str(box[name[1]][which]), sides)

    if end(0) == end(1):
        return end(1)
    from_the_start = all(box[name][0] <= 1 for name in _NAME.findall(sides))
    return f"up to {end(1)}" if from_the_start else f"{end(0)} to {end(1)}"


def _singular(noun: str) -> str:
    forms = (re.sub(f"{ending}$", other, noun) for ending, other in _SINGULARS.items())
    return next((form for form in forms if form != noun), noun)
