"""What each command searches, as a list of passes, and what it does with a find."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from solvers.engine.budget import Budget
from solvers.engine.faults import LimitMet
from solvers.engine.program import Program
from solvers.engine.workers import Workers
from solvers.harness import runner
from solvers.review.assignment import Assignment
from solvers.review.feedback.explanation import explain
from solvers.review.feedback.pictures import illustration
from solvers.review.instances.identity import secret_facts
from solvers.review.judge_and_view import view_of
from solvers.review.model import as_instance
from solvers.review.proof.counting import factors
from solvers.review.search.at_once import at_once, long_proof
from solvers.review.search.contest import Contest
from solvers.review.search.counterexample import Counterexample
from solvers.review.search.equal_sizes import on_equal_sizes
from solvers.review.search.fixed_sample import DrawnTest, fixed_sample, held_to_limits
from solvers.review.search.outcome import Outcome
from solvers.review.search.passes import (
    Pass,
    alternate,
    counted,
    guaranteed,
    in_order,
    largest_first,
    on_all_cores,
    on_unproved,
    search,
    shortcut,
    within,
)
from solvers.review.search.proving import (
    PROOFS,
    hunt,
    larger_proofs,
    one_by_one,
    proof,
    with_fallbacks,
)
from solvers.review.search.sampling import sample, sample_beyond
from solvers.review.search.stored import stored
from solvers.review.space import area, spelt_size
from solvers.review.validation import validate

REFUTE_SECONDS = 10

_PROVING_RUN = 5  # seconds for the encoding on one instance, at most
_MARKING_RUN = 3, 10  # the same: the time limit, but within these
_SLACK = 5  # seconds for a picture

# The stored tests come last, since a find from the space is smaller.
PROVE = (
    within(on_all_cores(with_fallbacks(long_proof)), 0.95),
    within(sample, most=5),
    guaranteed(stored, 0.1, most=5, or_the_rest=True),
)
REFUTE = (
    alternate(within(in_order(PROOFS, larger_proofs), 0.6), sample_beyond),
    guaranteed(stored, 0.25),
)
SUBMIT = (alternate(PROOFS, sample),)


def refute_by_count(most: int) -> Sequence[Pass]:
    """Compare so many instances, and prove nothing."""
    return counted(sample_beyond, most), guaranteed(stored, 0.25, most=REFUTE_SECONDS / 4)


def passes_for_a_mark(sample_for_all: Sequence[DrawnTest], beyond: bool) -> Sequence[Pass]:
    """What a mark rests on. Samples miss most at the largest sizes, so the hunt starts there."""
    by_size = within(on_unproved(proof), 0.7)
    own = by_size, guaranteed(largest_first(hunt), 0.35), one_by_one, sample
    further = (within(larger_proofs, 0.5), sample_beyond) if beyond else ()
    passes = within(in_order(*own), 0.5 if beyond else 1), *further
    return fixed_sample(sample_for_all), shortcut(at_once, 0.25), *map(held_to_limits, passes)


def prove(workers: Workers, assignment: Assignment, encoding: Program, seconds: float) -> Outcome:
    """Every size, and every stored test. The assignment has been validated."""
    contest = _contest(workers, assignment, encoding, min(_PROVING_RUN, _one_run(seconds)))
    outcome = _explained_search(contest, PROVE, Budget.awaited(seconds))
    if outcome.proved and not (outcome.counterexample or assignment.promise):
        largest = max(outcome.proved, key=lambda size: (sum(size.values()), area(size)))
        workers.progress("counting")
        with suppress(LimitMet):
            limits = assignment.settings.limits(contest.seconds)
            outcome.factors = workers.run(factors, contest.space, largest, limits=limits)
    return outcome


def refute(
    workers: Workers,
    assignment: Assignment,
    encoding: Program,
    seconds: float | None = None,
    passes: Sequence[Pass] = REFUTE,
    seed: int = 0,
) -> Outcome:
    """Shrinking a find may take as long again. Without `seconds`, the passes end it."""
    validate(workers, assignment)
    budget = Budget.awaited(seconds) if seconds else Budget()
    seconds = seconds or REFUTE_SECONDS
    contest = _contest(workers, assignment, encoding, _one_run(seconds))
    contest = replace(contest, seed=seed, shrinking=seconds)
    outcome = _explained_search(contest, passes, budget)
    if outcome.counterexample:
        outcome.equal_sizes = on_equal_sizes(contest, budget.another(seconds / 4))
    elif outcome.stuck:
        outcome.stuck = _explained(contest, outcome.stuck)
    return outcome


def for_a_mark(
    workers: Workers,
    assignment: Assignment,
    encoding: Program,
    seconds: float,
    passes: Sequence[Pass],
    secrets: frozenset[frozenset[str]],
) -> Outcome:
    """It ends by its work alone. A find has its picture, but is explained later, if at all."""
    workers.dedicate(object())  # what a process has kept from other jobs would change the counts
    each = min(max(assignment.settings.seconds, _MARKING_RUN[0]), _MARKING_RUN[1])
    contest = replace(
        Contest.of(workers, assignment, encoding), seconds=each, secrets=secrets, seed=1
    )
    outcome = search(contest, passes, Budget.worth(seconds))
    outcome.counterexample = outcome.counterexample and _introduced(contest, outcome.counterexample)
    return outcome


def _one_run(seconds: float) -> float:
    """What one instance may take of a search's time."""
    return max(1, seconds / 4)


def _contest(
    workers: Workers, assignment: Assignment, encoding: Program, seconds: float
) -> Contest:
    """One that shows no secret instance, in a process of its own."""
    secrets = secret_facts(workers, assignment)
    workers.dedicate(object())
    return replace(Contest.of(workers, assignment, encoding, seconds), secrets=secrets)


def _explained_search(contest: Contest, passes: Sequence[Pass], budget: Budget) -> Outcome:
    """As `search`, with the feedback on what it finds, or clingo's errors in place of a find."""
    if cause := runner.refusal(contest.encoding, contest.assignment.settings):
        return Outcome(errors=(cause,))
    outcome = search(contest, passes, budget)
    if not (found := outcome.counterexample):
        return outcome
    if found.verdict.errors:
        return Outcome(errors=found.verdict.errors)
    outcome.counterexample = _explained(contest, found)
    if (
        found.instance
        and contest.assignment.folder
        and not contest.space.covers(found.instance.size)
    ):
        ends = spelt_size({name: high for name, (_, high) in contest.space.ranges.items()})
        outcome.afterwords.append(f"It lies past the sizes of the assignment, which end at {ends}.")
    return outcome


def _introduced(contest: Contest, found: Counterexample) -> Counterexample:
    """With its picture, and the words for it."""
    drawing = None
    with suppress(LimitMet):
        drawing = contest.run(
            illustration, as_instance(found.facts), seconds=contest.seconds + _SLACK
        )
    names = found.stored and found.stored.name, drawing and drawing.caption
    size = found.instance and not contest.space.private and spelt_size(found.instance.size)
    caption = ", ".join(filter(None, names)) or size
    subject = f"This {contest.assignment.noun}" + (f" ({caption})" if caption else "")
    return found._replace(subject=subject, drawing=drawing)


def _explained(contest: Contest, found: Counterexample) -> Counterexample:
    """As `_introduced`, with its feedback."""
    contest.workers.progress("explaining a counterexample")
    settings = contest.assignment.settings._replace(seconds=contest.seconds)
    job = (
        replace(contest.assignment, settings=settings),
        contest.encoding,
        found.test,
        found.verdict,
    )
    feedback = explain(contest.workers, *job)
    if view_of(contest.assignment) and any(each.drawing for each in feedback.findings):
        # The bare instance is then not shown, and a view would start a process for it.
        contest = replace(contest, assignment=replace(contest.assignment, view=None))
    return _introduced(contest, found)._replace(feedback=feedback)
