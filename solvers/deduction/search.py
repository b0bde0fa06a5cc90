"""Finding proofs: by one rule, by a supposition that fails, or with side cases."""

from collections.abc import Collection, Generator, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice

from solvers.core.proofs import Bound, Name, Proof
from solvers.deduction.prober import Prober
from solvers.deduction.rulebook import Total
from solvers.deduction.state import ANY_DEPTH, Broken, State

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
    state.assume(supposed)
    if broken := state.spread(mark, depth, whole=True):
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


def argue(
    state: State, supposed: Bound | None, rules: Collection[Name], side_cases: int = 40
) -> Proof | None:
    """A proof from these rules alone that the supposition fails, or with none, that they do.

    It goes into side cases where it must, but not into side cases of those.
    """
    mark = len(state.trail)
    with _only(state, rules) as totals:
        if supposed:
            state.assume(supposed)
        touched = state.touched(mark)
        broken = _apart(state) if not supposed else None
        broken = broken or state.follow(touched, 0, mark) or state.follow(touched, since=mark)
        broken = broken or state.follow(state.awake(totals), since=mark)
        if side_cases and not broken:
            unknowns = {unknown for total in totals for unknown in total.unknowns}
            if state.book.acyclic in rules:
                unknowns.update(state.book.ends)
            broken = _by_cases(state, sorted(unknowns), side_cases)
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


def _by_cases(state: State, unknowns: list[int], most: int) -> Broken | None:
    prober = Prober(state, suppositions(state, unknowns))
    for case in islice(iter(prober.simplest, None), most):
        since = len(state.trail)
        state.assume(case.forces[0], case)
        if broken := state.spread(since, whole=True):
            return broken
    return None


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
