"""What an assignment's `hints` let a student see of a finding, and of a repair.

Each is built up from what the level allows, so that a new field stays the teacher's.
"""

from typing import NamedTuple, get_args

from solvers.base.style import PLAIN, Style
from solvers.diagnosis.finding import Cure, Finding, Remark
from solvers.diagnosis.span import Span
from solvers.review.assignment import HintLevel
from solvers.review.repair.report import Repair

LEVELS: tuple[HintLevel, ...] = get_args(HintLevel)


class Hints(NamedTuple):
    """A repair, with no more than the `level` tells."""

    repair: Repair
    level: HintLevel = "edit"
    caveat: str = ""  # on a space that is a draft

    def text(self, level: HintLevel, style: Style = PLAIN) -> str:
        """At `none` the repair has just its symptom, which is still told."""
        return self.repair.text("where" if level == "none" else level, style)

    @property
    def ceiling(self) -> str:
        """What to say to one who has asked for more."""
        given = "no hints" if self.level == "none" else f"hints up to --level {self.level}"
        return f"this assignment gives {given}"


def lower(one: HintLevel, other: HintLevel) -> HintLevel:
    """The one that tells less."""
    return LEVELS[min(LEVELS.index(one), LEVELS.index(other))]


def suspect_up_to(found: Finding, level: HintLevel) -> Finding:
    """The columns are part of what to change: `where` gets whole lines."""
    if level == "where":
        return Finding(found.code, found.message, span=_whole_lines(found.span))
    cures = tuple(Cure(cure.words) for cure in found.cures)
    return Finding(found.code, found.message, span=found.span, cures=cures)


def unlocated(finding: Finding) -> Finding:
    """Without a line of the encoding."""
    evidence = tuple(each for each in finding.evidence if not each.span)
    return Finding(finding.code, finding.message, evidence, finding.drawing)


def feedback_up_to(findings: tuple[Finding, ...], level: HintLevel) -> tuple[Finding, ...]:
    """On a failed instance. Where clingo refuses the text, it names the line itself."""
    told = (each for each in findings if level != "none" or each.code != "suspects")
    return tuple(_finding_up_to(each, level) for each in told)


def _finding_up_to(found: Finding, level: HintLevel) -> Finding:
    def place(span: Span) -> Span:
        return _whole_lines(span) if (found.code, level) == ("suspects", "where") else span

    evidence = tuple(Remark(words, span and place(span)) for words, span, _ in found.evidence)
    told = Finding(
        found.code, found.message, evidence, found.drawing, found.command, place(found.span)
    )
    is_hidden = level == "none" and found.level != "error"
    return (unlocated(told) if is_hidden else told)._replace(level=found.level)


def repair_up_to(found: Repair, level: HintLevel) -> Repair:
    """At `none`, only whether a fault was found, and how it shows."""
    if level == "none" and found.result != "right":
        return Repair("wrong", symptom=found.symptom)
    told = Repair(
        found.result,
        tuple(suspect_up_to(each, level) for each in found.suspects),
        found.symptom,
        found.unmet,
        found.met,
        found.met_within,
        found.evidence,
        found.note,
    )
    if level != "edit":
        return told
    return told._replace(
        edits=found.edits, diff=found.diff, repaired=found.repaired, standalone=found.standalone
    )


def _whole_lines(span: Span) -> Span:
    return span._replace(column=None, end_column=None)
