"""clingo's solver on a circuit, which may grow between calls."""

import time
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import cast

from clingo import Configuration, Model, SolveHandle, SolveResult

from solvers.engine.clock import GLANCE
from solvers.engine.control import new_control
from solvers.review.proof.circuit import Circuit
from solvers.review.proof.decision import OUT_OF_TIME, Undecided
from solvers.review.proof.rules import Costs

_BRIEF = 1000  # conflicts; only a longer search is worth a thread that can be stopped


class OutOfConflicts(Exception):
    """A call used up its conflicts. What it learnt is kept for the next."""


class CircuitSolver:
    """Every call raises `Undecided` at its deadline. With costs, it finds the cheapest model."""

    def __init__(self, circuit: Circuit, costs: Costs | None = None) -> None:
        self._circuit, self._costs = circuit, dict(costs or {})
        # clasp's search for equal atoms can lose answer sets of a disjunction, and gains nothing.
        self._control = new_control(options=["--models=0", "--eq=0"])
        self._settings = cast(Configuration, self._control.configuration.solve)
        self._rules = self._atoms = 0

    def solve(
        self,
        deadline: float,
        read: Collection[int] = (),
        assume: Sequence[int] = (),
        conflicts: int | None = None,
    ) -> set[int] | None:
        """Those literals of `read` that hold in a model, or None if there is no model."""
        found: list[set[int]] = []

        def keep(model: Model) -> bool:
            found[:] = [set(filter(model.is_true, read))]
            return bool(model.cost)

        self._run(keep, deadline, assume, conflicts)
        return found[0] if found else None

    def consequences(self, deadline: float, given: int, literals: Iterable[int]) -> set[int] | None:
        """Those of the literals that hold wherever `given` does, or None if it never holds."""
        left, possible = set(literals), False

        def narrow(model: Model) -> bool:
            nonlocal left, possible
            left, possible = set(filter(model.is_true, left)), True
            model.context.add_clause([-literal for literal in left])
            return bool(left)

        self._run(narrow, deadline, [given], None)
        return left if possible else None

    def _run(
        self,
        on_model: Callable[[Model], bool],
        deadline: float,
        assume: Sequence[int],
        conflicts: int | None,
    ) -> None:
        if time.monotonic() > deadline:
            raise Undecided(OUT_OF_TIME)
        enough = False

        def watch(model: Model) -> bool:
            nonlocal enough
            enough = not on_model(model)
            return not enough

        try:
            self._catch_up()
            self._settings.solve_limit = str(min(conflicts or _BRIEF, _BRIEF))
            if self._control.solve(assume, on_model=watch).exhausted or enough:
                return
            if conflicts is None or conflicts > _BRIEF:
                self._settings.solve_limit = str(conflicts or "umax")
                with self._control.solve(assume, on_model=watch, async_=True) as handle:
                    if _awaited(handle, deadline).exhausted or enough:
                        return
        except (RuntimeError, OverflowError) as error:  # such as weights past 32 bits
            raise Undecided(f"clingo cannot solve the comparison: {error}") from None
        raise OutOfConflicts

    def _catch_up(self) -> None:
        circuit = self._circuit
        if (self._rules, self._atoms) == (len(circuit.rules), circuit.atoms):
            return
        with self._control.backend() as backend:
            for _ in range(self._atoms, circuit.atoms):
                self._atoms = backend.add_atom()  # clingo counts from 1, as the circuit does
            for heads, body, choice, weights, bound in circuit.rules[self._rules :]:
                if weights is None:
                    backend.add_rule(heads, body, choice)
                else:
                    backend.add_weight_rule(heads, bound, list(zip(body, weights, strict=True)))
            while self._costs:
                backend.add_minimize(*self._costs.popitem())
        self._rules = len(circuit.rules)


def _awaited(handle: SolveHandle, deadline: float) -> SolveResult:
    while not handle.wait(GLANCE):
        if time.monotonic() > deadline:
            raise Undecided(OUT_OF_TIME)
    return handle.get()
