"""A program grounded in this process, seen through what it shows. Use it within a worker."""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from typing import Any, NamedTuple, cast

from clingo import Control, Model, Observer, Symbol

from solvers.engine.control import answer_sets, new_control
from solvers.engine.output import Witness

_GROUNDING, _RULE, _CONFLICT, _ATOM = 1000, 4, 20, 8  # prices, as work


class Solutions(NamedTuple):
    """Answer sets, of an optimisation only the optimal ones, and whether these are all."""

    witnesses: tuple[Witness, ...]
    complete: bool

    def once(self) -> "Solutions":
        """Without those that show the same as another."""
        distinct = {frozenset(witness.atoms): witness for witness in self.witnesses}
        return self._replace(witnesses=tuple(distinct.values()))


class Showings(Observer):
    """The conditions under which each symbol is shown. Register it before grounding."""

    def __init__(self) -> None:
        self.conditions: dict[Symbol, list[Sequence[int]]] = {}
        self.has_costs = False

    def minimize(self, priority: int, literals: Sequence[tuple[int, int]]) -> None:
        self.has_costs = True

    def output_atom(self, symbol: Symbol, atom: int) -> None:
        self.output_term(symbol, [atom] if atom else [])

    def output_term(self, symbol: Symbol, condition: Sequence[int]) -> None:
        self.conditions.setdefault(symbol, []).append(condition)

    def literals(self, control: Control) -> dict[Symbol, int]:
        """For each symbol a new atom, which holds when it is shown."""
        literals: dict[Symbol, int] = {}
        with control.backend() as backend:
            for symbol, conditions in list(self.conditions.items()):
                literals[symbol] = backend.add_atom()
                for condition in conditions:
                    backend.add_rule([literals[symbol]], condition)
        return literals


class GroundProgram:
    """Several times quicker than a clingo process. What clingo refuses is a RuntimeError."""

    def __init__(self, text: str, options: Iterable[str] = ()) -> None:
        self.control, self._shown = new_control(text, options=list(options)), Showings()
        self.control.register_observer(self._shown)
        self.control.ground([("base", [])])
        self._solving: Any = self.control.configuration.solve
        self._atoms_listed = 0

    @property
    def has_costs(self) -> bool:
        """Whether clingo's command line would print only ever cheaper answer sets."""
        return self._shown.has_costs

    @property
    def shows_twice(self) -> bool:
        """Whether something can be shown in two ways, which `--project` tells apart."""
        return any(len(ways) > 1 for ways in self._shown.conditions.values())

    @property
    def size(self) -> int:
        """Its rules and atoms, once it has been solved."""
        counts = cast(Any, self.control).statistics["problem"]["lp"]
        return int(counts["rules"] + counts["atoms"])

    @property
    def work(self) -> float:
        """What its grounding, its last search and the answers listed come to."""
        conflicts = cast(Any, self.control).statistics["solving"]["solvers"]["conflicts"]
        return _GROUNDING + _RULE * self.size + _CONFLICT * conflicts + _ATOM * self._atoms_listed

    @cached_property
    def literals(self) -> dict[Symbol, int]:
        """A literal for all that it can show."""
        return self._shown.literals(self.control)

    def solutions(self, most: int, optimal: bool = False) -> Solutions:
        """The first so many answer sets. Unless they are to be optimal, costs hide none."""
        return self._listed(most, "optN" if optimal else "ignore")

    def distinct(self, most: int, optimal: bool = False) -> Solutions:
        """As `solutions`, each once however many answer sets show it."""
        found = self.solutions(most, optimal)
        if not found.complete and found.once() != found:
            literals = list(self.literals.values())
            with self.control.backend() as backend:
                backend.add_project(literals)
            self._solving.project = "project"
            # Projected, clingo can miss the optimum, so it is told the cost.
            found = self._listed(most, ",".join(map(str, ["enum", *found.witnesses[0].costs])))
            self._solving.project = "no"
        return found.once()

    def _listed(self, most: int, mode: str) -> Solutions:
        found: list[Witness] = []

        def keep(model: Model) -> bool:
            if mode != "optN" or model.optimality_proven or not model.cost:
                found.append(Witness(tuple(map(str, model.symbols(shown=True))), tuple(model.cost)))
                self._atoms_listed += 1 + len(found[-1].atoms)
            return len(found) <= most

        self._solving.models, self._solving.opt_mode = 0, mode
        exhausted = self.control.solve(on_model=keep).exhausted
        return Solutions(tuple(found[:most]), exhausted and len(found) <= most)

    @cached_property
    def certain(self) -> list[str]:
        """What grounding alone has settled to be shown."""
        return [str(symbol) for symbol, ways in self._shown.conditions.items() if not all(ways)]

    def first(self) -> list[str] | None:
        """What the first answer set shows, if there is one."""
        self._solving.models = 1
        found = next(answer_sets(self.control), None)
        return None if found is None else list(map(str, found))

    def lacks(self, answer: Collection[str], bound: Sequence[int] = ()) -> bool:
        """Whether it is certain that no answer set shows just these atoms, at most at this cost."""
        return self._is_answer(answer, bound) is False

    def has(self, answer: Collection[str], bound: Sequence[int] = ()) -> bool:
        """Whether it is certain that one does."""
        return self._is_answer(answer, bound) is True

    def _is_answer(self, answer: Collection[str], bound: Sequence[int]) -> bool | None:
        self._solving.models, self._solving.opt_mode = 1, ",".join(map(str, ["enum", *bound]))
        pins = self._pins(answer)
        return False if pins is None else self.control.solve(pins).satisfiable

    def costs(self, answer: Collection[str]) -> tuple[int, ...] | None:
        """The least costs of an answer set that shows just these atoms, if there is one."""
        self._solving.models, self._solving.opt_mode = 0, "opt"
        found: list[tuple[int, ...]] = []
        if (pins := self._pins(answer)) is not None:
            self.control.solve(pins, on_model=lambda model: found.append(tuple(model.cost)))
        return min(found, default=None)

    def _pins(self, answer: Collection[str]) -> list[int] | None:
        wanted = set(answer)
        if not wanted <= self.named.keys():
            return None
        return [literal if atom in wanted else -literal for atom, literal in self.named.items()]

    @cached_property
    def named(self) -> dict[str, int]:
        """The same literals, by the text of what they show."""
        return {str(symbol): literal for symbol, literal in self.literals.items()}
