"""The last word on a repair: the stored instances, a proof, and a sample of larger instances."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from solvers.base import activity
from solvers.base.words import plural
from solvers.engine.budget import Budget
from solvers.engine.program import Program
from solvers.engine.workers import Workers
from solvers.harness import checker
from solvers.harness.suite import Test
from solvers.review.assignment import Assignment
from solvers.review.audit import Audit
from solvers.review.proof.attempt import attempt
from solvers.review.search.sampling import Sampling
from solvers.review.search.wording import bound, size_name
from solvers.review.space import Size

_RUN = 2  # seconds for one drawn instance
_LEAST = 1  # seconds for each of the three parts, however late it is
_ENOUGH, _SAMPLING = 80, 1.5  # drawn instances, or seconds


class Evidence(NamedTuple):
    """A test on which the encoding fails, or else in words what it has passed."""

    failure: Test | None = None
    words: str = ""


def time_left(deadline: float) -> float:
    return max(0, deadline - time.monotonic())


class Confirmation:
    """One encoding under the harness and the prover."""

    def __init__(self, workers: Workers, assignment: Assignment, encoding: Program) -> None:
        self._audit, self._assignment = Audit(workers, assignment, encoding, _RUN), assignment
        self._proved: list[Size] = []
        self._passed = self._drawn = 0

    def run(self, tests: Sequence[Test], deadline: float) -> Evidence:
        def share(part: float) -> float:
            return time.monotonic() + max(_LEAST * part, part * time_left(deadline))

        failure = self._stored(tests, share(0.5))
        if self._assignment.space and self._assignment.model:
            failure = failure or self._proof(share(0.7)) or self._sample(share(0.9))
        return Evidence(failure) if failure else Evidence(None, self._words(len(tests)))

    def _stored(self, tests: Sequence[Test], deadline: float) -> Test | None:
        audit, settings = self._audit, self._assignment.settings
        for test in sorted(tests, key=lambda test: len(test.instance.text)):
            if not time_left(deadline):
                break
            activity.report("running the stored instances")
            limit = min(settings.seconds, max(_LEAST, time_left(deadline)))
            limited = settings._replace(seconds=limit, warm=True)
            verdict = checker.check(audit.workers, audit.encoding, test, limited)
            if verdict.shows_fault:
                return test
            self._passed += verdict.passed
        return None

    def _proof(self, deadline: float) -> Test | None:
        for size in self._assignment.required_space().sizes():
            if not time_left(deadline):
                break
            activity.report(f"proving {size_name(size)}")
            decision, find, _ = attempt(
                self._audit, size, Budget.awaited(time_left(deadline)).part(0.7)
            )
            if find:
                return find.test
            self._proved += [size] if decision.result == "proved" else []
        return None

    def _sample(self, deadline: float) -> Test | None:
        """Of the sizes that are not proved, and of larger ones: a fixed limit shows only there."""
        activity.report("trying larger instances")
        deadline = min(deadline, time.monotonic() + _SAMPLING)
        sampling = Sampling(self._audit, 0, True, self._proved)
        for suspect in sampling:
            if find := suspect and self._audit.shrunk(suspect, Budget.awaited(_LEAST / 2)):
                return find.test
            self._drawn = sampling.compared.total()
            if self._drawn >= _ENOUGH or not time_left(deadline):
                break
        return None

    def _words(self, stored: int) -> str:
        space, noun = self._assignment.space, self._assignment.noun
        parts = (
            [f"proved right on {bound(space, self._proved, noun)}"]
            if space and self._proved
            else []
        )
        some = "" if self._passed == stored else f"{self._passed:,} of "
        tried = [some + plural(stored, f"stored {noun}")] if self._passed else []
        tried += [plural(self._drawn, f"random {noun}")] if self._drawn else []
        return "; ".join([*parts, f"passes {' and '.join(tried)}"] if tried else parts)
