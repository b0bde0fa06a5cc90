"""Why an encoding misses an answer, accepts a wrong one, or gives one twice."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice, permutations

from clingo import Function, Symbol
from clingo.ast import ASTType

from solvers.base.words import listing
from solvers.diagnosis import syntax
from solvers.diagnosis.finding import BreachKind, Remark
from solvers.diagnosis.parsed import Parsed
from solvers.diagnosis.relaxation import AnswerSet, Hurdle, nearest, pinned, relaxed, solve
from solvers.diagnosis.span import Span
from solvers.diagnosis.syntax import Node
from solvers.diagnosis.traces import Tracer
from solvers.diagnosis.world import Binding, is_safe
from solvers.harness.report import atoms_line

_NEGATED = "__minus_"
_MOST_RULES = 2
_MOST_PAIRS = 20


def why_missing(parsed: Parsed, answer: set[Symbol]) -> Iterator[Remark]:
    """The rules that reject a solution, or else an atom in which the encoding must differ."""
    statements, tests = relaxed(parsed)
    found, pins = nearest(parsed, statements, answer)
    reached = found and found.shown == answer
    if not reached and (clash := list(_contradiction(parsed, statements, answer))):
        yield from clash
        return
    if not found:
        yield Remark("Even without its constraints, your encoding has no answer set here.")
        yield Remark("Look for an atom that depends on its own negation.")
        return
    atoms, shown = found
    tracer = Tracer(parsed, atoms)
    if lacking := sorted(answer - shown):
        how = "along with the rest of it" if lacking[0] in pins else "on this instance"
        predicate = syntax.signature_of(lacking[0])
        verb = "derive" if predicate and parsed.tree.is_shown(predicate) else "show"
        yield Remark(f"No rule can {verb} {lacking[0]} {how}.")
        yield from tracer.why_false(lacking[0])
    elif forced := sorted(shown - answer):
        yield Remark(f"Your rules force {forced[0]}, which is not part of it.")
        yield from tracer.why_true(forced[0])
    elif blamed := list(found.broken(tests)):
        yield from _rejections(tracer, tests, blamed)
    elif costs := [parsed.tree.span(statement) for statement in parsed.tree.costs]:
        yield Remark("Your rules allow it, but it is not optimal by this:", costs[0])
        yield from (Remark("And by this:", span) for span in costs[1 : 1 + _MOST_RULES])


def _contradiction(
    parsed: Parsed, statements: list[object], answer: set[Symbol]
) -> Iterator[Remark]:
    """clingo forbids `p` with `-p` by a constraint that stands in no line. Renaming lifts it."""
    negated = [d for d in parsed.definitions if d.predicate[0].startswith("-")]
    if not negated:
        return
    renamed = syntax.without_minus("\n".join(map(str, statements)), _NEGATED)
    control, pins = pinned(parsed, renamed, answer, "--models=1")
    for atoms, shown in solve(control, list(pins.values())):
        opposites = {
            Function(atom.name.removeprefix(_NEGATED), atom.arguments)
            for atom in atoms
            if atom.name.startswith(_NEGATED)
        }
        if shown == answer and (atom := min(opposites & atoms, default=None)):
            yield Remark(f"It would make both {atom} and -{atom} true, which no answer set may.")
            ways = [d for d in negated if d.predicate == (f"-{atom.name}", len(atom.arguments))]
            for way in sorted(ways, key=parsed.is_recursive)[:_MOST_RULES]:
                yield Remark(f"This rule derives {syntax.spelt(way.predicate)}:", way.rule.span)


def _rejections(
    tracer: Tracer, tests: list[Hurdle], blamed: list[tuple[Hurdle, Binding]]
) -> Iterator[Remark]:
    cases: dict[Span, list[tuple[Hurdle, Binding]]] = {}
    for hurdle, binding in blamed:
        cases.setdefault(hurdle.rule.span, []).append((hurdle, binding))
    for position, instances in enumerate(list(cases.values())[:_MOST_RULES]):
        (rule, body), binding = instances[0]
        details = tracer.details(body, binding)
        if len(instances) > 1:
            details += f" (one of {len(instances):,} cases)"
        yield Remark(f"This rule rejects it{' too' if position else ''}{details}:", rule.span)
        if len({str(test.rule.node) for test in tests if test.rule.span == rule.span}) > 1:
            part = str(rule.node).removeprefix("#false ")
            yield Remark(f"A pool stands for one rule per part, and this one applies: {part}")
        for wider, added in syntax.with_full_tuples(body):
            if binding not in tracer.world.bindings(list(binding), wider):
                yield _on_tuples(added, "let this case pass")
                return
        if position == 0:
            yield from tracer.why_holds(body, binding)


def why_accepted(
    parsed: Parsed,
    answer: set[Symbol],
    kind: BreachKind = "other",
    atoms: Sequence[Symbol] = (),
    place: Sequence[Symbol] = (),
) -> Iterator[Remark]:
    """Why a wrong answer gets through. The rest tells how it breaks a requirement, if known."""
    found = _answer_sets(parsed, answer, 1)
    if not found:
        return
    at_fault = _at_fault(parsed, found[0].atoms, atoms, place if kind == "lacking" else ())
    if at_fault and kind == "misplaced":
        yield from Tracer(parsed, found[0].atoms, domains=True).why_true(at_fault[0])
        return
    tracer, tests = Tracer(parsed, found[0].atoms), relaxed(parsed)[1]
    for rule, body in tests:
        for wider, added in syntax.with_full_tuples(body):
            if hits := tracer.world.bindings(syntax.global_variables(body), wider):
                yield Remark(f"This rule lets it pass{tracer.details(body, hits[0])}:", rule.span)
                yield _on_tuples(added, "reject it")
                return
    if kind == "lacking":
        tests = [test for test in tests if tracer.demands(test.body)]
    elif not at_fault:
        return
    reasons = (
        reason
        for rule, body in tests
        if _can_relate(tracer, body, at_fault)
        for reason in next(
            filter(None, (list(tracer.why_passes(rule, body, atom)) for atom in at_fault)), ()
        )
    )
    told = [reason._replace(tentative=True) for reason in islice(reasons, _MOST_RULES + 2)]
    yield from told or _unopposed(parsed, at_fault, answer)


def _at_fault(
    parsed: Parsed, true: set[Symbol], atoms: Sequence[Symbol], place: Sequence[Symbol]
) -> list[Symbol]:
    """Those of the atoms that are true, or else all whose arguments begin with the place.

    The answer's come before the instance's, which many an innocent rule mentions.
    """
    if named := [atom for atom in atoms if atom in true]:
        return sorted(named, key=lambda atom: syntax.signature_of(atom) in parsed.given)
    return sorted(atom for atom in true if place and atom.arguments[: len(place)] == list(place))


def _can_relate(tracer: Tracer, body: list[Node], atoms: list[Symbol]) -> bool:
    """A constraint on two atoms of a row, say, is not about two that clash in a box."""
    for first, second in islice(combinations(atoms, 2), _MOST_PAIRS):
        predicate = syntax.signature_of(first)
        terms = (syntax.atom_term(literal) for literal in body)
        alike = [term for term in terms if term and syntax.signature(term) == predicate]
        if syntax.signature_of(second) == predicate and len(alike) > 1:
            pairs = ([a, b, f"({a},{b}) = ({first},{second})"] for a, b in permutations(alike, 2))
            return any(not is_safe(pair) or tracer.world.bindings([], pair) for pair in pairs)
    return True


def _unopposed(parsed: Parsed, atoms: list[Symbol], answer: set[Symbol]) -> Iterator[Remark]:
    """Where no constraint is about the atoms at fault, the guess is what lets them through."""
    at_fault = [atom for atom in atoms if atom in answer]
    guesses = [definition for definition in parsed.definitions if definition.guessed]
    wanted = {syntax.signature_of(atom) for atom in at_fault or answer}
    if guess := min(guesses, key=lambda each: each.predicate not in wanted, default=None):
        yield Remark("This rule guesses it, and no constraint then rejects it:", guess.rule.span)
    elif at_fault:
        yield from Tracer(parsed, _answer_sets(parsed, answer, 1)[0].atoms).why_true(at_fault[0])


def _on_tuples(added: list[str], outcome: str) -> Remark:
    advice = f"With {listing(added)} before the colon too, the rule would {outcome}."
    return Remark(f"An aggregate counts equal tuples only once. {advice}")


def _answer_sets(parsed: Parsed, answer: set[Symbol], most: int) -> list[AnswerSet]:
    statements = [s.node for s in parsed.statements if s.kind != ASTType.Minimize]
    control, pins = pinned(parsed, statements, answer, f"--models={most}")
    return list(solve(control, list(pins.values())))


def why_twice(parsed: Parsed, answer: set[Symbol]) -> Iterator[Remark]:
    """The hidden atoms in which two answer sets with these shown atoms differ."""
    found = _answer_sets(parsed, answer, 2)
    if len(found) < 2 or not (differing := found[0].atoms ^ found[1].atoms):
        return
    hidden = atoms_line(map(str, differing))
    yield Remark(f"Two answer sets show these atoms, and differ only in hidden ones: {hidden}")
    names = {found for atom in differing if (found := syntax.signature_of(atom))}
    candidates = [d for d in parsed.definitions if d.predicate in names]
    if first := min(candidates, key=lambda definition: not definition.guessed, default=None):
        free = syntax.spelt(first.predicate)
        yield Remark(f"The solution must settle {free}, but this leaves it open:", first.rule.span)
