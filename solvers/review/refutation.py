"""The outcome of a search for a counterexample: what it found, and what it covered."""

from collections.abc import Mapping
from textwrap import fill
from typing import NamedTuple

from solvers.base.style import PLAIN, Style
from solvers.base.words import listing, plural
from solvers.diagnosis.finding import WIDTH, Finding
from solvers.review.search.counterexample import Counterexample
from solvers.review.space import Size

_WITHIN = ("tiny", "random")


class Refutation(NamedTuple):
    """Only what is in `proved` is proved. All else was sampled."""

    find: Counterexample | None
    compared: Mapping[str, int]  # how many instances of each kind
    proved: tuple[Size, ...] = ()
    complete: bool = False  # whether those are all the sizes that the assignment sets
    bound: str = ""  # the same in words
    withheld: bool = False  # it is wrong on a secret instance, and on no other that was tried
    unfinished: int = 0  # instances on which the encoding met a limit
    stuck: Counterexample | None = None  # the first of them, if it is a tiny one
    errors: tuple[str, ...] = ()  # why clingo refused the encoding
    notes: tuple[str, ...] = ()
    only_non_square: bool = False
    noun: str = "instance"

    @property
    def tried(self) -> int:
        """How many instances were compared one by one."""
        return sum(self.compared.values())

    @property
    def refuted(self) -> bool:
        """Whether clingo's command line gave wrong answers on some instance."""
        return bool(self.find or self.withheld)

    def remarks(self) -> list[str]:
        """With a find, what more is known of it. Without, what was covered."""
        if self.errors:
            return list(self.errors)
        if self.find:
            return list(self.notes)
        if self.withheld:
            return [
                f"Your encoding is wrong on a secret {self.noun}, which is not shown.",
                "No other was found that shows the fault; more time covers more.",
            ]
        return [*self._coverage(), *self.notes]

    def _coverage(self) -> list[str]:
        noun, lines = self.noun, [f"Proved right on {self.bound}."] if self.proved else []
        # Samples of the assignment's own sizes add nothing once those are proved.
        kinds = {k: n for k, n in self.compared.items() if not (self.complete and k in _WITHIN)}
        if kinds:
            tried = plural(sum(kinds.values()), noun)
            which = listing(f"{count:,} {kind}" for kind, count in kinds.items())
            lines.append(f"No disagreement on {tried} tried one by one: {which}.")
        if kinds.keys() - {"stored"} or (kinds and not self.proved):
            subject = "Those are" if self.proved else "That is"
            lines.append(f"{subject} a sample, and no proof; more time covers more {noun}s.")
        if not lines:
            lines = [f"No {noun} could be compared, so this says nothing of your answers."]
        if self.unfinished:
            lines.append(f"Your encoding met a limit on {plural(self.unfinished, noun)}.")
        return lines

    def findings(self) -> tuple[Finding, ...]:
        """The instance that was found, then why the encoding is wrong on it."""
        find = self.find or self.stuck
        return find.findings() if find else ()

    def text(self, style: Style = PLAIN) -> str:
        """All of it, for the terminal."""
        parts = [finding.text(style) for finding in self.findings()]
        remarks = self.remarks() if self.errors else (fill(line, WIDTH) for line in self.remarks())
        return "\n\n".join(filter(None, [*parts, "\n".join(remarks)]))
