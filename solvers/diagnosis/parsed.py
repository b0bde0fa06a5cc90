"""An encoding as statements, with the way back to the lines that its author wrote."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from clingo import Control, Symbol
from clingo.ast import ASTType, Sign, parse_string
from clingo.script import enable_python

from solvers.base.errors import Place
from solvers.base.words import excerpt
from solvers.diagnosis import syntax
from solvers.diagnosis.finding import Quote
from solvers.diagnosis.syntax import Node, Signature
from solvers.engine.control import new_control
from solvers.engine.program import EMPTY, Program

_QUOTE_WIDTH = 200


class Statement(NamedTuple):
    """A statement without pools. One with pools becomes several, which share their quote."""

    node: Node
    quote: Quote

    @property
    def kind(self) -> ASTType:
        """A rule, a `#show`, and so on."""
        return self.node.ast_type

    @property
    def body(self) -> list[Node]:
        """What follows `:-`, or the colon of a directive."""
        return list(self.node.body) if "body" in self.node.child_keys else []


class Definition(NamedTuple):
    """One way to an atom: by the head of a rule, or by `#show TERM : BODY`."""

    predicate: Signature
    term: Node
    body: list[Node]  # with the condition, if the atom is an element of a choice
    rule: Statement
    guessed: bool = False

    @property
    def only_shows(self) -> bool:
        """Whether it is a `#show`, whose term no body can use."""
        return self.rule.kind == ASTType.ShowTerm


class Parsed:
    """An encoding that clingo accepts, and an instance, which stays text."""

    def __init__(
        self, encoding: Program, instance: Program = EMPTY, options: Sequence[str] = ()
    ) -> None:
        self.encoding, self.instance = encoding, instance
        self._constants = [option for option in options if option.startswith("--const=")]
        self.single_shot = encoding.single_shot
        self.statements: list[Statement] = []
        self._lines = encoding.text.encode().split(b"\n")  # clingo's columns count bytes
        nodes: list[Node] = []
        parse_string(encoding.text, nodes.append)
        grounded = True
        for node in nodes:
            if node.ast_type == ASTType.Program:
                grounded = not self.single_shot or (node.name == "base" and not node.parameters)
            elif grounded or "body" not in node.child_keys:
                name, line, _ = encoding.place(node.location.begin.line)
                quote = Quote(Place(name, line), self.written(node))
                self.statements += [Statement(each, quote) for each in node.unpool()]

    def written(self, node: Node) -> str:
        """A node as its author wrote it, on one line."""
        begin, end = node.location
        lines = self._lines[begin.line - 1 : end.line]
        if node.ast_type != ASTType.Minimize:  # the location of one is that of a single element
            lines[-1] = lines[-1][: end.column - 1]
            lines[0] = lines[0][begin.column - 1 :]
        text = " ".join(b" ".join(lines).decode(errors="replace").split())
        return excerpt(text or str(node), _QUOTE_WIDTH)

    def of_kind(self, *kinds: ASTType) -> list[Statement]:
        """The statements of these kinds, in order."""
        return [statement for statement in self.statements if statement.kind in kinds]

    def control(self, statements: Iterable[object], *options: str) -> Control:
        """A control that holds the instance and these statements, not yet grounded."""
        if self.encoding.scripts or self.instance.scripts:
            enable_python()
        text = "\n".join(map(str, statements))
        return new_control(text, self.instance, options=[*self._constants, *options])

    @cached_property
    def definitions(self) -> list[Definition]:
        """Every way to an atom."""
        return [
            Definition(predicate, term, [*statement.body, *condition], statement, guessed)
            for statement in self.statements
            for term, condition, guessed in _heads(statement.node)
            if (predicate := syntax.signature(term))
        ]

    @cached_property
    def shows(self) -> list[tuple[Signature | None, Statement]]:
        """Each `#show` and its predicate. A bare `#show.` has none, nor has a shown variable."""
        found: list[tuple[Signature | None, Statement]] = []
        for statement in self.of_kind(ASTType.ShowSignature, ASTType.ShowTerm):
            node = statement.node
            if statement.kind == ASTType.ShowTerm:
                found.append((syntax.signature(node.term), statement))
            else:
                name = node.name if node.positive else f"-{node.name}"
                found.append(((name, node.arity) if node.name else None, statement))
        return found

    def is_shown(self, predicate: Signature) -> bool:
        """Whether clingo prints the true atoms of this predicate."""
        listed = {found for found, s in self.shows if s.kind == ASTType.ShowSignature}
        return not listed or predicate in listed

    @cached_property
    def printed(self) -> set[Signature]:
        """The predicates that its answer sets can show. Those of a space make its instances."""
        derived = {d.predicate for d in self.definitions if self.is_shown(d.predicate)}
        return derived | {predicate for predicate, _ in self.shows if predicate}

    @cached_property
    def declared(self) -> set[Signature]:
        """Those that `#defined` allows to have no atoms."""
        return {(each.node.name, each.node.arity) for each in self.of_kind(ASTType.Defined)}

    def depending_on(self, predicates: set[Signature]) -> set[Signature]:
        """These predicates, and all that are derived from them."""
        found = set(predicates)
        while more := {predicate for predicate, used in self._uses if used & found} - found:
            found |= more
        return found

    def is_recursive(self, definition: Definition) -> bool:
        """Whether its body depends on the predicate that it defines."""
        later = self.depending_on({definition.predicate})
        return bool(syntax.predicates(*definition.body) & later)

    @cached_property
    def _uses(self) -> list[tuple[Signature, set[Signature]]]:
        return [(d.predicate, syntax.predicates(*d.body)) for d in self.definitions]

    @cached_property
    def given(self) -> set[Signature]:
        """The predicates of the instance."""
        found = self._instance_alone.symbolic_atoms.signatures
        return {(name if positive else f"-{name}", arity) for name, arity, positive in found}

    @cached_property
    def facts(self) -> set[Symbol]:
        """The atoms of the instance, without those that the encoding adds to its predicates."""
        return {atom.symbol for atom in self._instance_alone.symbolic_atoms if atom.is_fact}

    @cached_property
    def _instance_alone(self) -> Control:
        control = self.control(s.node for s in self.of_kind(ASTType.Definition))
        control.ground([("base", [])])
        return control


def head_elements(head: Node) -> list[Node]:
    """The conditional literals of a choice or a disjunction."""
    if head.ast_type == ASTType.HeadAggregate:
        return [element.condition for element in head.elements]
    return list(head.elements) if head.ast_type in (ASTType.Aggregate, ASTType.Disjunction) else []


def _heads(node: Node) -> Iterator[tuple[Node, list[Node], bool]]:
    if node.ast_type == ASTType.ShowTerm:
        yield node.term, [], False
    elif node.ast_type == ASTType.External:
        yield node.atom.symbol, [], False
    elif node.ast_type == ASTType.Rule:
        elements = [(e.literal, list(e.condition), True) for e in head_elements(node.head)]
        for literal, condition, guessed in elements or [(node.head, [], False)]:
            if (term := syntax.atom_term(literal)) and literal.sign == Sign.NoSign:
                yield term, condition, guessed
