"""A program without what cannot be grounded with the facts left open.

What is left may have other answers, so it proves nothing. It only tells where to look.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence

from clingo import Control, Number, Symbol, SymbolType
from clingo.ast import ASTType, Sign

from solvers.diagnosis import syntax
from solvers.diagnosis.syntax import Node
from solvers.engine import lexer
from solvers.engine.budget import Budget
from solvers.engine.program import Program
from solvers.review.proof.decision import charge
from solvers.review.proof.scope import statements_of

_KEPT, _BOUND = "__kept", "__bound"
_SHARE = 20  # the rules allowed in all, for each instance that a statement keeps
_BINDINGS = 20  # of a statement's variables, for each of those instances
_MOST_STEPS = 10
_CALL = 25  # work


class Dropped(Exception):
    """A statement is too large even to be cut short. It is now dropped, so ground again."""


class Pruning:
    """What is left out of one program. It is also the context in which to ground the `text`.

    If `wary`, there is no answer wherever something is left out. That makes a suspect of each
    instance on which the program itself may never end.
    """

    def __init__(self, budget: Budget, wary: bool = False) -> None:
        self.has_cut = False
        self._budget, self._wary = budget, wary
        self._dropped: set[int] = set()

    def text(self, program: Program, rules: float) -> str:
        """For a grounding of so many rules. A RuntimeError if it does not parse."""
        self._most, self._at_work = int(rules) // _SHARE, -1
        self._ranks: dict[int, dict[Symbol, int]] = defaultdict(dict)
        self._bindings, self._rules = Counter[int](), Counter[int]()
        text = program.text
        for library in lexer.libraries(text):
            text = text.replace(library[0], "")
        statements = (each for statement in statements_of(text) for each in statement.unpool())
        return "\n".join(rule for pair in enumerate(statements) for rule in self._pruned(*pair))

    def ground(self, control: Control, program: Program) -> None:
        """Of a program that is solved in steps, the fewest that it asks for; if wary, one more."""
        parts: list[tuple[str, Sequence[Symbol]]] = [("base", [])]
        if any(lexer.libraries(program.text)):
            least = control.get_const("imin")
            steps = least.number - 1 if least and least.type == SymbolType.Number else 0
            last, self.has_cut = min(max(0, steps) + self._wary, _MOST_STEPS), True
            control.add(f"query({last}).")
            parts += [("step", [Number(step)]) for step in range(1, last + 1)]
            parts += [("check", [Number(step)]) for step in range(last + 1)]
        control.ground(parts, self)

    def count(self, rules: int) -> None:
        """Lay ground rules at the door of the statement that was last heard of."""
        self._rules[self._at_work] += rules

    def drop_largest(self) -> None:
        """Raise `Dropped`, unless no statement is known to be at fault."""
        for number, _ in self._rules.most_common(1):
            if number >= 0:
                self._drop(number)

    def __getattr__(self, name: str) -> Callable[..., Symbol | Sequence[Symbol]]:
        """The `@` functions. A script's are undefined."""
        return {_KEPT: self._kept, _BOUND: self._bound}.get(name, lambda *_: ())

    def _kept(self, statement: Symbol, values: Symbol) -> Symbol:
        self._bound(statement, values)
        ranks = self._ranks[self._at_work]
        rank = ranks.setdefault(values, len(ranks))
        if rank >= 2 * self._most:
            self._drop(self._at_work)
        self.has_cut = self.has_cut or rank >= self._most
        return Number(rank < self._most)

    def _bound(self, statement: Symbol, _: Symbol) -> Symbol:
        """A join can take for ever and give no rule, but it binds its variables on the way."""
        charge(self._budget, _CALL)
        self._at_work = statement.number
        self._bindings[self._at_work] += 1
        if self._bindings[self._at_work] > _BINDINGS * self._most:
            self._drop(self._at_work)
        return Number(1)

    def _drop(self, number: int) -> None:
        self._dropped.add(number)
        self.has_cut = True
        raise Dropped

    def _pruned(self, number: int, statement: Node) -> Iterator[str]:
        if statement.ast_type == ASTType.Script:
            return
        body: list[Node] = list(statement.body) if "body" in statement.child_keys else []
        if number in self._dropped:
            yield from [syntax.rule_text("#false", _could_apply(body))] if self._wary else ()
            return
        head = _head(statement)
        if head is None:
            yield str(statement)
            return
        names = syntax.global_variables(body)
        counted = [*body, *(f"1 = @{_BOUND}({number},{name})" for name in names[: len(names) - 1])]
        kept = f"@{_KEPT}({number},{syntax.tuple_text(names)})"
        yield syntax.rule_text(head, [*counted, f"1 = {kept}"])
        if self._wary and names:
            yield syntax.rule_text("#false", [*counted, f"0 = {kept}"])


def _head(statement: Node) -> object | None:
    """That of a rule, or of the rule that an `#external` comes to if its condition is of facts."""
    if statement.ast_type == ASTType.External:
        heads = {"true": statement.atom, "free": f"{{ {statement.atom} }}"}
        return heads.get(str(statement.external_type))
    if statement.ast_type != ASTType.Rule:
        return None
    is_directive = statement.head.ast_type == ASTType.TheoryAtom and not statement.body
    return None if is_directive else statement.head


def _could_apply(body: list[Node]) -> Iterator[str]:
    """Each of its predicates has some atom. That takes no join."""
    positive = (each for each in body if syntax.atom_term(each) and each.sign == Sign.NoSign)
    for name, arity in sorted(syntax.predicates(*positive)):
        variables = ",".join(f"X{index}" for index in range(arity))
        yield f"1 {{ {name}({variables}) }}"
