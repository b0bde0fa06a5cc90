"""What a job is given, on whichever machine it runs."""

import hmac
from collections.abc import Generator
from contextlib import contextmanager
from typing import NamedTuple

from solvers.base.errors import InputError
from solvers.engine.program import Program, from_text
from solvers.engine.worker import Limits
from solvers.engine.workers import Workers
from solvers.harness.suite import Test
from solvers.review.assignment import Assignment
from solvers.server.job_request import Given, JobRequest


class Mistake(Exception):
    """Bad input of the visitor's. No other error is told to them, since it may quote the model."""


@contextmanager
def as_mistake() -> Generator[None, None, None]:
    """Round what reads nothing but the visitor's own input."""
    try:
        yield
    except InputError as error:
        raise Mistake(str(error)) from None


class Setting(NamedTuple):
    """The same for all jobs of a room. The workbench has an assignment with a view and no more."""

    assignment: Assignment  # under the server's limits
    allowed: Limits  # what a run may take when it is marked
    most_work: float  # seconds' worth, for one search
    secret: str = ""  # seals counterexamples

    def sealed(self, facts: str) -> Given:
        """A counterexample that its visitor may bring back."""
        seal = hmac.new(self.secret.encode(), facts.encode(errors="replace"), "sha256")
        return Given("counterexample.lp", facts, seal.hexdigest())

    def test_of(self, given: Given) -> Test | None:
        """None for a visitor's own. That never meets the model, whose helpers it could show."""
        if given.text is None:
            if test := next((t for t in self.assignment.loaded if t.name == given.name), None):
                return test
            raise Mistake("the server no longer has this instance; reload the page")
        if hmac.compare_digest(self.sealed(given.text).seal.encode(), given.seal.encode()):
            return Test(given.name, from_text(given.text, given.name), None)
        return None


class Job(NamedTuple):
    """One request, with its encoding read."""

    workers: Workers
    setting: Setting
    request: JobRequest
    encoding: Program

    @property
    def assignment(self) -> Assignment:
        return self.setting.assignment
