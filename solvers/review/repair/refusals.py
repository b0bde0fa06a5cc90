"""Mending what clingo refuses: a syntax error, or an unsafe variable."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from solvers.base.words import excerpt, listing
from solvers.diagnosis.outline import Clause, Stretch, outline, tokens_of
from solvers.engine.control import new_control
from solvers.review.repair import edits, slips
from solvers.review.repair.edits import Edit, Splice, append, put
from solvers.review.repair.interface import derived, used

_SYNTAX_ERROR = re.compile(r"<\w+>:(\d+):(\d+)\S* error: (?:syntax|lexer)")
_UNSAFE = re.compile(r"note: '(.*)' is unsafe")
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
_MOST_CURES = 40


class SyntaxSlip(NamedTuple):
    """A syntax error at an offset, and how to mend it, if that was found."""

    offset: int
    cure: tuple[Splice, ...] = ()
    words: str = ""


def errors_in(code: str) -> list[str]:
    """Why clingo refuses these statements. Nothing is grounded."""
    errors: list[str] = []
    try:
        new_control(code, logger=lambda _, message: errors.append(message)).ground([])
    except RuntimeError as error:
        return errors or [str(error)]
    return []


def syntax_slip(code: str) -> SyntaxSlip | None:
    """The first syntax error, with the change of one sign that lets clingo read furthest."""
    offset = _first_error(code)
    if offset is None:
        return None
    found: list[tuple[int, SyntaxSlip]] = []
    for splices, words in _cures(code, offset):
        text = edits.applied(code, splices)
        error = _first_error(text)
        reach = len(code) + 1 if error is None else error - len(text) + len(code)
        # To get no further than the next sign is no sign of being right.
        if error is None or (reach > offset and re.search(r"[.\n]", code[offset:reach])):
            found.append((reach, SyntaxSlip(splices[0].start, tuple(splices), words)))
    furthest = max((reach for reach, _ in found), default=0)
    best = [slip for reach, slip in found if reach == furthest]
    return min(best, key=lambda slip: _oddness(code, slip), default=SyntaxSlip(offset))


def _first_error(code: str) -> int | None:
    for message in errors_in(code):
        if at := _SYNTAX_ERROR.match(message):
            lines = code.split("\n")
            above = sum(len(line) + 1 for line in lines[: int(at[1]) - 1])
            line = "".join(lines[int(at[1]) - 1 : int(at[1])])
            return above + len(line.encode()[: int(at[2]) - 1].decode(errors="ignore"))
    return None


def _oddness(code: str, slip: SyntaxSlip) -> tuple[int, int]:
    """A bracket in the wrong place makes a predicate that is not seen elsewhere."""
    text = edits.applied(code, slip.cure)
    clauses = outline(text)
    return len(derived(clauses) | used(clauses)) - len(derived(clauses)), len(errors_in(text))


def _cures(code: str, offset: int) -> Iterator[tuple[list[Splice], str]]:
    """The likeliest first, and of those the nearest to the error."""
    tokens = tokens_of(code)
    at = next((i for i, token in enumerate(tokens) if token.end > offset), len(tokens) - 1)
    near = list(range(at, max(-1, at - _REACH), -1))
    yield from _prose(code, tokens[at])
    for one, two in pairwise(tokens[at : at + 1] + [tokens[i] for i in near[1:]]):
        if "\n" in code[two.end : one.start] and two.text != ".":
            yield [append(two, ".")], "A dot is missing at the end of the line."
    for index in near[:4]:
        yield from _respellings(code, tokens[index : index + 3])
    for sign, called in _SIGNS.items():
        for token in (tokens[index] for index in near[1:]):
            words = f"The {called} `{sign}` is missing after `{excerpt(token.text)}`."
            yield [append(token, f" {sign}" if sign == ":-" else sign)], words
    for token in (tokens[index] for index in near):
        if not token.text[-1].isalnum():
            yield [put(token, "")], f"The `{excerpt(token.text)}` is one too many."


def _prose(code: str, token: Stretch) -> Iterator[tuple[list[Splice], str]]:
    start, end = code.rfind("\n", 0, token.start) + 1, code.find("\n", token.start)
    if mark := re.search(r"#(?![a-z])|//|/\*", code[start:end]):
        splice = Splice(start + mark.start(), end, "% " + code[start + mark.end() : end].strip())
        yield [splice], f"A comment begins with `%`, not with `{mark[0]}`."


def _respellings(code: str, tokens: Sequence[Stretch]) -> Iterator[tuple[list[Splice], str]]:
    first = tokens[0]
    for last in reversed(tokens):
        old = Stretch(first.start, last.end, code[first.start : last.end])
        news = [new for new, olds in _SPELLINGS.items() if old.text.replace(" ", "") in olds]
        news += [f"#{word}" for word in _KEYWORDS if old.text.lstrip("# ").lower() == word]
        for new in news:
            yield [put(old, new)], f"Write `{new.strip()}` in place of `{old.text}`."
    if first.is_variable and [token.text for token in tokens[1:2]] == ["("]:
        lower = first.text[0].lower() + first.text[1:]
        yield [put(first, lower)], f"A predicate begins with a small letter: `{excerpt(lower)}`."


def unsafe_variables(statement: str) -> set[str]:
    """Those that clingo names. An anonymous one is `_`."""
    names = _UNSAFE.findall("\n".join(errors_in(statement)))
    return {"_" if name.startswith("#Anon") else name for name in names if name[:2] != "#R"}


def unsafety(clause: Clause, names: slips.Vocabulary) -> list[Edit]:
    """If the clause has unsafe variables, the edits that make it safe, and last its removal."""
    unsafe = unsafe_variables(clause.whole.text) if clause.is_rule else None
    if not unsafe:
        return []
    unsafe = {name for name in unsafe if name[0] != "#"} or unsafe
    are = "variable {} is" if len(unsafe) == 1 else "variables {} are"
    why = f"The {are.format(listing(sorted(unsafe)))} unsafe: no positive atom binds the value."
    useful = [
        (edit, left)
        for edit in slips.single_edits(clause, names)
        if edit.kind in ("add", "variable", "sign", "remove", "range")
        and (left := _still_unsafe(clause, edit.splices)) < unsafe
    ]
    # To bind a variable is likelier meant than to be rid of it.
    useful.sort(key=lambda pair: pair[0].kind != "add")
    cures = [_joint(clause, [edit], why) for edit, left in useful if not left]
    halves = [edit for edit, left in useful if left][:_MOST_CURES]
    for index, one in enumerate(halves):
        for two in halves[index + 1 :]:
            splices = [*one.splices, *two.splices]
            if not edits.overlap(splices) and not _still_unsafe(clause, splices):
                cures.append(_joint(clause, [one, two], why))
    return [*cures[:_MOST_CURES], edits.drop(clause)._replace(why=why)]


def _still_unsafe(clause: Clause, splices: Sequence[Splice]) -> set[str]:
    text = edits.rewritten(clause, splices)
    return unsafe_variables(text) or ({"?"} if errors_in(text) else set())


def _joint(clause: Clause, parts: Sequence[Edit], why: str) -> Edit:
    splices = tuple(splice for part in parts for splice in part.splices)
    if all(part.kind == "add" for part in parts):
        literals = listing(f"`{splice.text.lstrip(' :-,;')}`" for splice in splices)
        words, cost = f"Adding {literals} would make it safe.", 0
    else:
        words = f"It would be safe as: {edits.rewritten(clause, splices)}"
        cost = sum(part.cost for part in parts)
    return Edit(splices, "safety", words, cost, (clause,), why=why)
