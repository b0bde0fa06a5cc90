"""Rules that a repair may take from the model, in names that fit the student's program."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from solvers.diagnosis.outline import Clause, outline
from solvers.diagnosis.syntax import Signature
from solvers.review.assignment import Assignment
from solvers.review.repair import edits
from solvers.review.repair.edits import put
from solvers.review.repair.interface import Interface, constants, derived

Aliases = Mapping[Signature, str]  # for a helper of the model, the student's name of the same


class Loan(NamedTuple):
    """A rule of the model that bears on the answers directly."""

    clause: Clause
    requirement: str | None
    bound: "Loan | None" = None  # of a bounded choice, just its bounds, as a constraint
    is_bound: bool = False


class Lender:
    """The model, as loans and the helper predicates that they need."""

    def __init__(self, assignment: Assignment, face: Interface, own: Sequence[Clause]) -> None:
        text = assignment.model.text if assignment.model else ""
        model = outline(text)
        # Rules of a program in parts mean nothing outside their part.
        if any(c.tokens[0].text == "#program" and c.compact != "#programbase." for c in model):
            model = []
        self.helpers = sorted(derived(model) - face.outputs - face.inputs) if face.outputs else []
        self._definitions = [c for c in model if c.derives and c.derives <= set(self.helpers)]
        self._constants = {n: c for n, c in constants(model).items() if n not in constants(own)}
        taken = {mention.predicate[0] for clause in own for mention in clause.mentions}
        self._names = {helper: _unused(helper[0], taken) for helper in self.helpers}
        self.loans: list[Loan] = []
        for clause in model:
            if clause.is_rule and clause not in self._definitions:
                line = text.count("\n", 0, clause.whole.start) + 1
                words = next((r.words for r in assignment.requirements if line in r.lines), None)
                bound = _bound_of(clause)
                self.loans.append(Loan(clause, words, bound and Loan(bound, words, None, True)))

    def needs(self, wanted: Iterable[Signature], known: Collection[Signature]) -> list[Signature]:
        """The helpers that these predicates come down to, but for those known already."""
        found = [p for p in dict.fromkeys(wanted) if p in self._names and p not in known]
        for helper in found:
            for clause in self._definitions:
                if helper in clause.derives:
                    more = sorted(clause.uses | clause.derives)
                    found += [p for p in more if p in self._names and p not in [*known, *found]]
        return found

    def rules(self, loans: Sequence[Loan], aliases: Aliases) -> list[str]:
        """The loans, after the definitions that they need."""
        clauses = [loan.clause for loan in loans]
        needed = self.needs((p for clause in clauses for p in sorted(clause.uses)), aliases)
        return self._written(needed, clauses, aliases)

    def definition(self, helper: Signature, name: str) -> list[str]:
        """The rules for a helper, under the student's name for it."""
        return self._written(self.needs([helper], ()), [], {helper: name})

    def _written(self, needed: list[Signature], rest: list[Clause], aliases: Aliases) -> list[str]:
        clauses = [c for c in self._definitions if c.derives.intersection(needed)] + rest
        terms = {term.text for clause in clauses for term in clause.terms}
        clauses[:0] = [clause for name, clause in self._constants.items() if name in terms]
        names = {**self._names, **aliases}
        return [edits.rewritten(clause, _renaming(clause, names)) for clause in clauses]


def _renaming(clause: Clause, names: Aliases) -> Iterator[edits.Splice]:
    return (put(m.name, names[m.predicate]) for m in clause.mentions if m.predicate in names)


def _unused(name: str, taken: set[str]) -> str:
    free = next(each for n in count(1) if (each := f"{name}{n if n > 1 else ''}") not in taken)
    taken.add(free)
    return free


def _bound_of(clause: Clause) -> Clause | None:
    for braces in clause.braces:
        if braces.is_choice and braces.whole != braces.core and braces.core.text.startswith("{"):
            body = "; " if any(":" in item.text for item in clause.body) else ", "
            parts = [*(item.text for item in clause.body), f"not {braces.whole.text}"]
            return outline(f":- {body.join(parts)}.")[0]
    return None
