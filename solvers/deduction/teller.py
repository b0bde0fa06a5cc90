"""From deductions to steps. What is ruled out is held back until there is a need for it."""

from collections.abc import Iterator, Mapping, Sequence

from solvers.core.explainer import Insight, sentence
from solvers.core.proofs import Bound, Name, Proof, Range, Reason
from solvers.deduction import narration, search
from solvers.deduction.inquiry import Inquiry
from solvers.deduction.reasoner import Reasoner
from solvers.deduction.rulebook import Total
from solvers.deduction.state import State


class Teller:
    """Keeps its own state, of what the player has been told. The reasoner runs ahead of it."""

    def __init__(
        self,
        case: Inquiry,
        solution: Sequence[int],
        moves: Sequence[Bound] = (),
        direct: bool = False,
    ) -> None:
        """Unless `direct`, all that single rules rule out is told before any supposition."""
        self._case = case
        self._direct = direct
        self._plain: list[Proof] = []
        self._reasoner = Reasoner(case, solution, moves, direct)
        self._told = State(case.book)
        for move in moves:
            self._told.assume(move)
        self._told.spread(0, 0)
        self._untold: dict[Name, list[Proof]] = {}
        self._steps = 0
        self._argued_in: dict[Bound, int] = {}  # the step that ruled something out the hard way

    def rounds(self) -> Iterator[list[Insight]]:
        """For each move, the steps that lead to it. Last comes the rest, and any open choice."""
        held_back: list[Proof] = []
        for proof in self._reasoner.proofs():
            if proof.forces[0].at_least:
                yield list(self._tell(proof))
                continue
            held_back.append(proof)
            if not (self._direct or proof.supposed or _is_evident(proof)):
                self._plain.append(proof)
            for bound in proof.forces:
                self._untold.setdefault(bound.unknown, []).append(proof)
        ambiguous = self._case.survey.ambiguous
        if self._direct and ambiguous:
            yield [self._choice()]
            return
        rest = [step for proof in held_back for step in self._tell(proof)]
        if self._reasoner.unproved:
            rest.append(self._summary(self._reasoner.unproved))
        if ambiguous:
            rest.append(self._choice())
        if rest:
            yield rest

    def _tell(self, proof: Proof) -> Iterator[Insight]:
        told = self._told
        if all(map(told.holds, proof.forces)):
            return
        if proof.supposed:
            yield from self._catch_up()
        unsaid: list[Proof] = []
        for given in proof.givens:
            if not told.holds(given):
                source = self._source(given)
                if _is_evident(source):
                    unsaid.append(source)
                else:
                    yield from self._tell(source)
        if not all(map(told.holds, proof.forces)):
            yield self._step(proof, unsaid)

    def _catch_up(self) -> Iterator[Insight]:
        """The plain steps that were held back, and that rest on no untold supposition."""
        waiting, self._plain = self._plain, []
        for proof in waiting:
            untold = (given for given in proof.givens if not self._told.holds(given))
            if all(_is_evident(self._source(given)) for given in untold):
                yield from self._tell(proof)
            else:
                self._plain.append(proof)

    def _source(self, given: Bound) -> Proof:
        return next(
            proof
            for proof in self._untold[given.unknown]
            if any(b.unknown == given.unknown and given.admits(b.value) for b in proof.forces)
        )

    def _step(self, found: Proof, unsaid: list[Proof]) -> Insight:
        """`unsaid` are evident on the bare board, and so get no step of their own."""
        told, mark = self._told, len(self._told.trail)
        told.follow([self._total(source) for source in unsaid], 0)
        since = len(told.trail)
        # More may be known than when the proof was found, so have it fit the board as it is.
        if found.supposed:
            proof = search.trimmed(told, found)
            told.assume(proof.forces[0], proof)
        else:
            proof = search.direct(told, self._total(found)) or found
            told.apply(self._total(found), told.slack(self._total(found)))
        told.spread(since, 0)

        whole, before = told.since(mark)
        decides, kept = self._moved(before)
        true, false = self._atoms(before)

        rules = tuple(dict.fromkeys([*proof.rules, *(source.rules[0] for source in unsaid)]))
        self._steps += 1
        if proof.supposed and not proof.forces[0].at_least:
            self._argued_in[proof.forces[0]] = self._steps
        earlier = sorted({self._argued_in[b] for b in proof.givens if b in self._argued_in})
        return Insight(
            "deduction",
            narration.argument(self._case.words, proof) + narration.reference(earlier),
            tuple(true),
            tuple(false),
            self._case.cells_of(proof),
            rules,
            tuple(rule for rule in whole.rules if rule not in rules),
            tuple(sorted({*whole.givens, *kept})),
            proof.forces,
            tuple(decides),
            narration.supposed(proof) if proof.supposed else (),
            proof.effort,
            proof=proof,
        )

    def _summary(self, bounds: Sequence[Bound]) -> Insight:
        """One step for all that only a search shows. It rests on every rule."""
        told, mark = self._told, len(self._told.trail)
        rules, forces = self._case.book.rules, list[Bound]()
        # What is placed comes first, and the tightest bound, as they make others evident.
        for bound in sorted(bounds, key=lambda b: (0, -b.value) if b.at_least else (1, b.value)):
            if not told.holds(bound):
                since = len(told.trail)
                forces.append(bound)
                told.assume(bound)
                told.spread(since, 0)
        _, before = told.since(mark)
        true, false = self._atoms(before)
        return Insight(
            "deduction",
            narration.findings(self._case.words, forces),
            tuple(true),
            tuple(false),
            rules=tuple(rules),
            forces=tuple(forces),
            decides=tuple(self._moved(before)[0]),
            effort=Proof(None, (), (), tuple(rules)).effort,
        )

    def _moved(self, before: Mapping[int, Range]) -> tuple[list[Bound], list[Bound]]:
        """The bounds of these unknowns that are new, and those that were known."""
        new: list[Bound] = []
        kept: list[Bound] = []
        for unknown, was in before.items():
            for at_least, value in ((True, was.low), (False, was.high)):
                if self._told.has_moved(unknown, at_least):
                    bound = self._told.bound(unknown, at_least)
                    (kept if bound.value == value else new).append(bound)
        return new, kept

    def _atoms(self, before: Mapping[int, Range]) -> tuple[list[str], list[str]]:
        """The shown atoms that have become true, and false."""
        true: list[str] = []
        false: list[str] = []
        for unknown, was in before.items():
            name, now = self._case.book.unknowns[unknown], self._told.range(unknown)
            for value in range(was.low, was.high + 1):
                if not now.low <= value <= now.high:
                    false += self._case.module.atoms(name, value)
                elif now.low == now.high:
                    true += self._case.module.atoms(name, value)
        return true, false

    def _total(self, proof: Proof) -> Total:
        sides = self._case.book.sides[proof.rules[0]]
        return next(total for total in sides if total.at_least == proof.forces[0].at_least)

    def _choice(self) -> Insight:
        unknown, values = self._reasoner.choice()
        reason = "Logic goes no further, as there is more than one solution. "
        if not self._reasoner.thorough:
            reason = "There is more than one solution, and the search for a move that all of them "
            reason += "share was cut short. "
        reason += sentence(f"{self._case.words.choice(unknown, values)}: each leads to a solution")
        supposes = (Bound(unknown, True, values.high),)
        return Insight("choice", reason, cells=self._case.cells(unknown), supposes=supposes)


def _is_evident(proof: Proof) -> bool:
    first = proof.lines[0] if proof.lines else None
    return not proof.supposed and isinstance(first, Reason) and first.evident
