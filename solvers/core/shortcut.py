"""Settling a board by a cheaper grounding than its puzzle's own.

A shortcut answers only where there is one solution or none. The order of several solutions
would depend on the encoding, and with a shared grounding on the boards solved before.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache
from typing import Generic, TypeVar

from clingo import Control, Model, Symbol

from solvers.engine.control import ground

AnswerSets = list[Sequence[Symbol]]
P = TypeVar("P", bound=Hashable)

# Published puzzles take far fewer conflicts. A count gives the same result on every machine.
GIVE_UP = "--solve-limit=2000"


def settled(control: Control, assumptions: Sequence[int] = ()) -> AnswerSets | None:
    """The answer sets if there is at most one. None if there are more, or the search gave up."""
    found: AnswerSets = []

    def keep(model: Model) -> bool:
        found.append(model.symbols(shown=True))
        return len(found) < 2

    exhausted = control.solve(assumptions, on_model=keep).exhausted
    return found if exhausted and len(found) < 2 else None


class Stencil(Generic[P]):
    """An encoding grounded once, with some atoms left open, to be solved many times.

    `claim` gives, for a part of a board, the atom that says so and whether that atom holds.
    """

    def __init__(
        self, encoding: str, facts: str, claim: Callable[[P], tuple[Symbol, bool]]
    ) -> None:
        options = [GIVE_UP, "--no-init-moms", "--heuristic=Berkmin", "--trans-ext=no"]
        self._control = ground(encoding, facts, options)
        self._control.enable_cleanup = False  # no later grounding will profit from it
        atoms = self._control.symbolic_atoms

        def literal(part: P) -> int:
            symbol, holds = claim(part)
            atom = atoms[symbol]
            assert atom, f"{encoding} does not leave {symbol} open"
            return atom.literal if holds else -atom.literal

        self._literal = cache(literal)
        self.uses = 0

    def settled(self, parts: Iterable[P]) -> AnswerSets | None:
        """As `settled`, for the board with these parts."""
        self.uses += 1
        return settled(self._control, list(map(self._literal, parts)))
