"""Constants that have no value, or one that is the instance's to give."""

from collections.abc import Iterator

from solvers.diagnosis.constants import parameters, quantities
from solvers.diagnosis.finding import Finding
from solvers.diagnosis.interface import Interface
from solvers.diagnosis.tree import Tree, defined_constants


def unset(tree: Tree, interface: Interface) -> Iterator[Finding]:
    """Each constant that stands for a number and is given none, once for each rule."""
    known = {*interface.sizes, *defined_constants(tree), *parameters(tree)}
    for rule in tree.rules:
        for name in sorted(quantities(rule) - known):
            message = f"It uses {name} as a number, but nothing gives {name} a value."
            yield Finding("unset-constant", message, span=tree.span(rule), names=(name,))


def own_size(tree: Tree, interface: Interface) -> Iterator[Finding]:
    """Each `#const` that the instances have too."""
    for name, statement in defined_constants(tree).items():
        if name in interface.sizes:
            message = f"Each instance defines {name} itself."
            yield Finding("instance-constant", message, span=tree.span(statement), names=(name,))
