"""Running many candidates on the instances at hand. It only filters: a pass here is no verdict."""

import re
from contextlib import suppress
from functools import lru_cache
from typing import Literal

from solvers.diagnosis.statement import statements_of
from solvers.diagnosis.syntax import Signature, atom_text, spelt
from solvers.engine import lexer
from solvers.engine.budget import Budget
from solvers.engine.program import Program
from solvers.harness.checker import check_here
from solvers.harness.compare import Atoms, compare
from solvers.harness.expected import read_expected
from solvers.harness.library import GroundProgram, Overgrown
from solvers.harness.settings import Settings
from solvers.harness.suite import Test
from solvers.harness.verdict import Verdict

Symptom = Literal["extra", "missing", "duplicate", "error", "slow"]

_GROWING = re.compile(r"[+*]|(?<!:)-|\([^()]*\(")  # what can make a term that was not there
_CONFLICTS = 10_000
_FEW, _MANY = 20, 500  # answers
_FEWEST_RULES, _GROWTH = 4_000, 8  # a candidate may ground to so many rules, or so many times more
_FIRST_RULES = 100_000  # for the first text, which sets that measure
_SECONDS = 1.0  # for one run by the command line


@lru_cache(maxsize=4096)
def _wire(statement: str) -> str:
    """Rules that say nothing, but let the fuse see a choice that feeds on its own atoms.

    clingo hands out a head with conditions or bounds only once its grounding has ended.
    """
    if not _GROWING.search(statement):
        return ""
    guesses = (c for c in statements_of(statement) if c.head and re.search("[{;|:]", c.head.text))
    predicates = sorted(predicate for clause in guesses for predicate in clause.derives)
    atoms = (atom_text(name, [f"X{at}" for at in range(arity)]) for name, arity in predicates)
    return "".join(f"{each} :- {each}." for each in atoms)


class Trial:
    """An instance with its answers. It remembers how each text did."""

    def __init__(self, test: Test, encoding: Program, settings: Settings, budget: Budget) -> None:
        self.test, self._encoding, self._budget = test, encoding, budget
        self._settings = settings._replace(seconds=min(settings.seconds, _SECONDS), warm=True)
        self._expected = read_expected(test.solution or b"", test.solution_name).listing
        plain = all(p.single_shot and not p.scripts for p in (encoding, test.instance))
        self._quick = plain and not (self._expected.partial or settings.clingo)
        self._most_rules = 0
        self._seen: dict[str, Symptom | None] = {}

    def symptom(self, text: str) -> Symptom | None:
        """How the text fails, if it does."""
        if text not in self._seen:
            try:
                self._seen[text] = self._compared(text) if self._quick else self._checked(text)
            except RuntimeError as error:
                self._seen[text] = "slow" if isinstance(error, Overgrown) else "error"
        return self._seen[text]

    def confirmed(self, text: str) -> Symptom | None:
        """The same, but clingo's command line has the last word on a failure, if it finishes."""
        if self.symptom(text) and self._quick and (checked := self._checked(text)) != "slow":
            self._seen[text] = checked
        return self._seen[text]

    def lost(self, text: str, outputs: frozenset[Signature]) -> set[Atoms] | None:
        """Which of a few answers it cannot give, whatever it shows. None if that is not known."""
        for show in list(lexer.shows(text)):
            text = text.replace(show[0], "", 1)
        shows = "".join(f"#show {spelt(predicate)}." for predicate in sorted(outputs))
        with suppress(RuntimeError):
            if self._quick:
                ground = self._grounded(f"{text}#show.{shows}")
                return set(filter(ground.lacks, list(self._expected.answers)[:_FEW]))
        return None

    def differ(self, one: str, two: str) -> bool:
        """Whether two texts are seen to have different answers."""
        with suppress(RuntimeError):
            grounds = (self._grounded(text) for text in (one, two) if self._quick)
            listed = (each.solutions(_MANY, self._settings.optimizing) for each in grounds)
            return len({frozenset(each.listing.answers) for each in listed}) > 1
        return False

    def _grounded(self, text: str, *options: str) -> GroundProgram:
        """A fuse ends a grounding that runs away, as after an edit from `X` to `X+1`."""
        wires = "".join(_wire(statement[0]) for statement in lexer.statements(text))
        facts, known = self.test.instance.text, self._most_rules
        self._most_rules = known or _FEWEST_RULES + _GROWTH * len(facts)
        job = text + wires + facts, [*self._settings.options, *options], self._budget
        ground = GroundProgram(*job, _CONFLICTS, known or _FIRST_RULES)
        self._most_rules += 0 if known else _GROWTH * ground.size
        return ground

    def _compared(self, text: str) -> Symptom | None:
        mode, expected = self._settings.mode, self._expected
        projects = mode.wants_all or self._settings.options_named("--project")
        ground = self._grounded(text, *[] if projects else ["--project"])
        most = expected.answers.total() + (1 if mode.wants_all else _MANY)
        found = ground.printed(most, mode.optimizing, expected.excludes)
        missing, extra, duplicate = compare(mode, expected, found.listing)
        if extra or duplicate or missing:
            return "extra" if extra else "duplicate" if duplicate else "missing"
        return None if found.complete else "slow"

    def _checked(self, text: str) -> Symptom | None:
        encoding = self._encoding._replace(text=text)
        return _symptom_of(check_here(encoding, self.test, self._settings, self._budget))


def _symptom_of(verdict: Verdict) -> Symptom | None:
    if verdict.status != "failure":
        return None if verdict.passed else "slow" if verdict.stop else "error"
    return "extra" if verdict.extra.total else "missing" if verdict.missing.total else "duplicate"


class Bench:
    """The trials that have told candidates apart so far."""

    def __init__(self) -> None:
        self.trials: list[Trial] = []

    def passes(self, text: str) -> bool:
        for index, trial in enumerate(self.trials):
            if trial.symptom(text):
                # It will likely stop the next candidate too. The first trial keeps its place, so
                # that every edit is tried on one and the same fault.
                self.trials.insert(min(index, 1), self.trials.pop(index))
                return False
        return True
