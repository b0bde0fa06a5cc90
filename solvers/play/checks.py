"""An answer together with the rules that it breaks."""

from typing import NamedTuple

from solvers.base.style import Style
from solvers.core.puzzle import Solution, Violation
from solvers.play.drawing import Drawing


class Checked(NamedTuple):
    """An answer, drawn with the cells at fault marked."""

    drawing: Drawing
    violations: list[Violation]

    def text(self, style: Style, number: int | None = None) -> str:
        """The drawing and a line for each broken rule, under the answer's number if it has one."""
        heading = [f"Answer {number}"] if number else []
        broken = [f"{style.paint(v.rule, 'red')}: {v.message}" for v in self.violations]
        return "\n".join([*heading, self.drawing.text(style), *broken])


def checked(solution: Solution) -> Checked:
    """Apply the puzzle's rules, in plain Python."""
    violations = list(solution.board.puzzle.violations(solution))
    marks = {cell for violation in violations for cell in violation.cells}
    return Checked(Drawing(solution.board, solution, marks), violations)
