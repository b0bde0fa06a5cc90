"""What a student knows of an instance and an answer, and so what a sentence on them may hold."""

from collections.abc import Iterable, Iterator

from clingo import Function, Symbol, SymbolType

from solvers.diagnosis.world import ANY


class Familiar:
    """The atoms of the instance and the answer, and the terms that can be made of their parts."""

    def __init__(self, atoms: set[Symbol], possible: Iterable[Symbol]) -> None:
        """A number of a `possible` answer is familiar too, as a row or a step that this skips."""
        self.atoms = atoms
        self._parts = set(_parts(atoms))
        self._parts |= {part for part in _parts(possible) if part.type == SymbolType.Number}

    def knows(self, term: Symbol) -> bool:
        """Whether it has no name, string or number that only the model has."""
        return all(part in self._parts or part in (ANY, Function("")) for part in _leaves(term))

    def knows_all(self, atom: Symbol) -> bool:
        """Whether it knows each argument, or a shown number or string itself."""
        return all(map(self.knows, _parts([atom])))

    def lacking(self, atom: Symbol) -> Symbol | None:
        """The atom with `_` for what is unfamiliar, unless it is then no longer lacking."""
        if atom.type != SymbolType.Function:
            return None
        values = [value if self.knows(value) else ANY for value in atom.arguments]
        pattern = Function(atom.name, values, atom.positive)
        alike = (each for each in self.atoms if each.match(atom.name, len(values), atom.positive))
        fits = (
            all(want in (ANY, has) for want, has in zip(values, each.arguments, strict=True))
            for each in alike
        )
        return None if (any(fits) if ANY in values else pattern in self.atoms) else pattern


def _parts(atoms: Iterable[Symbol]) -> Iterator[Symbol]:
    for atom in atoms:
        for term in atom.arguments if atom.type == SymbolType.Function else [atom]:
            yield from _leaves(term)


def _leaves(term: Symbol) -> Iterator[Symbol]:
    """Its numbers and strings, and the name of each function."""
    if term.type != SymbolType.Function:
        yield term
        return
    yield Function(term.name)
    for argument in term.arguments:
        yield from _leaves(argument)
