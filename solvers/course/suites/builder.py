"""`assignment suite`: choose new tests, and store them beside those that there are."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import NamedTuple

from solvers.base.errors import InputError
from solvers.base.files import write_together
from solvers.course.suites import candidates, variety
from solvers.course.suites.candidates import Candidate
from solvers.course.suites.mutant_tests import Mutants, MutantTally
from solvers.course.suites.stored import stored_tests
from solvers.engine.budget import Budget
from solvers.engine.faults import MachineFault
from solvers.engine.program import Program, from_text
from solvers.engine.workers import Workers
from solvers.harness import checker
from solvers.harness.recorder import record
from solvers.harness.suite import Test
from solvers.review.assignment import Assignment
from solvers.review.instances import identity
from solvers.review.search.contest import Contest
from solvers.review.search.passes import search
from solvers.review.search.searches import REFUTE_SECONDS, SUBMIT
from solvers.review.space import Instance
from solvers.review.validation import require_fitting, validate


class NewTest(NamedTuple):
    """A test that is not stored yet."""

    kind: str  # starts its name, so that a weight can tell it
    facts: str
    solution: str
    answers: int

    @property
    def test(self) -> Test:
        """For the harness."""
        return Test(self.kind, from_text(self.facts, "<instance>"), self.solution.encode())


class SuiteBuilder:
    """Gathers tests for the public suite or the secret one. No instance is ever in both."""

    def __init__(self, workers: Workers, assignment: Assignment, secret: bool) -> None:
        self._workers, self._assignment, self._secret = workers, assignment, secret
        self._stored = stored_tests(assignment)
        self._known = {
            identity.of_stored(workers, assignment, test.instance): test.secret
            for test in self._stored
        }
        self.tests: list[NewTest] = []

    def add_own(self, seed: int, budget: Budget) -> MutantTally:
        """What the model and the space alone suggest."""
        job = self._workers, self._assignment
        require_fitting(*job)
        # Another stream for the secret suite, so that it does not repeat the public one.
        stream = f"{seed} secret" if self._secret else str(seed)
        sizes = candidates.filled_sizes(*job)
        pool = self._usable(candidates.draw_pool(*job, sizes, stream, budget.part(0.25)))
        large = candidates.draw_large(*job, stream, budget.part(0.3))
        chosen = {
            "edge": list(variety.edges(self._assignment.required_space(), pool)),
            "varied": variety.varied(pool, stream),
            "unsolvable": variety.unsolvable(pool),
            "large": variety.large(map(self._usable, large)),
        }
        mutants = Mutants(*job)
        tally = mutants.tally(pool, sizes, budget)
        own = [test.instance.text for test in self._stored if test.secret == self._secret]
        needed = mutants.cover(mutants.missed(tally.catches, own))
        for kind, each in {"mistake": needed, **chosen}.items():
            for candidate in sorted(each, key=lambda candidate: candidate.bulk):
                self._add(kind, candidate.instance)
        return tally

    def add_class(self, encodings: Iterable[tuple[str, Program]]) -> Iterator[tuple[str, bool]]:
        """A test for each wrong encoding that passes. Gives its author, and whether one is made."""
        distinct = {program.text: (name, program) for name, program in encodings}
        for done, (name, program) in enumerate(distinct.values()):
            self._workers.progress("trying the class", done, len(distinct))
            self._workers.dedicate(program.text)
            if self._passes(program):
                contest = Contest.of(self._workers, self._assignment, program, REFUTE_SECONDS / 4)
                contest = replace(contest, secrets=self._secrets)
                outcome = search(contest, SUBMIT, Budget.worth(REFUTE_SECONDS))
                if outcome.refuted:
                    found = outcome.counterexample
                    instance = found and not found.verdict.errors and found.instance
                    yield name, bool(instance and self._add("class", instance))

    def store(self, folder: Path) -> Iterator[tuple[Path, NewTest]]:
        """Write each test under a name that no file of either suite has."""
        homes = folder, folder / "secret"
        taken = {
            path.stem.lower()
            for home in homes
            for kind in ("instances", "solutions")
            for path in (home / kind).glob("*")
        }
        numbers = Counter[str]()
        for test in self.tests:
            names = ((n, f"{test.kind}{n:02}") for n in count(numbers[test.kind] + 1))
            numbers[test.kind], stem = next(pair for pair in names if pair[1] not in taken)
            path = homes[self._secret] / "instances" / f"{stem}.lp"
            solution = homes[self._secret] / "solutions" / f"{stem}.json"
            # The solution comes first: alone, as kill -9 may leave it, it is no test.
            write_together({solution: test.solution, path: test.facts})
            yield path, test

    @cached_property
    def _secrets(self) -> frozenset[frozenset[str]]:
        validate(self._workers, self._assignment)
        return identity.secret_facts(self._workers, self._assignment)

    def _usable(self, pool: list[Candidate]) -> list[Candidate]:
        others = {known for known, secret in self._known.items() if secret != self._secret}
        return [c for c in pool if identity.of_drawn(self._assignment, c.instance) not in others]

    def _add(self, kind: str, drawn: Instance) -> bool:
        """The answers come from clingo's command line, as those of `record` do."""
        if (known := identity.of_drawn(self._assignment, drawn)) in self._known:
            return False
        facts = self._assignment.required_space().instance(*drawn)
        self._workers.progress("recording", len(self.tests))
        model, instance = self._assignment.required_model(), from_text(facts, "<instance>")
        made = record(self._workers, model, instance, self._assignment.settings)
        if made.text is None or made.partial:
            return False
        self._known[known] = self._secret
        self.tests.append(NewTest(kind, facts, made.text, made.answers))
        return True

    def _passes(self, encoding: Program) -> bool:
        stored = [test for test in self._stored if test.solution]
        tests = [*(new.test for new in self.tests), *stored]
        verdicts = checker.check_all(self._workers, encoding, tests, self._assignment.settings)
        failed = next((verdict for verdict in verdicts if not verdict.passed), None)
        if failed and failed.blame != "submission":  # it may well pass, and then needs a test
            cause = failed.errors[0]
            raise MachineFault(cause) if failed.blame == "machine" else InputError(cause)
        return failed is None
