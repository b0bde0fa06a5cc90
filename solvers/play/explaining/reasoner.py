"""The simplest deduction that is open, again and again, until logic has no more to say."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from heapq import heappop, heappush
from itertools import chain, count

from solvers.core.deduction import search
from solvers.core.deduction.proofs import Bound, Proof
from solvers.core.deduction.rulebook import Name, Total
from solvers.core.deduction.state import State
from solvers.play.explaining.case import Case

_CORES = 24  # suppositions for which clingo is asked for a core
_SHRUNK = 4  # and the smallest of those cores, which are made minimal


class Reasoner:
    """Reasons from a player's moves, given one solution that keeps them."""

    def __init__(self, case: Case, solution: Sequence[int], moves: Iterable[Bound]) -> None:
        self._case, self._solution = case, solution
        self.state = State(case.book)
        for move in moves:
            self.state.assume(move)
        self._prober = search.Prober(self.state)
        self._agenda: list[tuple[tuple[bool, ...], int, int, int, Total]] = []
        self._clock, self._order = count(), count()
        self._focus = 0  # the unknown decided last; a player looks near it first
        self._suppositions: dict[tuple[int, int, int], list[Bound]] = {}
        self._possible: set[Bound] | None = None

    def proofs(self) -> Iterator[Proof]:
        """Each deduction. Once they end, every open bound holds in some solution."""
        state, book = self.state, self._case.book
        for total in book.totals:
            if total.evident and (proof := search.direct(state, total)):
                yield proof
                self._learn(proof)
        self._consider(book.totals)
        while proof := self._by_one_rule() or self._by_supposition():
            yield proof
            self._learn(proof)

    def _learn(self, proof: Proof) -> None:
        state, book = self.state, self._case.book
        mark = len(state.trail)
        state.spread([total for bound in proof.forces for total in state.assume(bound)], 0)
        changed = sorted(state.changed(mark))
        self._consider(total for u in changed for total in book.on_rise[u] + book.on_fall[u])
        self._focus = book.index[proof.forces[0].unknown]

    def _consider(self, totals: Iterable[Total]) -> None:
        now = next(self._clock)
        for total in dict.fromkeys(totals):
            if not total.evident and (rank := self._rank(total)):
                heappush(self._agenda, (rank, -now, len(total.unknowns), next(self._order), total))

    def _rank(self, total: Total) -> tuple[bool, ...]:
        """Plain before subtle, placing before ruling out, and all at once before a part."""
        slack = self.state.slack(total)
        if slack >= total.widest:
            return ()
        return self.state.is_subtle(total, slack), not total.at_least, slack > 0

    def _by_one_rule(self) -> Proof | None:
        while self._agenda:
            rank, *_, total = heappop(self._agenda)
            if rank == self._rank(total) and (proof := search.direct(self.state, total)):
                return proof
        return None

    def _by_supposition(self) -> Proof | None:
        unknowns = self.state.undecided()
        split = bisect_left(unknowns, self._focus)
        candidates = list(chain.from_iterable(map(self._open, unknowns[split:] + unknowns[:split])))
        if len(self._case.solutions) > 1:
            if self._possible is None:
                self._possible = self._in_some_solution(candidates)
            candidates = [bound for bound in candidates if bound not in self._possible]
        if not candidates:
            return None
        return self._prober.simplest(candidates) or self._by_core(candidates)

    def _open(self, unknown: int) -> list[Bound]:
        key = unknown, self.state.low[unknown], self.state.high[unknown]
        if key not in self._suppositions:  # making them anew is most of the work on a large board
            self._suppositions[key] = list(
                search.suppositions(self.state, [unknown], self._solution)
            )
        return self._suppositions[key]

    def _in_some_solution(self, candidates: list[Bound]) -> set[Bound]:
        book, switches = self._case.book, self._case.switches
        fixed = [*book.rules, *self.state.bounds()]
        possible: set[Bound] = set()
        for candidate in candidates:
            if candidate not in possible and (values := switches.ask([*fixed, candidate]).values):
                possible.update(b for b in candidates if b.admits(values[book.index[b.unknown]]))
        return possible

    def _by_core(self, candidates: list[Bound]) -> Proof:
        """Where no chain of single rules helps, take the fewest rules that clingo can find."""
        switches, known = self._case.switches, self.state.bounds()
        cores: list[tuple[list[Name], Bound]] = []
        for supposed in candidates[:: 1 + len(candidates) // _CORES]:
            core = switches.ask([*known, supposed, *self._case.book.rules]).core or []
            cores.append(([claim for claim in core if isinstance(claim, Name)], supposed))
        proofs: list[Proof] = []
        for rules, supposed in sorted(cores, key=lambda core: len(core[0]))[:_SHRUNK]:
            needed, _ = switches.shrink(rules, [*known, supposed])
            proof = search.argue(self.state, supposed, needed)
            if not proof:
                core = switches.ask([supposed, *needed, *known]).core or []
                used = [c for c in core if isinstance(c, Bound) and c != supposed]
                givens, _ = switches.shrink(used, [supposed, *needed])
                proof = Proof(supposed, (), tuple(givens), tuple(needed))
            proofs.append(proof)
        return min(proofs, key=lambda proof: (not proof.lines, proof.effort))
