"""Just enough of clingo's lexer to tell code from comments, strings and scripts.

`code` is a text without its comments, as `blanked` and `separated` give it.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from typing import TYPE_CHECKING

from solvers.base.errors import InputError, Place
from solvers.base.lazy import lazy
from solvers.base.text import LOOKALIKES

if TYPE_CHECKING:
    import unicodedata
else:
    unicodedata = lazy("unicodedata")

STRING = r'"(?:[^\\"\n]|\\["\\n])*"'
NAME = r"[_']*[a-z][\w']*"
_SCRIPT = r"#script\b\s*\(?\s*(?P<language>\w*)(?s:.*?)(?P<end>#end|\Z)"
# The lookahead lets the search skip plain code at full speed.
_SPECIAL = re.compile(
    rf'(?=[^ !$&-~\n\t])(?:{STRING}|{_SCRIPT}|(?P<comment>%\*|%.*|#!.*)|(?P<odd>[^"#]))'
)
_IN_BLOCK = re.compile(r"%\*|\*%|%.*")
_VERBATIM = rf"{STRING}|{_SCRIPT}"
_TOKEN = rf"{_VERBATIM}|#sum\+|#?[\w']+|:[-~]|\.\.|\*\*|[<>!=]=|<>|\S"
# A weak constraint and some directives go on after their dot, in square brackets.
_STATEMENT = rf'(?=\S)(?:{_VERBATIM}|\.\.|[^."#]+|["#])*\.?(?:\s*\[(?:{STRING}|[^\]])*\])?'
# A definition ends at a dot that is no part of an operator.
_SIGN = r"[-/!<=>+*\\?&@|:;~^.]"
_THEORY = rf'{_VERBATIM}|#theory\b(?:{_SIGN}{{2,}}|[^".])*(?P<quote>")?'
_DIRECTIVE = (
    rf"{_VERBATIM}|#include\s*(?:(?P<file>{STRING})|<\s*(?P<library>\w+)\s*>)\s*\."
    rf"|(?P<show>#show\b(?:\s*(?P<name>-?\s*{NAME})\s*/\s*(?P<arity>0[xob]\w+|\d+)\s*\.(?!\.)"
    rf"|(?P<term>(?:{STRING}|\.\.|[^.:])*)(?::(?P<body>(?:{STRING}|\.\.|[^.])*))?\.?))"
)


def _special(text: str, name: str, lenient: bool) -> Iterator[tuple[int, int, bool]]:
    """The start and end of each comment (True), and of each odd character in the code (False)."""
    position = 0
    while token := _SPECIAL.search(text, position):
        start, position = token.span()
        if token["end"] == "" and not lenient:
            raise InputError("this #script has no #end", _place(text, start, name))
        if token[0] == "%*" and not (position := _end_of_block(text, start)):
            if not lenient:
                raise InputError("this comment is never closed with *%", _place(text, start, name))
            position = len(text)
        if token["comment"] or token["odd"]:
            yield start, position, bool(token["comment"])


def _end_of_block(text: str, start: int) -> int:
    depth = 0
    for mark in _IN_BLOCK.finditer(text, start):
        depth += {"%*": 1, "*%": -1}.get(mark[0], 0)
        if depth == 0:
            return mark.end()
    return 0


def _spaces(text: str) -> str:
    return "\n".join(" " * len(line) for line in text.split("\n"))


def blanked(text: str, name: str, lenient: bool = False, first_line: int = 1) -> str:
    """The text with spaces for its comments, so that every offset still holds.

    A comment that is never closed is an `InputError`, or if `lenient` runs to the end.
    """
    if "%" not in text and "#!" not in text:
        return text
    pieces: list[str] = []
    done = 0
    above = "\n" * (first_line - 1)
    text = above + text
    for start, end, is_comment in _special(text, name, lenient):
        if is_comment:
            pieces += text[done:start], _spaces(text[start:end])
            done = end
    return "".join([*pieces, text[done:]])[len(above) :]


def separated(text: str, name: str) -> tuple[str, list[tuple[Place, str]]]:
    """A program's code at the same lines and columns, and its comments.

    Outside strings and scripts, a space that only looks like one becomes one. What clingo would
    report unreadably, or at the wrong place, is an `InputError`.
    """
    pieces: list[str] = []
    comments: list[tuple[Place, str]] = []
    done, line = 0, 1
    for start, end, is_comment in _special(text, name, lenient=False):
        found = text[start:end]
        line += text.count("\n", done, start)
        if is_comment:
            comments.append((Place(name, line, start - text.rfind("\n", 0, start)), found))
            stand_in = _spaces(found) if found.startswith("%*") else ""
        elif (stand_in := " " if found == "\r" else LOOKALIKES.get(found)) is None:
            raise InputError(_odd_character(found), _place(text, start, name))
        pieces += text[done:start], stand_in
        done, line = end, line + found.count("\n")
    code = "".join([*pieces, text[done:]])
    if '"' in code:
        _require_plain_strings(code, name, is_changed=bool(pieces))
    return _as_clingo_shows(code, [place for place, _ in comments]), comments


def _require_plain_strings(code: str, name: str, is_changed: bool) -> None:
    """Where clingo would see code in what we take for a string, a `#script` could hide."""
    # Without a comment, a stray quote may pair with another.
    for start, _, _ in _special(code, name, lenient=True) if is_changed else ():
        raise InputError("a string in this line is never closed", _place(code, start, name))
    for found in re.finditer(_THEORY, code) if "#theory" in code else ():
        if found["quote"]:
            place = _place(code, found.start("quote"), name)
            raise InputError("a #theory can hold no string; does it lack its final dot?", place)


def _as_clingo_shows(code: str, comments: list[Place]) -> str:
    """To clingo, `#show p/1.` with a comment before its dot shows the term "p divided by 1"."""
    for show in reversed([show for show in shows(code) if show["name"]] if comments else []):
        first, last = (
            _place(code, offset, comments[0].name) for offset in (show.start(), show.end() - 1)
        )
        if bisect_left(comments, first) < bisect_right(comments, last):
            code = f"{code[: show.start('arity')]}({show['arity']}){code[show.end('arity') :]}"
    return code


def _odd_character(character: str) -> str:
    called = unicodedata.name(character, f"U+{ord(character):04X}").lower()
    shown = f"{character} ({called})" if character.isprintable() else called
    return f"clingo cannot read the character {shown} outside a comment or a string"


def _place(text: str, offset: int, name: str) -> Place:
    return Place(name, text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset))


def masked(code: str) -> str:
    """The code with an `x` for each character of its strings and scripts."""
    return re.sub(_VERBATIM, lambda found: _spaces(found[0]).replace(" ", "x"), code)


def tokens(code: str) -> Iterator[re.Match[str]]:
    """The words and signs. A string or a script is one token."""
    return re.finditer(_TOKEN, code)


def statements(code: str) -> Iterator[re.Match[str]]:
    """Each statement with its dot, which the last may lack. It need not be one that parses."""
    return re.finditer(_STATEMENT, code)


def _directives(code: str, keyword: str, group: str) -> Iterator[re.Match[str]]:
    matches = re.finditer(_DIRECTIVE, code) if keyword in code else ()
    return (match for match in matches if match[group] is not None)


def includes(code: str) -> Iterator[re.Match[str]]:
    """Each `#include "file".`, with the quoted name as its group `file`."""
    return _directives(code, "#include", "file")


def stray_includes(code: str) -> Iterator[re.Match[str]]:
    """Each `#include` that names no library, whole or not. A loaded program should have none."""
    found = re.finditer(rf"{_VERBATIM}|(?P<stray>#include\b(?!\s*<))", code)
    return (match for match in found if match["stray"])


def followed_includes(code: str) -> Iterator[re.Match[str]]:
    """Each `#include` that clingo may follow. It passes over signs that it cannot read."""
    # A statement that plainly begins after the name makes a syntax error, and no file is opened.
    dotless = rf"\s*{STRING}\s+(?:[a-z:{{]|#(?:program|show|const|defined|include)\b)"
    named = re.compile(rf'(?!{dotless})[^."]*"')
    return (each for each in stray_includes(code) if named.match(code, each.end()))


def libraries(code: str) -> Iterator[re.Match[str]]:
    """Each `#include <library>.`"""
    return _directives(code, "#include", "library")


def is_incremental(code: str) -> bool:
    """Whether it has `#include <incmode>.`"""
    return any(each["library"] == "incmode" for each in libraries(code))


def scripts(code: str) -> Iterator[re.Match[str]]:
    """Each `#script`, with its group `language`. clingo finds one even in a broken statement."""
    found = re.finditer(_VERBATIM, code) if "#script" in code else ()
    return (match for match in found if match["language"] is not None)


def shows(code: str) -> Iterator[re.Match[str]]:
    """Each `#show`, with the groups `name` and `arity`, or else `term` and perhaps `body`."""
    return _directives(code, "#show", "show")


def optimises(code: str) -> bool:
    """Whether it has a `#minimize`, a `#maximize` or a weak constraint."""
    return any(re.fullmatch("#m(in|ax)imi[sz]e|:~", token[0]) for token in tokens(code))


def shown_names(code: str) -> set[str]:
    """The names of the predicates after `#show`."""
    found = (re.match(rf"[-\s]*({NAME})", show["name"] or show["term"]) for show in shows(code))
    return {name[1] for name in found if name}


def names(code: str) -> frozenset[str]:
    """The predicates and constants."""
    return frozenset(re.findall(rf"(?<![\w'#]){NAME}", re.sub(_VERBATIM, "", code)))


def signature(atom: str) -> str | None:
    """`p/2` for `p(1,(a,b))`, as clingo prints it. None for a number, a string or a tuple."""
    name, _, arguments = masked(atom).partition("(")
    depth = commas = 0
    for character in arguments:
        depth += {"(": 1, ")": -1}.get(character, 0)
        commas += character == "," and depth == 0
    return f"{name}/{commas + bool(arguments)}" if re.match(rf"-?{NAME}", atom) else None
