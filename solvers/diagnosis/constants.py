"""The symbolic constants of a program, and whether each is meant as a number or as a word."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal

from solvers.base.errors import Place
from solvers.diagnosis.fragments import Fragment
from solvers.diagnosis.statement import Statement, statements_of
from solvers.diagnosis.syntax import Signature
from solvers.diagnosis.tree import Tree, defined_constants
from solvers.engine import lexer
from solvers.engine.program import Program

Slot = tuple[Signature, int]  # an argument of a predicate
# Where nothing but a number makes sense; beside `<`, where a word such as `inf` may do;
# beside `=`, or as an argument of a fact; anywhere else.
Role = Literal["number", "ordered", "value", "other"]

_ARITHMETIC = {"..", "+", "-", "*", "/", "\\", "**", "&", "?", "^"}
_ORDERS, _EQUALITIES = {"<", "<=", ">", ">="}, {"=", "!=", "==", "<>"}


class Constants:
    """Each with the place where it first stands so. The parameters of a `#program` are none."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.defined = defined_constants(tree)
        self.used: dict[str, Place] = {}
        self.numbers: dict[str, Place] = {}
        self.ordered: dict[str, Place] = {}
        self.values: dict[str, Place] = {}
        self.slots: dict[Slot, set[str]] = defaultdict(set)
        by_role = {"number": self.numbers, "ordered": self.ordered, "value": self.values}
        bound = parameters(tree)
        for statement in tree:
            for name, role in roles(statement):
                for uses in (self.used, by_role.get(role, self.used)) if name not in bound else ():
                    uses.setdefault(name, tree.span(statement).place)
            for slot, name in _arguments(statement):
                self.slots[slot].add(name)

    def is_word(self, name: str) -> bool:
        """Whether it is one of several in some argument, as `n` is in `way(n;e;s;w)`."""
        return any(name in names and len(names) > 1 for names in self.slots.values())

    def is_argument(self, name: str) -> bool:
        """Whether some atom holds it."""
        return any(name in names for names in self.slots.values())


def stated_by(instance: Program, overriding: bool = True) -> Iterator[str]:
    """The name of each `#const`; those with `[override]` only if `overriding`."""
    # An instance may have a million facts, which need no tree.
    texts = lexer.statements(instance.text) if "#const" in instance.text else ()
    stated = statements_of(" ".join(text[0] for text in texts if text[0].startswith("#const")))
    return iter(defined_constants(each for each in stated if overriding or not each.overrides))


def parameters(tree: Tree) -> set[str]:
    """The `t` of `#program step(t).`"""
    parts = (statement for statement in tree if statement.keyword == "#program")
    return {token.text for part in parts for token in part.tokens[2:] if token.is_name}


@lru_cache(maxsize=4096)
def quantities(statement: Statement) -> frozenset[str]:
    """The constants in its bounds, intervals, arithmetic and comparisons of size."""
    return frozenset(name for name, role in roles(statement) if role in ("number", "ordered"))


def roles(statement: Statement) -> Iterator[tuple[str, Role]]:
    """Each use of a constant, in order."""
    names = [term for term in statement.terms if term.is_name]
    if statement.kind == "const":
        names = [name for name in names[1:] if statement.preceding(name).text != "["]
    elif not (statement.is_rule or statement.atoms or statement.shown_term):
        return
    bodiless = statement.kind == "rule" and not statement.body
    stated = {name for _, name in _arguments(statement) if bodiless}
    pools = _pools(statement) if names else {}
    for name in names:
        term = pools.get(name, name)
        signs = {statement.preceding(term).text, statement.following(term).text}
        if (
            _is_operand(statement, term)
            or _is_bound(statement, name)
            or _is_weight(statement, name)
        ):
            yield name.text, "number"
        elif signs & _ORDERS:
            yield name.text, "ordered"
        elif name.text in stated or (signs & _EQUALITIES and statement.kind != "const"):
            yield name.text, "value"
        else:
            yield name.text, "other"


def _pools(statement: Statement) -> dict[Fragment, Fragment]:
    """For each token that is a case of a pool such as `(a;b)`, that pool."""
    found: dict[Fragment, Fragment] = {}
    opened: list[tuple[Fragment, list[Fragment]]] = []
    for token in statement.tokens:
        before, after = statement.preceding(token), statement.following(token)
        if token.text == "(":
            opened.append((token, []))
        elif token.text == ")" and opened:
            bracket, cases = opened.pop()
            if not statement.preceding(bracket).is_name:
                found |= dict.fromkeys(cases, Fragment(bracket.start, token.end, ""))
        elif opened and before.text in ("(", ";") and after.text in (";", ")"):
            opened[-1][1].append(token)
    return found


def _is_operand(statement: Statement, name: Fragment) -> bool:
    before = statement.preceding(name)
    if statement.following(name).text in _ARITHMETIC:
        return True
    if before.text == "-":  # a word may have a sign, as in `-a`
        left = statement.preceding(before)
        return left in statement.terms or left.text in (")", "|")
    return before.text in _ARITHMETIC


def _is_bound(statement: Statement, name: Fragment) -> bool:
    counting = (b for b in statement.braces if not b.core.text.startswith(("#min", "#max")))
    return any(name in (*braces.left, *braces.right) for braces in counting)


def _is_weight(statement: Statement, name: Fragment) -> bool:
    """Or a priority."""
    if statement.kind != "cost":
        return False
    before, after = statement.preceding(name).text, statement.following(name).text
    weights = (series.items[0] for series in statement.series if series.kind == "tuple")
    return before in ("[", "@") or after == "@" or name in weights


def _arguments(statement: Statement) -> Iterator[tuple[Slot, str]]:
    """Each constant that is a whole argument, or a case of one as in `p((a;b),1)`."""
    for atom in statement.atoms:
        for case in atom.cases:
            for index, argument in enumerate(case):
                pool = re.fullmatch(r"\(([^(),]*)\)", argument.text)
                for text in map(str.strip, pool[1].split(";") if pool else [argument.text]):
                    if re.fullmatch(lexer.NAME, text):
                        yield ((atom.predicate[0], len(case)), index), text
