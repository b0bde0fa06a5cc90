"""A program's syntax tree, with the exact place of every part, so that edits keep the layout.

clingo's own tree has no place for a bound, a sign or a negated aggregate, and none at all for a
text with a syntax error. This one reads any text, and leaves it to clingo to refuse it.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Literal, NamedTuple

from solvers.diagnosis.syntax import Signature
from solvers.engine import lexer

COMPARISONS = ("=", "!=", "<", "<=", ">", ">=", "==", "<>")
_NAME, _VARIABLE = re.compile(lexer.NAME), re.compile(r"[_']*[A-Z][\w']*")
_DEPTH = {"(": 1, "{": 1, "[": 1, ")": -1, "}": -1, "]": -1}
_FUNCTIONS = ("#count", "#sum", "#sum+", "#min", "#max")
_COSTS = (":~", "#minimize", "#minimise", "#maximize", "#maximise")

ClauseKind = Literal["rule", "constraint", "cost", "show", "const", "directive"]
ListKind = Literal["body", "condition", "tuple", "elements", "pool"]


class Stretch(NamedTuple):
    """A token, or several, at its offsets in the program's text."""

    start: int
    end: int
    text: str

    @property
    def is_variable(self) -> bool:
        return bool(_VARIABLE.fullmatch(self.text))

    @property
    def is_name(self) -> bool:
        return self.text != "not" and bool(_NAME.fullmatch(self.text))

    @property
    def is_number(self) -> bool:
        return self.text.isascii() and self.text.isdigit()

    def holds(self, other: "Stretch") -> bool:
        return self.start <= other.start and other.end <= self.end


_Tokens = Sequence[Stretch]


class Mention(NamedTuple):
    """An atom, where it stands."""

    literal: Stretch  # with its `not`
    atom: Stretch
    name: Stretch  # with the minus of classical negation
    arguments: tuple[Stretch, ...]  # of a pool, the first
    derived: bool  # whether it is a head, or an element of one

    @property
    def predicate(self) -> Signature:
        return "".join(self.name.text.split()), len(self.arguments)

    @property
    def negated(self) -> bool:
        return self.literal != self.atom


class Series(NamedTuple):
    """Parts that stand side by side, after a sign that goes with the last of them."""

    kind: ListKind
    opener: Stretch | None
    items: tuple[Stretch, ...]


class Braces(NamedTuple):
    """A choice or an aggregate. Its bounds include their comparison, if they have one."""

    whole: Stretch
    core: Stretch  # without the bounds
    left: tuple[Stretch, ...]
    right: tuple[Stretch, ...]
    is_choice: bool


class Clause:
    """One statement, and the parts of it that an edit can change."""

    def __init__(self, code: str, tokens: _Tokens) -> None:
        self._code, self.tokens = code, tokens
        self.whole = self.join(tokens)
        self.head: Stretch | None = None
        self.body: tuple[Stretch, ...] = ()
        self.mentions: list[Mention] = []
        self.series: list[Series] = []
        self.braces: list[Braces] = []
        self.kind = _kind(tokens[0].text)
        inner = next(iter(_split(tokens, ".")), tokens[:0])
        if self.kind in ("rule", "constraint"):
            self._rule(inner)
        elif tokens[0].text == ":~":
            self._body(inner[0], inner[1:])
        elif self.kind == "cost":
            self._elements(inner[2:-1], tuples=True, derived=False)
        elif tokens[0].text in ("#show", "#external"):
            before, colon, after = _cut(inner[1:], ":")
            if tokens[0].text == "#external":
                self._literal(before, derived=True)
            self._body(colon, after)

    def join(self, tokens: _Tokens) -> Stretch:
        """The text from the first of these tokens to the last."""
        start, end = tokens[0].start, tokens[-1].end
        return Stretch(start, end, self._code[start:end])

    @property
    def is_rule(self) -> bool:
        """Whether it says something of the answers, and is no mere declaration."""
        return self.kind in ("rule", "constraint", "cost") or bool(self.body)

    def preceding(self, part: Stretch) -> Stretch:
        """The token before a part, or else the first."""
        return next((t for t in reversed(self.tokens) if t.end <= part.start), self.tokens[0])

    def following(self, part: Stretch) -> Stretch:
        """The token after a part, or else the last."""
        return next((token for token in self.tokens if token.start >= part.end), self.tokens[-1])

    @cached_property
    def derives(self) -> set[Signature]:
        return {mention.predicate for mention in self.mentions if mention.derived}

    @cached_property
    def uses(self) -> set[Signature]:
        return {mention.predicate for mention in self.mentions if not mention.derived}

    @cached_property
    def shows(self) -> Signature | None:
        """The predicate of `#show p/1.`"""
        match = re.fullmatch(r"#show(-?[\w']+)/([0-9]{1,3})\.", self.compact)
        return (match[1], int(match[2])) if match else None

    @cached_property
    def compact(self) -> str:
        """The text without spaces, by which to tell whether two clauses are the same."""
        return "".join(token.text for token in self.tokens)

    @cached_property
    def variables(self) -> list[str]:
        return list(dict.fromkeys(token.text for token in self.tokens if token.is_variable))

    @cached_property
    def terms(self) -> list[Stretch]:
        """Its variables, numbers and constants."""
        names = {mention.name.end for mention in self.mentions}
        return [
            token
            for token, after in pairwise(self.tokens)
            if token.is_variable
            or token.is_number
            or token.text == "_"
            or (token.is_name and token.end not in names and after.text != "(")
        ]

    def _rule(self, tokens: _Tokens) -> None:
        head, neck, body = _cut(tokens, ":-")
        if head:
            self.head = self.join(head)
            if _cut(head, "{")[1]:
                self._literal(head, derived=True)
            else:
                self._elements(head, tuples=False, derived=True, separators=(";", "|"))
        self._body(neck, body)

    def _body(self, neck: Stretch | None, tokens: _Tokens) -> None:
        items: list[_Tokens] = []
        for part in _split(tokens, ";"):  # only a semicolon ends a condition
            before, colon, condition = _cut(part, ":")
            literals = _split(before, ",")
            for literal in literals:
                self._literal(literal, derived=False)
            if colon and literals:
                self._condition(colon, condition)
                literals[-1] = [*literals[-1], colon, *condition]
            items += literals
        self.body = tuple(map(self.join, items))
        self._add_series("body", neck, items)

    def _condition(self, colon: Stretch | None, tokens: _Tokens) -> None:
        literals = _split(tokens, ",")
        for literal in literals:
            self._literal(literal, derived=False)
        self._add_series("condition", colon, literals)

    def _elements(
        self, tokens: _Tokens, tuples: bool, derived: bool, separators: Collection[str] = (";",)
    ) -> None:
        elements = _split(tokens, *separators)
        if len(elements) > 1:
            self._add_series("elements", None, elements)
        for element in elements:
            first, colon, rest = _cut(element, ":")
            if tuples:
                self._add_series("tuple", None, _split(first, ","))
            if tuples and derived:
                first, colon, rest = _cut(rest, ":")
            if derived or not tuples:
                self._literal(first, derived)
            self._condition(colon, rest)

    def _literal(self, tokens: _Tokens, derived: bool) -> None:
        bare = tokens
        while bare and bare[0].text == "not":
            bare = bare[1:]
        before, brace, after = _cut(bare, "{")
        if brace:
            close = _closer(after)
            tuples = bool(before) and before[-1].text in _FUNCTIONS
            left, first = (before[:-1], before[-1]) if tuples else (before, brace)
            core = self.join([first, *after[: close + 1]])
            right = tuple(after[close + 1 :])
            self.braces.append(Braces(self.join(bare), core, tuple(left), right, derived))
            self._elements(after[:close], tuples, derived)
            return
        size = 2 if bare and bare[0].text == "-" else 1
        name, rest = bare[:size], bare[size:]
        if not (name and name[-1].is_name):
            return
        if not rest or (rest[0].text == "(" and _closer(rest[1:]) == len(rest) - 2):
            cases = _split(rest[1:-1], ";")
            if len(cases) > 1:
                self._add_series("pool", None, cases)
            arguments = tuple(map(self.join, _split(cases[0], ","))) if cases else ()
            places = self.join(tokens), self.join(bare), self.join(name)
            self.mentions.append(Mention(*places, arguments, derived and bare is tokens))

    def _add_series(self, kind: ListKind, opener: Stretch | None, items: list[_Tokens]) -> None:
        if items:
            self.series.append(Series(kind, opener, tuple(map(self.join, items))))


def tokens_of(code: str, offset: int = 0) -> list[Stretch]:
    """The tokens of code that has no comments, and that begins at this offset."""
    return [Stretch(offset + t.start(), offset + t.end(), t[0]) for t in lexer.tokens(code)]


def outline(code: str) -> list[Clause]:
    """The statements of code that has no comments."""
    statements = (tokens_of(found[0], found.start()) for found in lexer.statements(code))
    return [Clause(code, tokens) for tokens in statements if tokens]


def _kind(first: str) -> ClauseKind:
    kinds: dict[str, ClauseKind] = {":-": "constraint", "#show": "show", "#const": "const"}
    if first in _COSTS:
        return "cost"
    return kinds.get(first, "directive" if first[0] == "#" and first not in _FUNCTIONS else "rule")


def _outer(tokens: _Tokens, signs: Collection[str]) -> Iterator[int]:
    """Where these signs stand outside all brackets."""
    depth = 0
    for index, token in enumerate(tokens):
        if depth == 0 and token.text in signs:
            yield index
        depth += _DEPTH.get(token.text, 0)


def _split(tokens: _Tokens, *signs: str) -> list[_Tokens]:
    cuts = [-1, *_outer(tokens, signs), len(tokens)]
    return [tokens[a + 1 : b] for a, b in pairwise(cuts) if b > a + 1]


def _cut(tokens: _Tokens, sign: str) -> tuple[_Tokens, Stretch | None, _Tokens]:
    at = next(_outer(tokens, [sign]), None)
    return (tokens, None, ()) if at is None else (tokens[:at], tokens[at], tokens[at + 1 :])


def _closer(tokens: _Tokens) -> int:
    """Where the bracket that was opened just before these tokens is closed."""
    return next(_outer(tokens, (")", "}", "]")), len(tokens))
