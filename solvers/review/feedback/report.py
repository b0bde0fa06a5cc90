"""The feedback on one instance, as plain data and as text. Needs no clingo."""

from collections.abc import Sequence
from textwrap import indent
from typing import NamedTuple

from solvers.base.style import PLAIN, Style
from solvers.base.words import listing, printable
from solvers.diagnosis.finding import Finding, wrapped


class Feedback(NamedTuple):
    """Why an encoding fails on one instance. The likeliest cause comes first."""

    instance: str
    findings: tuple[Finding, ...] = ()

    def text(self, style: Style = PLAIN) -> str:
        """A paragraph for each finding."""
        return "\n\n".join(finding.text(style) for finding in self.findings)

    def section(self, others: Sequence[str], style: Style = PLAIN) -> str:
        """The text as the harness prints it, with the names of the other instances that fail."""
        which = f"{self.instance}, the smallest that fails" if others else self.instance
        parts = [printable(f"A closer look at {which}:"), self.text(style)]
        if others:
            parts.append("\n".join(wrapped(f"Not passed either: {listing(others, most=30)}.")))
        return indent("\n\n".join(parts), "    ")
