"""One size, by whichever means decides it. This runs in the caller's process, without clingo."""

import time
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from solvers.base.errors import Stopped
from solvers.base.lazy import lazy
from solvers.engine.faults import MachineFault
from solvers.engine.worker import Limits
from solvers.review.audit import Audit, Limit, probes
from solvers.review.counterexample import Counterexample
from solvers.review.proof.decision import OUT_OF_TIME, REFUSED, STUCK, Decision
from solvers.review.space import Instance, Size

if TYPE_CHECKING:
    from solvers.review.proof import jobs
else:
    jobs = lazy("solvers.review.proof.jobs")

_FEW = 1000  # instances, up to which a size can be gone through one by one
_TRIAL = 10  # of them, to see whether the time will do
_GRACE = 0.5  # seconds for a job to stop by itself
_SHRINKING = 2  # seconds


class SizeResult(NamedTuple):
    """A refuted size comes with its counterexample: shrunk and confirmed, but not explained."""

    decision: Decision
    find: Counterexample | None = None


def attempt(audit: Audit, size: Size, seconds: float, singly: bool = True) -> SizeResult:
    """With `singly`, a size that the prover cannot decide may be run instance by instance.

    If clingo refuses the encoding, the counterexample's verdict holds the errors.
    """
    deadline = time.monotonic() + seconds
    decision = _symbolically(audit, size, seconds)
    if decision.result == "proved":
        return SizeResult(decision)
    if decision.result == "refuted":
        if find := audit.shrunk(Instance(size, decision.facts), _SHRINKING):
            return SizeResult(decision, find)
        why = (
            f"some {audit.assignment.noun} may have a wrong answer, but no run of clingo showed it"
        )
        decision = Decision(size, "unknown", why)
    with suppress(Limit):
        if decision.why == REFUSED.format("the encoding"):
            first = audit.call(probes.first)
            if find := first and audit.confirmed(first):
                return SizeResult(Decision(size, "refuted"), find)
        if singly and (result := _one_by_one(audit, size, deadline)):
            return result
    return SizeResult(decision)


def _symbolically(audit: Audit, size: Size, seconds: float) -> Decision:
    if seconds <= 0:
        return Decision(size, "unknown", OUT_OF_TIME)
    limits = Limits(seconds + _GRACE, audit.assignment.settings.megabytes)
    job = audit.assignment, audit.encoding, size, seconds
    try:
        return audit.worker.call(jobs.decide, *job, limits=limits)
    except MachineFault:
        raise
    except Stopped as stop:  # solving stops by itself, so this was the grounder
        if stop.reason == "time":
            return Decision(size, "unknown", OUT_OF_TIME)
        return Decision(size, "unknown", f"with the facts left open, {stop}")


def _one_by_one(audit: Audit, size: Size, deadline: float) -> SizeResult | None:
    """Running every instance is a proof too, whatever the encoding is made of."""
    if (
        time.monotonic() > deadline
        or (instances := audit.call(probes.survey, size, _FEW)[1]) is None
    ):
        return None
    start = time.monotonic()
    for done, instance in enumerate(instances):
        now = time.monotonic()
        if now > deadline or (
            done >= _TRIAL and (now - start) * len(instances) / done > deadline - start
        ):
            return None
        seconds = min(2 * audit.seconds, deadline - now + _GRACE)
        try:
            passes = audit.call(
                jobs.passes, audit.encoding, instance, slack=seconds - audit.seconds
            )
        except Limit as limit:
            hurried = limit.reason == "time" and seconds < audit.seconds
            return None if hurried else SizeResult(Decision(size, "unknown", STUCK))
        if not passes:
            find = audit.shrunk(instance, _SHRINKING)
            return find and SizeResult(Decision(size, "refuted", facts=instance.atoms), find)
    return SizeResult(Decision(size, "proved"))
