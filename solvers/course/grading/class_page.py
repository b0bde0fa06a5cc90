"""The teacher's page of the whole class."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple
from urllib.parse import quote

from solvers.core.words import plural
from solvers.course.grading.assignment import Assignment
from solvers.course.grading.markup import (
    Html,
    badge,
    document,
    muted,
    number,
    row,
    section,
    table,
    tag,
)
from solvers.course.grading.pair_page import CAUTION
from solvers.course.grading.similarity import LEAST_SHARE, MOST_MATCHES, Pair

_SLOWEST = 10


class Line(NamedTuple):
    """All that the class page and grades.csv say of one submission."""

    submission: str
    passed: int
    total: int
    verdict: str
    refute: str
    reason: str
    moodle_id: str
    page: str
    seconds: float


def class_page(
    assignment: Assignment,
    lines: Sequence[Line],
    failing: Counter[str],
    pairs: Sequence[tuple[Pair, str]],
    all_pairs: int,
) -> str:
    """`failing` counts the submissions that fail each instance. Each pair comes with its page."""
    title = f"Grades for {assignment.name}"
    instances = plural(len(assignment.tasks), "instance")
    summary = (
        f"{plural(len(lines), 'submission')}, {instances}, {assignment.settings.seconds:g} s each"
    )
    counts = Counter(line.verdict for line in lines)
    tiles = [(word, counts[word]) for word in ("pass", "fail", "invalid")]
    if assignment.puzzle:
        tiles.append(("refuted", sum(line.refute == "refuted" for line in lines)))
    overview = _instances(failing, len(lines) - counts["invalid"]), _slowest(lines)
    return document(
        title,
        tag("header", tag("h1", title), muted(summary)),
        tag("div", *(_tile(*tile) for tile in tiles), class_="tiles"),
        _submissions(lines, searched=bool(assignment.puzzle)),
        tag("div", *overview, class_="columns"),
        _similar(lines, pairs, all_pairs),
        sortable=True,
    )


def _tile(word: str, count: int) -> Html:
    return tag("div", tag("strong", f"{count:,}"), badge(word))


def _link(line: Line) -> Html:
    return tag("a", line.submission, href=quote(line.page))


def _seconds(line: Line) -> Html:
    return number(line.seconds, "" if line.verdict == "invalid" else f"{line.seconds:,.2f}")


def _submissions(lines: Sequence[Line], searched: bool) -> Html:
    header = ["Submission", "Verdict", "Passed", *["Search"] * searched, "Seconds", "Reason"]
    rows = (
        row(
            _link(line),
            badge(line.verdict),
            number(line.passed, f"{line.passed} / {line.total}"),
            *[badge(line.refute)] * searched,
            _seconds(line),
            tag("div", line.reason, class_="detail"),
        )
        for line in lines
    )
    content = table(header, rows, ["Passed", "Seconds"])
    return section("Submissions", content, id="submissions")


def _instances(failing: Counter[str], graded: int) -> Html:
    rows = [
        row(name, number(count, f"{count:,} / {graded:,}"), _bar(count / graded))
        for name, count in failing.most_common()
    ]
    header = ["Instance", "Failing", ""]
    content = table(header, rows, ["Failing"]) if rows else muted("No instance was failed.")
    return section("Instances that most people fail", content, id="instances")


def _slowest(lines: Iterable[Line]) -> Html:
    ran = (line for line in lines if line.verdict != "invalid")
    slowest = sorted(ran, key=lambda line: -line.seconds)[:_SLOWEST]
    rows = (row(_link(line), badge(line.verdict), _seconds(line)) for line in slowest)
    header = ["Submission", "Verdict", "Seconds"]
    return section("Slowest encodings", table(header, rows, ["Seconds"]), id="slowest")


def _similar(lines: Sequence[Line], pairs: Sequence[tuple[Pair, str]], all_pairs: int) -> Html:
    rows = (
        row(
            lines[pair.first].submission,
            lines[pair.second].submission,
            number(pair.share, f"{pair.share:.0%}"),
            number(len(pair.shared), len(pair.shared)),
            tag("a", "side by side", href=page),
        )
        for pair, page in pairs
    )
    method = (
        f"Pairs in which at least {LEAST_SHARE:.0%} of the shorter encoding is in the other, once "
        "comments, layout, order and names are set aside. The template and rules that most of the "
        "class has do not count, though exact copies are listed even if built of common rules. "
        f"Each submission brings at most its {MOST_MATCHES} closest matches."
    )
    if all_pairs > len(pairs):
        method += f" These are the closest {len(pairs):,} of the {all_pairs:,} in similar.csv."
    header = ["Submission", "Matches", "Share", "Rules", ""]
    content = table(header, rows, ["Share", "Rules"]) if pairs else tag("p", "There are none.")
    return section("Similar submissions", muted(method), muted(CAUTION), content, id="similar")


def _bar(share: float) -> Html:
    return tag("div", tag("div", style=f"width: {share:.1%}"), class_="bar")
