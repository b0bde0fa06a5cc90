"""What `why` has to say, as plain data and as text. Needs no clingo."""

import re
from collections.abc import Iterator
from textwrap import indent
from typing import Literal, NamedTuple

from solvers.base.style import PLAIN, Style
from solvers.base.words import printable
from solvers.diagnosis.finding import Finding, cited, wrapped

Result = Literal[
    "refused", "endless", "unsatisfiable", "never", "sometimes", "always", "satisfiable"
]

_ACCOUNTS = ("conflict", "blocked", "derivation")  # what happens, where the others say why


class Explanation(NamedTuple):
    """The `findings` have the likeliest cause first."""

    result: Result
    headline: str
    findings: tuple[Finding, ...] = ()
    stopped: str = ""  # the limit that cut it short, if one did

    @property
    def is_fine(self) -> bool:
        """Whether there is nothing to explain."""
        wrong = self.result in ("refused", "endless", "unsatisfiable")
        return not wrong and all(finding.level == "note" for finding in self.findings)

    def as_json(self) -> dict[str, object]:
        """As `--json` prints it."""
        return {**self._asdict(), "findings": [finding.as_json() for finding in self.findings]}

    def text(self, style: Style = PLAIN) -> str:
        """What happens, and then its causes."""
        return "\n\n".join(self._paragraphs(style))

    def __str__(self) -> str:
        return self.text()

    def in_order(self) -> Iterator[Finding]:
        """What happens, and then its causes. Of several, each says how likely it is."""
        yield from (each for each in self.findings if each.code in _ACCOUNTS)
        causes = [each for each in self.findings if each.code not in _ACCOUNTS]
        ranked = self.result not in ("refused", "satisfiable") and not self.is_fine
        for index, finding in enumerate(causes):
            title = ("Likeliest cause: ", "Or else: ")[index > 0] if ranked and causes[1:] else ""
            yield finding._replace(message=title + finding.message)

    @property
    def closing(self) -> str:
        """That it was cut short, if it was."""
        words = f"This is all that is known, for the search ended early: {self.stopped}."
        return words if self.stopped else ""

    def _paragraphs(self, style: Style) -> Iterator[str]:
        yield "\n".join(style.paint(line, "bold") for line in wrapped(self.headline))
        for each in self.in_order():
            yield each.text(style) if each.code in _ACCOUNTS else _cause(each, style)
        if self.closing:
            yield "\n".join(wrapped(self.closing))


def _cause(finding: Finding, style: Style) -> str:
    """The message, the rule, the evidence and the cure."""
    message, *_ = paragraphs = [finding._replace(evidence=(), command="").text(style)]
    if finding.span.line and all(each.span != finding.span for each in finding.evidence):
        paragraphs.append(f"    {cited(finding.span, style)}")
    paragraphs.append(finding.text(style).removeprefix(message).strip("\n"))
    paragraphs += (indent(_cure(cure.words), "  ") for cure in finding.cures[:1])
    return "\n".join(filter(None, paragraphs))


def _cure(words: str) -> str:
    """Code at its end gets a line of its own, to be copied."""
    if found := re.fullmatch(r"(.*(?::|, run)) `([^`]*)`", words):
        return "\n".join([*wrapped(found[1]), f"  {printable(found[2])}"])
    return "\n".join(wrapped(words))
