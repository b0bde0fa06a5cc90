"""clingo with rules switched on and off: which of them cannot hold together?"""

from collections.abc import Collection, Iterable, Sequence
from typing import Any, NamedTuple, TypeVar, cast

from solvers.core.proofs import Bound, Name
from solvers.deduction.rulebook import Rulebook
from solvers.engine.control import ground

Premise = Name | Bound  # a rule that is switched on, or a bound that is assumed
_C = TypeVar("_C", bound=Premise)

PATIENCE = 20_000  # conflicts; a count, unlike a clock, gives the same result on every machine


class Reply(NamedTuple):
    """A value for each unknown, or else claims that conflict, or neither if clingo gave up."""

    values: list[int] | None = None
    core: list[Premise] | None = None


class Switches:
    """A rule that is not claimed is off."""

    def __init__(self, book: Rulebook, always: Collection[Name] = ()) -> None:
        """The rules that are `always` on get no switch."""
        # clingo spends time on every external atom in every call, and none on a free choice.
        switches = "{ on(R) } :- rule(R)." + "".join(f"on({rule})." for rule in always)
        self._control = ground(book.encoding, book.facts + switches, ["--trans-ext=no"])
        atoms = self._control.symbolic_atoms
        found = {
            str(atom.symbol): atom.literal
            for predicate, arity in (("on", 1), ("reaches", 2))
            for atom in atoms.by_signature(predicate, arity)
        }
        self._switched = sorted(set(book.rules).difference(always))
        self._reaches = [
            [found[f"reaches({unknown},{value})"] for value in range(1, top + 1)]
            for unknown, top in zip(book.unknowns, book.tops, strict=True)
        ]
        self._literals: dict[Premise, int] = {rule: found[f"on({rule})"] for rule in book.rules}
        for unknown, literals in zip(book.unknowns, self._reaches, strict=True):
            for value, literal in enumerate(literals, 1):
                bound = Bound(unknown, True, value)
                self._literals |= {bound: literal, bound.opposite(): -literal}
        self._settings = cast(Any, self._control.configuration.solve)
        self._settings.models = 1
        # Ruling cells out first, or leaning on the last answer, walks an open board into a
        # pigeonhole problem.
        solver = self._solver = cast(Any, self._control.configuration.solver)
        solver.sign_def, solver.save_progress, solver.forget_on_step = "pos", 0, "signs,varScores"
        self._conflict: set[int] = set()  # the last that `possible` found

    def fix(self, claims: Collection[Premise]) -> None:
        """Make some claims for good. clingo then spends no more time on them."""
        with self._control.backend() as backend:
            for claim in claims:
                backend.add_rule([], [-self._literals[claim]])
        self._switched = sorted(set(self._switched).difference(claims))

    def forbid(self, bounds: Iterable[Bound]) -> None:
        """Rule out, for good, every solution in which all these bounds hold."""
        with self._control.backend() as backend:
            backend.add_rule([], [self._literals[bound] for bound in bounds])

    def possible(self, claims: Iterable[Premise]) -> bool:
        """Whether the claims can all hold.

        clingo is not asked if they include the last conflict. That is likeliest if the claims
        that will be made again come first, since clingo stops at the first that fails.
        """
        literals = [self._literals[claim] for claim in claims]
        if self._conflict and self._conflict.issubset(literals):
            return False
        # Ranking the atoms anew for each call takes longer than it saves.
        self._settings.solve_limit, self._solver.init_moms = "umax", 0
        core: set[int] = set()
        if self._control.solve(literals, on_core=core.update).satisfiable:
            return True
        self._conflict = core
        return False

    def ask(self, claims: Sequence[Premise], conflicts: int | None = None) -> Reply:
        """How the claims can all hold, or why not. It gives up after so many conflicts."""
        self._settings.solve_limit = str(conflicts or "umax")
        literals = [self._literals[claim] for claim in claims]
        with self._control.solve(literals, yield_=True) as handle:
            if model := handle.model():
                return Reply([sum(map(model.is_true, levels)) for levels in self._reaches])
            if not handle.get().unsatisfiable:
                return Reply()
            core = set(handle.core())
        return Reply(core=[claim for claim in claims if self._literals[claim] in core])

    def shrink(self, core: Sequence[_C], fixed: Sequence[Premise] = ()) -> tuple[list[_C], bool]:
        """Drop each claim that the conflict does not need, the last first.

        Also says whether what is left is proved minimal.
        """
        needed: list[_C] = []
        untried, minimal = list(core), True
        self._settings.solve_limit = str(PATIENCE)
        always = [self._literals[claim] for claim in fixed]
        claimed = {*core, *fixed}
        # Left free, the other rules would make each try as hard as solving the whole board.
        always += [-self._literals[rule] for rule in self._switched if rule not in claimed]
        while untried:
            claim = untried.pop()
            literals = always + [self._literals[other] for other in needed + untried]
            smaller: set[int] = set()
            result = self._control.solve(literals, on_core=smaller.update)
            if result.unsatisfiable:
                untried = [other for other in untried if self._literals[other] in smaller]
                continue
            needed.append(claim)
            if result.unknown:  # the other tries would be as slow, so give each far less
                minimal, self._settings.solve_limit = False, str(PATIENCE // 100)
        return needed[::-1], minimal
