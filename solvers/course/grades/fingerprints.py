"""Rules with their spelling set aside: layout, the order of a body, and freely chosen names.

This works on tokens, so an encoding that clingo cannot parse is still compared.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from hashlib import blake2b
from typing import NamedTuple

from solvers.engine import lexer
from solvers.engine.program import Program

_NAME = re.compile(lexer.NAME)
_VARIABLE = re.compile(r"_*[A-Z][\w']*|_")
_SYNONYMS = {"==": "=", "<>": "!=", "#minimise": "#minimize", "#maximise": "#maximize"}
_BOILERPLATE = {"#program", "#show", "#defined", "#include"}
_DEPTH = {"(": 1, "{": 1, "[": 1, ")": -1, "}": -1, "]": -1}
_MOST_COMPARED = 100_000  # characters; no encoding that a person wrote is longer


class Rule(NamedTuple):
    """A statement, and the lines of its file that it takes."""

    fingerprint: int
    weight: int  # its number of tokens
    file: str
    first: int
    last: int


def rules_of(program: Program, fixed: frozenset[str]) -> tuple[Rule, ...]:
    """Each statement. Only the `fixed` names, which the assignment sets, count as spelt."""
    rules: list[Rule] = []
    for tokens, first, last in _statements(program.text[:_MOST_COMPARED]):
        if tokens[0] not in _BOILERPLATE:
            start, end = program.place(first), program.place(last)
            lines = start.line or 1, end.line or 1
            rules.append(Rule(_fingerprint(tokens, fixed), len(tokens), start.name, *lines))
    return tuple(rules)


def _statements(text: str) -> Iterator[tuple[list[str], int, int]]:
    """The tokens of each statement, and its first and last line."""
    line, done = 1, 0
    for statement in lexer.statements(text):
        line += text.count("\n", done, statement.start())
        done = statement.start()
        if tokens := [_SYNONYMS.get(token[0], token[0]) for token in lexer.tokens(statement[0])]:
            yield tokens, line, line + statement[0].rstrip().count("\n")


def _fingerprint(tokens: list[str], fixed: frozenset[str]) -> int:
    """A free name is known by the places where it occurs, which no renaming or reordering moves."""
    # Each `_` is a variable of its own.
    parts = _parts([f"_V{i}" if token == "_" else token for i, token in enumerate(tokens)])
    places: dict[str, list[tuple[int, int]]] = defaultdict(list)
    for part in parts:
        blanks = [_blank(token, fixed) for token in part]
        shape = _hash([blank or token for blank, token in zip(blanks, part, strict=True)])
        for index, token in enumerate(part):
            if blanks[index]:
                places[token].append((shape, index))
    known = {name: _hash(sorted(where)) for name, where in places.items()}
    return _hash(sorted(_hash([known.get(token, token) for token in part]) for part in parts))


def _blank(token: str, fixed: frozenset[str]) -> str | None:
    if _VARIABLE.fullmatch(token):
        return "<variable>"
    return "<name>" if _NAME.fullmatch(token) and token != "not" and token not in fixed else None


def _parts(tokens: list[str]) -> list[list[str]]:
    """The head with its `:-`, and each literal of the body."""
    parts: list[list[str]] = [[]]
    depth = 0
    for token in tokens:
        depth += _DEPTH.get(token, 0)
        if depth == 0 and token in (",", ";", "."):
            parts.append([])
        else:
            parts[-1].append(token)
            if token in (":-", ":~"):
                parts.append([])
    return parts


def _hash(value: object) -> int:
    """The same in every process, unlike `hash`."""
    return int.from_bytes(blake2b(ascii(value).encode(), digest_size=6).digest(), "big")
