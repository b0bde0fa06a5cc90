"""An optimisation where none is wanted."""

from collections.abc import Iterator

from solvers.diagnosis.claim import Claim
from solvers.diagnosis.finding import Finding, Remark
from solvers.diagnosis.interface import Interface
from solvers.diagnosis.tree import Tree


def stray_minimize(tree: Tree, interface: Interface) -> Iterator[Finding]:
    """Where the task is unknown, it may be -opt that is lacking."""
    if tree.costs and not interface.optimises:
        message = "Your encoding optimises, so clingo skips each answer that is no improvement."
        otherwise = ", or add -opt if the task is to find an optimum"
        advice = f"Remove this{otherwise if interface.optimises is None else ''}:"
        span = tree.span(tree.costs[0])
        claims = (Claim("optimises", span=span),)
        yield Finding("minimize", message, claims=claims).plus(Remark(advice, span))
