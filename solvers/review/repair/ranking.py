"""The suspects, the likeliest first: by the repair if there is one, and else by experiment."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from solvers.base.errors import Place
from solvers.diagnosis.finding import Cure, Finding
from solvers.diagnosis.span import Span
from solvers.diagnosis.splices import Splice, applied, put
from solvers.diagnosis.statement import Statement
from solvers.diagnosis.syntax import spelt
from solvers.review.repair import edits
from solvers.review.repair.borrowing import ModelRule
from solvers.review.repair.catalogue import Catalogue
from solvers.review.repair.edits import Edit
from solvers.review.repair.fault_finder import FaultFinder
from solvers.review.repair.plans import Plan, Planner
from solvers.review.repair.report import HELPS_MEND, MENDS, PASSES, change_of
from solvers.review.repair.trials import Trial

_MOST = 3
_MOST_OTHERS = 12  # plans, among which to look for further suspects


def first_three(suspects: Iterable[Finding]) -> tuple[Finding, ...]:
    """Each place once."""
    found: dict[Place, Finding] = {}
    for suspect in suspects:
        found.setdefault(suspect.span.place, suspect)
        if len(found) == _MOST:
            break
    return tuple(found.values())


class Ranking:
    """Words for the plans of one program."""

    def __init__(self, planner: Planner, catalogue: Catalogue, finder: FaultFinder) -> None:
        self._planner, self._catalogue = planner, catalogue
        self._bench, self._is_plausible = finder.bench, finder.is_plausible

    def by_repair(self, best: Plan, others: Iterable[Plan]) -> tuple[Finding, ...]:
        """The places that the repair changes, then those that would do instead."""
        touched = {rule for edit in best.edits for rule in edit.touched or [None]}
        own = list(self._places(best, HELPS_MEND if best.borrowed or len(touched) > 1 else MENDS))
        lines, missing = (
            [s for s in own if (s.span.line is None) == flag] for flag in (False, True)
        )
        lines = list(first_three([*_merged(lines), *self._superseded(best)]))
        about = (self._at(c.about, *_completes(c)) for c in best.edits if c.about)
        guessing = self._planner.guesses(best) or any(taken.is_bound for taken in best.borrowed)
        bounded = self._guesses() if guessing else ()
        near = [plan for plan in others if len(plan.edits) + len(plan.borrowed) == 1]
        instead = (
            suspect._replace(
                message="Or a change here." if suspect.span.line else "Or a rule is missing."
            )
            for plan in sorted(near, key=self._planner.cost)[:_MOST_OTHERS]
            if self._is_plausible(self._planner.text(plan) or "")
            for suspect in self._places(plan, "")
        )
        return first_three(chain(lines[:2], _merged(missing), lines[2:], about, bounded, instead))

    def by_reading(self) -> Iterator[Finding]:
        """What `lint` finds."""
        idle = self._planner.idle(Plan())
        for cures in self._catalogue.cures:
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
    ) -> tuple[Finding, ...]:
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
            lacking = [self._absent(why)]
        in_the_way = (suspect for trial in failing[:2] for suspect in self._rejecting(trial))
        return first_three(chain(self.by_reading(), whole, in_the_way, hindering, parts, lacking))

    def _rejecting(self, trial: Trial) -> Iterator[Finding]:
        """The rules, or their bounds, whose removal restores a missing answer."""
        planner, restoring = self._planner, list[tuple[int, Finding]]()
        lost = trial.lost(planner.code, planner.interface.outputs)
        # Without a definition, its constraint is void too. So the constraint is the nearer cause.
        for rule in sorted(planner.rules, key=lambda rule: bool(rule.derives)) if lost else ():
            splices, what = edits.drop(rule).splices, "this rule"
            for braces in (braces for braces in rule.braces if braces.is_choice):
                splices, what = (put(braces.whole, braces.core.text),), "these bounds"
            left = trial.lost(applied(planner.code, splices), planner.interface.outputs)
            if lost and left is not None and lost - left:
                why = f"Without {what}, a solution that is now lost comes back."
                restoring.append((len(left), self._at(rule, why)))
        return (suspect for _, suspect in sorted(restoring, key=lambda pair: pair[0]))

    def _places(self, plan: Plan, why: str) -> Iterator[Finding]:
        for edit in plan.edits:
            if edit.kind == "drop" and plan.borrowed:
                edit = edit._replace(words="Write it anew.")
            if not (edit.kind != "drop" and set(edit.touched) & set(plan.dropped)):
                yield from self._of(edit, why)
        if plan.borrowed:
            yield self._missing(plan.borrowed)

    def _of(self, edit: Edit, why: str) -> Iterator[Finding]:
        for statement in edit.touched:
            yield self._at(statement, edit.why or why, edit.words, edit.splices)
        if not edit.touched:
            words = edit.words
            if edit.kind == "variant" and edit.about:
                line = self._at(edit.about, "").span.line
                words = f"It is much like that of line {line}, for a case which that leaves out."
            yield self._absent(f"A rule is missing. {edit.why}".strip(), words)

    def _missing(self, borrowed: Iterable[ModelRule]) -> Finding:
        wanted = dict.fromkeys(taken.requirement for taken in borrowed if taken.requirement)
        change = f"Add one to make sure of this: {'; '.join(wanted)}." if wanted else ""
        return self._absent("A rule is missing.", change)

    def _superseded(self, best: Plan) -> Iterator[Finding]:
        """The student's own attempts at what the borrowed rules do."""
        if not best.borrowed:
            return
        planner = self._planner
        for rule in planner.idle(best):
            if rule.uses and (
                rule.kind == "constraint" or rule.derives & planner.interface.outputs
            ):
                yield self._at(rule, "This rule can have no effect.", "Write it anew.")
        own = best._replace(borrowed=())
        kinds = {taken.statement.kind for taken in best.borrowed if not taken.is_bound}
        for rule in planner.rules:
            drop, attempt = (
                edits.drop(rule),
                not rule.derives or rule.derives & planner.interface.outputs,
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

    def _guesses(self) -> Iterator[Finding]:
        for rule in self._planner.rules:
            for output in sorted(rule.derives & self._planner.interface.outputs):
                yield self._at(rule, f"Or this rule guesses {spelt(output)} in the wrong way.")

    def _at(
        self, rule: Statement, why: str, change: str = "", splices: Iterable[Splice] = ()
    ) -> Finding:
        """The span is that of the text which the splices replace, or else the whole rule."""
        start, end, _ = rule.whole
        cuts = [s for s in splices if start <= s.start < end and s.start < s.end]
        if cuts:
            start, end = min(s.start for s in cuts), max(s.end for s in cuts)
        return _suspect(self._planner.tree.span(rule, start, end), why, change)

    def _absent(self, why: str, change: str = "") -> Finding:
        return _suspect(Span(self._planner.tree.program.name), why, change)


def _suspect(span: Span, why: str, change: str) -> Finding:
    """Its cure is in words alone, since the new text of an edit may come from the model."""
    return Finding("suspect", why, span=span, cures=(Cure(change),) if change else ())


def _merged(suspects: Iterable[Finding]) -> Iterable[Finding]:
    """One for each place, with all that is to change there."""
    found: dict[Place, Finding] = {}
    for suspect in suspects:
        first = found.setdefault(suspect.span.place, suspect)
        if change_of(suspect) not in change_of(first):
            found[suspect.span.place] = first._replace(cures=first.cures + suspect.cures)
    return found.values()


def _completes(edit: Edit) -> tuple[str, str]:
    if edit.kind == "variant":
        return "Or this rule should cover that case too.", ""
    return "This is the rule that needs it.", ""
