"""Rules that a repair may take from the model, in names that fit the student's program."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence, Set
from itertools import count
from typing import NamedTuple

from solvers.diagnosis.interface import Interface
from solvers.diagnosis.splices import Splice, put
from solvers.diagnosis.statement import Statement, statements_of
from solvers.diagnosis.syntax import Signature, rule_text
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
        if any(s.keyword == "#program" and s.compact != "#programbase." for s in model):
            model = []
        public = interface.outputs | interface.inputs
        self.helpers = sorted(derived(model) - public) if interface.outputs else []
        self._definitions = [s for s in model if s.derives and s.derives <= set(self.helpers)]
        mine = defined_constants(own)
        self._constants = {n: s for n, s in defined_constants(model).items() if n not in mine}
        taken = {atom.predicate[0] for statement in own for atom in statement.atoms}
        self._names = {helper: _unused(helper[0], taken) for helper in self.helpers}
        bridges = list(_from_shown_terms(own, interface.outputs))
        self._definitions += bridges
        self._names |= {output: output[0] for output in derived(bridges)}
        self.rules: list[ModelRule] = []
        for statement in model:
            if statement.is_rule and statement not in self._definitions:
                line = text.count("\n", 0, statement.whole.start) + 1
                words = next((r.words for r in assignment.requirements if line in r.lines), None)
                test = _bound_of(statement)
                bound = test and ModelRule(test, words, is_bound=True)
                if not statement.derives & derived(bridges):
                    self.rules.append(ModelRule(statement, words, bound))
                elif bound:  # the guess itself would add atoms that the student's #show ignores
                    self.rules.append(bound)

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
        statements = [s for s in self._definitions if s.derives.intersection(needed)] + rest
        terms = {term.text for statement in statements for term in statement.terms}
        statements[:0] = [statement for name, statement in self._constants.items() if name in terms]
        names = {**self._names, **aliases}
        return [edits.rewritten(statement, _renaming(statement, names)) for statement in statements]


def _from_shown_terms(own: Sequence[Statement], outputs: Set[Signature]) -> Iterator[Statement]:
    """A rule for each output that the student only shows, so that a borrowed one can use it."""
    only_shown = outputs - derived(own)
    for show in own:
        if (term := show.shown_term) and term.predicate in only_shown:
            yield from statements_of(rule_text(term.whole.text, (item.text for item in show.body)))


def _renaming(statement: Statement, names: Aliases) -> Iterator[Splice]:
    return (put(a.name, names[a.predicate]) for a in statement.atoms if a.predicate in names)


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
