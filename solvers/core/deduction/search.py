"""Finding proofs: by one rule, by a supposition that fails, or with side cases."""

from collections.abc import Collection, Generator, Iterable, Iterator, Sequence
from contextlib import contextmanager

from solvers.core.deduction.proofs import Bound, Proof
from solvers.core.deduction.rulebook import Name, Total
from solvers.core.deduction.state import ANY_DEPTH, Broken, State

_DEPTHS = (0, 1, 2, 4, 8, ANY_DEPTH)
_MOST_TO_TRIM = 30  # rules


def direct(state: State, total: Total) -> Proof | None:
    """What one rule forces by itself, if anything."""
    slack, mark = state.slack(total), len(state.trail)
    if slack >= total.widest:
        return None
    state.apply(total, slack)
    return state.retrace(mark, None) if len(state.trail) > mark else None


def refute(state: State, supposed: Bound, depth: int = ANY_DEPTH) -> Proof | None:
    """A chain of single rules from a supposition to a broken rule, if there is one."""
    mark = len(state.trail)
    if broken := state.spread(state.assume(supposed), depth, mark):
        return state.retrace(mark, broken, supposed)
    state.undo(mark)
    return None


def suppositions(
    state: State, unknowns: Iterable[int], solution: Sequence[int] | None = None
) -> Iterator[Bound]:
    """The open bounds of some unknowns, the weakest first. What a solution meets cannot fail."""
    for unknown in unknowns:
        name, low, high = state.book.unknowns[unknown], state.low[unknown], state.high[unknown]
        above, below = (solution[unknown],) * 2 if solution else (low, high)
        for value in range(above + 1, high + 1):
            yield Bound(name, True, value)
        for value in range(below - 1, low - 1, -1):
            yield Bound(name, False, value)


class Prober:
    """Looks for refutations, and remembers where there were none until the state changes there."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._mark = len(state.trail)
        # For a supposition and a depth that led nowhere: the unknowns that it narrowed.
        self._fruitless: dict[tuple[Bound, int], set[int]] = {}

    def simplest(self, candidates: Sequence[Bound]) -> Proof | None:
        """The refutation that takes the least effort. Shallow ones are looked for first."""
        self._forget()
        best: Proof | None = None
        floor = 3  # no proof that is yet to be found takes less effort
        for depth in _DEPTHS:
            for supposed in candidates:
                proof = self._refute(supposed, min(depth, best.effort - 4) if best else depth)
                if proof and (not best or proof.effort < best.effort):
                    best = proof
                if best and best.effort <= floor:
                    return best
            floor = depth + 4
            if best and best.effort <= floor:
                break
        return best

    def _refute(self, supposed: Bound, depth: int) -> Proof | None:
        state, mark = self._state, self._mark
        if (supposed, depth) in self._fruitless:
            return None
        if broken := state.spread(state.assume(supposed), depth, mark):
            return state.retrace(mark, broken, supposed)
        self._fruitless[supposed, depth] = state.changed(mark)
        state.undo(mark)
        return None

    def _forget(self) -> None:
        book, changed = self._state.book, self._state.changed(self._mark)
        self._mark = len(self._state.trail)
        if book.ends:  # a change to a graph can matter anywhere
            self._fruitless.clear()
        totals = {total for u in changed for total in book.on_rise[u] + book.on_fall[u]}
        near = changed.union(*(total.unknowns for total in totals))
        self._fruitless = {k: met for k, met in self._fruitless.items() if met.isdisjoint(near)}


def argue(
    state: State, supposed: Bound | None, rules: Collection[Name], side_cases: int = 40
) -> Proof | None:
    """A proof from these rules alone that the supposition fails, or with none, that they do.

    It goes into side cases where it must, but not into side cases of those.
    """
    mark = len(state.trail)
    with _only(state, rules) as totals:
        touched = state.assume(supposed) if supposed else []
        broken = _apart(state) if not supposed else None
        broken = broken or state.spread(touched, 0, mark) or state.spread(touched, since=mark)
        broken = broken or state.spread(totals, since=mark)
        unknowns = {unknown for total in totals for unknown in total.unknowns}
        if state.book.connects in rules or state.book.acyclic in rules:
            unknowns.update(state.book.ends)
        prober = Prober(state)
        for _ in range(side_cases):
            case = None if broken else prober.simplest(list(suppositions(state, sorted(unknowns))))
            if not case:
                break
            since = len(state.trail)
            broken = state.spread(state.assume(case.forces[0], case), since=since)
    if broken:
        return state.retrace(mark, broken, supposed)
    state.undo(mark)
    return None


def trimmed(state: State, proof: Proof) -> Proof:
    """The proof as it reads in this state, without the rules that it can do without."""
    if not proof.supposed or not proof.lines:
        return proof
    best = argue(state, proof.supposed, proof.rules) or proof
    for rule in best.rules if len(best.rules) <= _MOST_TO_TRIM else ():
        with _only(state, set(best.rules) - {rule}):
            shorter = refute(state, proof.supposed) if rule in best.rules else None
        if shorter and shorter.effort <= best.effort:
            best = shorter
    return best


def _apart(state: State) -> Broken | None:
    splits = (state.split(place - 1, place) for place in range(1, len(state.book.places)))
    return next(filter(None, splits), None)


@contextmanager
def _only(state: State, rules: Collection[Name]) -> Generator[list[Total], None, None]:
    everything, state.rules = state.rules, set(rules)
    try:
        yield [total for rule in sorted(rules) for total in state.book.sides.get(rule, ())]
    finally:
        state.rules = everything
