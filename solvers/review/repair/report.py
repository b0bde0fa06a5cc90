"""What a search for a repair found, as plain data and as hints in steps. Needs no clingo."""

from collections.abc import Iterator, Mapping
from textwrap import wrap
from typing import Any, Literal, NamedTuple

from solvers.base.errors import Place
from solvers.base.style import PLAIN, Style
from solvers.base.words import printable
from solvers.review.assignment import HintLevel

# What may be said of a place where a repair changes something, and of one that is not confirmed.
MENDS, HELPS_MEND = "A change here mends it.", "It takes a change here, among others."
PASSES = "With a change here, it passes the instances that were tried."

_WIDTH = 88
_PAINTS = {"+": "green", "-": "red", "@": "dim"}


class Suspect(NamedTuple):
    """A place that may be at fault. None of it comes from the model's rules."""

    file: str
    line: int | None  # None if a rule is missing
    why: str
    rule: str = ""  # as the student wrote it, on one line
    change: str = ""  # the kind of change that would mend it

    def lines(self, level: HintLevel, style: Style = PLAIN) -> Iterator[str]:
        place = style.paint(printable(str(Place(self.file, self.line))), "cyan")
        yield f"{place}  {printable(self.rule)}".rstrip()
        yield from _wrapped(self.why if level == "where" else f"{self.why} {self.change}", "  ")


class LineEdit(NamedTuple):
    """One line of a diff. `old` is empty for a new line, and `new` for one that goes."""

    file: str
    line: int
    old: str
    new: str


class Repair(NamedTuple):
    """Only the last four fields can hold text from the model."""

    result: Literal["right", "repaired", "located", "wrong"]
    suspects: tuple[Suspect, ...] = ()  # at most three, the likeliest first
    symptom: str = ""  # how the encoding fails, as a sentence
    unmet: tuple[str, ...] = ()  # requirements that some answer of the encoding breaks
    met: tuple[str, ...] = ()  # and those that provably none does, within `met_within`
    met_within: str = ""
    evidence: str = ""  # for the repaired encoding, or for a right one
    note: str = ""  # why there is no repair, or what limits the result
    edits: tuple[LineEdit, ...] = ()
    diff: str = ""
    repaired: str | None = None  # the whole new text
    standalone: str | None = None  # the same, with every included file put in

    def without_edits(self) -> "Repair":
        return self._replace(edits=(), diff="", repaired=None, standalone=None)

    def unconfirmed(self, note: str) -> "Repair":
        """Without the edits, and with no more claimed than was seen."""
        suspects = tuple(s._replace(why=PASSES) if s.why == MENDS else s for s in self.suspects)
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
            yield _wrapped(f"No fault found: {self.evidence}. {self.note}")
            return
        yield [style.paint(line, "bold") for line in _wrapped(self.symptom)]
        unmet = [f"Not met: {words}" for words in self.unmet]
        met = [f"Proved: {words}" for words in self.met]
        met += [f"That proof is for {self.met_within}."] if met else []
        lines = unmet + (met if self.result != "repaired" else [])
        yield [part for line in lines for part in _wrapped(line)]
        for suspect in self.suspects:
            yield list(suspect.lines(level, style))
        if self.result == "repaired" and level == "edit":
            yield [_painted(line, style) for line in self.diff.split("\n")]
            yield _wrapped(f"With this change: {self.evidence}.")
        elif self.result == "repaired":
            yield _wrapped(f"A repair was found: {self.evidence}.")
        yield _wrapped(self.note)

    def as_json(self, level: HintLevel = "edit") -> dict[str, Any]:
        """All that this level may tell."""
        told = self if level == "edit" else self.without_edits()
        suspects = [suspect._asdict() for suspect in self.suspects if level != "none"]
        for suspect in suspects if level == "where" else ():
            del suspect["change"]
        found = {**told._asdict(), "suspects": suspects, "edits": [e._asdict() for e in told.edits]}
        found |= {"unmet": list(self.unmet), "met": list(self.met)}
        hidden = () if level == "edit" else self._fields[-4:]
        return {key: value for key, value in found.items() if key not in hidden}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Repair":
        """The inverse of `as_json`."""
        return cls(**data)._replace(
            suspects=tuple(Suspect(**each) for each in data["suspects"]),
            edits=tuple(LineEdit(**each) for each in data.get("edits", ())),
            unmet=tuple(data["unmet"]),
            met=tuple(data["met"]),
        )


def _painted(line: str, style: Style) -> str:
    text = printable(line.expandtabs(4))
    return style.paint(text, _PAINTS[line[0]]) if line[:1] in _PAINTS else text


def _wrapped(sentence: str, indent: str = "") -> list[str]:
    lines = wrap(printable(sentence), _WIDTH, break_long_words=False, break_on_hyphens=False)
    return [indent + line for line in lines]
