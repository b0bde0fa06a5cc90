"""A constraint that would reject a wrong answer, but for one atom of a helper predicate.

That holds of many an innocent constraint, so the caller has to find out what each is there for.
"""

from collections.abc import Collection, Iterator
from itertools import islice, product
from typing import NamedTuple

from clingo import Function, Symbol

from solvers.base.words import listing
from solvers.diagnosis import syntax
from solvers.diagnosis.finding import Remark
from solvers.diagnosis.parsed import Parsed
from solvers.diagnosis.relaxation import Hurdle, relaxed
from solvers.diagnosis.syntax import Signature
from solvers.diagnosis.traces import Tracer
from solvers.diagnosis.world import World

_MOST_TRIED = 64  # atoms, for each constraint
_MOST_ATOMS = 2  # where more would do, none of them tells much


class NearMiss(NamedTuple):
    """The rule would reject the answer if any one of these atoms were otherwise."""

    hurdle: Hurdle
    atoms: list[Symbol]

    def remarks(self, tracer: Tracer) -> Iterator[Remark]:
        """The rule, and the way back from the atom. For a rule that is known to be the one."""
        true, span = self.atoms[0] in tracer.world.atoms, self.hurdle.rule.span
        atoms = listing(map(str, self.atoms), "or")
        claims = tuple(tracer.claim("hinges", atom, {}, span) for atom in self.atoms)
        outcome = f"would reject this one if {atoms} were {'false' if true else 'true'}"
        yield Remark(f"This rule rejects other such answers, and {outcome}:", span, claims)
        for atom in self.atoms:
            yield from tracer.why(atom)


class Fault(NamedTuple):
    """Where an answer breaks a requirement."""

    atoms: set[Symbol]  # of the answer and the instance
    values: set[Symbol]  # their arguments, and those of the place
    is_lack: bool  # whether something is wanting there, rather than too much


def near_misses(parsed: Parsed, true: set[Symbol], fault: Fault) -> Iterator[NearMiss]:
    """In one answer set. A rule counts only if it would apply at the fault."""
    derived = {d.predicate for d in parsed.definitions if not d.only_shows}
    derived -= {d.predicate for d in parsed.definitions if d.guessed}
    helpers = {p for p in derived - parsed.given if not parsed.tree.is_shown(p)}
    alike = set(map(syntax.signature_of, fault.atoms & true))
    near = {atom for atom in true if atom in fault.atoms or syntax.signature_of(atom) not in alike}
    for hurdle in relaxed(parsed)[1]:
        used = sorted(helpers & syntax.predicates(*hurdle.rule.body))
        tried = (atom for predicate in used for atom in _atoms(predicate, true, fault.values))
        hinges = [
            atom
            for atom in islice(tried, _MOST_TRIED)
            if (fault.is_lack or atom not in true)  # a true one excuses only what is wanting
            and all(World(parsed, each ^ {atom}).bindings([], hurdle.body) for each in (near, true))
        ]
        if 0 < len(hinges) <= _MOST_ATOMS and len({atom in true for atom in hinges}) == 1:
            yield NearMiss(hurdle, hinges)


def _atoms(predicate: Signature, true: set[Symbol], values: Collection[Symbol]) -> Iterator[Symbol]:
    """Each argument is one that some true atom has in that place."""
    name, arity = predicate
    own = [atom.arguments for atom in true if syntax.signature_of(atom) == predicate]
    columns = [sorted({each[n] for each in own} & {*values}) for n in range(arity)]
    for arguments in product(*columns):
        yield Function(name.removeprefix("-"), arguments, not name.startswith("-"))
