"""A program without what cannot be grounded with the facts left open.

What is left may have other answers, so it proves nothing. It only tells where to look.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence

from clingo import Number, Symbol
from clingo.ast import ASTType

from solvers.engine import lexer
from solvers.engine.program import Program
from solvers.review.analysis import syntax
from solvers.review.proof.scope import statements_of

_KEPT = "__kept"


class Overgrown(Exception):
    """A statement has too many instances even to be cut short, and is now among the dropped."""


class Ration:
    """The context in which to ground a `pruned` text. It keeps the first instances of each rule."""

    def __init__(self, most: int, dropped: set[int], charge: Callable[[], None]) -> None:
        self._most, self._dropped, self._charge = most, dropped, charge
        self._ranks: dict[int, dict[Symbol, int]] = defaultdict(dict)

    def __getattr__(self, name: str) -> Callable[..., Symbol | Sequence[Symbol]]:
        """A script's function is undefined."""
        return self._kept if name == _KEPT else lambda *_: ()

    def _kept(self, statement: Symbol, values: Symbol) -> Symbol:
        self._charge()
        ranks = self._ranks[statement.number]
        rank = ranks.setdefault(values, len(ranks))
        if rank >= 2 * self._most:
            self._dropped.add(statement.number)
            raise Overgrown
        return Number(rank < self._most)


def pruned(program: Program, dropped: Collection[int]) -> str:
    """Without scripts, steps and the statements of these numbers. A RuntimeError if it is no ASP.

    Where a rule is cut short there is no answer. That makes a suspect of each instance on which
    it may really go on for ever.
    """
    text = program.text
    for library in lexer.libraries(text):
        text = text.replace(library[0], "")
    return "\n".join(_rationed(text, dropped))


def _rationed(text: str, dropped: Collection[int]) -> Iterator[str]:
    statements = (each for statement in statements_of(text) for each in statement.unpool())
    for number, statement in enumerate(statements):
        if statement.ast_type == ASTType.Script or number in dropped:
            continue
        if statement.ast_type != ASTType.Rule:
            yield str(statement)
            continue
        kept = f"@{_KEPT}({number},{syntax.tuple_text(syntax.global_variables(statement.body))})"
        yield syntax.rule_text(statement.head, [*statement.body, f"1 = {kept}"])
        yield syntax.rule_text("#false", [*statement.body, f"0 = {kept}"])
