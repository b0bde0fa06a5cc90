"""A program with one slip put in. The edits are those that repair tries."""

from typing import NamedTuple

from solvers.diagnosis.outline import outline
from solvers.engine.program import Program
from solvers.review.repair import edits, slips
from solvers.review.repair.refusals import errors_in


class Mutant(NamedTuple):
    """It may mean the same as the original, and may ground for ever."""

    program: Program
    line: int  # of the text, where the edited statement begins
    kind: str  # drop, remove, comparison, bound, sign, swap, number, shift, variable, add ...
    words: str  # the statement as it now stands, or "" if it is dropped


def mutants(program: Program) -> list[Mutant]:
    """Every single edit of a rule that leaves it safe, the likeliest slips first."""
    clauses = outline(program.text)
    used = {predicate for clause in clauses for predicate in clause.uses}
    names = slips.vocabulary(clauses, used)
    singles = [e for c in clauses if not c.shows for e in slips.single_edits(c, names)]
    found: list[Mutant] = []
    for edit in sorted(singles, key=lambda edit: edit.cost):
        (clause,) = edit.touched
        statement = edits.rewritten(clause, edit.splices)
        if not errors_in(statement):
            changed = program._replace(text=edits.applied(program.text, edit.splices))
            line = program.text.count("\n", 0, clause.whole.start) + 1
            found.append(Mutant(changed, line, edit.kind, statement))
    return found
