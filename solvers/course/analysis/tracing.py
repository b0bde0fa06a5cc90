"""Why an atom is true or false in one answer set, followed back through a few rules.

The answer set is given to the grounder as facts. The grounder then evaluates any part of a rule's
body, aggregates and arithmetic included, exactly as it did for the encoding.
"""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from clingo import Symbol
from clingo.ast import AggregateFunction, ASTType, Sign

from solvers.course.analysis import syntax
from solvers.course.analysis.parsed import Definition, Parsed, quiet_control
from solvers.course.analysis.syntax import Node
from solvers.course.findings import Reason

Binding = dict[str, Symbol]

_MOST_STEPS = 4
_FUNCTIONS = {
    AggregateFunction.Count: "#count",
    AggregateFunction.Sum: "#sum",
    AggregateFunction.SumPlus: "#sum+",
    AggregateFunction.Min: "#min",
    AggregateFunction.Max: "#max",
}


class _Need(NamedTuple):
    """A literal of a rule's body, or that an argument of its head has the wanted value."""

    text: str
    binds: list[str]
    node: Node  # the literal or the argument
    value: Symbol | None = None  # only for an argument


class _Attempt(NamedTuple):
    """How far a rule gets towards an atom."""

    definition: Definition
    met: int
    bindings: list[Binding]
    unmet: _Need | None


class Tracer:
    """Answers questions about one answer set. It speaks of each atom only once."""

    def __init__(self, parsed: Parsed, atoms: set[Symbol]) -> None:
        self._parsed, self._atoms = parsed, atoms
        setup = [s.node for s in parsed.of_kind(ASTType.Definition, ASTType.Script)]
        self._control = parsed.control([*setup, *(f"{atom}." for atom in atoms)])
        self._control.ground([("base", [])])
        self._questions = count()
        self._explained: set[Symbol] = set()
        # That an atom is in the answer, or was guessed, needs no reason.
        self._guessed = {d.predicate for d in parsed.definitions if d.guessed}
        self._guessed |= {predicate for predicate, _ in parsed.shows if predicate} & {
            d.predicate for d in parsed.definitions if parsed.is_recursive(d)
        }
        self._open = parsed.depending_on(self._guessed)

    def details(self, body: Sequence[Node], binding: Binding) -> str:
        """`, with X=1, Y=2, where the #count is 3`, or as much of that as there is."""
        totals = [total for literal in body if (total := self._total(literal, binding))]
        where = f", where {' and '.join(totals)}" if totals else ""
        return (f", with {_spelt(binding)}" if binding else "") + where

    def why_holds(self, body: Sequence[Node], binding: Binding, arity: int = 0) -> Iterator[Reason]:
        """Follow the literal of a true body that has most to tell.

        One that the instance settles, with fewer arguments than `arity`, is a mere domain.
        """
        leads = [lead for literal in body if (lead := self._lead(literal, binding))]
        leads = [lead for lead in leads if self._interest(lead) >= (False, arity)]
        if lead := max(reversed(leads), key=self._interest, default=None):
            yield from self.why_true(lead) if lead in self._atoms else self.why_false(lead)

    def why_true(self, atom: Symbol) -> Iterator[Reason]:
        """A rule that derives the atom, and why its body holds."""
        for attempt in self._attempts(atom):
            if not attempt.unmet:
                definition, binding = attempt.definition, attempt.bindings[0]
                details = self.details(definition.body, binding)
                yield Reason(f"{atom} comes from this rule{details}:", definition.rule.quote)
                yield from self.why_holds(definition.body, binding, len(atom.arguments))
                return

    def why_false(self, atom: Symbol) -> Iterator[Reason]:
        """The rule that comes nearest to deriving the atom, and what it lacks."""
        attempts = list(self._attempts(atom))
        if not attempts or not all(attempt.unmet for attempt in attempts):
            return
        definition, _, bindings, unmet = max(attempts, key=_promise)
        assert unmet
        lack, lead = self._lack(unmet, bindings)
        rule = "this rule" if len(attempts) == 1 else "this rule or another"
        yield Reason(f"{atom} would come from {rule}, but {lack}:", definition.rule.quote)
        if lead:
            yield from self.why_true(lead) if lead in self._atoms else self.why_false(lead)

    def instances(self, body: Sequence[Node]) -> list[Binding]:
        """The values of the variables wherever a body holds."""
        names = syntax.global_variables(body)
        rows = self._ask(names, list(map(str, body)))
        return [dict(zip(names, row, strict=True)) for row in rows]

    def _lack(self, unmet: _Need, bindings: list[Binding]) -> tuple[str, Symbol | None]:
        """What is amiss in words, and the atom to follow."""
        written, used = self._parsed.written(unmet.node), syntax.variables(unmet.node)
        binding = {name: value for name, value in bindings[0].items() if name in used}
        settled = all(binding.items() <= other.items() for other in bindings)
        values = f"{'' if settled else ', for example,'} with {_spelt(binding)}" if binding else ""
        if unmet.value is not None:
            return f"{written} is not {unmet.value}{values}", None
        term = syntax.atom_term(unmet.node)
        atoms = self._values(term, binding) if term and settled else []
        if len(atoms) == 1:
            return f"{atoms[0]} is {'true' if atoms[0] in self._atoms else 'false'}", atoms[0]
        total = self._total(unmet.node, binding)
        return f"{written} fails{values}" + (f", where {total}" if total else ""), None

    def _attempts(self, atom: Symbol) -> Iterator[_Attempt]:
        if atom in self._explained or len(self._explained) >= _MOST_STEPS:
            return
        self._explained.add(atom)
        for definition in self._parsed.definitions:
            if definition.predicate == syntax.signature_of(atom):
                yield self._attempt(definition, atom)

    def _attempt(self, definition: Definition, atom: Symbol) -> _Attempt:
        """Take on one need after another, until one fails."""
        pairs = zip(syntax.arguments(definition.term), atom.arguments, strict=True)
        needs = [
            _Need(f"{term} = {value}", syntax.variables(term), term, value) for term, value in pairs
        ]
        needs += [_Need(str(x), syntax.global_variables([x]), x) for x in definition.body]
        everywhere = {name for need in needs for name in need.binds}
        met: list[str] = []
        bindings: list[Binding] = [{}]
        while needs:
            bound = list(bindings[0])
            need = _next_need(needs, met, set(bound), everywhere)
            if need is None:
                return _Attempt(definition, -1, bindings, needs[0])
            names = list(dict.fromkeys([*bound, *need.binds]))
            rows = self._ask(names, [*met, need.text])
            if not rows:
                return _Attempt(definition, len(met), bindings, need)
            bindings = [dict(zip(names, row, strict=True)) for row in rows]
            met.append(need.text)
            needs.remove(need)
        return _Attempt(definition, len(met), bindings, None)

    def _lead(self, literal: Node, binding: Binding) -> Symbol | None:
        """The ground atom of a literal, if a rule of the encoding has a say in it."""
        condition: list[Node] = []
        if literal.ast_type == ASTType.ConditionalLiteral:
            literal, condition = literal.literal, list(literal.condition)
        term = syntax.atom_term(literal)
        if term is None:
            return None
        ways = [d for d in self._parsed.definitions if d.predicate == syntax.signature(term)]
        if all(not d.body for d in ways) or syntax.signature(term) in self._guessed:
            return None
        values = self._values(term, binding, condition)
        if not values and literal.sign == Sign.NoSign:  # it has a `_`
            known = [
                atom
                for atom in sorted(self._atoms)
                if syntax.signature_of(atom) == ways[0].predicate
            ]
            values = [a for a in known[:50] if self._ask([], [*_fixed(binding), f"{term} = {a}"])]
        return next((value for value in values if value not in self._explained), None)

    def _interest(self, atom: Symbol) -> tuple[bool, int]:
        return syntax.signature_of(atom) in self._open, len(atom.arguments)

    def _total(self, literal: Node, binding: Binding) -> str | None:
        if not syntax.is_aggregate(literal):
            return None
        bare = literal.atom.update(left_guard=None, right_guard=None)
        totals = self._ask(["Total'"], [*_fixed(binding), f"Total' = {bare}"])
        counted = bare.ast_type == ASTType.Aggregate
        name = "count" if counted else _FUNCTIONS[AggregateFunction(bare.function)]
        return f"the {name} is {totals[0][0]}" if totals else None

    def _values(self, term: Node, binding: Binding, condition: Sequence[Node] = ()) -> list[Symbol]:
        return [row[0] for row in self._ask([term], [*_fixed(binding), *map(str, condition)])]

    def _ask(self, terms: Sequence[object], body: Sequence[str]) -> list[Sequence[Symbol]]:
        """The values of the terms wherever the body holds, in order."""
        name = f"__question{next(self._questions)}"
        head = f"{name}({syntax.tuple_text(terms)})"
        if not _is_safe(body, head):  # one error would spoil the control for good
            return []
        self._control.add(name, [], syntax.rule_text(head, body))
        self._control.ground([(name, [])])
        atoms = sorted(atom.symbol for atom in self._control.symbolic_atoms.by_signature(name, 1))
        return [atom.arguments[0].arguments for atom in atoms]


def _next_need(
    needs: list[_Need], met: list[str], bound: set[str], everywhere: set[str]
) -> _Need | None:
    """The head's arguments come first, then the literal that brings the fewest new variables."""
    for need in sorted(needs, key=lambda need: (need.value is None, len({*need.binds} - bound))):
        # In an aggregate that comes too early, a variable of the whole rule would pass for local.
        ready = everywhere & {*syntax.variables(need.node)} <= {*bound, *need.binds}
        if ready and _is_safe([*met, need.text]):
            return need
    return None


def _promise(attempt: _Attempt) -> tuple[bool, bool, int]:
    """A rule whose head fits comes first, and one that does not lean on its own predicate."""
    definition = attempt.definition
    fits = attempt.unmet is not None and attempt.unmet.value is None
    return fits, definition.predicate not in syntax.predicates(*definition.body), attempt.met


def _is_safe(body: Sequence[str], head: str = "") -> bool:
    control = quiet_control()
    try:
        control.add(syntax.rule_text(head, body))
        control.ground([])
    except RuntimeError:
        return False
    return True


def _fixed(binding: Binding) -> list[str]:
    return [f"{name} = {value}" for name, value in binding.items()]


def _spelt(binding: Binding) -> str:
    return ", ".join(f"{name}={value}" for name, value in binding.items())
