"""The puzzles, by name. Each is loaded only when it is asked for."""

from importlib import import_module

from solvers.base.errors import InputError, did_you_mean
from solvers.base.words import excerpt, listing
from solvers.core.puzzle import AnyPuzzle

NAMES = ("light", "bridges", "pipes", "square1")
ALIASES = {"akari": "light", "lightup": "light", "hashi": "bridges"}


def is_name(word: str) -> bool:
    """Whether a word names a puzzle."""
    return word.lower() in (*NAMES, *ALIASES)


def get(name: str) -> AnyPuzzle:
    """The puzzle of this name."""
    if not is_name(name):
        hint = did_you_mean(name, (*NAMES, *ALIASES)) or f"; expected {listing(NAMES, 'or')}"
        raise InputError(f"unknown puzzle {excerpt(name)}{hint}")
    return import_module(f"{__name__}.{ALIASES.get(name.lower(), name.lower())}").PUZZLE


def every() -> list[AnyPuzzle]:
    """All the puzzles."""
    return [get(name) for name in NAMES]
