"""Why the model rejects an answer: its comments and the atoms at fault, but never its rules.

Nor its variables, helper predicates or terms: a sentence is made only of what is `Familiar`.
"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from itertools import islice, zip_longest

from clingo import Symbol, parse_term
from clingo.ast import ASTType

from solvers.base.words import listing
from solvers.diagnosis import syntax
from solvers.diagnosis.claim import Claim
from solvers.diagnosis.parsed import Parsed, ParsedStatement
from solvers.diagnosis.relaxation import Case, Hurdle, Relaxation, relaxed
from solvers.diagnosis.syntax import Node, Signature, signature_of
from solvers.diagnosis.world import ANY, Binding, World
from solvers.engine.program import Program
from solvers.review.assignment import Assignment, Breach, Requirement
from solvers.review.feedback.familiar import Familiar

_UNNAMED = "a further requirement"
_MOST_TOLD = 12  # breaches
_MOST_ATOMS = 5
_MOST_STEPS = 3  # through the model's helper predicates, to atoms that can be told

_Case = tuple[list[Node], Binding]  # a body, and values under which it holds


def faults(assignment: Assignment, instance: Program, answer: Sequence[str]) -> list[Breach]:
    """What the assignment's judge holds against an answer. Call it within a worker."""
    broken: list[Breach] = []
    with suppress(ImportError):  # a judge may need an extra that is not installed
        broken += assignment.judge(instance, answer) if assignment.judge else ()
    # The other rules are checked without a misplaced atom, so what they say could mislead.
    return [breach for breach in broken if breach.kind == "misplaced"] or broken


def unmet(assignment: Assignment, instance: Program, answer: Sequence[str]) -> tuple[str, ...]:
    """The words of the requirements that an answer breaks, in the order of the feedback."""
    return requirements_in(faults(assignment, instance, answer))


def requirements_in(broken: Sequence[Breach]) -> tuple[str, ...]:
    """Each once."""
    return tuple(dict.fromkeys(each.requirement for each in broken if each.requirement))


def breaches(
    model: Program,
    requirements: Sequence[Requirement],
    instance: Program,
    answer: Sequence[str],
    options: Sequence[str] = (),
) -> Iterator[Breach]:
    """None if the answer is legal, whatever it costs. Each broken requirement comes once first."""
    if not model.single_shot:
        return
    parsed, atoms = Parsed(model, instance, options), set(map(parse_term, answer))
    judging = _Judging(parsed, requirements, atoms)
    yield from {each.message: each for each in judging.breaches()}.values()


class _Judging:
    """The model, held to one answer. Its rules are blamed by the words of their requirement."""

    def __init__(
        self, parsed: Parsed, requirements: Sequence[Requirement], answer: set[Symbol]
    ) -> None:
        self._parsed, self._requirements, self._answer = parsed, requirements, answer
        self._guesses = [d for d in parsed.definitions if d.guessed]
        self._choices = {self._words(d.rule) for d in self._guesses} - {_UNNAMED}

    def breaches(self) -> Iterator[Breach]:
        relaxation = self._relaxation()
        if (found := relaxation.nearest) is None:
            claim = self._parsed.claim("solutions")._replace(numbers=(0,))
            yield Breach("this instance has no solution", claims=(claim,))
        elif found.shown != self._answer:
            yield from self._misfits(found.shown, relaxation.possible)
        elif culprits := relaxation.culprits():
            # A shortcut follows from the requirements, but may keep out what only costs too much.
            culprits.pop(_UNNAMED, None)
            yield from self._told(relaxation, culprits)
        elif relaxation.cases() and _UNNAMED not in (conflict := relaxation.conflict()):
            named = listing(_of(words).message for words in conflict)
            yield Breach(f"it cannot meet {'all of' if conflict[2:] else 'both'} {named}")

    def _words(self, rule: ParsedStatement) -> str:
        line = rule.node.location.begin.line
        return next((each.words for each in self._requirements if line in each.lines), _UNNAMED)

    def _relaxation(self, facts: Collection[Symbol] = ()) -> Relaxation[str]:
        def words(hurdle: Hurdle) -> str:
            return self._words(hurdle.rule)

        return Relaxation(self._parsed, self._answer, words, self._choices, facts)

    def _told(self, relaxation: Relaxation[str], cases: dict[str, list[Case]]) -> Iterator[Breach]:
        assert relaxation.nearest
        world = World(self._parsed, relaxation.nearest.atoms | self._answer)
        teller = _Teller(self._parsed, self._answer, world, self._familiar(relaxation.possible))
        in_turn = (case for turn in zip_longest(*cases.values()) for case in turn if case)
        for hurdle, binding in islice(in_turn, max(_MOST_TOLD, len(cases))):
            yield teller.breach(self._words(hurdle.rule), hurdle.body, binding)

    def _familiar(self, possible: set[Symbol]) -> Familiar:
        return Familiar(self._parsed.facts | self._answer, possible)

    def _misfits(self, nearest: set[Symbol], possible: set[Symbol]) -> Iterator[Breach]:
        """Even with no constraint, the model cannot show just these atoms."""
        answer, claim = self._answer, self._parsed.claim
        if tests := list(self._tests_against(answer - nearest)):
            yield from tests
            return
        for atom in sorted(answer - nearest):
            has = claim("has", answer)._replace(values=(str(atom),))
            how, claims = "does not go with the rest", (has,)
            if atom not in possible:
                how, claims = "can be in no solution here", (has, claim("impossible", (), atom))
            breach = _of(self._choice_of(atom), f"{atom} {how}")
            yield breach._replace(kind="misplaced", atoms=(str(atom),), claims=claims)
        familiar = self._familiar(possible)
        for atom in sorted(nearest - answer) if answer <= nearest else ():
            known = familiar.knows_all(atom)
            what = atom if known else familiar.lacking(atom)
            lacks = claim("lacks", answer)._replace(values=(str(what),) if what else ())
            message = f"{what or 'a further atom'} follows from the instance and the rest"
            atoms = (str(atom),) if known else ()
            yield Breach(f"{message}, but is not there", "lacking", atoms, claims=(lacks,))

    def _choice_of(self, atom: Symbol) -> str:
        """The requirement that an atom breaks by not being on offer, if its words must say so.

        Those of a choice with bounds may speak only of the bounds, and be kept.
        """
        own = {self._words(d.rule) for d in self._guesses if d.predicate == signature_of(atom)}
        bounded = {self._words(h.rule) for h in relaxed(self._parsed)[1] if h.is_bound}
        return own.pop() if len(own) == 1 and not own & bounded else _UNNAMED

    def _tests_against(self, misplaced: set[Symbol]) -> Iterator[Breach]:
        """A model may not even offer what a constraint of it forbids. That says it better."""
        guessed = {d.predicate for d in self._guesses if self._parsed.tree.is_shown(d.predicate)}
        if not misplaced or not guessed.issuperset(map(signature_of, misplaced)):
            return
        relaxation = self._relaxation(misplaced)
        if relaxation.nearest and relaxation.nearest.shown == self._answer:
            others = {*self._choices, _UNNAMED}
            cases = {k: each for k, each in relaxation.culprits().items() if k not in others}
            # The other rules were written on the understanding that there is no such atom.
            names = set(map(str, misplaced))
            yield from (each for each in self._told(relaxation, cases) if names & {*each.atoms})


def _of(rule: str, detail: str = "") -> Breach:
    if rule == _UNNAMED:
        return Breach(detail or rule)
    named = rule if rule.removeprefix("requirement ").isdigit() else f'"{rule}"'
    return Breach(f"{named}; {detail}" if detail else named, requirement=rule)


class _Teller:
    """Puts a broken rule of the model in the atoms of the instance and the answer."""

    def __init__(
        self, parsed: Parsed, answer: set[Symbol], world: World, familiar: Familiar
    ) -> None:
        self._about = parsed.claim("has", answer)
        self._parsed, self._world, self._familiar = parsed, world, familiar
        shown = parsed.tree.shown
        self._shown = shown or parsed.tree.printed
        guessed = {d.predicate for d in parsed.definitions if d.guessed}
        self._varying = parsed.tree.depending_on(guessed | shown)

    def breach(self, rule: str, body: list[Node], binding: Binding) -> Breach:
        """Where the body has nothing to tell, what makes it true may have."""
        cases, place = [(body, binding)], self._place(body, binding)
        present, absent = self._atoms(cases)
        for _ in range(_MOST_STEPS):
            if present or absent:
                break
            cases = [cause for case in cases for cause in self._causes(*case)][:_MOST_ATOMS]
            present, absent = self._atoms(cases)
            place = place or max((self._place(*case) for case in cases), key=len, default=place)
        chosen = any(atom not in self._parsed.facts for atom in present)
        named = {value for atom in present for value in atom.arguments}
        at = () if chosen or absent or named.issuperset(place) else tuple(map(str, place))
        details = [f"at ({','.join(at)})" if at[1:] else f"at {at[0]}"] if at else []
        verb = "there is" if chosen or absent else "it fails for"
        details += [f"{verb} {_listed(present, 'and')}"] if present else []
        opening = "but" if present else "there is"
        details += [f"{opening} no {_listed(absent, 'or')}"] if absent else []
        sums = list(self._sums(body, binding))
        details += (f"(the sum is {total})" for total in sums)
        claims: tuple[Claim, ...] = (
            self._about._replace(values=tuple(map(str, present))),
            self._about._replace(kind="lacks", values=tuple(map(str, absent))),
            *(self._about._replace(kind="sums", subject=rule, numbers=(n,)) for n in sums),
        )
        atoms = tuple(str(atom) for atom in (*present, *absent) if ANY not in atom.arguments)
        kind = "unchecked" if chosen and not absent else "lacking"
        return _of(rule, " ".join(details))._replace(kind=kind, atoms=atoms, at=at, claims=claims)

    def _is_public(self, predicate: Signature | None) -> bool:
        return predicate in self._parsed.given or predicate in self._shown

    def _atoms(self, cases: list[_Case]) -> tuple[list[Symbol], list[Symbol]]:
        """Those that are there, and those that the rule misses."""
        world, familiar = self._world, self._familiar
        present: list[Symbol] = []
        absent: list[Symbol | None] = []
        for part, binding in ((part, binding) for body, binding in cases for part in body):
            true: list[Symbol] = []
            wanted: list[Symbol] = []
            for term, condition, may_lack in _mentions(part):
                if self._is_public(syntax.signature(term)):
                    true += world.atoms_of(term, binding, [*condition, term])
                    wanted += world.atoms_of(term, binding, condition) if may_lack else ()
            present += (atom for atom in true if atom in familiar.atoms)
            absent += () if true else map(familiar.lacking, wanted)
        return [*dict.fromkeys(present)], [*dict.fromkeys(a for a in absent if a is not None)]

    def _helpers(self, body: list[Node]) -> Iterator[Node]:
        """The atoms of the model's own predicates that the body needs to be true."""
        terms = (syntax.atom_term(literal) for literal in body if not getattr(literal, "sign", 0))
        return (term for term in terms if term and not self._is_public(syntax.signature(term)))

    def _place(self, body: list[Node], binding: Binding) -> list[Symbol]:
        """The node, say, or the cell: what a range or a domain of the model is at."""
        domains = (t for t in self._helpers(body) if syntax.signature(t) not in self._varying)
        ranges = (
            literal
            for literal in body
            if literal.ast_type == ASTType.Literal
            and literal.atom.ast_type == ASTType.Comparison
            and any(syntax.descendants(literal, ASTType.Interval))
        )
        bounds = (literal.atom.term for literal in ranges)
        values = [binding[name] for name in syntax.variables(*domains, *bounds)]
        return values if all(map(self._familiar.knows, values)) else []

    def _causes(self, body: list[Node], binding: Binding) -> Iterator[_Case]:
        """For each helper in the body that depends on the answer, a body that derives it."""
        for term in self._helpers(body):
            if syntax.signature(term) in self._varying:
                for atom in self._world.atoms_of(term, binding)[:1]:
                    yield from islice(self._derivations(atom), 1)

    def _derivations(self, atom: Symbol) -> Iterator[_Case]:
        ways = (d for d in self._parsed.definitions if d.predicate == signature_of(atom))
        for way in sorted((d for d in ways if not d.only_shows), key=self._parsed.is_recursive):
            names = syntax.global_variables(way.body)
            found = self._world.bindings(names, [*way.body, f"{way.term} = {atom}"])
            yield from ((way.body, binding) for binding in found)

    def _sums(self, body: list[Node], binding: Binding) -> Iterator[int]:
        """Only of weights that the instance or the answer states. The tuples are the model's."""
        for literal in body:
            total = self._world.total(literal, binding)
            is_sum = total and total.function.startswith("#sum")
            if total and is_sum and all(map(self._is_stated, literal.atom.elements)):
                yield total.value.number

    def _is_stated(self, element: Node) -> bool:
        terms = filter(None, map(syntax.atom_term, element.condition))
        public = (term for term in terms if self._is_public(syntax.signature(term)))
        stated = [each for term in public for each in syntax.arguments(term)]
        weights = list(element.terms)[:1]
        return all(each.ast_type == ASTType.Variable and each in stated for each in weights)


def _listed(atoms: list[Symbol], last: str) -> str:
    return listing(map(str, atoms), last, most=_MOST_ATOMS)


def _mentions(part: Node) -> Iterator[tuple[Node, list[Node], bool]]:
    """Each atom in a part of a body, its condition, and whether its absence can be the fault."""
    if part.ast_type == ASTType.ConditionalLiteral:
        if term := syntax.atom_term(part.literal):
            yield term, list(part.condition), True
    elif term := syntax.atom_term(part):
        yield term, [], bool(part.sign)
    elif syntax.is_aggregate(part):
        for element in part.atom.elements:
            if element.ast_type == ASTType.ConditionalLiteral:
                yield from _mentions(element)
            else:
                terms = filter(None, map(syntax.atom_term, element.condition))
                yield from ((term, list(element.condition), False) for term in terms)
