"""The one place that decides whether an encoding's answers are the right ones.

The answers may come from a solution file, from clingo's command line or from its library.
"""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from solvers.engine.output import Witness
from solvers.harness.answer_mode import AnswerMode

Atoms = frozenset[str]  # the shown ones of one answer set


class Listing(NamedTuple):
    """What is known of a program's answers on an instance. Of an optimisation, only the optima."""

    answers: Counter[Atoms]
    partial: bool = False  # it may have more, and of those only these two are known:
    has: frozenset[Atoms] = frozenset()
    lacks: frozenset[Atoms] = frozenset()

    @classmethod
    def of(cls, witnesses: Iterable[Witness], partial: bool) -> "Listing":
        """Each answer as often as it is listed."""
        return cls(Counter(frozenset(witness.atoms) for witness in witnesses), partial)

    def unknown(self, answers: Iterable[Atoms]) -> list[Atoms]:
        """Those of which it says nothing. A solver can be asked for them by name."""
        known = self.answers, self.has, self.lacks
        return [a for a in answers if self.partial and not any(a in each for each in known)]

    def excludes(self, answer: Atoms) -> bool:
        """Whether it is certain that the program does not have it."""
        if answer in self.answers or answer in self.has:
            return False
        return not self.partial or answer in self.lacks


class Difference(NamedTuple):
    """The answers at fault, each as often as it is. It is false if there are none."""

    missing: Counter[Atoms]
    extra: Counter[Atoms]
    duplicate: Counter[Atoms]

    def __bool__(self) -> bool:
        return bool(self.missing or self.extra or self.duplicate)


def compare(mode: AnswerMode, expected: Listing, found: Listing) -> Difference:
    """Only what the two listings prove counts as a fault."""
    wanted, given = expected.answers, found.answers
    missing = wanted - given if mode.wants_all or not given else Counter[Atoms]()
    if found.partial:
        missing = Counter(a for a in missing if mode.wants_all and found.excludes(a))
    extra = Counter({answer: times for answer, times in given.items() if expected.excludes(answer)})
    duplicate = Counter[Atoms]()
    # A partial listing with duplicates may have stopped among them.
    if mode.wants_all and not (expected.partial and len(wanted) < wanted.total()):
        counted = (answer for answer in given if answer in wanted or expected.partial)
        duplicate = +Counter({a: given[a] - max(1, wanted[a]) for a in counted})
    return Difference(missing, extra, duplicate)
