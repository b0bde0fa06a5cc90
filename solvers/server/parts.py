"""Findings as pieces of the page, with the spans for the editor to mark."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Literal

from solvers.course.grades import pages
from solvers.diagnosis.finding import Finding
from solvers.diagnosis.span import Span
from solvers.server.job_request import Event

TEMPLATES = Path(__file__).parent / "templates"
Slot = Literal["lint", "picture", "verdict", "hints", "where", "findings", "list"]
Tone = Literal["good", "bad", "open", ""]


def part(slot: Slot, macro: str, marked: Iterable[Finding] = (), **values: object) -> Event:
    """What a macro of `results.html` makes of the values."""
    html = pages.render("results.html", TEMPLATES, part=macro, values=values)
    return {"slot": slot, "html": html, "marks": [m for each in marked for m in _marks(each)]}


def verdict(tone: Tone, headline: str, *remarks: str) -> Event:
    """What heads a result."""
    return part("verdict", "verdict", tone=tone, headline=headline, remarks=remarks)


def appended(event: Event) -> Event:
    """To follow what its slot has."""
    return event | {"append": True}


def names_files(findings: Iterable[Finding], own: str) -> bool:
    """Whether they quote another file too, so that a line alone would mislead."""
    return any(mark["file"] != own for each in findings for mark in _marks(each))


def _marks(finding: Finding) -> Iterator[dict[str, object]]:
    said: dict[Span, str] = {finding.span: finding.summary}
    for sentence, span, _ in finding.evidence:
        if span:
            said[span] = f"{finding.message} {sentence}"
    for span, message in said.items():
        if span.line:
            yield {**span._replace(quote="")._asdict(), "level": finding.level, "message": message}
