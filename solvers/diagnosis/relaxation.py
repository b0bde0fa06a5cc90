"""Hold the shown atoms to one answer, and see what gives way.

Each constraint, and each bound on a choice, becomes a rule for an atom `broken(N,Values)`. The
program then has an answer set for the answer that it used to reject, and the fewest such atoms
that this takes name the rules to blame.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from clingo import Control, Symbol, ast
from clingo.ast import ASTType, BodyAggregate, BodyAggregateElement, Sign

from solvers.diagnosis import syntax
from solvers.diagnosis.parsed import Parsed, ParsedStatement, head_elements
from solvers.diagnosis.syntax import Node
from solvers.diagnosis.world import Binding
from solvers.harness.library import Showings

BROKEN = "__broken"


class Hurdle(NamedTuple):
    """A rule that can reject an answer, and the body that holds when it does."""

    rule: ParsedStatement
    body: list[Node]


class AnswerSet(NamedTuple):
    """All its atoms, and those that it shows."""

    atoms: set[Symbol]
    shown: set[Symbol]

    def broken(self, hurdles: Sequence[Hurdle]) -> Iterator[tuple[Hurdle, Binding]]:
        """Each rule that would reject it, with the values of its variables, in order."""
        for atom in sorted(atom for atom in self.atoms if atom.match(BROKEN, 2)):
            number, values = atom.arguments
            hurdle = hurdles[number.number]
            names = syntax.global_variables(hurdle.body)
            yield hurdle, dict(zip(names, values.arguments, strict=True))


def nearest(
    parsed: Parsed,
    statements: Sequence[object],
    answer: set[Symbol],
    counts: Callable[[int], bool] = lambda number: True,
) -> tuple[AnswerSet | None, set[Symbol]]:
    """The relaxed program's answer set that is most like the answer, and all that it can show.

    A hurdle whose number `counts` is broken only where no other will do.
    """
    control, pins = pinned(parsed, statements, answer, "--opt-strategy=usc")
    broken = [
        (atom.literal, counts(atom.symbol.arguments[0].number))
        for atom in control.symbolic_atoms.by_signature(BROKEN, 2)
    ]
    with control.backend() as backend:
        # Above all keep the answer's atoms, then add no others, and only then obey the rules.
        backend.add_minimize(3, [(-pin, 1) for atom, pin in pins.items() if atom in answer])
        backend.add_minimize(2, [(-pin, 1) for atom, pin in pins.items() if atom not in answer])
        for level in (True, False):
            backend.add_minimize(level, [(literal, 1) for literal, at in broken if at == level])
    found = list(solve(control))
    return found[-1] if found else None, set(pins)


def relaxed(parsed: Parsed) -> tuple[list[object], list[Hurdle]]:
    """The program with nothing that rejects an answer, and what was taken out."""
    statements: list[object] = []
    tests: list[Hurdle] = []
    for statement in parsed.statements:
        if statement.kind == ASTType.Rule:
            kept, failure = _split(statement.node)
            statements += kept
            if failure is not None:
                values = syntax.tuple_text(syntax.global_variables(failure))
                statements.append(syntax.rule_text(f"{BROKEN}({len(tests)},{values})", failure))
                tests.append(Hurdle(statement, failure))
        elif statement.kind != ASTType.Minimize:
            statements.append(statement.node)
    return statements, tests


def _split(rule: Node) -> tuple[list[object], list[Node] | None]:
    """What a rule derives, and the body under which it rejects, if it ever does."""
    head, body = rule.head, list(rule.body)
    if head.ast_type == ASTType.Literal:
        if head.sign == Sign.NoSign and syntax.atom_term(head):
            # `p :- body, not p` is a constraint in disguise.
            return ([], body) if head.update(sign=Sign.Negation) in body else ([rule], None)
        if str(head) == "#false":
            return [], body
        opposite = Sign.DoubleNegation if head.sign == Sign.Negation else Sign.Negation
        return [], [*body, head.update(sign=opposite)]
    if head.ast_type not in syntax.AGGREGATES or not (head.left_guard or head.right_guard):
        return [rule], None
    choice = "{" + "; ".join(map(str, head_elements(head))) + "}"
    bounds = ast.Literal(head.location, Sign.Negation, _for_a_body(head))
    return [syntax.rule_text(choice, body)], [*body, bounds]


def _for_a_body(head: Node) -> Node:
    if head.ast_type == ASTType.Aggregate:
        return head
    elements = [
        BodyAggregateElement(each.terms, [each.condition.literal, *each.condition.condition])
        for each in head.elements
    ]
    return BodyAggregate(head.location, head.left_guard, head.function, elements, head.right_guard)


def pinned(
    parsed: Parsed, statements: Sequence[object], answer: set[Symbol], *options: str
) -> tuple[Control, dict[Symbol, int]]:
    """The ground program, and for all that it can show a literal: "this is as in the answer"."""
    control, shown = parsed.control(statements, *options), Showings()
    control.register_observer(shown)
    control.ground([("base", [])])
    literals = shown.literals(control).items()
    return control, {s: x if s in answer else -x for s, x in literals if not s.match(BROKEN, 2)}


def solve(control: Control, assumptions: Sequence[int] = ()) -> Iterator[AnswerSet]:
    with control.solve(assumptions, yield_=True) as handle:
        for model in handle:
            shown = {symbol for symbol in model.symbols(shown=True) if not symbol.match(BROKEN, 2)}
            yield AnswerSet(set(model.symbols(atoms=True)), shown)
