"""`assignment.toml`, read and checked."""

import re
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, cast, get_args

from solvers.base.errors import InputError, Place, suggestion
from solvers.base.limits import MAX_INTEGER
from solvers.base.text import read_text
from solvers.base.words import excerpt, listing
from solvers.engine import lexer
from solvers.harness import options
from solvers.harness.answer_mode import AnswerMode
from solvers.review import size_words
from solvers.review.assignment import HintLevel
from solvers.review.space import Promise

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

MANIFEST = "assignment.toml"

_POSITION = re.compile(r" \(at (?:line (\d+), column (\d+)|end of document)\)$")
_PROSE = re.compile("[A-Za-z]{2}.*['\"]")
_MOST_SIZES = 100_000
_WORDS = "words"  # under [sizes]; with a range for its value it is a size like any other


@dataclass(frozen=True)
class _Kind:
    """What a value must be, in words and as a test."""

    words: str
    fits: Callable[[Any], object]


def _is_number(value: Any) -> bool:
    return type(value) in (int, float) and abs(value) <= MAX_INTEGER


def _is_file_name(value: Any) -> bool:
    return isinstance(value, str) and bool(re.fullmatch(r"[^/\\:\x00-\x1f]*[^/\\:\x00- .]", value))


def _is_list(value: Any, of: type) -> bool:
    return isinstance(value, list) and all(type(each) is of for each in cast(list[Any], value))


def _is_range(value: Any) -> bool:
    return _is_list(value, int) and len(value) == 2 and 0 <= value[0] <= value[1] <= MAX_INTEGER


def _one_of(choices: tuple[str, ...]) -> _Kind:
    return _Kind(listing((f'"{choice}"' for choice in choices), "or"), choices.__contains__)


_KEYS = {
    "file": _Kind('a file\'s name with no folder, such as "colouring.lp"', _is_file_name),
    "answers": _one_of(tuple(mode.value for mode in AnswerMode)),
    "promise": _one_of(get_args(Promise)),
    "timeout": _Kind("a number of seconds above 0", lambda v: _is_number(v) and v > 0),
    "memory": _Kind("a whole number of megabytes", lambda v: type(v) is int and 0 < v < 2**31),
    "clingo": _Kind('a list of options, such as ["--project"]', lambda v: _is_list(v, str)),
    "constants": _Kind('a list of names, such as ["k"]', lambda v: _is_list(v, str)),
    "points": _Kind("a number above 0", lambda v: _is_number(v) and v > 0),
    "pass": _Kind("a share from 0 to 1, such as 0.8", lambda v: _is_number(v) and 0 <= v <= 1),
    "hints": _one_of(get_args(HintLevel)),
    "server": _Kind("the link that puzzlingo serve prints", lambda v: isinstance(v, str) and v),
    "exactly_once": _Kind("true or false", lambda v: isinstance(v, bool)),
    "square": _Kind("true or false", lambda v: isinstance(v, bool)),
    "sizes": _Kind("a table that begins with [sizes]", lambda v: isinstance(v, dict)),
    "weights": _Kind("a table that begins with [weights]", lambda v: isinstance(v, dict)),
}
_ENTRIES = {
    "sizes": _Kind("[from, to] in whole numbers, such as [2, 5]", _is_range),
    "weights": _Kind("a number from 0 up", lambda v: _is_number(v) and v >= 0),
}


def read_manifest(path: Path) -> Mapping[str, Any]:
    """The keys that the file sets, each with a value of the right kind."""
    manifest = _Manifest(path)
    for key, value in manifest.values.items():
        if key == _WORDS:
            raise manifest.error(key, f"{key} must stand below [sizes]")
        if key not in _KEYS:
            raise manifest.error(key, f"unknown key {excerpt(key)}{suggestion(key, _KEYS)}")
        manifest.check(key, value, _KEYS[key])
    for table in _ENTRIES:
        manifest.check_table(table)
    manifest.check_sizes()
    manifest.check_words()
    try:
        manifest.values["clingo"] = options.checked(manifest.values.get("clingo", ()))
    except InputError as error:
        raise manifest.error("clingo", error.cause) from None
    if "file" not in manifest.values:
        cause = 'the key file is missing: the name to hand in, as in file = "colouring.lp"'
        raise InputError(cause, Place(str(path)))
    return manifest.values


def sizes_of(keys: Mapping[str, Any]) -> tuple[dict[str, tuple[int, int]], str]:
    """The ranges of a manifest's `[sizes]`, and its words."""
    table: dict[str, Any] = keys.get("sizes", {})
    ranges = {name: (value[0], value[1]) for name, value in table.items() if _is_range(value)}
    return ranges, "" if _WORDS in ranges else size_words.tidied(table.get(_WORDS, ""))


def place_of(path: Path, key: str) -> Place:
    """Where a key stands in a manifest, in whichever table."""
    return _Manifest(path).error(key, "").place or Place(str(path))


class _Manifest:
    def __init__(self, path: Path) -> None:
        self._name, self._text = str(path), read_text(path)
        try:
            self.values: dict[str, Any] = tomllib.loads(self._text)
        except (ValueError, RecursionError) as error:
            at = _POSITION.search(str(error))
            line, column = (int(at[1]), int(at[2])) if at and at[1] else (None, None)
            cause = excerpt(_POSITION.sub("", str(error)), 100)
            place = Place(self._name, line or self._text.rstrip().count("\n") + 1, column)
            raise InputError(f"not valid TOML: {cause[:1].lower()}{cause[1:]}", place) from None

    def error(self, key: str, cause: str, table: str = "") -> InputError:
        """An error at the key's line. tomllib keeps no places."""
        header = re.search(rf"(?m)^[ \t]*\[[ \t]*{table}[ \t]*\]", self._text) if table else None
        pattern = re.compile(rf"""(?m)^[^#\n]*?(?<![\w-])["']?{re.escape(key)}["']?[ \t]*[=\].]""")
        found = pattern.search(self._text, header.end() if header else 0)
        line = self._text.count("\n", 0, found.start()) + 1 if found else None
        return InputError(cause, Place(self._name, line))

    def check(self, key: str, value: Any, kind: _Kind, table: str = "") -> None:
        if not kind.fits(value):
            written = f'"{value}"' if isinstance(value, str) else str(value).lower()
            cause = f"{excerpt(key)} must be {kind.words}, not {excerpt(written)}"
            raise self.error(key, cause, table)

    def check_table(self, table: str) -> None:
        for key, value in self.values.get(table, {}).items():
            # TOML gives every key below a [table] to that table.
            if key in _KEYS and (table == "weights" or not _is_range(value)):
                raise self.error(key, f"{key} must stand above [{table}]", table)
            self.check(key, value, self._kind(table, key, value), table)

    def _kind(self, table: str, key: str, value: Any) -> _Kind:
        is_text = isinstance(value, str)
        if table == "weights" and key == _WORDS and is_text:
            raise self.error(key, f"{key} must stand below [sizes]", table)
        if table == "sizes" and key == _WORDS and not _is_list(value, int):
            return _Kind(f"a text such as {size_words.EXAMPLE}", lambda _: is_text)
        if table == "sizes" and _PROSE.search(repr(value)):  # a guess at where the words go
            remedy = f"words go on a line of their own: {_WORDS} = {size_words.EXAMPLE}"
            raise self.error(key, f"{excerpt(key)} must be [from, to]; {remedy}", table)
        return _ENTRIES[table]

    def check_sizes(self) -> None:
        sizes, _ = sizes_of(self.values)
        count = 1
        for name, (low, high) in sizes.items():
            if not re.fullmatch(lexer.NAME, name):
                cause = f"{excerpt(name)} is no name for a constant, which begins in lower case"
                raise self.error(name, cause, "sizes")
            if (count := count * (high - low + 1)) > _MOST_SIZES:
                raise self.error(name, f"this is past the limit of {_MOST_SIZES:,} sizes", "sizes")
        # A hand-out has no space, and so needs no sizes.
        for name in self.values.get("constants", ()) if "sizes" in self.values else ():
            if name not in sizes:
                cause = f"constants names {excerpt(name)}, which is not among the [sizes]"
                raise self.error("constants", cause)

    def check_words(self) -> None:
        sizes, words = sizes_of(self.values)
        if words and (cause := size_words.flaw(words, sizes)):
            raise self.error(_WORDS, cause, "sizes")
