"""The search for the cheapest plan that passes every trial, by size of change."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import combinations

from solvers.engine.budget import Budget
from solvers.review.repair import additions, edits
from solvers.review.repair.edits import Edit
from solvers.review.repair.plans import Plan, Planner
from solvers.review.repair.trials import Bench

_MOST_ROOTS, _ROOTS_TO_COMPLETE, _ROOTS_TO_EDIT = 300, 12, 3
_MOST_EDITS, _BREADTH = 3, 3  # of a chain of edits
_PLAN = 100  # work, to write out the text of one
_PAIRED = 60  # edits, of which every two are tried together
# Other edits mend a harmful rule, if at all, by making it say nothing. Then it had better go.
_FINE = ("comparison", "bound", "number", "swap", "name")


class _Exhausted(Exception):
    pass


class PlanSearch:
    """`holds` takes a harder look at a text, and on a fault adds a trial to the bench."""

    def __init__(
        self, planner: Planner, bench: Bench, holds: Callable[[str], bool], budget: Budget
    ) -> None:
        self._planner, self._bench, self._holds, self._budget = planner, bench, holds, budget
        self.best: Plan | None = None
        self.finished = False
        self._ceiling = self._swap_ceiling = float("inf")
        self.others: list[Plan] = []  # they pass the trials too
        self.partial: list[Plan] = []  # they pass more of them than the program does
        self.coarse: list[Plan] = []  # they work by dropping and borrowing, and may be swaps

    def run(self) -> Iterator[str | Plan]:
        """What it is doing, and each plan that is better than the last."""
        with suppress(_Exhausted):
            yield from self._stages()
            self.finished = True

    def _stages(self) -> Iterator[str | Plan]:
        planner = self._planner
        yield "trying single edits"
        roots = self._roots()
        yield from self._first_of(roots)
        yield from self._completed([root for root in roots if root.changes])
        starts = [root for root in roots[:_ROOTS_TO_EDIT] if root.changes] + [Plan()]
        yield from self._first_of(start.plus(edit) for edit in planner.common for start in starts)
        yield from self._repeated(planner.common) if self.best is None else ()
        yield "dropping and adding rules"
        yield from self._completed([Plan()] if Plan() in roots else [])
        yield "trying edits together"
        for start in starts if self._is_coarse() else ():
            yield from self._chained(start, planner.common, _MOST_EDITS)
        yield "trying rarer edits"
        yield from self._first_of(start.plus(edit) for edit in planner.rare for start in starts)
        yield "trying edits in place of new rules"
        for improved in (self._refined, self._paired):
            for plan in sorted(filter(self._passes, self.coarse), key=planner.cost)[:_BREADTH]:
                yield from improved(plan) if self._is_coarse() else ()
        for start in starts if self._is_coarse() else ():
            yield from self._chained(start, planner.common + planner.rare, _MOST_EDITS - 1)

    def _is_coarse(self) -> bool:
        """Whether the best plan so far leaves room for one that keeps more of the program."""
        best = self.best
        return best is None or bool(best.loans or best.dropped)

    def _charge(self) -> None:
        self._budget.spend(_PLAN)
        if self._budget.exhausted:
            raise _Exhausted

    def _passes(self, plan: Plan) -> bool:
        self._charge()
        text = self._planner.text(plan)
        return text is not None and self._bench.passes(text)

    def _offered(self, plan: Plan) -> Iterator[Plan]:
        """The plainest form of the plan, if that is the best so far and holds."""
        planner = self._planner
        # What the trials let go may prove to be needed. Then there is a new trial.
        while self._passes(plan):
            least = _reduced(plan, self._plainer, self._passes)
            cost, swaps = planner.cost(least), planner.is_swap(least)
            if cost >= self._ceiling or (swaps and cost >= self._swap_ceiling):
                self.others.append(least)
            elif not self._holds(planner.text(least) or ""):
                continue
            elif swaps:  # it is no repair, but edits that start from it may lead to one
                self._swap_ceiling = cost
            else:
                self.others += [self.best] if self.best else []
                self.best, self._ceiling = least, cost
                yield least
            return

    def _plainer(self, plan: Plan) -> Iterator[Plan]:
        """Without a change, with a loan in its place, or without a rule that it only silenced."""
        planner, cost = self._planner, self._planner.cost(plan)
        for change in plan.changes:
            rest = plan.minus(change)
            if change.kind == "constraint":
                yield from map(rest.plus, additions.in_place(change, planner.rules))
            loans = (loan for loan in planner.lender.loans if loan not in plan.loans)
            for other in (rest, *(rest._replace(loans=(*rest.loans, loan)) for loan in loans)):
                if planner.price(other) < cost > planner.cost(other) and not planner.is_swap(other):
                    yield other
            fine = change.kind == "drop" or (change.kind in _FINE and not plan.loans)
            if len(change.touched) == 1 and not fine:
                kept = (each for each in plan.changes if each.touched != change.touched)
                drop = edits.drop(*change.touched)._replace(why=change.why)
                if not planner.is_swap(dropped := plan._replace(changes=(*kept, drop))):
                    yield dropped

    def _first_of(self, plans: Iterable[Plan]) -> Iterator[Plan]:
        for plan in plans:
            # One that costs just as much is no better, but it is another suspect.
            if self._planner.price(plan) <= self._ceiling:
                yield from self._offered(plan)

    def _roots(self) -> list[Plan]:
        """The ways to mend what is wrong on the face of it, the cheapest first."""
        roots = [Plan()]
        for cures in self._planner.flaws:
            plans = [root.plus(cure) for root in roots for cure in cures]
            plans += [] if any(cure.kind == "safety" for cure in cures) else roots
            cheapest: dict[str, tuple[int, Plan]] = {}
            for plan in sorted(plans, key=self._planner.price):
                self._charge()
                if (text := self._planner.text(plan)) and text not in cheapest:
                    cheapest[text] = self._planner.cost(plan), plan
            ranked = sorted(cheapest.values(), key=lambda pair: pair[0])
            roots = [plan for _, plan in ranked[:_MOST_ROOTS]]
        return roots

    def _completed(self, roots: list[Plan]) -> Iterator[Plan]:
        """Each root with as few rules dropped, and as few borrowed, as will do."""
        for index, root in enumerate(roots):
            trials = 0
            while trials != len(self._bench.trials):
                trials = len(self._bench.trials)
                for plan in self._sure(root, index < _ROOTS_TO_COMPLETE):
                    yield from self._settled(plan)

    def _sure(self, root: Plan, dropping: bool) -> list[Plan]:
        """With all of the model, and without the rules that stand in its way."""
        full = root._replace(loans=tuple(self._planner.lender.loans))
        if self._planner.floor(full) >= self._ceiling:
            return []
        if self._passes(full):
            return [full]
        # Definitions come back first, so that a wrong test is dropped and not left without them.
        rules = sorted(self._planner.rules, key=lambda rule: not rule.derives)
        drops = [edits.drop(rule) for rule in rules if rule not in root.dropped]
        enough = (plan for plan in map(full.plus, drops) if self._passes(plan))
        return (list(enough) or [full.plus(*drops)]) if dropping else []

    def _settled(self, plan: Plan) -> Iterator[Plan]:
        """Take from a plan all that it can do without."""
        while self._passes(plan):
            least = _reduced(plan, self._planner.lighter, self._passes)
            least = _reduced(least, self._planner.in_own_words, self._passes)
            yield from self._offered(least)
            if self._passes(least):
                self.coarse += [] if least in self.coarse else [least]
                return

    def _repeated(self, singles: Sequence[Edit]) -> Iterator[Plan]:
        """People make the same slip twice, once for rows and once for columns."""
        yield from self._chained(Plan(), singles, 1)
        for step in self.partial[:_BREADTH]:
            (made,) = step.changes
            twins = (e for e in singles if (e.words, e.cost) == (made.words, made.cost))
            yield from self._first_of(step.plus(edit) for edit in twins if edit is not made)

    def _chained(self, start: Plan, singles: Sequence[Edit], most: int) -> Iterator[Plan]:
        """Edits that each mend one trial more, and spoil none, until all are passed."""
        planner, steps = self._planner, list[Plan]()
        failing = [
            trial for trial in self._bench.trials if trial.symptom(planner.text(start) or "")
        ]
        wanted = failing[:1] + [trial for trial in self._bench.trials if trial not in failing]
        made = {change.words for change in start.changes}
        for edit in sorted(singles, key=lambda edit: edit.words not in made) if failing else ():
            plan = start.plus(edit)
            if planner.price(plan) >= self._ceiling or (text := planner.text(plan)) is None:
                continue
            self._charge()
            if not any(trial.symptom(text) for trial in wanted):
                yield from self._first_of([plan])
                steps += [] if self._passes(plan) else [plan]
        steps.sort(key=lambda plan: (self._failures(plan), planner.cost(plan)))
        self.partial += steps[:_BREADTH]
        for step in steps[:_BREADTH] if most > 1 else ():
            if self._is_coarse():
                yield from self._chained(step, singles, most - 1)

    def _failures(self, plan: Plan) -> int:
        text = self._planner.text(plan) or ""
        return sum(trial.symptom(text) is not None for trial in self._bench.trials)

    def _refined(self, plan: Plan) -> Iterator[Plan]:
        """Edits that each make a borrowed rule needless, or let a dropped one stay."""
        planner, dropped = self._planner, set(plan.dropped)
        singles = (edit for edit in planner.common + planner.rare if edit.kind != "drop")
        for edit in sorted(singles, key=lambda edit: dropped.isdisjoint(edit.touched)):
            if lighter := next(filter(self._passes, planner.lighter(_instead(plan, edit))), None):
                yield from self._settled(lighter)
                plan = min(plan, *self.coarse[-1:], plan, key=planner.cost)

    def _paired(self, plan: Plan) -> Iterator[Plan]:
        """Two edits of a rule that would have to go, or one of each of two such rules."""
        planner = self._planner
        singles = [edit for edit in planner.common + planner.rare if edit.kind != "drop"]
        own = [
            edit for edit in singles if len(edit.touched) == 1 and edit.touched[0] in plan.dropped
        ]
        if len(plan.dropped) > 1:  # each must at least be harmless
            own = [edit for edit in own if self._passes(_instead(plan, edit))]
        for one, two in combinations(own[:_PAIRED], 2):
            both = _instead(_instead(plan, one), two)
            if self._is_coarse() and (
                lighter := next(filter(self._passes, planner.lighter(both)), None)
            ):
                yield from self._settled(lighter)


def _reduced(
    plan: Plan, lesser: Callable[[Plan], Iterable[Plan]], passes: Callable[[Plan], bool]
) -> Plan:
    """Step to a lesser plan for as long as there is one that passes."""
    while (smaller := next(filter(passes, lesser(plan)), None)) is not None:
        plan = smaller
    return plan


def _instead(plan: Plan, edit: Edit) -> Plan:
    """The plan with this edit, in the place of dropping its rule if it did that."""
    drop = next((c for c in plan.changes if c.kind == "drop" and c.touched == edit.touched), None)
    return (plan.minus(drop) if drop else plan).plus(edit)
