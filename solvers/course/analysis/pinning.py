"""Hold the shown atoms to one answer, and see what gives way.

Each constraint, and each bound on a choice, becomes a rule for an atom `broken(N,Values)`. The
program then has an answer set for the solution that it used to reject, and the fewest such atoms
that this takes name the rules to blame.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Literal, NamedTuple

from clingo import Control, Function, Observer, Symbol, ast
from clingo.ast import ASTType, BodyAggregate, BodyAggregateElement, Sign

from solvers.core.words import listing
from solvers.course.analysis import syntax
from solvers.course.analysis.parsed import Parsed, Statement, head_elements
from solvers.course.analysis.syntax import Node
from solvers.course.analysis.tracing import Tracer
from solvers.course.findings import Quote, Reason
from solvers.harness.report import atoms_line

_BROKEN = "__broken"
_NEGATED = "__minus_"
_MOST_RULES = 2


class Suspect(NamedTuple):
    """The true atoms at the place where a wrong answer goes wrong."""

    atoms: list[Symbol]
    # They must never be true; a constraint on them is too weak; or one that demands something is.
    fault: Literal["misplaced", "unchecked", "lacking"]


class _Test(NamedTuple):
    """A rule that can reject an answer, and the body that holds when it does."""

    rule: Statement
    body: list[Node]


class _Found(NamedTuple):
    atoms: set[Symbol]
    shown: set[Symbol]


def why_missing(parsed: Parsed, answer: set[Symbol]) -> Iterator[Reason]:
    """The rules that reject a solution, or else an atom in which the encoding must differ."""
    statements, tests = _relaxed(parsed)
    control, pins = _pinned(parsed, statements, answer, "--opt-strategy=usc")
    broken = [atom.literal for atom in control.symbolic_atoms.by_signature(_BROKEN, 2)]
    with control.backend() as backend:
        # Above all keep the answer's atoms, then add no others, and only then obey the rules.
        backend.add_minimize(2, [(-pin, 1) for atom, pin in pins.items() if atom in answer])
        backend.add_minimize(1, [(-pin, 1) for atom, pin in pins.items() if atom not in answer])
        backend.add_minimize(0, [(literal, 1) for literal in broken])
    found = list(_solve(control))
    reached = bool(found) and found[-1].shown == answer
    if not reached and (clash := list(_contradiction(parsed, statements, answer))):
        yield from clash
        return
    if not found:
        yield Reason("Even without its constraints, your encoding has no answer set here.")
        yield Reason("Look for an atom that depends on its own negation.")
        return
    atoms, shown = found[-1]
    tracer = Tracer(parsed, atoms)
    if lacking := sorted(answer - shown):
        how = "along with the rest of it" if lacking[0] in pins else "on this instance"
        predicate = syntax.signature_of(lacking[0])
        verb = "derive" if predicate and parsed.is_shown(predicate) else "show"
        yield Reason(f"No rule can {verb} {lacking[0]} {how}.")
        yield from tracer.why_false(lacking[0])
    elif forced := sorted(shown - answer):
        yield Reason(f"Your rules force {forced[0]}, which is not part of it.")
        yield from tracer.why_true(forced[0])
    elif blamed := sorted(atom for atom in atoms if atom.match(_BROKEN, 2)):
        yield from _rejections(tracer, tests, blamed)
    elif costs := list(dict.fromkeys(s.quote for s in parsed.of_kind(ASTType.Minimize))):
        yield Reason("Your rules allow it, but it is not optimal by this:", costs[0])
        yield from (Reason("And by this:", quote) for quote in costs[1 : 1 + _MOST_RULES])


def _contradiction(
    parsed: Parsed, statements: list[object], answer: set[Symbol]
) -> Iterator[Reason]:
    """clingo forbids `p` with `-p` by a constraint that stands in no line. Renaming lifts it."""
    negated = [d for d in parsed.definitions if d.predicate[0].startswith("-")]
    if not negated:
        return
    renamed = syntax.without_minus("\n".join(map(str, statements)), _NEGATED)
    control, pins = _pinned(parsed, renamed, answer, "--models=1")
    for atoms, shown in _solve(control, list(pins.values())):
        opposites = {
            Function(atom.name.removeprefix(_NEGATED), atom.arguments)
            for atom in atoms
            if atom.name.startswith(_NEGATED)
        }
        if shown == answer and (atom := min(opposites & atoms, default=None)):
            yield Reason(f"It would make both {atom} and -{atom} true, which no answer set may.")
            ways = [d for d in negated if d.predicate == (f"-{atom.name}", len(atom.arguments))]
            for way in sorted(ways, key=parsed.is_recursive)[:_MOST_RULES]:
                yield Reason(f"This rule derives {syntax.spelt(way.predicate)}:", way.rule.quote)


def _rejections(tracer: Tracer, tests: list[_Test], blamed: list[Symbol]) -> Iterator[Reason]:
    cases: dict[Quote, list[Symbol]] = {}
    for atom in blamed:
        cases.setdefault(tests[atom.arguments[0].number].rule.quote, []).append(atom)
    for position, instances in enumerate(list(cases.values())[:_MOST_RULES]):
        number, values = instances[0].arguments
        rule, body = tests[number.number]
        binding = dict(zip(syntax.global_variables(body), values.arguments, strict=True))
        details = tracer.details(body, binding)
        if len(instances) > 1:
            details += f" (one of {len(instances):,} cases)"
        yield Reason(f"This rule rejects it{' too' if position else ''}{details}:", rule.quote)
        if len({str(test.rule.node) for test in tests if test.rule.quote == rule.quote}) > 1:
            part = str(rule.node).removeprefix("#false ")
            yield Reason(f"A pool stands for one rule per part, and this one applies: {part}")
        for wider, added in syntax.with_full_tuples(body):
            if binding not in tracer.world.bindings(list(binding), wider):
                yield _on_tuples(added, "let this case pass")
                return
        if position == 0:
            yield from tracer.why_holds(body, binding)


def why_accepted(
    parsed: Parsed, answer: set[Symbol], suspect: Callable[[set[Symbol]], Suspect | None]
) -> Iterator[Reason]:
    """Why a wrong answer gets through. `suspect` picks among its true atoms, if it can."""
    found = _answer_sets(parsed, answer, 1)
    if not found:
        return
    culprit = suspect(found[0].atoms)
    if culprit and culprit.fault == "misplaced":
        yield from Tracer(parsed, found[0].atoms, domains=True).why_true(culprit.atoms[0])
        return
    tracer, tests = Tracer(parsed, found[0].atoms), _relaxed(parsed)[1]
    for rule, body in tests:
        for wider, added in syntax.with_full_tuples(body):
            if hits := tracer.world.bindings(syntax.global_variables(body), wider):
                yield Reason(f"This rule lets it pass{tracer.details(body, hits[0])}:", rule.quote)
                yield _on_tuples(added, "reject it")
                return
    if not culprit:
        return
    if culprit.fault == "lacking":
        tests = [test for test in tests if tracer.demands(test.body)]
    reasons = (
        reason
        for rule, body in tests
        for atom in culprit.atoms
        for reason in tracer.why_passes(rule, body, atom)
    )
    yield from islice(reasons, _MOST_RULES + 2)


def _on_tuples(added: list[str], outcome: str) -> Reason:
    advice = f"With {listing(added)} before the colon too, the rule would {outcome}."
    return Reason(f"An aggregate counts equal tuples only once. {advice}")


def _answer_sets(parsed: Parsed, answer: set[Symbol], most: int) -> list[_Found]:
    statements = [s.node for s in parsed.statements if s.kind != ASTType.Minimize]
    control, pins = _pinned(parsed, statements, answer, f"--models={most}")
    return list(_solve(control, list(pins.values())))


def why_twice(parsed: Parsed, answer: set[Symbol]) -> Iterator[Reason]:
    """The hidden atoms in which two answer sets with these shown atoms differ."""
    found = _answer_sets(parsed, answer, 2)
    if len(found) < 2 or not (differing := found[0].atoms ^ found[1].atoms):
        return
    hidden = atoms_line(map(str, differing))
    yield Reason(f"Two answer sets show these atoms, and differ only in hidden ones: {hidden}")
    names = {found for atom in differing if (found := syntax.signature_of(atom))}
    candidates = [d for d in parsed.definitions if d.predicate in names]
    if first := min(candidates, key=lambda definition: not definition.guessed, default=None):
        free = syntax.spelt(first.predicate)
        yield Reason(f"The solution must settle {free}, but this leaves it open:", first.rule.quote)


def _relaxed(parsed: Parsed) -> tuple[list[object], list[_Test]]:
    """The program with nothing that rejects an answer, and what was taken out."""
    statements: list[object] = []
    tests: list[_Test] = []
    for statement in parsed.statements:
        if statement.kind == ASTType.Rule:
            kept, failure = _split(statement.node)
            statements += kept
            if failure is not None:
                values = syntax.tuple_text(syntax.global_variables(failure))
                statements.append(syntax.rule_text(f"{_BROKEN}({len(tests)},{values})", failure))
                tests.append(_Test(statement, failure))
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


class _Shown(Observer):
    """The conditions under which each symbol is shown."""

    def __init__(self) -> None:
        self.conditions: dict[Symbol, list[Sequence[int]]] = {}

    def output_atom(self, symbol: Symbol, atom: int) -> None:
        self.output_term(symbol, [atom] if atom else [])

    def output_term(self, symbol: Symbol, condition: Sequence[int]) -> None:
        if not symbol.match(_BROKEN, 2):
            self.conditions.setdefault(symbol, []).append(condition)


def _pinned(
    parsed: Parsed, statements: Sequence[object], answer: set[Symbol], *options: str
) -> tuple[Control, dict[Symbol, int]]:
    """The ground program, and for all that it can show a literal: "this is as in the answer"."""
    control, shown = parsed.control(statements, *options), _Shown()
    control.register_observer(shown)
    control.ground([("base", [])])
    pins: dict[Symbol, int] = {}
    with control.backend() as backend:
        for symbol, conditions in list(shown.conditions.items()):
            is_shown = backend.add_atom()
            for condition in conditions:
                backend.add_rule([is_shown], condition)
            pins[symbol] = is_shown if symbol in answer else -is_shown
    return control, pins


def _solve(control: Control, assumptions: Sequence[int] = ()) -> Iterator[_Found]:
    with control.solve(assumptions, yield_=True) as handle:
        for model in handle:
            shown = {symbol for symbol in model.symbols(shown=True) if not symbol.match(_BROKEN, 2)}
            yield _Found(set(model.symbols(atoms=True)), shown)
