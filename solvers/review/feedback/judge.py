"""Why the model rejects an answer: its comments and the atoms at fault, but never its rules.

Nor its variables, helper predicates or terms: a sentence is made only of what is `Familiar`.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice, zip_longest

from clingo import Symbol, parse_term
from clingo.ast import ASTType

from solvers.base.words import listing
from solvers.diagnosis import syntax
from solvers.diagnosis.parsed import Parsed, ParsedStatement
from solvers.diagnosis.relaxation import Hurdle, nearest, relaxed
from solvers.diagnosis.syntax import Node, Signature
from solvers.diagnosis.world import ANY, Binding, World
from solvers.engine.program import Program
from solvers.review.assignment import Assignment, Breach, Requirement
from solvers.review.feedback.familiar import Familiar

_UNNAMED = "a further requirement"
_MOST_TOLD = 12  # breaches whose atoms are looked up; the others are only counted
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

    def words(rule: ParsedStatement) -> str:
        line = rule.node.location.begin.line
        return next((each.words for each in requirements if line in each.lines), _UNNAMED)

    statements, hurdles = relaxed(parsed)
    # A shortcut follows from the requirements, so one of those is broken as well.
    named = [words(hurdle.rule) != _UNNAMED for hurdle in hurdles]
    found, possible = nearest(parsed, statements, atoms, named.__getitem__)
    if found is None:
        yield Breach("this instance has no solution")
        return
    familiar = Familiar(parsed.facts | atoms, possible)
    if found.shown != atoms:
        yield from _misfits(parsed, words, atoms, found.shown, possible, familiar)
        return
    cases: dict[str, list[tuple[Hurdle, Binding]]] = {}
    for hurdle, binding in found.broken(hurdles):
        cases.setdefault(words(hurdle.rule), []).append((hurdle, binding))
    if len(cases) > 1:
        cases.pop(_UNNAMED, None)
    in_turn = (case for turn in zip_longest(*cases.values()) for case in turn if case)
    teller = _Teller(parsed, World(parsed, found.atoms | atoms), familiar)
    for hurdle, binding in islice(in_turn, _MOST_TOLD):
        yield teller.breach(words(hurdle.rule), hurdle.body, binding)
    yield from (_of(words(hurdle.rule)) for hurdle, _ in in_turn)


def _misfits(
    parsed: Parsed,
    words: Callable[[ParsedStatement], str],
    answer: set[Symbol],
    nearest: set[Symbol],
    possible: set[Symbol],
    familiar: Familiar,
) -> Iterator[Breach]:
    """Even with no constraint, the model cannot show just these atoms."""
    for atom in sorted(answer - nearest):
        ways = (d.rule for d in parsed.definitions if d.predicate == syntax.signature_of(atom))
        rule = next((said for way in ways if (said := words(way)) != _UNNAMED), _UNNAMED)
        how = "does not go with the rest" if atom in possible else "can be in no solution here"
        yield _of(rule, f"{atom} {how}")._replace(kind="misplaced", atoms=(str(atom),))
    for atom in sorted(nearest - answer) if answer <= nearest else ():
        known = familiar.knows_all(atom)
        what = atom if known else familiar.lacking(atom) or "a further atom"
        message = f"{what} follows from the instance and the rest, but is not there"
        yield Breach(message, "lacking", (str(atom),) if known else ())


def _of(rule: str, detail: str = "") -> Breach:
    if rule == _UNNAMED:
        return Breach(detail or rule)
    named = rule if rule.removeprefix("requirement ").isdigit() else f'"{rule}"'
    return Breach(f"{named}; {detail}" if detail else named, requirement=rule)


class _Teller:
    """Puts a broken rule of the model in the atoms of the instance and the answer."""

    def __init__(self, parsed: Parsed, world: World, familiar: Familiar) -> None:
        self._parsed, self._world, self._familiar = parsed, world, familiar
        shown = parsed.tree.shown
        self._shown = shown or parsed.tree.printed
        guessed = {d.predicate for d in parsed.definitions if d.guessed}
        self._varying = parsed.tree.depending_on(guessed | shown)

    def breach(self, rule: str, body: list[Node], binding: Binding) -> Breach:
        """Where the body has nothing to tell, what makes it true may have."""
        cases, place = [(body, binding)], self._place(body, binding)
        present, absent = self._atoms(cases)
        traced = not (present or absent)
        for _ in range(_MOST_STEPS):
            if present or absent:
                break
            cases = [cause for case in cases for cause in self._causes(*case)][:_MOST_ATOMS]
            present, absent = self._atoms(cases)
            place = place or max((self._place(*case) for case in cases), key=len, default=place)
        chosen = any(atom not in self._parsed.facts for atom in present)
        named = {value for atom in present for value in atom.arguments}
        details: list[str] = []
        if not (chosen or absent or named.issuperset(place)):
            values = ",".join(map(str, place))
            details.append(f"at ({values})" if place[1:] else f"at {values}")
        verb = "there is" if chosen or absent else "it fails for"
        details += [f"{verb} {_listed(present, 'and')}"] if present else []
        opening = "but" if present else "there is"
        details += [f"{opening} no {_listed(absent, 'or')}"] if absent else []
        details += self._sums(body, binding)
        # The student's rules about a fact that is only a remote cause are not to be suspected.
        atoms = [atom for atom in present if not (traced and atom in self._parsed.facts)]
        atoms += (atom for atom in absent if ANY not in atom.arguments)
        kind = "unchecked" if chosen and not absent else "lacking"
        return _of(rule, " ".join(details))._replace(kind=kind, atoms=tuple(map(str, atoms)))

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
        ways = (d for d in self._parsed.definitions if d.predicate == syntax.signature_of(atom))
        for way in sorted((d for d in ways if not d.only_shows), key=self._parsed.is_recursive):
            names = syntax.global_variables(way.body)
            found = self._world.bindings(names, [*way.body, f"{way.term} = {atom}"])
            yield from ((way.body, binding) for binding in found)

    def _sums(self, body: list[Node], binding: Binding) -> Iterator[str]:
        """Only of weights that the instance or the answer states. The tuples are the model's."""
        for literal in body:
            total = self._world.total(literal, binding) or ""
            if total.startswith("the #sum") and all(map(self._is_stated, literal.atom.elements)):
                yield f"({total.partition(', from')[0].replace('#', '')})"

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
