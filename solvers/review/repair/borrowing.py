"""Rules that a repair may take from the model, in names that fit the student's program."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from solvers.diagnosis.interface import Interface
from solvers.diagnosis.splices import Splice, put
from solvers.diagnosis.statement import Statement, statements_of
from solvers.diagnosis.syntax import Signature
from solvers.diagnosis.tree import defined_constants, derived
from solvers.review.assignment import Assignment
from solvers.review.repair import edits

Aliases = Mapping[Signature, str]  # for a helper of the model, the student's name of the same


class ModelRule(NamedTuple):
    """A rule of the model that bears on the answers directly."""

    statement: Statement
    requirement: str | None
    bound: "ModelRule | None" = None  # of a bounded choice, just its bounds, as a constraint
    is_bound: bool = False


class ModelRules:
    """The model, as rules to borrow and the helper predicates that they need."""

    def __init__(
        self, assignment: Assignment, interface: Interface, own: Sequence[Statement]
    ) -> None:
        text = assignment.model.text if assignment.model else ""
        model = statements_of(text)
        # Rules of a program in parts mean nothing outside their part.
        if any(c.keyword == "#program" and c.compact != "#programbase." for c in model):
            model = []
        self.helpers = (
            sorted(derived(model) - interface.outputs - interface.inputs)
            if interface.outputs
            else []
        )
        self._definitions = [c for c in model if c.derives and c.derives <= set(self.helpers)]
        self._constants = {
            n: c for n, c in defined_constants(model).items() if n not in defined_constants(own)
        }
        taken = {atom.predicate[0] for statement in own for atom in statement.atoms}
        self._names = {helper: _unused(helper[0], taken) for helper in self.helpers}
        self.rules: list[ModelRule] = []
        for statement in model:
            if statement.is_rule and statement not in self._definitions:
                line = text.count("\n", 0, statement.whole.start) + 1
                words = next((r.words for r in assignment.requirements if line in r.lines), None)
                bound = _bound_of(statement)
                self.rules.append(
                    ModelRule(statement, words, bound and ModelRule(bound, words, None, True))
                )

    def needs(self, wanted: Iterable[Signature], known: Collection[Signature]) -> list[Signature]:
        """The helpers that these predicates come down to, but for those known already."""
        found = [p for p in dict.fromkeys(wanted) if p in self._names and p not in known]
        for helper in found:
            for statement in self._definitions:
                if helper in statement.derives:
                    more = sorted(statement.uses | statement.derives)
                    found += [p for p in more if p in self._names and p not in [*known, *found]]
        return found

    def written(self, borrowed: Sequence[ModelRule], aliases: Aliases) -> list[str]:
        """The rules, after the definitions that they need."""
        statements = [rule.statement for rule in borrowed]
        needed = self.needs(
            (p for statement in statements for p in sorted(statement.uses)), aliases
        )
        return self._with_definitions(needed, statements, aliases)

    def definition(self, helper: Signature, name: str) -> list[str]:
        """The rules for a helper, under the student's name for it."""
        return self._with_definitions(self.needs([helper], ()), [], {helper: name})

    def _with_definitions(
        self, needed: list[Signature], rest: list[Statement], aliases: Aliases
    ) -> list[str]:
        statements = [c for c in self._definitions if c.derives.intersection(needed)] + rest
        terms = {term.text for statement in statements for term in statement.terms}
        statements[:0] = [statement for name, statement in self._constants.items() if name in terms]
        names = {**self._names, **aliases}
        return [edits.rewritten(statement, _renaming(statement, names)) for statement in statements]


def _renaming(statement: Statement, names: Aliases) -> Iterator[Splice]:
    return (put(m.name, names[m.predicate]) for m in statement.atoms if m.predicate in names)


def _unused(name: str, taken: set[str]) -> str:
    free = next(each for n in count(1) if (each := f"{name}{n if n > 1 else ''}") not in taken)
    taken.add(free)
    return free


def _bound_of(statement: Statement) -> Statement | None:
    for braces in statement.braces:
        if braces.is_choice and braces.whole != braces.core and braces.core.text.startswith("{"):
            body = "; " if any(":" in item.text for item in statement.body) else ", "
            parts = [*(item.text for item in statement.body), f"not {braces.whole.text}"]
            return statements_of(f":- {body.join(parts)}.")[0]
    return None
