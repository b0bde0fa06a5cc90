"""A syntax error, and the change of one sign that lets clingo read on."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from solvers.base.words import excerpt
from solvers.diagnosis.finding import Cure, Finding
from solvers.diagnosis.fragments import Fragment, tokens_of
from solvers.diagnosis.interface import Interface
from solvers.diagnosis.lint.refusals import errors_in
from solvers.diagnosis.splices import Splice, append, applied, put
from solvers.diagnosis.statement import statements_of
from solvers.diagnosis.tree import Tree, derived, used

_SYNTAX_ERROR = re.compile(r"<\w+>:(\d+):(\d+)\S* error: (?:syntax|lexer)")
_SIGNS = {
    ",": "comma",
    ".": "dot",
    ")": "bracket",
    "}": "brace",
    "(": "bracket",
    "{": "brace",
    "]": "bracket",
    ":-": "sign",
    ":": "colon",
    ";": "semicolon",
    "|": "bar",
}
# How other languages, and slips of the finger, spell clingo's signs.
_SPELLINGS = {
    ":-": (":=", "<-", "-:", ";-", "::-", ":", "if", "="),
    "<=": ("=<",),
    ">=": ("=>",),
    "!=": ("\\=", "=/=", "=\\=", "/=", "=!", "\\==", "!=="),
    "not ": ("!", "\\+", "~", "Not", "NOT"),
    ",": ("&", "&&", "and", ".", ";", ":"),
    ".": (",", ";", ".."),
    "..": ("...", "."),
    "=": ("is", ":=", "===", "=:="),
    ")": ("]", "}"),
    "}": (")", "]"),
    ";": ("or", "v", "||"),
    "\\": ("mod",),
}
_KEYWORDS = ("show", "const", "count", "sum", "min", "max", "minimize", "maximize")
_REACH = 60  # tokens before an error, among which to look for its cause


def first_error(tree: Tree, _: Interface) -> Iterator[Finding]:
    """Only the first, since what clingo makes of the rest depends on it. It may have no cure."""
    code = tree.program.text
    if (offset := _error_offset(code)) is None:
        return
    cures = _best_cures(code, offset)[:1]
    start, end = cures[0].splices[0][:2] if cures else (offset, offset)
    span = tree.span_of(Fragment(start, end, tree.line_at(start).text))
    yield Finding("syntax", "This line has a syntax error.", span=span, cures=tuple(cures))


def _best_cures(code: str, offset: int) -> list[Cure]:
    """Those that let clingo read furthest, the likeliest first."""
    found: list[tuple[int, Cure]] = []
    for splices, words in _cures(code, offset):
        text = applied(code, splices)
        error = _error_offset(text)
        reach = len(code) + 1 if error is None else error - len(text) + len(code)
        # To get no further than the next sign is no sign of being right.
        if error is None or (reach > offset and re.search(r"[.\n]", code[offset:reach])):
            found.append((reach, Cure(words, tuple(splices))))
    furthest = max((reach for reach, _ in found), default=0)
    best = (cure for reach, cure in found if reach == furthest)
    return sorted(best, key=lambda cure: _oddness(applied(code, cure.splices)))


def _error_offset(code: str) -> int | None:
    for message in errors_in(code):
        if at := _SYNTAX_ERROR.match(message):
            lines = code.split("\n")
            above = sum(len(line) + 1 for line in lines[: int(at[1]) - 1])
            line = "".join(lines[int(at[1]) - 1 : int(at[1])])
            return above + len(line.encode()[: int(at[2]) - 1].decode(errors="ignore"))
    return None


def _oddness(text: str) -> tuple[int, int]:
    """A bracket in the wrong place makes a predicate that is not seen elsewhere."""
    statements = statements_of(text)
    return len(derived(statements) | used(statements)), len(errors_in(text))


def _cures(code: str, offset: int) -> Iterator[tuple[list[Splice], str]]:
    """The likeliest first, and of those the nearest to the error."""
    tokens = tokens_of(code)
    at = next((i for i, token in enumerate(tokens) if token.end > offset), len(tokens) - 1)
    near = list(range(at, max(-1, at - _REACH), -1))
    yield from _prose(code, tokens[at])
    for one, two in pairwise(tokens[at : at + 1] + [tokens[i] for i in near[1:]]):
        if "\n" in code[two.end : one.start] and two.text != ".":
            yield [append(two, ".")], "A dot is missing at the end of the line."
    respelt = (cure for i in near[:4] for cure in _respellings(code, tokens[i : i + 3]))
    # The longest first: `:=` is one sign, though to change just its `=` would parse too.
    yield from sorted(respelt, key=lambda cure: cure[0][0].start - cure[0][0].end)
    for sign, called in _SIGNS.items():
        for token in (tokens[index] for index in near[1:]):
            words = f"The {called} `{sign}` is missing after `{excerpt(token.text)}`."
            yield [append(token, f" {sign}" if sign == ":-" else sign)], words
    for token in (tokens[index] for index in near):
        if not token.text[-1].isalnum():
            yield [put(token, "")], f"The `{excerpt(token.text)}` is one too many."


def _prose(code: str, token: Fragment) -> Iterator[tuple[list[Splice], str]]:
    start, end = code.rfind("\n", 0, token.start) + 1, code.find("\n", token.start)
    if mark := re.search(r"#(?![a-z])|//|/\*", code[start:end]):
        splice = Splice(start + mark.start(), end, "% " + code[start + mark.end() : end].strip())
        yield [splice], f"A comment begins with `%`, not with `{mark[0]}`."


def _respellings(code: str, tokens: Sequence[Fragment]) -> Iterator[tuple[list[Splice], str]]:
    first = tokens[0]
    for last in reversed(tokens):
        old = Fragment(first.start, last.end, code[first.start : last.end])
        news = [new for new, olds in _SPELLINGS.items() if old.text.replace(" ", "") in olds]
        news += [f"#{word}" for word in _KEYWORDS if old.text.lstrip("# ").lower() == word]
        for new in news:
            yield [put(old, new)], f"Write `{new.strip()}` in place of `{old.text}`."
    if first.is_variable and [token.text for token in tokens[1:2]] == ["("]:
        lower = first.text[0].lower() + first.text[1:]
        yield [put(first, lower)], f"A predicate begins with a small letter: `{excerpt(lower)}`."
