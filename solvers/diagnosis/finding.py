"""Feedback as plain data, and as text. Needs no clingo."""

from collections.abc import Iterator, Sequence
from textwrap import indent, wrap
from typing import Literal, NamedTuple

from solvers.base.errors import Place
from solvers.base.style import PLAIN, Style, unpainted
from solvers.base.words import listing, printable
from solvers.review.assignment import Illustration

Kind = Literal[
    "board",
    "suspects",
    "show",
    "instance",
    "undefined",
    "unused",
    "minimize",
    "extra",
    "missing",
    "duplicate",
    "growth",
    "search",
]

WIDTH = 88
_MOST_LINES, _MOST_COLUMNS = 70, 200  # a larger drawing would only flood the terminal


class Quote(NamedTuple):
    """A statement of the encoding, on one line, and where it begins."""

    place: Place
    text: str


class Remark(NamedTuple):
    """A sentence, and the rule that it speaks of."""

    sentence: str
    rule: Quote | None = None


class NearMiss(Remark):
    """Why a constraint does not apply to a wrong answer. It may never have been meant to."""


class Finding(NamedTuple):
    """One thing that is wrong."""

    kind: Kind
    headline: str
    reasons: tuple[Remark, ...] = ()
    drawing: Illustration | None = None
    command: str = ""  # to run next; it is never broken across lines

    def text(self, style: Style = PLAIN) -> str:
        """The headline, with all else indented below it."""
        headline = [style.paint(line, "bold") for line in _wrapped(self.headline)]
        return "\n".join([*headline, *(indent(part, "  ") for part in self._parts(style))])

    def _parts(self, style: Style) -> Iterator[str]:
        if self.drawing:
            drawn = self.drawing.text(style)
            lines = unpainted(drawn).split("\n")
            if len(lines) <= _MOST_LINES and max(map(len, lines)) <= _MOST_COLUMNS:
                yield drawn
        for sentence, rule in self.reasons:
            yield from _wrapped(sentence)
            if rule:
                yield f"  {style.paint(printable(str(rule.place)), 'cyan')}  {printable(rule.text)}"
        if self.command:
            yield f"  {printable(self.command)}"
        if self.drawing:
            yield from _wrapped(self.drawing.note)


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
            parts.append("\n".join(_wrapped(f"Not passed either: {listing(others, most=30)}.")))
        return indent("\n\n".join(parts), "    ")


def _wrapped(sentence: str) -> list[str]:
    return wrap(printable(sentence), WIDTH, break_long_words=False, break_on_hyphens=False)
