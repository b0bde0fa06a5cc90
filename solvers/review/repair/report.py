"""What a search for a repair found, as plain data and as hints in steps. Needs no clingo."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from solvers.base.style import PLAIN, Style
from solvers.base.words import printable
from solvers.diagnosis.claim import Claim
from solvers.diagnosis.finding import Finding, cited, wrapped
from solvers.review.assignment import HintLevel

# What is said of the places of a repair.
MENDS, HELPS_MEND = "A change here mends it.", "The repair changes this rule, among others."
REPLACED = "The repair replaces this rule. The fault may also be in a rule that it depends on."
MISSING, OR_MISSING = "A rule is missing.", "Or a further rule mends it."
ADDED, FURTHER = "The repair adds a rule.", "A further rule mends it."
# And the same for a change that is not confirmed.
_PART = "A guess: with changes here and elsewhere, it passes an instance that it now fails."
_GUESSES = {
    MENDS: "A guess: with a change here, it passes an instance that it now fails.",
    HELPS_MEND: _PART,
    REPLACED: _PART,
    MISSING: "A guess: a rule is missing.",
    OR_MISSING: "A guess: a further rule would mend it.",
    FURTHER: "A guess: a further rule would mend it.",
    ADDED: "A guess: it also needs a further rule.",
}

_PAINTS = {"+": "green", "-": "red", "@": "dim"}


class Tally(NamedTuple):
    """What one pass of the search came to."""

    name: str
    tried: int = 0  # plans that it put to the trials
    won: tuple[str, ...] = ()  # if it found the repair, the kinds of edit in that


class LineEdit(NamedTuple):
    """One line of a diff. `old` is empty for a new line, and `new` for one that goes."""

    file: str
    line: int
    old: str
    new: str


class Repair(NamedTuple):
    """Only the last four fields, and any `claims`, can hold text from the model."""

    result: Literal["right", "repaired", "located", "wrong"]
    suspects: tuple[
        Finding, ...
    ] = ()  # at most three, the likeliest first; no line: a missing rule
    symptom: str = ""  # how the encoding fails, as a sentence
    unmet: tuple[str, ...] = ()  # requirements that some answer of the encoding breaks
    met: tuple[str, ...] = ()  # and those that provably none does, within `met_within`
    met_within: str = ""
    evidence: str = ""  # for the repaired encoding, or for a right one
    note: str = ""  # why there is no repair, or what limits the result
    claims: tuple[Claim, ...] = ()  # for the symptom and the requirements
    passes: tuple[Tally, ...] = ()  # for the benchmark; no student is told of them
    edits: tuple[LineEdit, ...] = ()
    diff: str = ""
    repaired: str | None = None  # the whole new text
    standalone: str | None = None  # the same, with every included file put in

    def without_edits(self) -> "Repair":
        return self._replace(edits=(), diff="", repaired=None, standalone=None)

    def unconfirmed(self, note: str) -> "Repair":
        """Without the edits, and with no more claimed than was seen."""
        suspects = tuple(map(as_a_guess, self.suspects))
        result = "located" if suspects else "wrong"
        return self.without_edits()._replace(result=result, suspects=suspects, note=note)

    def text(self, level: HintLevel = "what", style: Style = PLAIN) -> str:
        """All that this level may tell, for the terminal."""
        if level == "none":
            return ""
        paragraphs = ("\n".join(lines) for lines in self._paragraphs(level, style))
        return "\n\n".join(filter(None, paragraphs))

    def _paragraphs(self, level: HintLevel, style: Style) -> Iterator[list[str]]:
        if self.result == "right":
            yield wrapped(f"No fault found: {self.evidence}. {self.note}")
            return
        yield [style.paint(line, "bold") for line in wrapped(self.symptom)]
        unmet = [f"Not met: {words}" for words in self.unmet]
        met = [f"Proved: {words}" for words in self.met]
        met += [f"That is proved on {self.met_within}."] if met else []
        lines = unmet + (met if self.result != "repaired" else [])
        yield [part for line in lines for part in wrapped(line)]
        for suspect in self.suspects:
            yield _told(suspect, level, style)
        if self.result == "repaired" and level == "edit":
            yield [_painted(line, style) for line in self.diff.split("\n")]
            yield wrapped(f"With this change: {self.evidence}.")
        elif self.result == "repaired":
            yield wrapped(f"A repair was found: {self.evidence}.")
        yield wrapped(self.note)

    def as_json(self, level: HintLevel = "edit") -> dict[str, Any]:
        """All that this level may tell."""
        told = self if level == "edit" else self.without_edits()
        suspects = [_as_json(suspect, level) for suspect in self.suspects if level != "none"]
        found = {**told._asdict(), "suspects": suspects, "edits": [e._asdict() for e in told.edits]}
        found |= {"unmet": list(self.unmet), "met": list(self.met)}
        hidden = ("claims", "passes", *(() if level == "edit" else self._fields[-4:]))
        return {key: value for key, value in found.items() if key not in hidden}


def _told(suspect: Finding, level: HintLevel, style: Style) -> list[str]:
    words = suspect.message if level == "where" else f"{suspect.message} {change_of(suspect)}"
    return [cited(suspect.span, style), *(f"  {line}" for line in wrapped(words))]


def _as_json(suspect: Finding, level: HintLevel) -> dict[str, object]:
    span = suspect.span
    told: dict[str, object] = {
        "file": span.file,
        "line": span.line,
        "why": suspect.message,
        "rule": span.quote,
    }
    return told if level == "where" else told | {"change": change_of(suspect)}


def as_a_guess(suspect: Finding) -> Finding:
    """For a change that is not confirmed. Its kind is not told, for it may only hide the fault."""
    if not suspect.claims or suspect.claims[0].kind != "passes":
        return suspect
    plain_fault = suspect.message.removeprefix(MISSING).strip()
    return suspect._replace(message=_GUESSES.get(suspect.message, plain_fault), cures=())


def change_of(suspect: Finding) -> str:
    """The kind of change that would mend it."""
    return " ".join(cure.words for cure in suspect.cures)


def _painted(line: str, style: Style) -> str:
    text = printable(line.expandtabs(4))
    return style.paint(text, _PAINTS[line[0]]) if line[:1] in _PAINTS else text
