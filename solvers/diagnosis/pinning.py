"""A ground program, asked for the answer sets that show just some given atoms."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from clingo import Symbol

from solvers.diagnosis.parsed import Parsed
from solvers.harness.library import Showings

BROKEN = "__broken"  # the one predicate that is ours, and so never part of an answer


class AnswerSet(NamedTuple):
    """All its atoms, those that it shows, and what it costs."""

    atoms: set[Symbol]
    shown: set[Symbol]
    costs: tuple[int, ...] = ()


class Pinned:
    """These statements, on the instance."""

    def __init__(self, parsed: Parsed, statements: Sequence[object], *options: str) -> None:
        self.control, shown = parsed.control(statements, *options), Showings()
        self.control.register_observer(shown)
        self.control.ground([("base", [])])
        literals = shown.literals(self.control).items()
        self.literals = {symbol: x for symbol, x in literals if not symbol.match(BROKEN, 2)}

    @classmethod
    def of(cls, parsed: Parsed) -> "Pinned":
        """The encoding as it stands."""
        return cls(parsed, [statement.node for statement in parsed.statements])

    def pins(self, answer: Collection[Symbol]) -> dict[Symbol, int]:
        """For all that it can show a literal: "this is as in the answer"."""
        return {symbol: x if symbol in answer else -x for symbol, x in self.literals.items()}

    def showing(
        self, answer: set[Symbol], most: int = 1, assumptions: Sequence[int] = ()
    ) -> list[AnswerSet]:
        """So many answer sets that show just this, whatever they cost."""
        if not answer <= self.literals.keys():
            return []
        return self.some(most, [*self.pins(answer).values(), *assumptions])

    def some(self, most: int, assumptions: Sequence[int] = ()) -> list[AnswerSet]:
        """So many answer sets, whatever they cost."""
        return self._solved("ignore", most, assumptions)

    def best(self, answer: set[Symbol] | None = None) -> AnswerSet | None:
        """The cheapest answer set, or the cheapest that shows just this answer."""
        if answer is not None and not answer <= self.literals.keys():
            return None
        pins = [] if answer is None else list(self.pins(answer).values())
        return next(iter(self._solved("optN", 1, pins)), None)

    def _solved(self, mode: str, most: int, assumptions: Sequence[int]) -> list[AnswerSet]:
        solving: Any = self.control.configuration.solve
        solving.opt_mode, solving.models = mode, most
        with self.control.solve(assumptions, yield_=True) as handle:
            return [
                AnswerSet(
                    set(model.symbols(atoms=True)),
                    {each for each in model.symbols(shown=True) if not each.match(BROKEN, 2)},
                    tuple(model.cost),
                )
                for model in handle
                if mode == "ignore" or model.optimality_proven or not model.cost
            ]
