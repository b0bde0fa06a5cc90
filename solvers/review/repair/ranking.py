"""The suspects, the likeliest first: by the repair if there is one, and else by experiment."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from solvers.base.words import excerpt
from solvers.diagnosis.outline import Clause
from solvers.diagnosis.syntax import spelt
from solvers.engine.program import Program
from solvers.review.repair import edits
from solvers.review.repair.borrowing import Loan
from solvers.review.repair.edits import Edit, Splice
from solvers.review.repair.fault_finder import FaultFinder
from solvers.review.repair.plans import Plan, Planner
from solvers.review.repair.report import HELPS_MEND, MENDS, PASSES, Suspect
from solvers.review.repair.trials import Trial

_MOST = 3
_MOST_OTHERS = 12  # plans, among which to look for further suspects
_QUOTE_WIDTH = 200


def first_three(suspects: Iterable[Suspect]) -> tuple[Suspect, ...]:
    """Each place once."""
    found: dict[tuple[str, int | None], Suspect] = {}
    for suspect in suspects:
        found.setdefault((suspect.file, suspect.line), suspect)
        if len(found) == _MOST:
            break
    return tuple(found.values())


class Ranking:
    """Words for the plans of one program."""

    def __init__(self, program: Program, planner: Planner, finder: FaultFinder) -> None:
        self._program, self._planner = program, planner
        self._bench, self._is_plausible = finder.bench, finder.is_plausible

    def by_repair(self, best: Plan, others: Iterable[Plan]) -> tuple[Suspect, ...]:
        """The places that the repair changes, then those that would do instead."""
        touched = {rule for change in best.changes for rule in change.touched or [None]}
        own = list(self._places(best, HELPS_MEND if best.loans or len(touched) > 1 else MENDS))
        lines, missing = ([s for s in own if (s.line is None) == flag] for flag in (False, True))
        lines = list(first_three([*_merged(lines), *self._superseded(best)]))
        about = (self._at(c.about, *_completes(c)) for c in best.changes if c.about)
        guessing = self._planner.guesses(best) or any(loan.is_bound for loan in best.loans)
        bounded = self._guesses() if guessing else ()
        near = [plan for plan in others if len(plan.changes) + len(plan.loans) == 1]
        instead = (
            suspect._replace(why="Or a change here." if suspect.line else "Or a rule is missing.")
            for plan in sorted(near, key=self._planner.cost)[:_MOST_OTHERS]
            if self._is_plausible(self._planner.text(plan) or "")
            for suspect in self._places(plan, "")
        )
        return first_three(chain(lines[:2], _merged(missing), lines[2:], about, bounded, instead))

    def by_reading(self) -> Iterator[Suspect]:
        """What is wrong on the face of it."""
        idle = self._planner.idle(Plan())
        for cures in self._planner.flaws:
            cure = cures[0]
            if cure.kind in ("name", "definition") and not {*cure.touched, cure.about} & set(idle):
                continue
            if cure.kind == "name" and cures[1:]:  # which cure is right, only a repair tells
                cure = cure._replace(words="Define it, or correct the name.")
            yield from islice(self._of(cure, ""), 1)

    def by_trial(
        self,
        passing: Iterable[Plan] = (),
        partial: Iterable[Plan] = (),
        coarse: Iterable[Plan] = (),
    ) -> tuple[Suspect, ...]:
        """With no repair: plans that pass the trials or some of them, and rules in the way."""
        code, planner = self._planner.code, self._planner
        failing = [trial for trial in self._bench.trials if trial.symptom(code)]
        whole = (
            suspect
            for plan in sorted(passing, key=planner.cost)[:_MOST_OTHERS]
            if self._is_plausible(planner.text(plan) or "")
            for suspect in self._places(plan, PASSES)
        )
        hindering = (
            self._at(rule, "Even with the missing rules, this one would spoil the answers.")
            for plan in sorted(coarse, key=planner.cost)
            if self._bench.passes(planner.text(plan) or "")
            for rule in plan.dropped
        )
        helps = "With a change here, it passes an instance that it now fails."
        parts = (suspect for plan in partial for suspect in self._places(plan, helps))
        lacking = []
        if any(trial.symptom(code) == "extra" for trial in failing):
            why = "A rule may be missing: nothing rejects the wrong answer."
            lacking = [Suspect(self._program.name, None, why)]
        in_the_way = (suspect for trial in failing[:2] for suspect in self._rejecting(trial))
        return first_three(chain(self.by_reading(), whole, in_the_way, hindering, parts, lacking))

    def _rejecting(self, trial: Trial) -> Iterator[Suspect]:
        """The rules, or their bounds, whose removal restores a missing answer."""
        planner, restoring = self._planner, list[tuple[int, Suspect]]()
        lost = trial.lost(planner.code, planner.face.outputs)
        # Without a definition, its constraint is void too. So the constraint is the nearer cause.
        for rule in sorted(planner.rules, key=lambda rule: bool(rule.derives)) if lost else ():
            splices, what = edits.drop(rule).splices, "this rule"
            for braces in (braces for braces in rule.braces if braces.is_choice):
                splices, what = (edits.put(braces.whole, braces.core.text),), "these bounds"
            left = trial.lost(edits.applied(planner.code, splices), planner.face.outputs)
            if lost and left is not None and lost - left:
                why = f"Without {what}, a solution that is now lost comes back."
                restoring.append((len(left), self._at(rule, why)))
        return (suspect for _, suspect in sorted(restoring, key=lambda pair: pair[0]))

    def _places(self, plan: Plan, why: str) -> Iterator[Suspect]:
        for change in plan.changes:
            if change.kind == "drop" and plan.loans:
                change = change._replace(words="Write it anew.")
            if not (change.kind != "drop" and set(change.touched) & set(plan.dropped)):
                yield from self._of(change, why)
        if plan.loans:
            yield self._missing(plan.loans)

    def _of(self, change: Edit, why: str) -> Iterator[Suspect]:
        for clause in change.touched:
            yield self._at(clause, change.why or why, change.words, change.splices)
        if not change.touched:
            words = change.words
            if change.kind == "variant" and change.about:
                line = self._at(change.about, "").line
                words = f"It is much like that of line {line}, for a case which that leaves out."
            yield Suspect(
                self._program.name, None, f"A rule is missing. {change.why}".strip(), "", words
            )

    def _missing(self, loans: Iterable[Loan]) -> Suspect:
        wanted = dict.fromkeys(loan.requirement for loan in loans if loan.requirement)
        change = f"Add one to make sure of this: {'; '.join(wanted)}." if wanted else ""
        return Suspect(self._program.name, None, "A rule is missing.", "", change)

    def _superseded(self, best: Plan) -> Iterator[Suspect]:
        """The student's own attempts at what the borrowed rules do."""
        if not best.loans:
            return
        planner = self._planner
        for rule in planner.idle(best):
            if rule.uses and (rule.kind == "constraint" or rule.derives & planner.face.outputs):
                yield self._at(rule, "This rule can have no effect.", "Write it anew.")
        own = best._replace(loans=())
        kinds = {loan.clause.kind for loan in best.loans if not loan.is_bound}
        for rule in planner.rules:
            drop, attempt = (
                edits.drop(rule),
                not rule.derives or rule.derives & planner.face.outputs,
            )
            if (
                rule.kind in kinds
                and attempt
                and self._bench.passes(planner.text(best.plus(drop)) or "")
            ):
                texts = [planner.text(plan) or "" for plan in (own, own.plus(drop))]
                if any(trial.differ(*texts) for trial in self._bench.trials):
                    why = "This rule is too weak: a right one in its place would do its work too."
                    yield self._at(rule, why, "Write it anew.")

    def _guesses(self) -> Iterator[Suspect]:
        for rule in self._planner.rules:
            for output in sorted(rule.derives & self._planner.face.outputs):
                yield self._at(rule, f"Or this rule guesses {spelt(output)} in the wrong way.")

    def _at(
        self, clause: Clause, why: str, change: str = "", splices: Iterable[Splice] = ()
    ) -> Suspect:
        """In a rule of several lines, the line is that of the edit."""
        start, end, text = clause.whole
        offset = min(
            (s.start for s in splices if start <= s.start < end and s.start < s.end), default=start
        )
        name, line, _ = self._program.place_at(offset)
        return Suspect(name, line, why, excerpt(" ".join(text.split()), _QUOTE_WIDTH), change)


def _merged(suspects: Iterable[Suspect]) -> Iterable[Suspect]:
    """One for each place, with all that is to change there."""
    found: dict[tuple[str, int | None], Suspect] = {}
    for suspect in suspects:
        first = found.setdefault((suspect.file, suspect.line), suspect)
        if suspect.change not in first.change:
            change = f"{first.change} {suspect.change}".strip()
            found[suspect.file, suspect.line] = first._replace(change=change)
    return found.values()


def _completes(change: Edit) -> tuple[str, str]:
    if change.kind == "variant":
        return "Or this rule should cover that case too.", ""
    return "This is the rule that needs it.", ""
