"""Which rules ground large: exactly if grounding ends, and by watching it if it does not."""

import sys
import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from threading import Event, Thread
from typing import NamedTuple

from clingo import Number, Observer, Symbol
from clingo.ast import ASTType, Transformer, parse_string

from solvers.base.errors import Place
from solvers.base.words import listing, plural
from solvers.diagnosis import syntax
from solvers.diagnosis.finding import Finding, Quote, Remark
from solvers.diagnosis.parsed import Parsed, Statement, head_elements
from solvers.diagnosis.syntax import Node

_WATCH = 4  # seconds, which is ample to see which rule runs away
_MOST_RULES = 300_000  # and so are this many ground rules from one
_IDLE = Quote(Place(""), "")


class Footprint(NamedTuple):
    """What one rule of the encoding becomes."""

    rule: Quote
    rules: int
    literals: int
    seconds: float


class _Counter(Observer):
    """Charges ground rules and time to the rule that is being grounded."""

    def __init__(self) -> None:
        self.current: Quote | None = None
        self.rules, self.literals = Counter[Quote | None](), Counter[Quote | None]()
        self._seconds: dict[Quote | None, float] = {}
        self._since = time.process_time()

    def switch(self, rule: Quote | None) -> None:
        now = time.process_time()
        self._seconds[self.current] = self._seconds.get(self.current, 0) + now - self._since
        self.current, self._since = rule, now

    def sizes(self) -> list[Footprint]:
        self.switch(self.current)
        spent = list(self._seconds.items())
        return [Footprint(r, self.rules[r], self.literals[r], seconds) for r, seconds in spent if r]

    def rule(self, choice: bool, head: Sequence[int], body: Sequence[object]) -> None:
        self.rules[self.current] += 1
        self.literals[self.current] += len(head) + len(body)

    def weight_rule(
        self, choice: bool, head: Sequence[int], lower_bound: int, body: Sequence[tuple[int, int]]
    ) -> None:
        self.rule(choice, head, body)


def measure(parsed: Parsed) -> list[Footprint]:
    """Ground the program, then a copy of each rule alone. The largest comes first."""
    counter = _Counter()
    control = parsed.control(statement.node for statement in parsed.statements)
    control.register_observer(counter, replace=True)
    control.ground([("base", [])])
    # Each call grounds the helper rules for literals with a `_` again, even for an empty part.
    counter.switch(_IDLE)
    control.ground([("__empty", [])])
    counter.switch(None)
    for number, statement in enumerate(_groundable(parsed)):
        part = f"__copy{number}"
        control.add(part, [], _copy(statement, part))
        counter.switch(statement.quote)
        control.ground([(part, [])])
        counter.switch(None)
    idle, *sizes = counter.sizes()
    calls = Counter(statement.quote for statement in _groundable(parsed))
    net = (_less(size, idle, calls[size.rule]) for size in sizes)
    return sorted(net, key=lambda size: -size.literals)


def _less(size: Footprint, idle: Footprint, times: int) -> Footprint:
    rules, literals = size.rules - times * idle.rules, size.literals - times * idle.literals
    return Footprint(size.rule, rules, literals, max(0, size.seconds - times * idle.seconds))


def _groundable(parsed: Parsed) -> list[Statement]:
    return parsed.of_kind(ASTType.Rule, ASTType.ShowTerm, ASTType.Minimize)


def _copy(statement: Statement, prefix: str) -> str:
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

    def __init__(self, counter: _Counter, rules: list[Statement], scripts: bool) -> None:
        self._counter, self._rules = counter, rules
        self._own = vars(sys.modules["__main__"]) if scripts else {}

    def entering_rule(self, number: Symbol) -> Symbol:
        self._counter.switch(self._rules[number.number].quote)
        return Number(0)

    def __getattr__(self, name: str) -> Callable[..., object]:
        def undefined(*_: Symbol) -> list[Symbol]:
            return []

        return self._own.get(name, undefined)


def watch(parsed: Parsed, seconds: float) -> tuple[list[Footprint], bool]:
    """The sizes after a few seconds of grounding, the slowest rule first, and whether it ended.

    Grounding cannot be stopped, so it goes on in a thread until the process ends.
    """
    counter, rules = _Counter(), _groundable(parsed)
    others = [s.node for s in parsed.statements if s.kind not in {rule.kind for rule in rules}]
    control = parsed.control([*others, *(_announced(s, n) for n, s in enumerate(rules))])
    control.register_observer(counter, replace=True)

    ended = Event()

    def ground() -> None:
        with suppress(MemoryError, RuntimeError):
            control.ground([("base", [])], _Calls(counter, rules, bool(parsed.encoding.scripts)))
            ended.set()

    thread = Thread(target=ground, daemon=True)
    deadline = time.monotonic() + min(seconds, _WATCH)
    thread.start()
    while thread.is_alive() and time.monotonic() < deadline:
        thread.join(0.05)
        if counter.rules[counter.current] > _MOST_RULES:
            break
    return sorted(counter.sizes(), key=lambda size: -size.seconds), ended.is_set()


def _announced(statement: Statement, number: int) -> str:
    """The grounder begins a body with what is cheapest, such as a call without variables."""
    parts: list[Node] = []
    parse_string(f":- @entering_rule({number}) = 0.", parts.append)
    return str(statement.node.update(body=[*parts[-1].body, *statement.body]))


def finding(parsed: Parsed, sizes: list[Footprint]) -> Finding:
    """What to tell the author of the sizes that `watch` gave."""
    worst = sizes[0]
    share = worst.seconds / (sum(size.seconds for size in sizes) or 1)
    made = plural(worst.rules, "ground rule")
    sentence = f"In a short trial this rule took {share:.0%} of the time, and made {made}:"
    definitions = [d for d in parsed.definitions if d.rule.quote == worst.rule]
    names = listing(sorted({syntax.spelt(d.predicate) for d in definitions}))
    if any(map(parsed.is_recursive, definitions)):
        advice = "It is recursive. Does something in its body keep the new values within bounds?"
    else:
        advice = (
            "It is grounded for every combination of values. Use fewer variables, or fewer values."
        )
    headline = f"Grounding goes past the limit, and {names or 'a constraint'} costs most."
    return Finding("growth", headline, (Remark(sentence, worst.rule), Remark(advice)))
