"""Grounds a program once for all instances of a size, by leaving each possible fact open."""

import time
from collections import defaultdict
from collections.abc import Iterable, Sequence

from clingo import Control, Observer, Symbol, TruthValue
from clingo.ast import ASTType

from solvers.base.limits import MAX_INTEGER
from solvers.engine.control import ignore, new_control
from solvers.engine.program import Program
from solvers.review.proof.decision import OUT_OF_TIME, REFUSED, Undecided
from solvers.review.proof.normaliser import Normaliser
from solvers.review.proof.rules import GroundRule, OpenProgram
from solvers.review.proof.scope import check_covered, conditional_directives
from solvers.review.proof.sums import WeightTally, weighed
from solvers.review.space import Size, Space

MOST_RULES = 500_000
_FACT = 0.25  # rules; a table of facts costs the proof little


def ground_space(space: Space, size: Size, deadline: float) -> OpenProgram:
    """The program whose answer sets, as shown, are the instances of this size."""
    options = [f"--const={name}={value}" for name, value in size.items()]
    return _Recorder("the space", deadline, MOST_RULES).ground(space.program, "", options)


class OpenGrounder:
    """Grounds programs on all instances of one size at once."""

    def __init__(self, space: Space, size: Size, deadline: float, options: Sequence[str]) -> None:
        self.instances = ground_space(space, size, deadline)
        self._space, self._size, self._options = space, size, options

    def ground(
        self, program: Program, who: str, deadline: float, most: int = MOST_RULES
    ) -> OpenProgram:
        """`Undecided` past `most` rules.

        An open fact is `fact :- switch`, in text that stands where a real instance would. So it
        meets `#const`, `#show` and the program's own rules for it just as a real fact does.
        """
        switch = "_open"
        while switch in program.text or any(switch in fact for fact in self.instances.shown):
            switch += "_"
        certain = sorted(self.instances.certain)
        facts = [fact for fact in self.instances.shown if fact not in self.instances.certain]
        switches = {f"{switch}({number})": fact for number, fact in enumerate(facts)}
        statements = [f"{fact} :- {name}. #external {name}" for name, fact in switches.items()]
        instance = self._space.instance(self._size, [*certain, *statements])
        recorder = _Recorder(who, deadline, most, switches)
        return recorder.ground(program, instance, self._options)


class _Recorder(Observer):
    """Takes the solver's place, and keeps what the grounder sends it."""

    def __init__(
        self, who: str, deadline: float, most: int, switches: dict[str, str] | None = None
    ) -> None:
        self._who, self._deadline, self._left = who, deadline, float(most)
        self._switches = switches or {}
        self._rules: list[GroundRule] = []
        self._shows: dict[str, list[tuple[int, ...]]] = defaultdict(list)
        self._costs: dict[int, list[tuple[int, int]]] = defaultdict(list)
        self._externals: dict[int, set[TruthValue]] = defaultdict(set)
        self._projected: list[int] = []

    def ground(self, program: Program, instance: str, options: Sequence[str]) -> OpenProgram:
        tally = WeightTally()
        try:
            check_covered(program, self._who)
            source = weighed(program.text) if "#sum" in program.text else program
            control = new_control(source, instance, options=options, logger=ignore)
            control.register_observer(self, replace=True)
            control.ground([("base", [])], tally)
        except RuntimeError:
            raise Undecided(REFUSED.format(self._who)) from None
        costs = (sum(abs(weight) for _, weight in level) for level in self._costs.values())
        if max([tally.total, *costs]) >= MAX_INTEGER:
            raise Undecided(f"the weights of {self._who} may add up past clingo's integers")
        conditional = conditional_directives(program.text)
        if ASTType.ProjectAtom in conditional:
            raise Undecided(f"{self._who} has a #project with a condition")
        self._settle_externals(ASTType.External in conditional)
        return self._program(control, "#project" in program.text)

    def rule(self, choice: bool, head: Sequence[int], body: Sequence[int]) -> None:
        self._left -= 1 if body or choice else _FACT
        self._keep(GroundRule(tuple(head), tuple(body), choice))

    def weight_rule(
        self, choice: bool, head: Sequence[int], lower_bound: int, body: Sequence[tuple[int, int]]
    ) -> None:
        literals, weights = tuple(x for x, _ in body), tuple(weight for _, weight in body)
        if min(weights, default=0) < 0:  # the grounder turns them round itself
            raise Undecided(f"{self._who} grounds to a negative weight")
        self._left -= 1 + len(body) // 4
        self._keep(GroundRule(tuple(head), literals, choice, weights, lower_bound))

    def output_atom(self, symbol: Symbol, atom: int) -> None:
        self.output_term(symbol, [atom] if atom else [])

    def output_term(self, symbol: Symbol, condition: Sequence[int]) -> None:
        if (text := str(symbol)) not in self._switches:
            self._shows[text].append(tuple(condition))

    def minimize(self, priority: int, literals: Sequence[tuple[int, int]]) -> None:
        self._costs[priority] += literals

    def external(self, atom: int, value: TruthValue) -> None:
        self._externals[atom].add(value)

    def project(self, atoms: Sequence[int]) -> None:
        self._projected += atoms

    def acyc_edge(self, node_u: int, node_v: int, condition: Sequence[int]) -> None:
        raise Undecided(f"{self._who} uses #edge")

    def theory_atom(self, atom_id_or_zero: int, term_id: int, elements: Sequence[int]) -> None:
        raise Undecided(f"{self._who} uses theory atoms")

    def theory_atom_with_guard(
        self,
        atom_id_or_zero: int,
        term_id: int,
        elements: Sequence[int],
        operator_id: int,
        right_hand_side_id: int,
    ) -> None:
        self.theory_atom(atom_id_or_zero, term_id, elements)

    def _keep(self, rule: GroundRule) -> None:
        self._rules.append(rule)
        if self._left < 0 or len(self._rules) > MOST_RULES:
            raise Undecided(f"the grounding of {self._who} runs away when the facts are left open")
        if len(self._rules) % 1000 == 0 and time.monotonic() > self._deadline:
            raise Undecided(OUT_OF_TIME)

    def _settle_externals(self, conditional: bool) -> None:
        """A false external is an ordinary atom. Any other becomes a fact or a choice."""
        heads = {head for rule in self._rules for head in rule.heads}
        for atom, values in self._externals.items():
            if values == {TruthValue.False_}:
                continue
            # It is external only on the instances that declare it and ground no rule for it.
            if conditional or atom in heads or len(values) > 1:
                raise Undecided(f"the value of an #external of {self._who} may vary by instance")
            if TruthValue.Release not in values:
                self._rules.append(GroundRule((atom,), (), TruthValue.Free in values))

    def _program(self, control: Control, projects: bool) -> OpenProgram:
        names = {atom.literal: atom.symbol for atom in control.symbolic_atoms}
        names.pop(0, None)
        externals = ((atom, str(names[atom])) for atom in self._externals if atom in names)
        inputs = {atom: self._switches[name] for atom, name in externals if name in self._switches}
        tidy = Normaliser(self._rules, max(map(abs, self._literals(names)), default=0) + 1)
        ways = {text: list(map(tidy.all_of, each)) for text, each in self._shows.items()}
        shown = tidy.without_aliases({text: tidy.any_of(each) for text, each in ways.items()})
        return OpenProgram(
            tidy.rules,
            inputs,
            shown,
            frozenset(text for text, each in self._shows.items() if () in each),
            dict(self._costs),
            names,
            [literal for literals in ways.values() for literal in literals],
            self._projected if projects else None,
        )

    def _literals(self, names: Iterable[int]) -> Iterable[int]:
        yield from (*names, *self._externals, *self._projected)
        for rule in self._rules:
            yield from rule.heads + rule.body
        yield from (x for each in self._shows.values() for condition in each for x in condition)
        yield from (x for level in self._costs.values() for x, _ in level)
