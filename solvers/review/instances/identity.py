"""What two instances share that are the same to the model, however they are written."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from solvers.diagnosis import parsed, syntax, tree
from solvers.engine import lexer
from solvers.engine.faults import LimitMet
from solvers.engine.program import EMPTY, Program
from solvers.engine.workers import Workers
from solvers.review.assignment import Assignment
from solvers.review.space import Instance

_SECONDS = 10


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


def of_stored(workers: Workers, assignment: Assignment, instance: Program) -> Identity | None:
    """None for one that does not ground, or is far too large to be drawn."""
    limits = assignment.settings.limits(_SECONDS)
    try:
        return workers.run(_grounded, assignment, instance, limits=limits)
    except (LimitMet, RuntimeError):
        return None


def secret_facts(workers: Workers, assignment: Assignment) -> frozenset[frozenset[str]]:
    """The `telling_facts` of each secret test that is not public too."""
    if not assignment.secret:
        return frozenset()
    secret, public = (
        {of_stored(workers, assignment, test.instance) for test in suite.tests()}
        if suite
        else {None}
        for suite in (assignment.secret, assignment.public)
    )
    return frozenset(each.facts for each in secret - public if each)


def _grounded(assignment: Assignment, instance: Program) -> Identity:
    control = parsed.Parsed(EMPTY, instance, assignment.settings.options).control(())
    control.ground([("base", [])])
    with control.solve(yield_=True) as models:
        true = next((model.symbols(atoms=True) for model in models), ())
    given = _given_by(assignment.space.program) if assignment.space else None
    atoms = (str(atom) for atom in true if given is None or syntax.signature_of(atom) in given)
    names = assignment.space.constants if assignment.space else sorted(lexer.names(instance.text))
    values = (str(value) for value in map(control.get_const, names) if value is not None)
    return Identity(telling_facts(assignment, atoms), tuple(values))


def _given_by(space: Program) -> set[tuple[str, int]] | None:
    """The predicates that it shows, or None if that cannot be read off."""
    read = tree.Tree(space)
    return None if read.shows_anything else read.printed
