"""A watch on `#sum`. Past 32 bits gringo wraps a sum of facts, but clamps one of open atoms."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from clingo import Symbol, SymbolType
from clingo.ast import AggregateFunction, Function, Transformer

from solvers.diagnosis.syntax import Node
from solvers.review.proof.scope import statements_of

_SUMS = (AggregateFunction.Sum, AggregateFunction.SumPlus)
_WEIGH = "#weigh"  # no program can spell it


class WeightTally:
    """The context in which to ground `weighed` statements. No sum exceeds its `total`."""

    def __init__(self) -> None:
        self.total = 0

    def __getattr__(self, name: str) -> Callable[..., Symbol | Sequence[Symbol]]:
        """Any other `@name` is undefined, as it is on the command line."""
        return self._weigh if name == _WEIGH else lambda *_: ()

    def _weigh(self, weight: Symbol) -> Symbol:
        if weight.type == SymbolType.Number:
            self.total += abs(weight.number)
        return weight


@lru_cache(maxsize=8)
def weighed(text: str) -> Sequence[Node]:
    """The statements, with each weight of a sum passed through the tally."""
    return [_Weigher()(each) if "#sum" in str(each) else each for each in statements_of(text)]


class _Weigher(Transformer):
    def visit_BodyAggregate(self, aggregate: Node) -> Node:
        if aggregate.function not in _SUMS:
            return aggregate
        return aggregate.update(elements=list(map(_weighed_element, aggregate.elements)))

    visit_HeadAggregate = visit_BodyAggregate


def _weighed_element(element: Node) -> Node:
    if not element.terms:
        return element
    weight, *others = element.terms
    return element.update(terms=[Function(weight.location, _WEIGH, [weight], True), *others])
