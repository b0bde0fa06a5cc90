"""`prove` and `refute` as a person asks for them: in a terminal, in a notebook or of a server."""

from dataclasses import replace

from solvers.base.words import plural
from solvers.diagnosis.lint.errors import errors_on, explained
from solvers.engine.program import Program, from_text
from solvers.engine.workers import Workers
from solvers.review.assignment import Assignment
from solvers.review.repair.suspects import ranked
from solvers.review.search.outcome import Outcome
from solvers.review.search.searches import REFUTE, REFUTE_SECONDS, prove, refute, refute_by_count
from solvers.review.space import Space
from solvers.review.validation import validate

PROVE_SECONDS = 120


def proof(
    workers: Workers, assignment: Assignment, encoding: Program, seconds: float, asked: Space
) -> Outcome:
    """`asked` is the assignment's space, perhaps with other sizes."""
    own = assignment.required_space()
    # A predicate may well not occur at the sizes that are asked for, if they are smaller.
    widest = {name: max(span, own.ranges[name]) for name, span in asked.ranges.items()}
    validate(workers, replace(assignment, space=own._replace(ranges=widest)))
    outcome = prove(workers, replace(assignment, space=asked), encoding, seconds)
    return _with_causes(outcome, assignment, encoding)


def refutation(
    workers: Workers,
    assignment: Assignment,
    encoding: Program,
    seconds: float | None = None,
    boards: int | None = None,
    seed: int = 0,
) -> Outcome:
    """The feedback begins with the lines that are suspected."""
    seconds = seconds or (None if boards else REFUTE_SECONDS)
    passes = refute_by_count(boards) if boards else REFUTE
    outcome = refute(workers, assignment, encoding, seconds, passes, seed)
    if found := outcome.counterexample:
        said = ranked(workers, assignment, encoding, found.feedback, [found.test])
        outcome.counterexample = found._replace(feedback=said)
    return with_word_on_squares(_with_causes(outcome, assignment, encoding))


def _with_causes(outcome: Outcome, assignment: Assignment, encoding: Program) -> Outcome:
    """If clingo refuses the encoding, with the reasons in plain words after its own messages."""
    if outcome.errors:
        space, options = assignment.space, assignment.settings.options
        # Whether a rule is safe may depend on the constants, which every instance sets.
        constants = from_text(space.instance(space.sizes()[0], ()) if space else "", "instance")
        outcome.errors = (explained(outcome.errors, errors_on(encoding, constants, options)),)
    return outcome


def with_word_on_squares(outcome: Outcome) -> Outcome:
    """Where the course sets only square boards, and the counterexample is none."""
    wrong_at, agreed = outcome.equal_sizes
    if wrong_at:
        size = " x ".join(map(str, wrong_at.values()))
        outcome.afterwords.append(f"Your encoding is wrong on a square board too ({size}).")
    elif agreed:
        outcome.afterwords += (
            f"This fault showed only on non-square boards: {plural(agreed, 'square one')} agreed.",
            "If your assignment has only square boards, it may not count against you.",
        )
    return outcome
