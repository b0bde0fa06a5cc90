"""One size, by whichever means decides it. This runs in the caller's process, without clingo."""

from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from solvers.base.lazy import lazy
from solvers.engine.budget import Budget
from solvers.review.audit import Audit, Limit, probes
from solvers.review.instances.identity import telling_facts
from solvers.review.proof.decision import OUT_OF_TIME, REFUSED, SLOW, STUCK, Decision
from solvers.review.search.counterexample import Counterexample
from solvers.review.space import Instance, Size

if TYPE_CHECKING:
    from solvers.review.proof import jobs
else:
    jobs = lazy("solvers.review.proof.jobs")

_FEW = 1000  # instances, up to which a size can be gone through one by one
_TRIAL = 10  # of them, to see whether the budget will do
_CANDIDATES = 12  # at one size, for each way to prune
_SHRINKING = 2  # seconds


class SizeResult(NamedTuple):
    """A refuted size comes with its counterexample: shrunk and confirmed, but not explained."""

    decision: Decision
    find: Counterexample | None = None
    stuck: Instance | None = None  # one on which the encoding may not finish


def attempt(audit: Audit, size: Size, budget: Budget) -> SizeResult:
    """By the prover, else by a hunt, else instance by instance."""
    result = proof(audit, size, budget)
    for means in (hunt, one_by_one):
        if result.decision.result == "unknown" and not result.stuck:
            result = means(audit, size, budget) or result
    return result


def proof(audit: Audit, size: Size, budget: Budget) -> SizeResult:
    """If clingo refuses the encoding, the counterexample's verdict holds the errors."""
    decision = _symbolically(audit, size, budget)
    if decision.result == "refuted":
        suspect = Instance(size, decision.facts)
        if find := audit.shrunk(suspect, budget.another(_SHRINKING), decision.answer):
            other = None if audit.may_show(find) else hunt(audit, size, budget)
            return other if other and other.find else SizeResult(decision, find)
        why = (
            f"some {audit.assignment.noun} may have a wrong answer, but no run of clingo showed it"
        )
        return SizeResult(Decision(size, "unknown", why))
    if decision.why == REFUSED.format("the encoding"):
        with suppress(Limit):
            first = audit.call(probes.first)
            if find := first and audit.confirmed(first):
                return SizeResult(Decision(size, "refuted"), find)
    hard = None if decision.hard is None else Instance(size, decision.hard)
    return SizeResult(decision, stuck=hard)


def _symbolically(audit: Audit, size: Size, budget: Budget) -> Decision:
    why = OUT_OF_TIME
    try:
        if not budget.exhausted:
            return audit.spending(budget, jobs.decide, audit.encoding, size)
    except Limit as limit:  # solving stops by itself, so this was the grounder
        why = SLOW if limit.reason == "time" else f"with the facts left open, {limit.message}"
    return Decision(size, "unknown", why)


def hunt(audit: Audit, size: Size, budget: Budget) -> SizeResult | None:
    """Run clingo where the prover sees a fault once it leaves out what it cannot translate."""
    if budget.exhausted:
        return None
    try:
        job = jobs.candidates, audit.encoding, size, _CANDIDATES
        candidates = audit.spending(budget.part(0.6), *job)
    except Limit:
        return None
    # A twin of a secret test counts only if there is no other.
    candidates.sort(key=lambda each: telling_facts(audit.assignment, each.facts) in audit.avoid)
    for facts, _, answer in candidates:
        suspect = Instance(size, facts)
        try:
            found = audit.examined(suspect, answer, budget)
        except Limit:
            return _stuck(suspect)
        if found.verdict.stop:
            return _stuck(suspect)
        if found.verdict.shows_fault:
            find = audit.shrunk(suspect, budget.another(_SHRINKING), answer) or found
            return SizeResult(Decision(size, "refuted", facts=facts), find)
        if budget.exhausted:
            break
    return None


def one_by_one(audit: Audit, size: Size, budget: Budget) -> SizeResult | None:
    """Comparing all answer sets on every instance is a proof too, whatever a program is made of."""
    try:
        instances = None if budget.exhausted else audit.surveyed(size, _FEW, budget)[1]
    except Limit:
        return None
    if instances is None:
        return None
    allowed, proved = budget.seconds, True
    for done, instance in enumerate(instances):
        used = allowed - budget.seconds
        if budget.exhausted or (done >= _TRIAL and used * len(instances) / done > allowed):
            return None
        seconds = min(2 * audit.seconds, budget.runaway)
        try:
            seen = audit.spending(budget, jobs.scrutinise, audit.encoding, instance, most=seconds)
        except Limit as limit:
            hurried = limit.reason == "time" and seconds < audit.seconds
            return None if hurried else _stuck(instance)
        if seen == "stuck":
            return _stuck(instance)
        if seen == "wrong" and (find := audit.shrunk(instance, budget.another(_SHRINKING))):
            return SizeResult(Decision(size, "refuted", facts=instance.atoms), find)
        proved = proved and seen == "right"
    return SizeResult(Decision(size, "proved")) if proved else None


def _stuck(instance: Instance) -> SizeResult:
    return SizeResult(Decision(instance.size, "unknown", STUCK), stuck=instance)
