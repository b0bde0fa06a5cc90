"""Making an instance simpler without leaving its space. Use it within a worker."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice

from clingo import Function, Number, Symbol, SymbolType

from solvers.core.cuts import cuts
from solvers.engine.budget import Budget
from solvers.review.assignment import Assignment
from solvers.review.instances.ground_space import GroundSpace, ground_space
from solvers.review.space import Instance, Space, area

_CUT = 1000  # work to fit a cut into the space

_Slot = tuple[str, int, int]  # a predicate's name and arity, and the index of an argument


def shrink(
    assignment: Assignment,
    instance: Instance,
    fails: Callable[[Instance], bool],
    budget: Budget | None = None,
) -> Iterator[Instance]:
    """Ever simpler instances that fail. From the last, no single cut leads to another."""
    budget, seen = budget or Budget(), {instance.key}
    start = 0  # cuts that have just failed will likely fail again, so they come last
    while True:
        later = islice(enumerate(_simpler(assignment, instance)), start, None)
        earlier = islice(enumerate(_simpler(assignment, instance)), start)
        for index, make in chain(later, earlier):
            if budget.exhausted:
                return
            budget.spend(_CUT)
            cut = make()
            if cut and cut.key not in seen:
                seen.add(cut.key)
                if fails(cut):
                    yield cut
                    instance, start = cut, index if cut.size == instance.size else 0
                    break
        else:
            return


def _simpler(assignment: Assignment, instance: Instance) -> Iterator[Callable[[], Instance | None]]:
    """The boldest cut first. Each is fitted into the space only when its turn comes."""
    space = assignment.required_space()
    grounded = ground_space(space, instance.size)
    symbols = [grounded.symbols[atom] for atom in instance.atoms]
    weight = _weight(grounded, instance)

    def fitted(into: GroundSpace, wanted: Iterable[object]) -> Callable[[], Instance | None]:
        def make() -> Instance | None:
            cut = into.nearest([str(atom) for atom in wanted])
            return cut if cut and _weight(into, cut) < weight else None

        return make

    for smaller, kept in _cropped(space, grounded, symbols):
        yield fitted(smaller, kept)
    for cut in assignment.samples.simpler(instance) if assignment.samples else ():
        yield lambda cut=cut: ground_space(space, cut.size).nearest(cut.atoms)
    yield fitted(grounded, ())
    for kept in cuts(instance.atoms):
        yield fitted(grounded, kept)
    for symbol in symbols:
        for plainer in _plainer(grounded, symbol):
            yield fitted(grounded, [plainer, *(other for other in symbols if other != symbol)])


def _weight(grounded: GroundSpace, instance: Instance) -> tuple[tuple[int, int], int, int, int]:
    arguments = [each for atom in instance.atoms for each in grounded.symbols[atom].arguments]
    numbers = sum(abs(each.number) for each in arguments if each.type == SymbolType.Number)
    return area(instance.size), len(instance.atoms), len(arguments), numbers


def _cropped(
    space: Space, grounded: GroundSpace, symbols: list[Symbol]
) -> Iterator[tuple[GroundSpace, Iterable[Symbol]]]:
    """Without a stretch of rows, nodes or whatever else a size counts."""
    for name, value in grounded.size.items():
        most = value - space.ranges[name][0]
        if most < 1:
            continue
        slots = _counted_by(grounded, ground_space(space, {**grounded.size, name: value - 1}))
        length = most
        while length:
            smaller = ground_space(space, {**grounded.size, name: value - length})
            starts = [value - length + 1, *range(1, value - length + 1, length)]
            for first in starts if slots else starts[:1]:
                yield smaller, _without(symbols, slots, range(first, first + length))
            length //= 2


def _counted_by(grounded: GroundSpace, smaller: GroundSpace) -> set[_Slot]:
    """The arguments that can take other values once a size is lowered."""
    before, after = (
        {
            ((symbol.name, len(arguments), index), argument)
            for symbol in each.symbols.values()
            for arguments in [symbol.arguments]
            for index, argument in enumerate(arguments)
        }
        for each in (grounded, smaller)
    )
    return {slot for slot, _ in before ^ after}


def _without(symbols: list[Symbol], slots: set[_Slot], gap: range) -> Iterator[Symbol]:
    """The atoms outside the gap, with the numbers after it moved up to close it."""
    for symbol in symbols:
        arguments = list(symbol.arguments)
        for index, argument in enumerate(arguments):
            if (symbol.name, len(arguments), index) in slots and argument.type == SymbolType.Number:
                if argument.number in gap:
                    break
                arguments[index] = Number(argument.number - len(gap) * (argument.number > gap[0]))
        else:
            yield Function(symbol.name, arguments, symbol.positive)


def _plainer(grounded: GroundSpace, symbol: Symbol) -> Iterator[str]:
    """The same without its last argument, as a wall for a clue, or with a lower number."""
    arguments = list(symbol.arguments)
    names = dict.fromkeys(grounded.symbols[atoms[0]].name for atoms in grounded.by_predicate)
    near = [Function(name, arguments[:-1]) for name in names if arguments]
    for index, argument in reversed(list(enumerate(arguments))):
        if argument.type == SymbolType.Number:
            for lower in sorted({0, 1, argument.number // 2, argument.number - 1}):
                changed = [*arguments[:index], Number(lower), *arguments[index + 1 :]]
                if lower < argument.number:
                    near.append(Function(symbol.name, changed, symbol.positive))
    return (atom for atom in map(str, near) if atom in grounded.symbols)
