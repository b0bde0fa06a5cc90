"""What a sweep over sizes came to, as data and as text."""

from textwrap import fill
from typing import NamedTuple

from solvers.base.style import PLAIN, Style
from solvers.base.words import listing, plural
from solvers.diagnosis.finding import WIDTH
from solvers.review.proof.decision import Decision, ProofResult
from solvers.review.search.counterexample import Counterexample
from solvers.review.search.wording import size_name
from solvers.review.space import Size

_LISTED = 8  # sizes for each reason


class BoundedProof(NamedTuple):
    """Only the sizes in `proved` are proved."""

    proved: tuple[Size, ...] = ()
    unknown: tuple[Decision, ...] = ()
    find: Counterexample | None = None  # confirmed by clingo's command line
    errors: tuple[str, ...] = ()  # why clingo refuses the encoding
    bound: str = ""  # the proved sizes, in words to follow "right on"
    sampled: int = 0  # instances of the unknown sizes that showed no fault
    noun: str = "instance"
    withheld: bool = False  # it is wrong on a secret test
    unsettled: str = ""  # why a stored test is not known to pass

    @property
    def result(self) -> ProofResult:
        """It is proved only if every size that was asked for is, and every stored test passes."""
        if self.find or self.withheld:
            return "refuted"
        doubted = self.unknown or self.errors or self.unsettled
        return "proved" if self.proved and not doubted else "unknown"

    def text(self, style: Style = PLAIN) -> str:
        """All of it, for the terminal."""
        if self.errors:
            return "\n".join(self.errors)
        remarks = "\n".join(fill(line, WIDTH) for line in self._remarks())
        return f"{self.find.text(style)}\n\n{remarks}" if self.find else remarks

    def _remarks(self) -> list[str]:
        if self.result == "proved":
            return [f"Proved: right on {self.bound}."]
        proved = f"It is proved right on {self.bound}." if self.proved else "No size is proved."
        if self.find:
            return [f"Refuted. {proved}"]
        if self.withheld:
            return [f"Refuted: it is wrong on a secret {self.noun}, which is not shown. {proved}"]
        if not self.unknown:
            return [f"Unknown: {self.unsettled}. {proved}"]
        lines = [f"Unknown: neither a proof of every size nor a counterexample. {proved}"]
        for why in dict.fromkeys(decision.why for decision in self.unknown):
            sizes = [size_name(each.size) for each in self.unknown if each.why == why]
            at = f" at {listing(sizes, most=_LISTED)}" if any(sizes) else ""
            lines.append(f"Not proved{at}: {why}.")
        if self.sampled:
            tried = plural(self.sampled, self.noun)
            lines.append(f"It agrees with the model on {tried} of those sizes, which is no proof.")
        return lines
