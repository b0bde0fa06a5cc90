"""Running many candidates on the instances at hand. It only filters: a pass here is no verdict."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from typing import Literal

from clingo import Control, Observer, Symbol, parse_term

from solvers.diagnosis.statement import statements_of
from solvers.diagnosis.syntax import Signature, atom_text, signature_of
from solvers.engine import lexer
from solvers.engine.budget import Budget
from solvers.engine.control import ignore, new_control
from solvers.engine.program import Program
from solvers.harness.checker import check_here
from solvers.harness.expected import read_expected
from solvers.harness.settings import Settings
from solvers.harness.suite import Test
from solvers.harness.verdict import Verdict

Symptom = Literal["extra", "missing", "duplicate", "error", "slow"]

_GROWING = re.compile(r"[+*]|(?<!:)-|\([^()]*\(")  # what can make a term that was not there
_CONFLICTS, _MANY = 10_000, 500
_FEWEST_RULES, _GROWTH = 4_000, 8  # a candidate may ground to so many rules, or so many times more
_FIRST_RULES = 100_000  # for the first text, which sets that measure
_SECONDS = 1.0  # for one run by the command line


class _TooMuch(RuntimeError):
    """A run was past one of the limits here, which need be no fault."""


class _Fuse(Observer):
    """Ends a grounding that runs away, as after an edit from `X` to `X+1`."""

    def __init__(self, most: float) -> None:
        self.most, self.count = most, 0

    def rule(self, choice: bool, head: Sequence[int], body: Sequence[int]) -> None:
        self.count += 1
        if self.count > self.most:
            raise _TooMuch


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
        self._budget = budget
        reference = read_expected(test.solution or b"", test.solution_name)
        self.test, self._encoding = test, encoding
        self._settings = settings._replace(seconds=min(settings.seconds, _SECONDS), warm=True)
        self._answers = [frozenset(map(parse_term, answer)) for answer in reference.answers]
        self._known = set(self._answers)
        self._wants_all = settings.answers in ("all", "all-optimal")
        plain = all(p.single_shot and not p.scripts for p in (encoding, test.instance))
        self._quick = plain and not (reference.partial or settings.clingo)
        self._most_rules = 0
        self._seen: dict[str, Symptom | None] = {}

    def symptom(self, text: str) -> Symptom | None:
        """How the text fails, if it does."""
        if text not in self._seen:
            try:
                self._seen[text] = self._compared(text) if self._quick else self._checked(text)
            except RuntimeError as error:
                self._seen[text] = "slow" if isinstance(error, _TooMuch) else "error"
        return self._seen[text]

    def confirmed(self, text: str) -> Symptom | None:
        """The same, but clingo's command line has the last word on a failure, if it finishes."""
        if self.symptom(text) and self._quick and (checked := self._checked(text)) != "slow":
            self._seen[text] = checked
        return self._seen[text]

    def lost(self, text: str, outputs: frozenset[Signature]) -> set[frozenset[Symbol]] | None:
        """Which of a few of the answers the text cannot give. None if that cannot be told."""
        try:
            control = self._grounded(text, "--opt-mode=ignore") if self._quick else None
        except RuntimeError:
            return None
        if control is None:
            return None
        atoms = {a.symbol for a in control.symbolic_atoms if signature_of(a.symbol) in outputs}
        return {
            answer
            for answer in self._answers[:20]
            if not answer <= atoms
            or control.solve([(each, each in answer) for each in atoms]).unsatisfiable
        }

    def differ(self, one: str, two: str) -> bool:
        """Whether two texts are seen to have different answers."""
        with suppress(RuntimeError):
            controls = (self._grounded(text, "--models=0") for text in (one, two) if self._quick)
            return len({frozenset(islice(self._answer_sets(c), _MANY)) for c in controls}) > 1
        return False

    def _grounded(self, text: str, *options: str) -> Control:
        every = [*self._settings.options, f"--solve-limit={_CONFLICTS}", *options]
        wires = "".join(_wire(statement[0]) for statement in lexer.statements(text))
        facts = self.test.instance.text
        control = new_control(text + wires + facts, options=every, logger=ignore)
        first, fuse = not self._most_rules, _Fuse(self._most_rules or _FIRST_RULES)
        self._most_rules = self._most_rules or _FEWEST_RULES + _GROWTH * len(facts)
        control.register_observer(fuse)
        try:
            control.ground([("base", [])])
        finally:
            self._budget.spend(500 + len(text) + 6 * fuse.count)
        self._most_rules += _GROWTH * fuse.count * first
        return control

    def _compared(self, text: str) -> Symptom | None:
        options = ["--models=0", "--opt-mode=optN"] if self._settings.optimizing else ["--models=0"]
        if not self._wants_all and not any("--project" in o for o in self._settings.options):
            options.append("--project")
        found: set[frozenset[Symbol]] = set()
        for answer in self._answer_sets(self._grounded(text, *options)):
            if answer not in self._known:
                return "extra"
            if answer in found and self._wants_all:
                return "duplicate"
            found.add(answer)
        enough = found == self._known if self._wants_all else bool(found) == bool(self._known)
        return None if enough else "missing"

    def _answer_sets(self, control: Control) -> Iterator[frozenset[Symbol]]:
        with control.solve(yield_=True) as handle:
            for model in handle:
                if not self._settings.optimizing or model.optimality_proven or not model.cost:
                    yield frozenset(model.symbols(shown=True))
            if not handle.get().exhausted:
                raise _TooMuch

    def _checked(self, text: str) -> Symptom | None:
        return _symptom_of(
            check_here(self._encoding._replace(text=text), self.test, self._settings)
        )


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
