"""Secret tests may say that an encoding is wrong, but no hint is drawn from them."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from solvers.base import activity
from solvers.engine.program import Program, from_text
from solvers.engine.workers import Workers
from solvers.harness import checker
from solvers.harness.suite import Test
from solvers.review.assignment import Assignment
from solvers.review.repair import mender
from solvers.review.repair.report import Repair

_WRONG = "Your encoding is wrong on a secret {}, which is not shown."
_NO_OTHER = "No other was found that shows the fault, and hints are not drawn from secret ones."
_STILL_WRONG = "A change mends what was found, but leaves it wrong on a secret {}."


def repair(
    workers: Workers,
    assignment: Assignment,
    encoding: Program,
    tests: Sequence[Test],
    seconds: float = mender.SECONDS,
    sources: Mapping[str, str] | None = None,
) -> Repair:
    """As `mender.repair`. Those of the tests that are in the secret suite only judge its result."""
    paths = set(assignment.secret.instances if assignment.secret else ())
    secret = [test for test in tests if Path(test.instance.name) in paths]
    public = [test for test in tests if Path(test.instance.name) not in paths]
    found = mender.repair(workers, assignment, encoding, public, seconds, sources)
    if not secret or found.result not in ("right", "repaired"):
        return found
    mended = from_text(found.standalone, encoding.name) if found.standalone else encoding
    passes, noun = _passes(workers, assignment, mended, secret, seconds), assignment.noun
    if passes is None:
        return found
    if passes:
        evidence = [found.evidence] if public or assignment.space else []
        return found._replace(evidence="; ".join([*evidence, f"passes the secret {noun}s"]))
    if found.result == "right":
        return Repair("wrong", symptom=_WRONG.format(noun), note=_NO_OTHER)
    return found.unconfirmed(_STILL_WRONG.format(noun))._replace(evidence="")


def _passes(
    workers: Workers,
    assignment: Assignment,
    encoding: Program,
    tests: Sequence[Test],
    seconds: float,
) -> bool | None:
    """None if some test could not be judged, and no other shows a fault."""
    activity.report(f"trying the secret {assignment.noun}s")
    settings = assignment.settings
    settings = settings._replace(seconds=min(settings.seconds, max(1, seconds)), warm=True)
    judged = True
    for test in sorted(tests, key=lambda test: len(test.instance.text)):
        verdict = checker.check(workers, encoding, test, settings)
        if verdict.stop:  # those that follow are larger
            return None
        if verdict.shows_fault:
            return False
        judged = judged and verdict.passed
    return judged or None
