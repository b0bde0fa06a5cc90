"""`repair`: search for a change, then confirm it as any encoding would be.

Secret tests may say that an encoding is wrong, but no hint is drawn from them.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path

from solvers.base.errors import InputError, Place
from solvers.base.words import plural
from solvers.diagnosis.finding import Finding
from solvers.diagnosis.lint.unreadable import unreadable
from solvers.engine.budget import Budget
from solvers.engine.faults import LimitMet
from solvers.engine.program import END_OF_FILE, Program, from_text
from solvers.engine.workers import Workers
from solvers.harness import runner
from solvers.harness.suite import Test
from solvers.review import model
from solvers.review.assignment import Assignment
from solvers.review.repair.attempt import REFUSED, attempt
from solvers.review.repair.report import Repair
from solvers.review.search.at_once import at_once
from solvers.review.search.contest import Contest
from solvers.review.search.outcome import Compared, Outcome, Step
from solvers.review.search.passes import counted, guaranteed, on_unproved, search, shortcut, within
from solvers.review.search.proving import PROOFS, thin_sizes
from solvers.review.search.report import proved_sizes
from solvers.review.search.sampling import draw_larger, sample_beyond, sample_larger
from solvers.review.search.stored import stored
from solvers.review.space import Instance
from solvers.review.validation import validate

SECONDS = 10

_SAMPLES = 80  # to confirm a repair
_SAMPLING, _COMPARING = 1.5, 0.25  # seconds' worth for them; if they are drawn already
_SEARCH = 0.85  # its share of what is left; the rest is for confirming
_CONFIRMING = 1.5  # seconds' worth, however little is left
_RUN = 2  # seconds for one drawn instance
_MOST_TEXT = 100_000  # characters of code
_NO_SPACE = "Without the teacher's model.lp and space.lp, only stored instances can be tried."
_TOO_LONG = f"code is past the limit of {_MOST_TEXT:,} characters"
_NO_TIME = "No repair was found in the time given."
_HEAVY = "No repair can be sought for the fault on {}, which is too heavy for the model."
_WRONG = "Your encoding is wrong on a secret {}, which is not shown."
_NO_OTHER = "No other was found that shows the fault, and hints are not drawn from secret ones."
_STILL_WRONG = "A change mends what was found, but leaves it wrong on a secret {}."


def repair(
    workers: Workers,
    assignment: Assignment,
    encoding: Program,
    tests: Sequence[Test],
    budget: Budget,
    sources: Mapping[str, str] | None = None,
) -> Repair:
    """The smallest repair that is found and confirmed within the budget, or else the suspects.

    `sources` has the text of each of the encoding's files, to keep their comments and layout.
    """
    paths = set(assignment.secret.instances if assignment.secret else ())  # `-i` may lead there
    secret = [test._replace(secret=True) for test in tests if Path(test.instance.name) in paths]
    public = [test for test in tests if Path(test.instance.name) not in paths]
    found = _from_public(workers, assignment, encoding, public, budget, sources)
    if not secret or found.result not in ("right", "repaired"):
        return found
    contest, noun = _contest(workers, assignment, encoding, found), assignment.noun
    outcome = search(contest, [partial(stored, tests=secret)], budget.another(budget.bought))
    if outcome.withheld and found.result == "right":
        return Repair("wrong", symptom=_WRONG.format(noun), note=_NO_OTHER)
    if outcome.withheld:
        return found.unconfirmed(_STILL_WRONG.format(noun))._replace(evidence="")
    if outcome.unsettled:
        return found
    evidence = [found.evidence] if public or assignment.space else []
    return found._replace(evidence="; ".join([*evidence, f"passes the secret {noun}s"]))


def refuse_too_long(encoding: Program) -> None:
    """For an encoding that may be right, since `repair` would call it wrong unseen."""
    if len(encoding.text) > _MOST_TEXT:
        raise InputError(f"the {_TOO_LONG}", Place(encoding.name))


def suspects(
    workers: Workers,
    assignment: Assignment,
    encoding: Program,
    tests: Sequence[Test],
    seconds: float,
) -> tuple[Finding, ...]:
    """At most three, the likeliest first. Among the tests, those that fail should come first."""
    if runner.refusal(encoding, assignment.settings) or len(encoding.text) > _MOST_TEXT:
        return ()
    with suppress(Exception):  # a verdict stands without them, so nothing here may cost it
        draft = _searched(workers, assignment, encoding, tests, Budget.awaited(seconds), None)
        return draft.unconfirmed("").suspects
    return ()


def larger_for_all(workers: Workers, assignment: Assignment) -> tuple[Instance, ...]:
    """The `larger` of an assignment: what each repair would draw for itself, to be confirmed."""
    workers.dedicate(object())  # what a process has kept from other jobs would change the counts
    contest = Contest.of(workers, assignment, assignment.required_model(), _RUN)
    with suppress(InputError):  # the files need not run past their sizes for anyone to be marked
        return tuple(islice(draw_larger(contest, Budget.worth(_SAMPLING)), _SAMPLES))
    return ()


def _from_public(
    workers: Workers,
    assignment: Assignment,
    encoding: Program,
    tests: Sequence[Test],
    budget: Budget,
    sources: Mapping[str, str] | None,
) -> Repair:
    if cause := runner.refusal(encoding, assignment.settings):
        return refused(encoding, cause)
    if len(encoding.text) > _MOST_TEXT:
        return Repair("wrong", note=f"The {_TOO_LONG}.")
    if not (sources and sources.keys() >= set(encoding.files)):
        code = encoding.text.removesuffix(f"{END_OF_FILE}\n")
        encoding, sources = from_text(code, encoding.name), {encoding.name: code}
    named = [test for test in tests if test.name]  # the others are finds of an earlier search
    finds = [test for test in tests if not test.name]
    passes = [within(partial(_uncounted, finds), 0.5), within(partial(stored, tests=named), 0.5)]
    if assignment.space and assignment.model:
        validate(workers, assignment)
        proofs = shortcut(at_once, 1), within(on_unproved(PROOFS), 0.7)
        passes += within(thin_sizes, 0.3, most=1), *proofs, _larger
    heavy = {test.instance for test in tests if _is_heavy(workers, assignment, test)}
    light = (test for test in tests if test.instance not in heavy)
    tests, found = sorted(light, key=lambda test: len(test.instance.text)), list[Test]()
    refuted = Repair("wrong")
    while True:
        share = budget.part(_SEARCH)
        draft = _searched(workers, assignment, encoding, [*found, *tests], share, sources)
        if draft.result not in ("right", "repaired"):
            if refuted.suspects and not draft.suspects:  # this round had less work to spend
                return refuted
            return draft._replace(note=draft.note or _why_none(assignment))
        confirming = budget.another(max(_CONFIRMING, budget.seconds))
        outcome = search(_contest(workers, assignment, encoding, draft), passes, confirming)
        budget.spend(confirming.spent, confirming.waited)
        if not (failure := outcome.counterexample and outcome.counterexample.test):
            return _supported(draft, _evidence(outcome, len(named)), assignment)
        symptom = draft.symptom or "Your encoding fails on an instance."
        note = _HEAVY.format(failure.name) if failure.instance in heavy else _NO_TIME
        refuted = draft.unconfirmed(note)._replace(symptom=symptom)
        if failure.instance in heavy or failure in found or budget.exhausted:
            return refuted
        found.insert(0, failure)


def _is_heavy(workers: Workers, assignment: Assignment, test: Test) -> bool:
    """Whether the model stalls on it. So would the search, which cannot stop a grounding."""
    if test.vetted or test.instance.fault or not assignment.model:
        return test.on_trust
    try:
        limits = assignment.settings.limits(_RUN)
        workers.run(model.copes, assignment, test.instance.text, limits=limits)
    except InputError:  # a broken test is for `test` to report
        return False
    except LimitMet:
        return True
    return False


def _larger(contest: Contest, budget: Budget) -> Iterator[Step]:
    """A fixed limit in an encoding shows only on a larger instance."""
    if contest.assignment.larger and contest.outcome.complete:
        return guaranteed(sample_larger, 1, most=_COMPARING)(contest, budget)
    return counted(sample_beyond, _SAMPLES)(contest, budget.part(most=_SAMPLING))


def _uncounted(tests: Sequence[Test], contest: Contest, budget: Budget) -> Iterator[Step]:
    return (step for step in stored(contest, budget, tests) if not isinstance(step, Compared))


def _searched(
    workers: Workers,
    assignment: Assignment,
    encoding: Program,
    tests: Sequence[Test],
    budget: Budget,
    sources: Mapping[str, str] | None,
) -> Repair:
    """The last result before the search ended, or before a candidate took it past a limit."""
    latest = Repair("wrong", symptom="Your encoding does not finish even on a small instance.")
    job, limits = (attempt, assignment, encoding, tests, sources), assignment.settings.limits()
    with suppress(LimitMet):
        for step in workers.stream(*job, budget=budget, limits=limits, fresh=True):
            if isinstance(step, str):
                workers.progress(step)
            else:
                latest = step
    return latest


def _contest(workers: Workers, assignment: Assignment, encoding: Program, draft: Repair) -> Contest:
    """That of the encoding as the draft leaves it."""
    mended = from_text(draft.standalone, encoding.name) if draft.standalone else encoding
    return Contest.of(workers, assignment, mended, _RUN)


def _evidence(outcome: Outcome, tests: int) -> str:
    passed, noun = outcome.compared["stored"], outcome.noun
    parts = [f"proved right on {proved_sizes(outcome)}"] if outcome.proved else []
    some = "" if passed == tests else f"{passed:,} of "
    tried = [some + plural(tests, f"stored {noun}")] if passed else []
    tried += [plural(outcome.sampled, f"random {noun}")] if outcome.sampled else []
    return "; ".join([*parts, f"passes {' and '.join(tried)}"] if tried else parts)


def _supported(draft: Repair, evidence: str, assignment: Assignment) -> Repair:
    """A few stored instances cannot tell a repair from an edit that merely fits them."""
    note = "" if assignment.space and assignment.model else _NO_SPACE
    if draft.result == "right":
        return draft._replace(evidence=evidence or "but no instance could be tried", note=note)
    if note or not evidence:
        return draft.unconfirmed(note or _NO_TIME)
    return draft._replace(evidence=evidence)


def _why_none(assignment: Assignment) -> str:
    return _NO_TIME if assignment.space and assignment.model else _NO_SPACE


def refused(encoding: Program, cause: str) -> Repair:
    """It cannot be read, or else it has a script that is not allowed."""
    found = tuple(unreadable(encoding))
    return Repair("located", found, REFUSED) if found else Repair("wrong", symptom=cause)
