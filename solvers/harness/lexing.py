"""Just enough of clingo's lexer to tell code from comments, strings and scripts."""

import re
from collections.abc import Iterator

from solvers.core.errors import InputError, Place

_STRING = r'"(?:[^\\"\n]|\\["\\n])*"'
_SCRIPT = r"#script\b\s*\(?\s*(?P<language>\w*)(?s:.*?)(?P<end>#end|\Z)"
# The lookahead lets the search skip plain code at full speed.
_TOKEN = re.compile(
    rf'(?=[^ !$&-~\n\t])(?:{_STRING}|{_SCRIPT}|%\*|(?P<comment>%.*|#!.*)|(?P<odd>[^"#]))'
)
_IN_BLOCK = re.compile(r"%\*|\*%|%.*")
_DIRECTIVE = re.compile(
    rf'{_STRING}|{_SCRIPT}|#include\s*"(?P<file>(?:[^\\"\n]|\\["\\n])*)"\s*\.'
    r"|#show\s+-?(?P<shown>_*[a-z][\w']*)"
)


def without_comments(text: str, name: str) -> str:
    """The code alone, at the same lines and columns.

    An `InputError` for what clingo would report unreadably, or at the wrong place.
    """
    pieces: list[str] = []
    done = position = 0
    while token := _TOKEN.search(text, position):
        start, position = token.span()
        if token["odd"]:
            raise InputError(_odd_character(token[0]), _place(text, start, name))
        if token["end"] == "":
            raise InputError("this #script has no #end", _place(text, start, name))
        if token[0] == "%*":
            position = _end_of_block(text, start, name)
            pieces += text[done:start], re.sub(r".", " ", text[start:position])
            done = position
        elif token["comment"]:
            pieces.append(text[done:start])
            done = position
    return "".join([*pieces, text[done:]])


def _end_of_block(text: str, start: int, name: str) -> int:
    depth = 0
    for mark in _IN_BLOCK.finditer(text, start):
        depth += {"%*": 1, "*%": -1}.get(mark[0], 0)
        if depth == 0:
            return mark.end()
    raise InputError("this comment is never closed with *%", _place(text, start, name))


def _odd_character(character: str) -> str:
    from unicodedata import name

    called = name(character, f"U+{ord(character):04X}").lower()
    shown = f"{character} ({called})" if character.isprintable() else called
    return f"clingo cannot read the character {shown} outside a comment or a string"


def _place(text: str, offset: int, name: str) -> Place:
    return Place(name, text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset))


def _directives(code: str, keyword: str, group: str) -> Iterator[re.Match[str]]:
    matches = _DIRECTIVE.finditer(code) if keyword in code else ()
    return (match for match in matches if match[group] is not None)


def includes(code: str) -> Iterator[re.Match[str]]:
    """Each `#include "file".` in code without comments."""
    return _directives(code, "#include", "file")


def script_languages(code: str) -> set[str]:
    """The language of each `#script`."""
    return {match["language"] for match in _directives(code, "#script", "language")}


def shown_names(code: str) -> set[str]:
    """The names of the predicates after `#show`."""
    return {match["shown"] for match in _directives(code, "#show", "shown")}
