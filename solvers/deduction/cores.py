"""Where no chain of single rules helps: the fewest rules that clingo can find against a bound."""

from collections.abc import Sequence

from solvers.core.proofs import Bound, Name, Proof
from solvers.deduction import search
from solvers.deduction.inquiry import Inquiry
from solvers.deduction.state import State
from solvers.deduction.switches import Switches

_CORES = 24  # suppositions for which clingo is asked for a core
_SHRUNK = 4  # and the smallest of those cores, which are made minimal
_CONFLICTS = 1_000  # for each; a core that takes more is seldom small
_SHRINKABLE = 100  # rules; a larger core seldom shrinks to one that can be told
_TELLABLE = 30  # rules
_READABLE = 20  # rules; with more, nobody asks whether each earlier step is needed


class Cores:
    """Keeps each core until one of its rules has more to go on."""

    def __init__(self, case: Inquiry, state: State) -> None:
        self._case, self._state, self._mark = case, state, 0
        self._switches = Switches(case.book)  # with all that is known built in
        self._live = case.book.rules  # the rules that have an unknown left to speak of
        self._cores: dict[Bound, list[Name]] = {}
        self._minimal: set[Bound] = set()
        self._untellable: set[Bound] = set()  # even with side cases

    def simplest(self, candidates: Sequence[Bound], at_any_cost: bool) -> Proof | None:
        """A refutation of one of these, none of which any solution meets.

        Unless `at_any_cost`, it is the first that can be followed, and there may be none.
        """
        self._catch_up()
        cores = self._cores
        new = [supposed for supposed in candidates if supposed not in cores]
        if (room := _CORES - len(cores)) > 0:
            for supposed in new[:: 1 + len(new) // room]:
                self._find(supposed, _CONFLICTS)
        if at_any_cost and not cores:
            self._find(new[0], None)
        smallest = sorted(cores, key=lambda supposed: len(cores[supposed]))[:_SHRUNK]
        few = [supposed for supposed in smallest if len(cores[supposed]) <= _SHRINKABLE]
        if at_any_cost:
            proofs = map(self._proof, few or smallest[:1])
            best = min(proofs, key=lambda proof: (not proof.lines, proof.effort))
        else:
            best = next((p for p in map(self._proof, few) if len(p.rules) <= _TELLABLE), None)
        return best._replace(givens=self._givens(best)) if best and not best.lines else best

    def _find(self, supposed: Bound, conflicts: int | None) -> None:
        if core := self._switches.ask([supposed, *self._live], conflicts).core:
            self._cores[supposed] = [claim for claim in core if isinstance(claim, Name)]

    def _proof(self, supposed: Bound) -> Proof:
        if supposed not in self._minimal:
            self._cores[supposed], _ = self._switches.shrink(self._cores[supposed], [supposed])
            self._minimal.add(supposed)
        rules = self._cores[supposed]
        if supposed not in self._untellable:
            if proof := search.argue(self._state, supposed, rules):
                return proof
            self._untellable.add(supposed)
        return Proof(supposed, (), (), tuple(rules))

    def _givens(self, proof: Proof) -> tuple[Bound, ...]:
        assert proof.supposed
        switches, fixed = self._case.switches, [proof.supposed, *proof.rules]
        core = switches.ask([*fixed, *self._state.bounds()]).core or []
        used = [claim for claim in core if isinstance(claim, Bound) and claim != proof.supposed]
        return tuple(used if len(proof.rules) > _READABLE else switches.shrink(used, fixed)[0])

    def _catch_up(self) -> None:
        state, sides = self._state, self._case.book.sides
        changed, self._mark = state.changed(self._mark), len(state.trail)
        undecided = set(state.undecided())

        def meets(rule: Name, unknowns: set[int]) -> bool:
            return not unknowns.isdisjoint(sides[rule][0].unknowns)

        spent = {rule for rule in self._live if rule in sides and not meets(rule, undecided)}
        self._live = [rule for rule in self._live if rule not in spent]
        moved = ((unknown, side) for unknown in sorted(changed) for side in (True, False))
        bounds = [state.bound(*side) for side in moved if state.has_moved(*side)]
        self._switches.fix([*bounds, *sorted(spent)])
        self._cores = {
            supposed: rules
            for supposed, rules in self._cores.items()
            if not state.decides(supposed)
            and not any(meets(rule, changed) for rule in rules if rule in sides)
        }
        self._minimal.intersection_update(self._cores)
        self._untellable.intersection_update(self._cores)
