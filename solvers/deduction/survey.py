"""The solutions of a board, as far as reasoning needs them: which bounds does some solution meet?

The puzzle's main encoding answers that, as it is much quicker than the named rules.
"""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Any, cast

from clingo import Backend, HeuristicType, Model, TruthValue, parse_term

from solvers.base.progress import Progress
from solvers.core.explainer import Reasoned
from solvers.core.proofs import Bound, Range
from solvers.core.puzzle import Board
from solvers.deduction.rulebook import Rulebook
from solvers.engine.counts import CONFLICTS, counted

_MOST_AT_ONCE = 400  # bounds that one solution is steered towards
_PATIENCE = 200  # conflicts, before clingo is asked for less
_SETUP = 50  # unknowns that cost as much to set, in each try, as one conflict does


class Survey:
    """Work is counted in conflicts: unlike a clock, that gives one result on every machine."""

    def __init__(
        self, board: Board, module: Reasoned[Any, Any], book: Rulebook, progress: Progress
    ) -> None:
        self._board, self._module, self._book = board, module, book
        self._progress = progress
        self._control = board.puzzle.search.ground(board)
        self._settings = cast(Any, self._control.configuration)
        self._literals: dict[Bound, int] = {}
        self._random = Random(0)
        self._moves: list[int] = []
        self._least: list[int] = []  # of each unknown, in the solutions that have been seen
        self._most: list[int] = []
        self._refuted: set[Bound] = set()
        self.ambiguous = False  # more than one solution keeps the moves
        self.solutions = self._first_two()  # of the bare board, as a value for each unknown

    def keep(self, moves: Sequence[Bound]) -> list[int] | None:
        """From now on, look only at solutions with these moves. Gives one, if there is any."""
        index = self._book.index
        kept = [s for s in self.solutions if all(m.admits(s[index[m.unknown]]) for m in moves)]
        if len(self.solutions) > 1:
            self._moves = self._as_literals(moves)
            kept = kept if len(kept) > 1 else self._first_two()
        if not kept:
            return None
        self._least, self._most = (list(map(end, kept[0], kept[-1])) for end in (min, max))
        self._refuted, self.ambiguous = set(), len(kept) > 1
        return kept[0]

    def range(self, unknown: int) -> Range:
        """The least and the greatest value of an unknown in the solutions that have been seen."""
        return Range(self._least[unknown], self._most[unknown])

    def possible(self, bound: Bound) -> bool:
        """Whether a solution has been seen that meets the bound."""
        seen = self._most if bound.at_least else self._least
        return bound.admits(seen[self._book.index[bound.unknown]])

    def impossible(self, bound: Bound) -> bool:
        """Whether it is proved that none does."""
        return bound in self._refuted if self.ambiguous else not self.possible(bound)

    def settle(self, bounds: Iterable[Bound], work: float) -> bool:
        """Find out of each bound whether it is possible. False if that takes more work."""
        left = [bound for bound in bounds if not (self.possible(bound) or self.impossible(bound))]
        size, patience = _MOST_AT_ONCE, _PATIENCE
        total = len(left)
        while left and work > 0:
            self._progress("comparing solutions", total - len(left), total)
            wanted = self._random.sample(left, min(size, len(left)))
            answered = self._look_for(wanted, left, patience)
            work -= counted(self._control, CONFLICTS)
            work -= len(self._book.unknowns) / _SETUP
            if answered:
                size, patience = min(2 * size, _MOST_AT_ONCE), _PATIENCE
                left = [b for b in left if not (self.possible(b) or b in self._refuted)]
            elif len(wanted) > 1:
                size = 1 + len(wanted) // 8
            else:
                patience *= 2
        return not left

    def _first_two(self) -> list[list[int]]:
        found: list[list[int]] = []
        self._settings.solve.models, self._settings.solve.solve_limit = 2, "umax"
        self._control.solve(self._moves, on_model=lambda model: found.append(self._values(model)))
        return found

    def _look_for(self, wanted: list[Bound], left: list[Bound], patience: int) -> bool:
        """Steer clingo to a solution with all wanted bounds that come easily, and at least one."""
        solver = self._settings.solver
        solver.heuristic, solver.lookahead = "Domain", "no"
        self._settings.solve.models, self._settings.solve.solve_limit = 1, str(patience)
        literals, others = self._as_literals(wanted), self._as_literals(left)
        with self._control.backend() as backend:
            asked = backend.add_atom()
            backend.add_external(asked, TruthValue.Free)
            backend.add_rule([], [asked, *(-literal for literal in literals)])
            for literal in literals:
                sign = HeuristicType.True_ if literal > 0 else HeuristicType.False_
                backend.add_heuristic(abs(literal), sign, 1, 1, [asked])

        def note(model: Model) -> None:
            for bound, literal in zip(left, others, strict=True):
                if model.is_true(literal):
                    end, seen = (max, self._most) if bound.at_least else (min, self._least)
                    unknown = self._book.index[bound.unknown]
                    seen[unknown] = end(seen[unknown], bound.value)

        result = self._control.solve([*self._moves, asked], on_model=note)
        self._control.release_external(asked)
        if result.unsatisfiable:
            self._refuted.update(wanted)
        return not result.unknown

    def _as_literals(self, bounds: Sequence[Bound]) -> list[int]:
        if new := [bound for bound in bounds if bound not in self._literals]:
            with self._control.backend() as backend:
                for bound in new:
                    rising = bound if bound.at_least else bound.opposite()
                    atom = self._literals.get(rising) or self._define(backend, rising)
                    self._literals |= {rising: atom, rising.opposite(): -atom}
        return [self._literals[bound] for bound in bounds]

    def _define(self, backend: Backend, bound: Bound) -> int:
        """An atom that holds if the unknown has the bound's value or a greater one."""
        top = self._book.tops[self._book.index[bound.unknown]]
        atom = backend.add_atom()
        for value in range(bound.value, top + 1):
            shown = self._module.atoms(bound.unknown, value)
            backend.add_rule([atom], [backend.add_atom(parse_term(each)) for each in shown])
        return atom

    def _values(self, model: Model) -> list[int]:
        solution = self._board.puzzle.schema.decode(self._board, model.symbols(shown=True))
        placed = {move.unknown: move.value for move in self._module.moves(solution)}
        return [placed.get(unknown, 0) for unknown in self._book.unknowns]
