"""What two instances share that are the same to the model, however they are written."""

from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from solvers.base.lazy import lazy
from solvers.engine import lexer
from solvers.engine.program import Program
from solvers.review.assignment import Assignment
from solvers.review.space import Instance

if TYPE_CHECKING:
    from solvers.review.analysis import parsed
else:
    parsed = lazy("solvers.review.analysis.parsed")


class Identity(NamedTuple):
    """Ground facts, and the values of the sizes that an instance states."""

    facts: frozenset[str]
    constants: tuple[str, ...]


def telling_facts(assignment: Assignment, atoms: Iterable[str]) -> frozenset[str]:
    """Without an instance's own helpers, which the model or the space does not know."""
    space = assignment.space and assignment.space.program
    known = _shared_names(tuple(each.text for each in (assignment.model, space) if each))
    atoms = frozenset(atoms)
    return frozenset(a for a in atoms if a.partition("(")[0].lstrip("-") in known) or atoms


@lru_cache(maxsize=4)
def _shared_names(texts: tuple[str, ...]) -> frozenset[str]:
    return frozenset[str].intersection(*map(lexer.names, texts or [""]))


def of_drawn(assignment: Assignment, instance: Instance) -> Identity:
    """That of an instance of the space."""
    values = (str(instance.size[name]) for name in assignment.required_space().constants)
    return Identity(telling_facts(assignment, instance.atoms), tuple(values))


def of_stored(assignment: Assignment, instance: Program) -> Identity:
    """This grounds the instance, so call it within a `Worker`."""
    control = parsed.Parsed(Program("", "", ()), instance, assignment.settings.options).control(())
    control.ground([("base", [])])
    atoms = (str(atom.symbol) for atom in control.symbolic_atoms)
    names = assignment.space.constants if assignment.space else sorted(lexer.names(instance.text))
    values = (control.get_const(name) for name in names)
    return Identity(
        telling_facts(assignment, atoms), tuple(str(v) for v in values if v is not None)
    )
