"""Finding a program's rules in other files, however they are laid out and their variables named."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from solvers.base.errors import Place
from solvers.engine import lexer
from solvers.engine.program import Comment, Program

# Unlike clingo's lexer, this looks into quoted text. It skips what may frame a comment's lines,
# and with that the direction of a comparison.
_TOKEN = re.compile(r"""\w+'*|:\s*[-~]|\.\.|!=|<>|==|[^\s%*#|/<>"'`]""")
_SYNONYMS = {"==": "=", "<>": "!=", ";": ",", "minimise": "minimize", "maximise": "maximize"}
_VARIABLE = re.compile(r"_*[A-Z][\w']*")
_ANCHORS = (":-", ":~", "{")  # a statement without any is a fact, as in a description of the input
_DIRECTIVE = re.compile(r"#(?!m..imi[sz]e)")
_MARKER = re.compile(r"^\s*%+\*?")


class Rule(NamedTuple):
    """A statement that is neither a fact nor a directive."""

    shape: tuple[str, ...]
    anchor: str  # the token by which it is looked for
    before: int  # how many stand ahead of that


def rules_in(program: Program) -> set[Rule]:
    """Those that clingo reads."""
    rules: set[Rule] = set()
    for statement in lexer.statements(program.text):
        text = statement[0]
        if _DIRECTIVE.match(text) or not any(each in text for each in _ANCHORS):
            continue
        tokens, code = _tokens(text), lexer.masked(text)
        if anchor := next((each for each in _ANCHORS if each in code), None):
            # Without its dot, a bare choice is how anyone would describe the output.
            if tokens[-1] == "." and (anchor != "{" or text[0] == "#"):
                tokens.pop()
            rules.add(Rule(_shape(tokens), anchor, tokens.index(anchor)))
    return rules


def quoted(rules: Iterable[Rule], program: Program) -> dict[Rule, list[Place]]:
    """Those of the rules that stand in the program's comments, and where each copy begins."""
    found: dict[Rule, list[Place]] = {}
    for tokens, places in _readings(program.comments):
        anchors = [index for index, token in enumerate(tokens) if token in _ANCHORS]
        for rule in rules:
            for start in (i - rule.before for i in anchors if tokens[i] == rule.anchor):
                if start >= 0 and _shape(tokens[start : start + len(rule.shape)]) == rule.shape:
                    found.setdefault(rule, []).append(places[start])
    return found


def _readings(comments: Iterable[Comment]) -> Iterator[tuple[list[str], list[Place]]]:
    """All the comments as one run of tokens, each with its line, in three ways."""
    whole: list[tuple[str, Place]] = []
    bare: list[tuple[str, Place]] = []  # without the comments that the rules themselves had
    for _, text, (name, first, _) in sorted(comments, key=lambda comment: comment.place):
        for offset, line in enumerate(text.split("\n")):
            place, inner = Place(name, (first or 1) + offset), _MARKER.sub("", line)
            whole.append((inner, place))
            bare.append(((line if offset else inner).partition("%")[0], place))
    for lines in (whole, bare, _mended(whole)):
        pairs = [(token, place) for line, place in lines for token in _tokens(line)]
        yield [token for token, _ in pairs], [place for _, place in pairs]


def _mended(lines: list[tuple[str, Place]]) -> list[tuple[str, Place]]:
    """As if they were wrapped at a fixed width, through words and signs."""
    mended: list[tuple[str, Place]] = []
    carried = ""
    for line, place in lines:
        text = carried + line.removeprefix(" ")
        cut = len(text.rstrip(".:!<=>")) if text[-1:] in ".:!<=>" else _start_of_last_word(text)
        mended.append((text[:cut], place))
        carried = text[cut:][-100:]
    return [*mended, *((carried, place) for _, place in lines[-1:])]


def _start_of_last_word(text: str) -> int:
    return len(text) - len(re.split(r"\W", text)[-1])


def _tokens(text: str) -> list[str]:
    tokens = ("".join(token.split()) for token in _TOKEN.findall(text))
    return [_SYNONYMS.get(token, token) for token in tokens]


def _shape(tokens: list[str]) -> tuple[str, ...]:
    """The tokens in any order, with each variable known only by how often it occurs."""
    counts = Counter(filter(_VARIABLE.fullmatch, tokens))
    blanks = {name: f"<{count}>" for name, count in counts.items()} | {"_": "<1>"}
    return tuple(sorted(blanks.get(token, token) for token in tokens))
