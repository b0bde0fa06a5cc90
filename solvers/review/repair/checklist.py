"""Which of the model's requirements an encoding breaks, and which it is proved to keep."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from solvers.diagnosis.claim import Claim
from solvers.engine.budget import Budget
from solvers.engine.program import Program
from solvers.review.assignment import Assignment, Requirement
from solvers.review.feedback import judge
from solvers.review.model import as_instance
from solvers.review.proof.decision import Decision
from solvers.review.proof.prover import shared_prover
from solvers.review.repair.trials import Trial
from solvers.review.search.bounds import bound
from solvers.review.space import Size, spelt_size

_JUDGING = 30_000  # work, for one answer
_MOST_JUDGED = 2  # answers on one instance
_UNNAMED = re.compile(r"requirement \d+")


class Checklist(NamedTuple):
    """Each that is unmet has an answer that breaks it."""

    breaches: tuple[Claim, ...] = ()
    proofs: tuple[Claim, ...] = ()
    within: str = ""  # the sizes of those, in words

    @property
    def unmet(self) -> tuple[str, ...]:
        return tuple(claim.subject for claim in self.breaches)

    @property
    def met(self) -> tuple[str, ...]:
        return tuple(claim.subject for claim in self.proofs)


class RequirementCheck:
    """It names what is broken as the feedback does, by asking the same judge."""

    def __init__(self, assignment: Assignment, encoding: Program, budget: Budget) -> None:
        self._assignment, self._encoding, self._budget = assignment, encoding, budget
        self._breaches: dict[str, Claim] = {}

    def seen(self, trials: Sequence[Trial]) -> Checklist:
        """What its answers on these instances break."""
        for trial in trials:
            for answer in trial.extra[:_MOST_JUDGED]:
                self._judge(trial.test.instance.text, sorted(answer))
        return Checklist(tuple(self._breaches.values()))

    def proved(
        self, sizes: Sequence[Size], trial_of: Callable[[str], Trial | None], budget: Budget
    ) -> Checklist:
        """Also each requirement alone, on as many sizes as the budget covers.

        That no answer breaks one says nothing of a program that loses solutions, or on sizes at
        which the other requirements imply it. Then it is not called met.
        """
        assignment, encoding = self._assignment, self._encoding
        kept, telling, whole = list(assignment.requirements), set[Requirement](), True
        covered: list[Size] = []
        for size in sizes:
            prover = shared_prover(assignment, size)
            kept = [each for each in kept if each.words not in self._breaches]
            decisions = [prover.meets(encoding, each, budget) for each in kept]
            for decision in (each for each in decisions if each.result == "refuted"):
                self._confirm(decision, trial_of)
            loses = prover.loses(encoding, budget).result if whole and kept else "unknown"
            if budget.exhausted or not kept:
                whole = whole and loses != "refuted"
                break
            kept = [r for r, each in zip(kept, decisions, strict=True) if each.result == "proved"]
            whole = loses == "proved"
            covered.append(size)
            telling |= {r for r in kept if whole and r not in telling and prover.needs(r, budget)}
        # Several rules may have the same words.
        doubted = {r.words for r in assignment.requirements if r not in kept} | {*self._breaches}
        words = (r.words for r in kept if whole and r in telling and r.words not in doubted)
        met = tuple(each for each in dict.fromkeys(words) if not _UNNAMED.fullmatch(each))
        within = bound(assignment.required_space(), covered, assignment.noun) if met else ""
        proofs = (Claim("keeps", subject=each, values=(*map(spelt_size, covered),)) for each in met)
        return Checklist(tuple(self._breaches.values()), tuple(proofs), within)

    def _confirm(self, decision: Decision, trial_of: Callable[[str], Trial | None]) -> None:
        """An answer set that is never optimal is never printed, and so does no harm."""
        facts = self._assignment.required_space().instance(decision.size, decision.facts)
        if not self._assignment.settings.optimizing:
            self._judge(facts, decision.answer)
        elif trial := trial_of(facts):
            self.seen([trial])

    def _judge(self, facts: str, answer: Sequence[str]) -> None:
        self._budget.spend(_JUDGING)
        for words in judge.unmet(self._assignment, as_instance(facts), answer):
            self._breaches.setdefault(words, Claim("breaks", facts, tuple(answer), words))
