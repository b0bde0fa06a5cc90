"""What a program may have guessed in secret, if it shows what another one shows.

The cheapest way comes first: the other program's atom of the same name; what the rules give away,
read `backwards`; the shown atoms that force the guess; a predicate of the other with like columns.
Each gives one checker for all instances. The last resort is the guesses of a false alarm itself.
"""

from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import islice, product

from solvers.engine.budget import Budget
from solvers.review.proof.backwards import read_backwards
from solvers.review.proof.circuit import FALSE, Circuit
from solvers.review.proof.copies import ProgramCopy
from solvers.review.proof.side import Side, Sighting
from solvers.review.proof.tables import Table, grouped, tables, values

Guess = Mapping[int, int]  # the circuit's literal for each hidden guess

_READING = 10  # work for each rule of the program
_LIKENESSES, _WAYS = 12, 200  # for one predicate, and ways to match its columns with one table's


class Guesser:
    """It tries the cheap ways first. `found` is an answer set that all guesses so far missed."""

    def __init__(self, circuit: Circuit, side: Side, like: ProgramCopy) -> None:
        self._circuit, self._side, self._like = circuit, side, like
        self._backwards: dict[int, int] | None = None  # less the predicates that it got wrong
        self._is_fresh = False  # whether the latest model is older than that
        self._told: set[int] | None = None
        self._likenesses: list[list[Guess]] | None = None  # yet to be tried, for each predicate

    @property
    def reads(self) -> list[int]:
        """The literals that it looks up in a model."""
        guesses = [self._backwards or {}, *(x for each in self._likenesses or () for x in each)]
        return [*self._like.shown.values(), *(x for each in guesses for x in each.values())]

    def namesakes(self) -> Guess:
        """Two versions of one program mostly mean the same by the same name."""
        names, guesses, like = self._side.program.names, self._side.pinned.guesses, self._like
        theirs = {name: atom for atom, name in like.program.names.items()} if guesses else {}
        return {
            atom: like.literals[theirs[names[atom]]]
            for atom in guesses
            if atom in names and names[atom] in theirs
        }

    def general(
        self, checked: ProgramCopy, found: Collection[int], model: Collection[int], budget: Budget
    ) -> Iterator[Guess]:
        """New guesses that may be right everywhere. `checked` is what some checker derives."""
        side, self._is_fresh = self._side, False
        if self._backwards is None:
            budget.spend(_READING * len(side.program.rules))
            self._backwards = read_backwards(self._circuit, side.pinned, self._like.shown, checked)
            if len(self._backwards) == len(side.pinned.guesses):
                self._is_fresh = True
                yield self._backwards
                return
            self._is_fresh = bool(self._backwards)
        else:
            read = self._backwards.items()
            wrong = {self._predicate(a) for a, x in read if (x in model) != (a in found)}
            self._backwards = {a: x for a, x in read if self._predicate(a) not in wrong}
        vague = set(side.pinned.guesses).difference(self._backwards)
        if vague != self._told:
            self._told = vague
            yield self._guess(vague, budget)
            yield self._guess((), budget)
        elif self._likenesses is None:
            budget.spend(_READING * len(self._like.program.rules))
            tells = side.tells(sorted(vague), budget)
            free = tables(side.program, (a for a in tells if tells[a].effects is not None))
            theirs = tables(self._like.program, self._like.program.names) if free else []
            self._likenesses = [[*islice(self._alike(own, theirs), _LIKENESSES)] for own in free]
        elif alike := self._next_likeness(found, model):
            yield {**self._guess((), budget), **alike}

    def _alike(self, own: Table, theirs: Sequence[Table]) -> Iterator[Guess]:
        """The other program's `done(R,J,T)`, for any R, may be just the `work(J,T)` to guess."""
        for table in theirs:
            ways = [
                [n for n, other in enumerate(values(table)) if _overlap(column, other)]
                for column in values(own)
            ]
            matchings = islice(product(*ways), _WAYS)
            for columns in (each for each in matchings if len({*each}) == len(each)):
                groups, literals = grouped(table, columns), self._like.literals
                if 2 * sum(tuple(row) in groups for _, row in own) > len(own):
                    yield {
                        atom: self._circuit.any_of(literals.of(groups.get(tuple(row), ())))
                        for atom, row in own
                    }

    def _next_likeness(self, found: Collection[int], model: Collection[int]) -> Guess:
        """One that guesses as many atoms as the answer set has. The others are dropped."""

        def fits(own: Guess) -> bool:
            return sum(x in model for x in own.values()) == sum(atom in found for atom in own)

        guess: dict[int, int] = {}
        for each in self._likenesses or ():
            each[:] = filter(fits, each)
            guess |= each.pop(0) if each else {}
        return guess

    def special(self, found: Collection[int], budget: Budget) -> Guess | None:
        """After `general`: one that is right in this model, unless those are yet to be tried."""
        return None if self._is_fresh else self._guess(found, budget)

    def _guess(self, wanted: Collection[int], budget: Budget) -> Guess:
        """Guess the wanted atoms wherever the shown ones allow, and others where they force it."""
        read, shown = self._backwards or {}, self._like.shown

        def literals(signs: Iterable[Sighting]) -> list[int]:
            return [shown.get(text, FALSE) * (1 if holds else -1) for text, holds in signs]

        vague = [atom for atom in self._side.pinned.guesses if atom not in read]
        return read | {
            atom: self._circuit.all_of(literals(effects))
            if atom in wanted and effects is not None
            else self._circuit.any_of(literals(causes))
            for atom, (causes, effects) in self._side.tells(vague, budget).items()
        }

    def _predicate(self, atom: int) -> Hashable:
        name = self._side.program.names.get(atom)
        return name and (name.name, len(name.arguments))


def _overlap(one: Collection[str], other: Collection[str]) -> bool:
    return 2 * len({*one} & {*other}) > len({*one, *other})
