"""Lays out what a student may be told. It adds nothing to that but the student's own files."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from solvers.course.grades import points
from solvers.course.grades.disclosure import Disclosure, ShownTest
from solvers.course.grades.listings import listing_of
from solvers.course.grades.pages import render
from solvers.course.grades.tables import Row
from solvers.diagnosis.finding import Finding
from solvers.diagnosis.illustration import AtomList, Figure


class Group(NamedTuple):
    """Tests that share one figure in the table of points."""

    tests: list[ShownTest]
    share: Fraction


def student_page(file: str, row: Row, shown: Disclosure, sources: Mapping[str, str]) -> str:
    """The page, as HTML."""
    spans = [suspect.span for suspect in shown.hints.suspects] if shown.hints else []
    return render(
        "student.html",
        file=file,
        row=row,
        shown=shown,
        findings=list(drawn_once(shown.findings)),
        sources=sources,
        listings={name: listing_of(name, text, spans) for name, text in sources.items()},
        groups=_groups(shown),
        digits=points.digits(shown.mark.points, shown.needed) if shown.mark else 2,
    )


def _groups(shown: Disclosure) -> list[Group]:
    """Rounded one by one, equal tests would get 1.43 and 1.42. So those are counted together."""
    alike: dict[object, list[ShownTest]] = defaultdict(list)
    for place, test in enumerate(shown.tests):
        alike[place if points.is_round(test.worth) else (test.worth, test.passed)].append(test)
    parts = [
        points.Part(len(each) * each[0].worth, bool(each[0].passed)) for each in alike.values()
    ]
    return list(map(Group, alike.values(), points.shares(parts, shown.needed)))


def drawn_once(findings: Sequence[Finding]) -> Iterator[Finding]:
    """Two answers on one instance need not both show its facts."""
    seen: set[Figure | AtomList] = set()
    for finding in findings:
        if drawing := finding.drawing:
            figures = tuple(each for each in drawing.figures if each not in seen)
            lists = tuple(each for each in drawing.lists if each not in seen)
            seen.update(each for each in (*figures, *lists) if each.title.startswith("given"))
            finding = finding._replace(drawing=drawing._replace(figures=figures, lists=lists))
        yield finding
