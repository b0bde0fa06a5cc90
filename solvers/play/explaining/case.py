"""One board, with all that reasoning about it needs."""

from functools import cached_property
from itertools import islice

from solvers.core.cells import Cell
from solvers.core.deduction.proofs import Proof
from solvers.core.deduction.rulebook import Name, Rulebook
from solvers.core.deduction.switches import Switches
from solvers.core.explaining import Reasoned
from solvers.core.puzzle import Board, Request, Solution


class Case:
    """Its named rules, its wording, and up to two solutions as a value for each unknown.

    A solution only spares the search from suppositions that cannot fail. No step rests on it.
    """

    def __init__(self, board: Board, module: Reasoned) -> None:
        puzzle = board.puzzle
        self.board, self.module = board, module
        self.words = module.words(board)
        self.book = Rulebook(f"explain/{puzzle.encoding}", puzzle.facts(board))
        found = islice(puzzle.search(board, Request(limit=2)), 2)
        self.solutions = [self._values(solution) for solution in found]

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

    def _values(self, solution: Solution) -> list[int]:
        placed = {move.unknown: move.value for move in self.module.moves(solution)}
        return [placed.get(unknown, 0) for unknown in self.book.unknowns]
