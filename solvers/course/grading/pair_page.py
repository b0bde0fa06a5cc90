"""Two matching submissions side by side, for the teacher."""

from collections.abc import Collection

from solvers.course.grading.markup import Html, document, muted, section, source, tag
from solvers.course.grading.similarity import Pair
from solvers.course.grading.submissions import Work

CAUTION = (
    "This is something to read, not a verdict: short encodings can agree by chance, "
    "and no grade depends on it."
)


def pair_page(pair: Pair, first: tuple[str, Work], second: tuple[str, Work]) -> str:
    """Each is a name and its work. The rules that they share are marked."""
    title = f"{first[0]} and {second[0]}"
    summary = (
        "The marked rules match once comments, layout, order and names are set aside. They are "
        f"{pair.share:.0%} of the rules that count in the shorter encoding."
    )
    back = tag("p", tag("a", "Back to the class", href="../index.html#similar"))
    header = tag("header", back, tag("h1", title), muted(summary), muted(CAUTION))
    sides = tag("div", _side(*first, pair.shared), _side(*second, pair.shared), class_="columns")
    return document(title, header, sides)


def _side(name: str, work: Work, shared: Collection[int]) -> Html:
    files: list[Html] = []
    for file, text in work.sources.items():
        rules = (rule for rule in work.rules if rule.file == file and rule.fingerprint in shared)
        marked = {line for rule in rules for line in range(rule.first, rule.last + 1)}
        files.append(source(file, text, marked))
    return section(name, *files)
