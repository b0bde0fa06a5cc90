"""Settling a board by a cheaper grounding than its puzzle's own.

A shortcut answers only where there is one solution or none. The order of several solutions
would depend on the encoding, and with a shared grounding on the boards solved before.
"""

from collections.abc import Collection, Iterable, Sequence

from clingo import Control, Model, Symbol

from solvers.engine.control import ground

AnswerSets = list[Sequence[Symbol]]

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


class Stencil:
    """An encoding grounded once, with some predicates left open, to be solved many times."""

    def __init__(self, encoding: str, facts: str, open_: Iterable[tuple[str, int]]) -> None:
        self._control = ground(encoding, facts, [GIVE_UP, "--no-init-moms", "--heuristic=Berkmin"])
        self._control.enable_cleanup = False  # no later grounding will profit from it
        atoms = self._control.symbolic_atoms
        found = [atom for name, arity in open_ for atom in atoms.by_signature(name, arity)]
        self._positions = {str(atom.symbol): position for position, atom in enumerate(found)}
        self._all_false = [-atom.literal for atom in found]
        self.uses = 0

    def settled(self, facts: Collection[str]) -> AnswerSets | None:
        """As `settled`, with just these of the open atoms true."""
        self.uses += 1
        assumptions = self._all_false.copy()
        for position in map(self._positions.__getitem__, facts):
            assumptions[position] *= -1
        return settled(self._control, assumptions)
