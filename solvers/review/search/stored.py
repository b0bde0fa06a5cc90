"""An assignment's stored tests, as one more place to look for a counterexample."""

from typing import NamedTuple

from solvers.base import activity
from solvers.engine.budget import Budget
from solvers.harness import checker
from solvers.harness.suite import Test
from solvers.harness.verdict import Verdict
from solvers.review.assignment import Assignment
from solvers.review.audit import Audit
from solvers.review.search.counterexample import Counterexample

_LEAST = 1  # seconds for a test that is begun


class StoredRun(NamedTuple):
    """How the encoding did, up to the first test that it fails."""

    compared: int = 0  # public ones
    find: Counterexample | None = None  # on a public test
    test: Test | None = None  # that test
    withheld: bool = False  # it is wrong on a secret one
    unsettled: str = ""  # why the first that is neither passed nor failed is not


def run_stored(audit: Audit, assignment: Assignment, budget: Budget, patient: bool) -> StoredRun:
    """The shortest first, as the easiest to follow. If `patient`, each has the full time limit."""
    run = StoredRun()
    for suite in filter(None, (assignment.public, assignment.secret)):
        secret = suite is not assignment.public
        for test in sorted(suite.tests(), key=lambda test: len(test.instance.text)):
            name = "a secret test" if secret else test.name
            if budget.exhausted:
                return run._replace(unsettled=run.unsettled or f"the time ran out before {name}")
            activity.report(f"trying the stored {assignment.noun}s")
            most = assignment.settings.seconds if patient else audit.seconds
            seconds = min(most, max(_LEAST, budget.seconds))
            settings = assignment.settings._replace(seconds=seconds, warm=True)
            verdict = checker.check(audit.workers, audit.encoding, test, settings)
            compared = verdict.status in ("success", "failure") and not secret
            run = run._replace(compared=run.compared + compared)
            if verdict.passed:
                continue
            if not verdict.shows_fault:
                run = run._replace(unsettled=run.unsettled or _doubt(name, verdict, secret))
            elif secret:
                return run._replace(withheld=True)
            else:
                vetted, _ = checker.vet(audit.workers, test, settings)
                find = Counterexample.of(test.instance.text, vetted, verdict)
                return run._replace(find=find, test=vetted)
    return run


def _doubt(name: str, verdict: Verdict, secret: bool) -> str:
    if verdict.stop:
        return f"on {name} the encoding is {verdict.errors[0]}"
    cause = "" if secret else f": {verdict.errors[0]}"
    return f"{name} gives no verdict, by a fault of the {verdict.blame}{cause}"
