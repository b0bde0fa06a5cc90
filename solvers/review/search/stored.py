"""The pass over an assignment's stored tests."""

from collections.abc import Iterator, Sequence

from solvers.engine.budget import Budget
from solvers.harness import checker
from solvers.harness.suite import Test
from solvers.harness.verdict import Verdict
from solvers.review.search.contest import Contest
from solvers.review.search.counterexample import Counterexample
from solvers.review.search.outcome import Compared, Step, Unsettled, Withheld

_LEAST = 1  # seconds for a test that is begun


def stored(contest: Contest, budget: Budget, tests: Sequence[Test] | None = None) -> Iterator[Step]:
    """By default the assignment's: first the public and the short, as easiest to follow."""
    workers, assignment = contest.workers, contest.assignment
    # Only a proof needs every test to be settled.
    most = contest.seconds if contest.outcome.unknown else assignment.settings.seconds
    tests = assignment.tests() if tests is None else tests
    for test in sorted(tests, key=lambda test: (test.secret, len(test.instance.text))):
        name = "a secret test" if test.secret else test.name
        if budget.exhausted:
            yield Unsettled(f"the time ran out before {name}")
            return
        workers.progress(f"trying the stored {assignment.noun}s")
        seconds = min(most, max(_LEAST, round(budget.seconds)))
        settings = assignment.settings._replace(seconds=seconds, warm=True)
        verdict = checker.check(workers, contest.encoding, test, settings, budget)
        if verdict.status in ("success", "failure") and not test.secret:
            yield Compared("stored", verdict.passed)
        if verdict.shows_fault and test.secret:
            yield Withheld()
            return
        if verdict.shows_fault:
            test, _ = checker.vet(workers, test, settings)
            yield Counterexample.of(test.instance.text, test, verdict)._replace(stored=test)
        elif not verdict.passed:
            yield Unsettled(_doubt(name, verdict, test.secret))


def _doubt(name: str, verdict: Verdict, secret: bool) -> str:
    if verdict.stop:
        return f"on {name} the encoding is {verdict.errors[0]}"
    cause = "" if secret else f": {verdict.errors[0]}"
    return f"{name} gives no verdict, by a fault of the {verdict.blame}{cause}"
