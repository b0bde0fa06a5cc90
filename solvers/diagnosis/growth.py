"""Which rules ground large: exactly if grounding ends, and by watching it if it does not."""

import sys
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from threading import Event, Thread
from typing import NamedTuple

from clingo import Number, Observer, Symbol
from clingo.ast import ASTType, Transformer, parse_string

from solvers.base.words import listing
from solvers.diagnosis import syntax
from solvers.diagnosis.finding import Finding, Remark
from solvers.diagnosis.parsed import Parsed, ParsedStatement, head_elements
from solvers.diagnosis.span import NOWHERE, Span
from solvers.diagnosis.syntax import Node
from solvers.engine.budget import SECOND, Budget
from solvers.engine.clock import stopwatch

_TRIAL = 1  # seconds' worth of work, which is ample to see which rule runs away
_PATIENCE = 4  # times that in processor time, after which grounding is stuck where nothing counts
_GROUND_RULE, _ROUND = 3, 25  # prices, as work: a rule that is made, and each turn of a recursion


class Footprint(NamedTuple):
    """What one rule of the encoding becomes."""

    rule: Span
    rules: int
    literals: int
    seconds: float


class Growth(NamedTuple):
    """What a short grounding showed."""

    sizes: tuple[Footprint, ...]  # the slowest rule first
    costliest: Span | None  # by counted work, so it is the same under any load
    ended: bool


class _Exhausted(RuntimeError):
    """Raised from within the grounder, which nothing else can stop."""


class _Counter(Observer):
    """Charges ground rules, work and time to the rule that is being grounded."""

    def __init__(self, budget: Budget) -> None:
        self.work, self._budget = Counter[Span | None](), budget
        self.current: Span | None = None
        self.rules, self.literals = Counter[Span | None](), Counter[Span | None]()
        self._seconds: dict[Span | None, float] = {}
        self._lap = stopwatch(processor=True)

    def charge(self, work: int) -> None:
        self.work[self.current] += work
        self._budget.spend(work)
        if not self._budget.left:
            raise _Exhausted

    def switch(self, rule: Span | None) -> None:
        self._seconds[self.current] = self._seconds.get(self.current, 0) + self._lap()
        self._lap = stopwatch(processor=True)
        self.current = rule

    def sizes(self) -> list[Footprint]:
        self.switch(self.current)
        spent = list(self._seconds.items())
        return [Footprint(r, self.rules[r], self.literals[r], seconds) for r, seconds in spent if r]

    def rule(self, choice: bool, head: Sequence[int], body: Sequence[object]) -> None:
        self.rules[self.current] += 1
        self.literals[self.current] += len(head) + len(body)
        self.charge(_GROUND_RULE)

    def weight_rule(
        self, choice: bool, head: Sequence[int], lower_bound: int, body: Sequence[tuple[int, int]]
    ) -> None:
        self.rule(choice, head, body)


def measure(parsed: Parsed) -> list[Footprint]:
    """Ground the program, then a copy of each rule alone. The largest comes first."""
    counter = _Counter(Budget())
    control = parsed.control(statement.node for statement in parsed.statements)
    control.register_observer(counter, replace=True)
    control.ground([("base", [])])
    # Each call grounds the helper rules for literals with a `_` again, even for an empty part.
    counter.switch(NOWHERE)
    control.ground([("__empty", [])])
    counter.switch(None)
    for number, statement in enumerate(_groundable(parsed)):
        part = f"__copy{number}"
        control.add(part, [], _copy(statement, part))
        counter.switch(statement.span)
        control.ground([(part, [])])
        counter.switch(None)
    idle, *sizes = counter.sizes()
    calls = Counter(statement.span for statement in _groundable(parsed))
    net = (_less(size, idle, calls[size.rule]) for size in sizes)
    return sorted(net, key=lambda size: -size.literals)


def _less(size: Footprint, idle: Footprint, times: int) -> Footprint:
    rules, literals = size.rules - times * idle.rules, size.literals - times * idle.literals
    return Footprint(size.rule, rules, literals, max(0, size.seconds - times * idle.seconds))


def _groundable(parsed: Parsed) -> list[ParsedStatement]:
    return parsed.of_kind(ASTType.Rule, ASTType.ShowTerm, ASTType.Minimize)


def _copy(statement: ParsedStatement, prefix: str) -> str:
    """The rule with new predicates in its head, since atoms that are facts are not made again."""
    node = statement.node
    if statement.kind != ASTType.Rule:
        terms = [node.term] if statement.kind == ASTType.ShowTerm else [node.weight, *node.terms]
        return syntax.rule_text(f"{prefix}({syntax.tuple_text(terms)})", node.body)
    heads = [element.literal for element in head_elements(node.head)] or [node.head]

    class Rename(Transformer):
        def visit_Literal(self, literal: Node) -> Node:
            if syntax.atom_term(literal) and any(literal.location == h.location for h in heads):
                return literal.update(**self.visit_children(literal))
            return literal

        def visit_TheoryAtom(self, atom: Node) -> Node:
            return atom

        def visit_Function(self, term: Node) -> Node:
            return term.update(name=f"{prefix}_{term.name}")

    return str(node.update(head=Rename()(node.head)))


class _Calls:
    """The `@` functions: one that tells which rule is at work, and the encoding's own."""

    def __init__(self, counter: _Counter, rules: list[ParsedStatement], scripts: bool) -> None:
        self._counter, self._rules = counter, rules
        self._own = vars(sys.modules["__main__"]) if scripts else {}

    def entering_rule(self, number: Symbol) -> Symbol:
        self._counter.switch(self._rules[number.number].span)
        self._counter.charge(_ROUND)
        return Number(0)

    def __getattr__(self, name: str) -> Callable[..., object]:
        def undefined(*_: Symbol) -> list[Symbol]:
            return []

        return self._own.get(name, undefined)


def watch(parsed: Parsed, seconds: float) -> Growth:
    """Ground until a fixed amount of work is done, or less if that would take over `seconds`.

    A rule that makes nothing cannot be stopped, so it goes on in a thread until the process ends.
    """
    worth = min(_TRIAL, seconds / _PATIENCE)
    budget = Budget(worth * SECOND, _PATIENCE * worth)
    counter, rules = _Counter(budget), _groundable(parsed)
    others = [s.node for s in parsed.statements if s.kind not in {rule.kind for rule in rules}]
    control = parsed.control([*others, *(_announced(s, n) for n, s in enumerate(rules))])
    control.register_observer(counter, replace=True)

    ended = Event()

    def ground() -> None:
        with suppress(MemoryError, RuntimeError):
            control.ground([("base", [])], _Calls(counter, rules, bool(parsed.encoding.scripts)))
            ended.set()

    thread = Thread(target=ground, daemon=True)
    thread.start()
    while thread.is_alive() and budget.patience:
        thread.join(0.05)
    work = counter.work.copy()
    if thread.is_alive():  # it is stuck, in the rule at hand
        work[counter.current] += round(budget.left)
    costliest = next((rule for rule, _ in work.most_common() if rule), None)
    sizes = sorted(counter.sizes(), key=lambda size: -size.seconds)
    return Growth(tuple(sizes), costliest, ended.is_set())


def _announced(statement: ParsedStatement, number: int) -> str:
    """The grounder begins a body with what is cheapest, such as a call without variables."""
    parts: list[Node] = []
    parse_string(f":- @entering_rule({number}) = 0.", parts.append)
    return str(statement.node.update(body=[*parts[-1].body, *statement.body]))


def finding(parsed: Parsed, rule: Span) -> Finding:
    """What to tell the author of the rule that `watch` found costliest."""
    definitions = [d for d in parsed.definitions if d.rule.span == rule]
    names = listing(sorted({syntax.spelt(d.predicate) for d in definitions}))
    if any(map(parsed.is_recursive, definitions)):
        advice = "It is recursive. Does something in its body keep the new values within bounds?"
    else:
        advice = (
            "It is grounded for every combination of values. Use fewer variables, or fewer values."
        )
    message = f"Grounding goes past the limit, and {names or 'a constraint'} costs most."
    trial = Remark("In a short trial this rule took the most work:", rule)
    return Finding("growth", message).plus(trial, Remark(advice))
