"""The one loop over the passes, which keeps the cheapest plan that holds."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from math import inf
from typing import NamedTuple

from solvers.review.repair import edits, new_rules
from solvers.review.repair.catalogue import Catalogue
from solvers.review.repair.plans import Plan, Planner
from solvers.review.repair.report import Tally
from solvers.review.repair.trials import Bench, Trial

_MOST_CURED, _CURED_TO_EDIT = 300, 3
_PLAN = 20  # work, to write out the text of one and look it up
_SPARED = 1 / 6  # of the budget, once there is a repair: to confirm it matters more than to trim it
# Other edits mend a harmful rule, if at all, by making it say nothing. Then it had better go.
_FINE = ("comparison", "bound", "number", "swap", "name")


class Pass(NamedTuple):
    """One way to come by plans. Each is judged before the next is asked for."""

    name: str
    doing: str  # for the progress line
    plans: Callable[["PlanSearch"], Iterable[Plan]]


class _Exhausted(Exception):
    pass


class PlanSearch:
    """`holds` takes a harder look at a text, and on a fault adds a trial to the bench."""

    def __init__(
        self, planner: Planner, catalogue: Catalogue, bench: Bench, holds: Callable[[str], bool]
    ) -> None:
        self.planner, self.catalogue, self.bench, self._holds = planner, catalogue, bench, holds
        self.best: Plan | None = None
        self.ceiling = self._swap_ceiling = inf  # the cost of the best, and of the cheapest swap
        self.finished = False
        self.others: list[Plan] = []  # they pass the trials too
        self.partial: list[Plan] = []  # they pass more of them than the program does
        self.coarse: list[Plan] = []  # they work by dropping and borrowing, and may be swaps
        self._tried, self._running, self._winner = Counter[str](), "", ""

    def run(self, passes: Sequence[Pass]) -> Iterator[str | Plan]:
        """What it is doing, and each plan that is better than the last, until the budget ends."""
        with suppress(_Exhausted):
            for name, doing, plans in passes:
                self._running = name
                yield doing
                for plan in plans(self):
                    yield from self._judged(plan)
            self.finished = True

    @property
    def tallies(self) -> tuple[Tally, ...]:
        """For each pass that tried anything."""
        best = self.best or Plan()
        kinds = sorted({edit.kind for edit in best.edits}) + ["borrowed"] * bool(best.borrowed)
        return tuple(
            Tally(name, tried, tuple(kinds) if name == self._winner else ())
            for name, tried in self._tried.items()
        )

    @property
    def is_coarse(self) -> bool:
        """Whether the best plan so far leaves room for one that keeps more of the program."""
        return self.best is None or bool(self.best.borrowed or self.best.dropped)

    @cached_property
    def cured(self) -> list[Plan]:
        """The ways to mend all that `lint` finds, or some of it, the cheapest first."""
        planner, found = self.planner, [Plan()]
        for cures in self.catalogue.cures:
            plans = [plan.plus(cure) for plan in found for cure in cures]
            plans += [] if any(cure.kind == "safety" for cure in cures) else found
            cheapest: dict[str, tuple[int, Plan]] = {}
            for plan in sorted(plans, key=planner.price):
                if (text := self._text(plan)) and text not in cheapest:
                    cheapest[text] = planner.cost(plan), plan
            ranked = sorted(cheapest.values(), key=lambda pair: pair[0])
            found = [plan for _, plan in ranked[:_MOST_CURED]]
        return found

    @property
    def starts(self) -> list[Plan]:
        """What further edits are added to: the best of those, and the program as it is."""
        return [plan for plan in self.cured[:_CURED_TO_EDIT] if plan.edits] + [Plan()]

    def affordable(self, plans: Iterable[Plan]) -> Iterator[Plan]:
        """One that costs just as much as the best is no better, but it is another suspect."""
        return (plan for plan in plans if self.planner.price(plan) <= self.ceiling)

    def passes(self, plan: Plan, trials: Iterable[Trial] | None = None) -> bool:
        """Whether it passes these trials, by default all."""
        text = self._text(plan)
        self._tried[self._running] += 1
        if text is None:
            return False
        return (
            self.bench.passes(text) if trials is None else not any(t.symptom(text) for t in trials)
        )

    def failed(self, plan: Plan) -> list[Trial]:
        """The trials that it does not pass."""
        text = self._text(plan) or ""
        return [trial for trial in self.bench.trials if trial.symptom(text)]

    def reduced(self, plan: Plan, lesser: Callable[[Plan], Iterable[Plan]]) -> Plan:
        """Step to a lesser plan for as long as there is one that passes."""
        while (smaller := next(filter(self.passes, lesser(plan)), None)) is not None:
            plan = smaller
        return plan

    def _text(self, plan: Plan) -> str | None:
        """Every pass comes by here for each plan, so this is where the search ends."""
        budget = self.planner.budget
        budget.spend(_PLAN)
        if budget.exhausted or (self.best and budget.seconds < _SPARED * budget.bought):
            raise _Exhausted
        return self.planner.text(plan)

    def _judged(self, plan: Plan) -> Iterator[Plan]:
        """The plainest form of the plan, if that is the best so far and holds."""
        planner = self.planner
        # What the trials let go may prove to be needed. Then there is a new trial.
        while self.passes(plan):
            least = self.reduced(plan, self._plainer)
            cost, swaps = planner.cost(least), planner.is_swap(least)
            if cost >= self.ceiling or (swaps and cost >= self._swap_ceiling):
                self.others.append(least)
            elif not self._holds(planner.text(least) or ""):
                continue
            elif swaps:  # it is no repair, but edits that start from it may lead to one
                self._swap_ceiling = cost
            else:
                self.others += [self.best] if self.best else []
                self.best, self.ceiling, self._winner = least, cost, self._running
                yield least
            return

    def _plainer(self, plan: Plan) -> Iterator[Plan]:
        """Without an edit, with a borrowed rule in its place, or without a rule it silenced."""
        planner, cost = self.planner, self.planner.cost(plan)
        for edit in plan.edits:
            rest = plan.minus(edit)
            if edit.kind == "constraint":
                yield from map(rest.plus, new_rules.in_place(edit, planner.rules))
            more = (rule for rule in planner.model.rules if rule not in plan.borrowed)
            for other in (rest, *(rest._replace(borrowed=(*rest.borrowed, rule)) for rule in more)):
                if planner.price(other) < cost > planner.cost(other) and not planner.is_swap(other):
                    yield other
            fine = edit.kind == "drop" or (edit.kind in _FINE and not plan.borrowed)
            if len(edit.touched) == 1 and not fine:
                kept = (each for each in plan.edits if each.touched != edit.touched)
                drop = edits.drop(*edit.touched)._replace(why=edit.why)
                if not planner.is_swap(dropped := plan._replace(edits=(*kept, drop))):
                    yield dropped
