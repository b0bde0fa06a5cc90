"""The outcome of a search for a board on which an encoding is wrong, as data and as text."""

from collections.abc import Mapping
from typing import NamedTuple

from solvers.core.clingo_output import Witness
from solvers.core.puzzle import Board
from solvers.core.terminal import PLAIN, Style
from solvers.core.words import listing, plural
from solvers.course.findings import Feedback, Finding, Reason
from solvers.harness.judging import Answer, Verdict
from solvers.harness.recording import solution_text
from solvers.play.drawing import Drawing


class Find(NamedTuple):
    """A board on which the encoding disagrees with the rules."""

    board: Board
    verdict: Verdict
    solutions: tuple[Answer, ...]  # all of them
    feedback: Feedback = Feedback("")
    square: Board | None = None  # a square board that shows a fault too, if this one is not square
    squares_agreed: int | None = None  # or how many square boards showed none

    @property
    def facts(self) -> str:
        """The board as an instance."""
        return self.board.puzzle.facts(self.board)

    @property
    def solution_file(self) -> str:
        """Its solutions, as the harness reads them."""
        return solution_text(map(Witness, self.solutions))

    @property
    def headline(self) -> str:
        """The board, and the count of answer sets against that of solutions."""
        verdict, board = self.verdict, self.board.puzzle.describe(self.board)
        if verdict.stop:
            return f"Your encoding meets the {verdict.stop} limit even on a tiny board ({board})."
        found = ("at least " if verdict.more else "") + f"{verdict.found or 'none'}"
        if verdict.found == verdict.expected:
            found = "another" if verdict.found == 1 else "as many, but not the same"
        expected = plural(verdict.expected, "solution") if verdict.expected else "no solution"
        return f"This board ({board}) has {expected}, and your encoding gives {found}."


class Refutation(NamedTuple):
    """What a search found, and what it covered."""

    find: Find | None
    compared: Mapping[str, int]  # how many boards of each kind
    tiny: str | None = None  # what the tiny boards were, if all were compared
    unfinished: int = 0  # boards on which the encoding met a limit
    stuck: Find | None = None  # the first of them, if it is a tiny one
    errors: tuple[str, ...] = ()  # why clingo refused the encoding

    @property
    def tried(self) -> int:
        """How many boards were compared."""
        return sum(self.compared.values())

    def remarks(self) -> list[str]:
        """With a find, whether square boards show a fault too. Without, what was covered."""
        if self.errors:
            return list(self.errors)
        return _on_squares(self.find) if self.find else self._coverage()

    def _coverage(self) -> list[str]:
        lines = ["No board could be compared, so this says nothing of the encoding's answers."]
        if self.tried:
            kinds = listing(f"{count:,} {kind}" for kind, count in self.compared.items() if count)
            tiny = f"The tiny ones were {self.tiny}." if self.tiny else None
            lines = [
                f"No disagreement on {plural(self.tried, 'board')}: {kinds}.",
                tiny or "Not every tiny board was reached.",
            ]
        if self.unfinished:
            lines.append(f"Your encoding met a limit on {plural(self.unfinished, 'board')}.")
        return [*lines, "That is no proof; more time covers more boards."] if self.tried else lines

    def findings(self) -> tuple[Finding, ...]:
        """The board that was found, then why the encoding is wrong on it."""
        if not (find := self.find or self.stuck):
            return ()
        drawn = any(finding.drawing for finding in find.feedback.findings)
        facts = (Reason(" ".join(find.facts.split())),)
        board = Finding("board", find.headline, facts, None if drawn else Drawing(find.board))
        return board, *find.feedback.findings

    def text(self, style: Style = PLAIN) -> str:
        """All of it, for the terminal."""
        parts = [finding.text(style) for finding in self.findings()]
        return "\n\n".join(filter(None, [*parts, "\n".join(self.remarks())]))


def _on_squares(find: Find) -> list[str]:
    if find.square:
        size = find.square.puzzle.describe(find.square)
        return [f"Your encoding is wrong on a square board too ({size})."]
    if find.squares_agreed:
        agreed = plural(find.squares_agreed, "square one")
        return [
            f"This fault showed only on non-square boards: {agreed} agreed.",
            "If your assignment has only square boards, it may not count against you.",
        ]
    return []
