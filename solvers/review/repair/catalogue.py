"""All the edits that may be made to one program, each list made when it is first needed."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations, permutations

from solvers.diagnosis.interface import Interface
from solvers.diagnosis.lint import lint
from solvers.diagnosis.statement import Statement
from solvers.diagnosis.syntax import spelt
from solvers.review.repair import edits, new_rules
from solvers.review.repair.cures import cures
from solvers.review.repair.edits import TOUCH, Edit
from solvers.review.repair.plans import Plan, Planner
from solvers.review.repair.single_edits import single_edits, vocabulary

_COMMON = TOUCH + 3  # the price up to which a mistake is a common one
_EDIT = 12  # work, to make one


class Catalogue:
    """The cheapest edits come first."""

    def __init__(self, planner: Planner) -> None:
        self._planner, tree, interface = planner, planner.tree, planner.interface
        known = vocabulary(tree.statements, interface.inputs, interface.sizes)
        unset = {name for each in lint(tree, interface, "unset-constant") for name in each.names}
        values = {*known.values, *interface.values} - unset
        self._names = known._replace(values=tuple(sorted(values)))

    @cached_property
    def cures(self) -> list[list[Edit]]:
        """For each finding of `lint`, the edits of which one may mend it."""
        found = list(cures(self._planner, self._names))
        self._planner.budget.spend(_EDIT * sum(map(len, found)))
        return found

    @cached_property
    def common(self) -> list[Edit]:
        """The single edits that are worth trying before any rule is dropped or borrowed."""
        edited = [edit for price, edit in self._priced if price <= _COMMON]
        return edited + list(new_rules.constraints(self._planner.tree, self._planner.interface))

    @cached_property
    def rare(self) -> list[Edit]:
        return [edit for price, edit in self._priced if price > _COMMON]

    @cached_property
    def _priced(self) -> list[tuple[int, Edit]]:
        planner, found = self._planner, list[Edit]()
        for statement in planner.tree:
            if planner.budget.exhausted:
                break
            own = single_edits(statement, self._names)
            own += [*new_rules.variants(statement, own)]
            own += new_rules.redefinitions(statement, planner.interface)
            planner.budget.spend(_EDIT * len(own))
            found += own
        found += new_rules.replacements(planner.rules, planner.interface, planner.model)
        found += _transpositions(planner.rules, planner.interface)
        return sorted(((planner.price(Plan((e,))), e) for e in found), key=lambda pair: pair[0])


def _transpositions(rules: Sequence[Statement], interface: Interface) -> Iterator[Edit]:
    """Two arguments of an input or an output, taken in the wrong order throughout."""
    for predicate in sorted(interface.inputs | interface.outputs):
        rows = [
            (r, atom.arguments) for r in rules for atom in r.atoms if atom.predicate == predicate
        ]
        words = f"The arguments of {spelt(predicate)} are in the wrong order."
        for pair in combinations(range(predicate[1]), 2) if rows[1:] else ():
            places = [(r, row[a], row[b].text) for r, row in rows for a, b in permutations(pair)]
            yield edits.everywhere(places, 2, words)._replace(kind="swap")
