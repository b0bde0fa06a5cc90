"""The simplest deduction that is open, again and again, until logic has no more to say."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from heapq import heappop, heappush
from itertools import count, filterfalse
from operator import eq

from solvers.core.proofs import Bound, Name, Proof, Range
from solvers.deduction import search
from solvers.deduction.cores import Cores
from solvers.deduction.inquiry import Inquiry
from solvers.deduction.prober import Prober
from solvers.deduction.rulebook import Total
from solvers.deduction.state import State

# The work that a survey of the solutions may take: as a shortcut, for a hint, for an explanation.
_GLIMPSE, _HINT, _WHOLE = 2_000, 3_000, 300_000
# Where logic cannot finish a board, hundreds of steps may be left that only clingo finds, each
# harder to follow than the last. Each costs as much as the board has rules, and past this cost
# the rest is summed up.
_DEEP_WORK = 2_500
_REPORT_EVERY = 100  # single rules; counting what is decided takes longer than one of them


class Reasoner:
    """Reasons from a player's moves, given one solution that keeps them.

    For a `hint` it stops once nothing is left to place, though more could be ruled out.
    """

    def __init__(
        self, case: Inquiry, solution: Sequence[int], moves: Iterable[Bound], hint: bool
    ) -> None:
        self._case, self._solution, self._hint = case, solution, hint
        self.state = State(case.book)
        for move in moves:
            self.state.assume(move)
        self._agenda: list[tuple[tuple[bool, ...], int, int, int, Total]] = []
        self._clock, self._order = count(), count()
        self._looks, self._deep_work = count(), count(0, len(case.book.rules))
        self._focus = 0  # the unknown decided last; a player looks near it first
        self.thorough = True  # no search was cut short
        self.unproved: list[Bound] = []  # met by every solution, but too deep for a proof

    def proofs(self) -> Iterator[Proof]:
        """Each deduction. If `thorough`, all solutions share just these and what is `unproved`."""
        state, book = self.state, self._case.book
        for total in book.totals:
            if total.evident and (proof := search.direct(state, total)):
                yield proof
                self._learn(proof)
        self._consider(state.awake(book.totals))
        while proof := self._by_one_rule():
            yield proof
            self._learn(proof)
        if self._is_worth_going_on():
            while proof := self._by_one_rule() or self._by_supposition():
                yield proof
                self._learn(proof)

    def choice(self) -> tuple[Name, Range]:
        """Once the proofs have ended: the first unknown in which solutions differ, and how."""
        survey = self._case.survey
        for unknown in self.state.undecided():
            if self.thorough:
                survey.settle(search.suppositions(self.state, [unknown]), _GLIMPSE)
            if (values := survey.range(unknown)).low < values.high:
                return self._case.book.unknowns[unknown], values
        raise AssertionError

    def _learn(self, proof: Proof) -> None:
        state, mark = self.state, len(self.state.trail)
        for bound in proof.forces:
            state.assume(bound)
        state.spread(mark, 0)
        self._consider(state.around(sorted(state.changed(mark))))
        self._focus = state.book.index[proof.forces[0].unknown]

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
        if next(self._looks) % _REPORT_EVERY == 0:
            self._report("applying single rules")
        while self._agenda:
            rank, *_, total = heappop(self._agenda)
            if rank == self._rank(total) and (proof := search.direct(self.state, total)):
                return proof
        return None

    def _is_worth_going_on(self) -> bool:
        """A few solutions show, sooner than trying would, that many suppositions cannot fail."""
        survey, wanted = self._case.survey, self._wanted(self._suppositions())
        survey.settle(wanted, _GLIMPSE)
        return not all(map(survey.possible, wanted))

    def _suppositions(self) -> Iterator[Bound]:
        return search.suppositions(self.state, self.state.undecided(), self._solution)

    def _wanted(self, candidates: Iterable[Bound]) -> list[Bound]:
        """For a hint, those that would place something if they failed."""
        return [bound for bound in candidates if not (self._hint and bound.at_least)]

    @cached_property
    def _prober(self) -> Prober:
        return Prober(self.state, filterfalse(self._case.survey.possible, self._suppositions()))

    @cached_property
    def _cores(self) -> Cores:
        return Cores(self._case, self.state)

    def _by_supposition(self) -> Proof | None:
        self._report("trying suppositions")
        if proof := self._prober.simplest(self._focus):
            return proof
        survey, candidates = self._case.survey, self._prober.candidates(self._focus)
        wanted = self._wanted(candidates)
        if self.thorough:
            self.thorough = survey.settle(wanted, _HINT if self._hint else _WHOLE)
        if not any(map(survey.impossible, wanted)):
            return None
        if self._hint:
            survey.settle(candidates, _HINT)
        self._prober.drop(survey.possible)
        self._report("looking for a deep step")
        refutable = list(filter(survey.impossible, candidates))
        at_any_cost, proof = self._hint or not survey.ambiguous, None
        if at_any_cost or next(self._deep_work) < _DEEP_WORK:
            proof = self._cores.simplest(refutable, at_any_cost)
        self.unproved = [] if proof else [bound.opposite() for bound in refutable]
        return proof

    def _report(self, doing: str) -> None:
        low, high = self.state.low, self.state.high
        self._case.progress(f"{doing}; decided", sum(map(eq, low, high)), len(low))
