"""The symbolic constants of a program, and whether each is meant as a number or as a word."""

import re
from collections import defaultdict
from collections.abc import Iterator

from clingo import SymbolType
from clingo.ast import AggregateFunction, ASTType, ComparisonOperator

from solvers.base.errors import Place
from solvers.diagnosis import syntax
from solvers.diagnosis.parsed import Parsed, Statement
from solvers.diagnosis.syntax import Node, Signature
from solvers.engine import lexer
from solvers.engine.program import Program

Slot = tuple[Signature, int]  # an argument of a predicate

_EQUALITIES = (ComparisonOperator.Equal, ComparisonOperator.NotEqual)
_COUNTING = (AggregateFunction.Count, AggregateFunction.Sum, AggregateFunction.SumPlus)
_PARAMETERS = re.compile(r"#program[^.(]*\(([^)]*)\)")


class Constants:
    """Each with the place where it first stands so. The parameters of a `#program` are none."""

    def __init__(self, parsed: Parsed) -> None:
        self.defined = {each.node.name: each for each in parsed.of_kind(ASTType.Definition)}
        self.used: dict[str, Place] = {}
        self.numbers: dict[str, Place] = {}  # where nothing but a number makes sense
        self.ordered: dict[str, Place] = {}  # beside `<`, where a word such as `inf` may do
        self.values: dict[str, Place] = {}  # beside `=`, or as an argument of a fact
        self.slots: dict[Slot, set[str]] = defaultdict(set)
        self._parameters = lexer.names(" ".join(_PARAMETERS.findall(parsed.encoding.text)))
        for statement in parsed.statements:
            self._read(statement)

    def is_word(self, name: str) -> bool:
        """Whether it is one of several in some argument, as `n` is in `way(n;e;s;w)`."""
        return any(name in names and len(names) > 1 for names in self.slots.values())

    def is_argument(self, name: str) -> bool:
        """Whether some atom holds it."""
        return any(name in names for names in self.slots.values())

    def _read(self, statement: Statement) -> None:
        def note(uses: dict[str, Place], *terms: Node) -> None:
            for name in filter(None, map(_name, terms)):
                if name not in self._parameters:
                    uses.setdefault(name, statement.quote.place)

        is_fact = statement.kind == ASTType.Rule and not statement.body
        for node in _nodes(statement.node):
            note(self.used, node)
            note(self.numbers, *_numeric_terms(node))
            if node.ast_type == ASTType.Comparison:
                equates = all(guard.comparison in _EQUALITIES for guard in node.guards)
                terms = node.term, *(guard.term for guard in node.guards)
                note(self.values if equates else self.ordered, *terms)
            elif node.ast_type == ASTType.SymbolicAtom and (of := syntax.signature(node.symbol)):
                arguments = syntax.arguments(node.symbol)
                note(self.values, *arguments if is_fact else ())
                for index, name in enumerate(map(_name, arguments)):
                    self.slots[of, index].update(filter(None, [name]))


def stated_by(instance: Program, overriding: bool = True) -> Iterator[str]:
    """The name of each `#const`; those with `[override]` only if `overriding`."""
    for statement in lexer.statements(instance.text) if "#const" in instance.text else ():
        words = [token[0] for token in lexer.tokens(statement[0])]
        if words[:1] == ["#const"] and (overriding or words[-2:] != ["override", "]"]):
            yield from words[1:2]


def _numeric_terms(node: Node) -> list[Node]:
    if node.ast_type in (ASTType.Interval, ASTType.BinaryOperation):
        return [node.left, node.right]
    if node.ast_type == ASTType.Minimize:
        return [node.weight, node.priority]
    if node.ast_type in syntax.AGGREGATES and (
        node.ast_type == ASTType.Aggregate or node.function in _COUNTING
    ):
        return [guard.term for guard in (node.left_guard, node.right_guard) if guard]
    return []


def _nodes(node: Node) -> Iterator[Node]:
    """It and all below it. An atom's own name is no constant."""
    yield node
    is_atom = node.ast_type == ASTType.SymbolicAtom
    for child in syntax.arguments(node.symbol) if is_atom else syntax.children(node):
        yield from _nodes(child)


def _name(term: Node) -> str | None:
    if term.ast_type == ASTType.SymbolicTerm and term.symbol.type == SymbolType.Function:
        return None if term.symbol.arguments else term.symbol.name
    plain = term.ast_type == ASTType.Function and not (term.arguments or term.external)
    return term.name if plain else None
