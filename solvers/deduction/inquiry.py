"""One board, with all that reasoning about it needs."""

from functools import cached_property
from typing import Any

from solvers.base.progress import Progress
from solvers.core.cells import Cell
from solvers.core.explainer import Reasoned
from solvers.core.proofs import Name, Proof
from solvers.core.puzzle import Board
from solvers.deduction.rulebook import Rulebook
from solvers.deduction.survey import Survey
from solvers.deduction.switches import Switches


class Inquiry:
    """Its named rules, its wording, and up to two solutions as a value for each unknown.

    A solution only spares the search from suppositions that cannot fail. No step rests on it.
    """

    def __init__(self, board: Board, module: Reasoned[Any, Any], progress: Progress) -> None:
        puzzle = board.puzzle
        self.board, self.module, self.progress = board, module, progress
        self.words = module.words(board)
        progress("reading the rules")
        self.book = Rulebook(f"explain/{puzzle.stem}", puzzle.schema.facts(board))
        progress("solving")
        self.survey = Survey(board, module, self.book, progress)
        self.solutions = self.survey.solutions

    @cached_property
    def switches(self) -> Switches:
        """clingo on the named rules. Most explanations never need it."""
        return Switches(self.book)

    def cells(self, *names: Name) -> tuple[Cell, ...]:
        """Where some rules, unknowns or places stand."""
        return tuple(sorted({cell for name in names for cell in self.words.cells(name)}))

    def cells_of(self, proof: Proof) -> tuple[Cell, ...]:
        """Where the reasons of a proof stand."""
        named = [name for reason in proof.reasons() for name in (reason.rule, *reason.places)]
        # A rule that spans many cells would hide the others, so it shows only if it is broken.
        wide = {rule for rule in proof.rules if len(self.cells(rule)) > 1}
        broken = {reason.rule for reason in proof.reasons() if not reason.forces}
        return self.cells(*set(named or proof.rules) - (wide - broken))
