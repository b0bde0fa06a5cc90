"""Writing the output folder: grades.csv, the class page, and a page per student and per pair."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from solvers.core.errors import InputError, Place
from solvers.core.files import write_atomically
from solvers.course.grading.archives import folded
from solvers.course.grading.class_page import Line, class_page
from solvers.course.grading.fingerprints import Rule
from solvers.course.grading.gradebook import Entry, Gradebook
from solvers.course.grading.pair_page import pair_page
from solvers.course.grading.similarity import Pair, match
from solvers.course.grading.student_page import student_page
from solvers.course.grading.submissions import Work

MOST_PAIR_PAGES = 1000
_STUDENT_PAGE, _PAIR_PAGE = "students/{}-feedback.html", "similar/pair-{}.html"
# A spreadsheet that takes `;` for the separator starts a cell there too.
_FORMULA = re.compile(r"(^|;)(?=[\s\"]*[=+\-@])")


def protect(output: Path, submissions: Path) -> None:
    """Refuse an output folder that would write among the submissions."""
    folder, pile = output.resolve(), submissions.resolve()
    if output.exists() and not output.is_dir():
        raise InputError("expected a folder for the results, not a file", Place(str(output)))
    written = [(folder / page).parent for page in (_STUDENT_PAGE, _PAIR_PAGE)]
    if folder.is_relative_to(pile) or any(map(pile.is_relative_to, written)):
        cause = "the results would lie among the submissions; name another folder"
        raise InputError(cause, Place(str(output)))


class Reports:
    """The files of one output folder."""

    def __init__(self, book: Gradebook, folder: Path) -> None:
        self.lines: list[Line] = []
        self.pairs: list[Pair] = []
        self._book, self._folder = book, folder
        self._failing = Counter[str]()

    def write_students(self) -> Iterator[Line]:
        """Write a page for each, and give what is said of it."""
        book = self._book
        for entry, page in zip(book.entries, _pages(book.entries), strict=True):
            grade = book.grade(entry)
            advice = book.advice(grade)
            html = student_page(book.assignment.name, grade, advice, book.work(entry))
            self._write_page(page, html)
            self._failing.update(verdict.name for verdict in grade.verdicts if not verdict.passed)
            result = grade.passed, grade.total, grade.verdict, advice.search, grade.reason
            self.lines.append(Line(entry.name, *result, entry.moodle_id, page, grade.seconds))
            yield self.lines[-1]

    def write_class(self, template: Sequence[Rule]) -> None:
        """Write the rest, and remove the pages of earlier runs that no longer apply."""
        book = self._book
        works = map(book.work, book.entries)
        self.pairs = match((work.rules if work else () for work in works), template)
        closest = enumerate(self.pairs[:MOST_PAIR_PAGES], 1)
        shown = [(pair, _PAIR_PAGE.format(place)) for place, pair in closest]
        for pair, page in shown:
            sides = self._side(pair.first), self._side(pair.second)
            self._write_page(page, pair_page(pair, *sides))
        html = class_page(book.assignment, self.lines, self._failing, shown, len(self.pairs))
        write_atomically(self._folder / "index.html", html)
        write_atomically(self._folder / "grades.csv", _csv(self._grade_rows()))
        write_atomically(self._folder / "similar.csv", _csv(self._pair_rows()))
        self._remove_all_but([*(line.page for line in self.lines), *(page for _, page in shown)])

    def _write_page(self, page: str, html: str) -> None:
        self._book.claim(folded(page))
        write_atomically(self._folder / page, html)

    def _grade_rows(self) -> Iterator[Sequence[object]]:
        """Without times, so that the same grades give the same file."""
        left_out = ["seconds"] if self._book.assignment.puzzle else ["seconds", "refute"]
        yield (columns := [name for name in Line._fields if name not in left_out])
        for line in self.lines:
            yield [getattr(line, name) for name in columns]

    def _pair_rows(self) -> Iterator[Sequence[object]]:
        yield "submission", "matches", "percent", "rules"
        for first, second, share, shared in self.pairs:
            names = self.lines[first].submission, self.lines[second].submission
            yield *names, round(100 * share), len(shared)

    def _remove_all_but(self, current: Iterable[str]) -> None:
        kept = set(map(folded, current))  # a file system may keep an earlier spelling
        for pattern in (_STUDENT_PAGE, _PAIR_PAGE):
            for path in self._folder.glob(pattern.format("*")):
                page = folded(path.relative_to(self._folder).as_posix())
                if page not in kept and self._book.owns(page):
                    path.unlink()

    def _side(self, index: int) -> tuple[str, Work]:
        entry = self._book.entries[index]
        work = self._book.work(entry)
        assert work, "only an encoding can match"
        return entry.name, work


def _pages(entries: Sequence[Entry]) -> Iterator[str]:
    """A file name for each that is valid everywhere, and differs from the rest in any case."""
    slugs = [re.sub(r"\W+", "-", entry.name)[:50].strip("-") for entry in entries]
    namesakes = Counter(map(str.casefold, slugs))
    for place, slug in enumerate(slugs, 1):
        if namesakes[slug.casefold()] > 1 or not slug:
            slug = f"{slug}.{place}".lstrip(".")
        yield _STUDENT_PAGE.format(slug)


def _csv(rows: Iterable[Sequence[object]]) -> bytes:
    data = io.BytesIO()
    # Without the byte order mark, Excel garbles accents.
    with io.TextIOWrapper(data, "utf-8-sig", "replace", newline="", write_through=True) as text:
        csv.writer(text).writerows((_FORMULA.sub(r"\1'", str(v)) for v in row) for row in rows)
        return data.getvalue()
