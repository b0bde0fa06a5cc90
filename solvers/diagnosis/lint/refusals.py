"""Asking clingo what it refuses in a text. Nothing is grounded."""

import re
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from solvers.engine import lexer
from solvers.engine.control import new_control

MOST_ERRORS = 30

_UNSAFE = re.compile(r"note: '(.*)' is unsafe")
_LINE = re.compile(r"(?m)^<\w+>:(\d+):\S* error")
_LOCATED = re.compile(r"(?m)^<\w+>:(\d+):(\d+)\S* (?:error|note): (.*)(?:\n  (.*))?")
_SCRIPT_OR_INCLUDE = rf"#script\b(?s:.*?)(?:#end|\Z)|#include\s*{lexer.STRING}|({lexer.STRING})"
# To divide the least integer by -1 kills the process, and clingo works out ground terms as it reads
# them. So each division whose divisor may come to -1 becomes a `?`, which is as safe or unsafe.
_DIVISION = r"[/\\](?=\s*(?:[-~(|]|_*[a-z]|0[xob]|\d{10}))"
_THEORY_ATOM = rf"&\s*{lexer.NAME}[^{{}}.&]*\{{(?s:.*?)(?::-|\.(?!\S))"


class Refusal(NamedTuple):
    """One error of clingo, at an offset of the text that it was asked about."""

    offset: int
    cause: str  # in clingo's words
    subject: str = ""  # what it quotes
    notes: tuple["Refusal", ...] = ()

    @property
    def is_syntax(self) -> bool:
        return self.cause.startswith(("syntax error", "lexer error"))

    @property
    def is_unsafe(self) -> bool:
        return self.cause.startswith("unsafe variables")


def refusals(code: str, most: int = MOST_ERRORS) -> list[Refusal]:
    """Its syntax errors, or if it has none the other errors. No script is run, no file read."""
    code = _harmless(code)
    errors = errors_in(code, most)
    starts = [0, *accumulate(len(line) + 1 for line in code.split("\n"))] if errors else []

    def read(error: str) -> Refusal:
        parts = [
            Refusal(min(len(code), starts[min(int(line), len(starts)) - 1] + int(at) - 1), *said)
            for line, at, *said in _LOCATED.findall(error)
        ]
        return parts[0]._replace(notes=tuple(parts[1:])) if parts else Refusal(0, error.strip())

    return [read(error) for error in errors]


def _harmless(code: str) -> str:
    """Of the same length, in which clingo's columns, which count bytes, count characters."""
    if "#script" in code or "#include" in code:
        code = re.sub(_SCRIPT_OR_INCLUDE, lambda m: m[1] or "#program a".ljust(len(m[0])), code)
        for left in lexer.followed_includes(code):
            code = f"{code[: left.start()]}#program{code[left.end() :]}"
    if "/" in code or "\\" in code:
        kept = f"{lexer.STRING}|{_THEORY_ATOM}" if "#theory" in code else lexer.STRING
        code = re.sub(f"({kept})|{_DIVISION}", lambda found: found[1] or "?", code)
    return re.sub(r"[^\x01-\x7f]", "x", code)


def errors_in(code: str, most: int = 20) -> list[str]:
    """Why clingo refuses these statements. Nothing is grounded."""
    errors: list[str] = []
    try:
        new_control(code, logger=lambda _, error: errors.append(error), most_errors=most).ground([])
    except RuntimeError as error:
        return errors or [str(error)]
    return []


def refused_lines(lines: Sequence[str]) -> set[int]:
    """Which of these statements, each on one line, clingo refuses. They count from 0."""
    refused: set[int] = set()
    while True:  # it looks for unsafe variables only once there is no syntax error
        code = "\n".join("" if at in refused else line for at, line in enumerate(lines))
        found = {int(at) - 1 for at in _LINE.findall("\n".join(errors_in(code, 100 * len(lines))))}
        if found <= refused:
            return refused
        refused |= found


def unsafe_variables(errors: Sequence[str]) -> set[str]:
    """Those that clingo's errors name. An anonymous one is `_`."""
    names = _UNSAFE.findall("\n".join(errors))
    found = {"_" if name.startswith("#Anon") else name for name in names if name[:2] != "#R"}
    return {name for name in found if name[0] != "#"} or found  # clingo invents those with a #
