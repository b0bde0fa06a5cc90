"""Why the model rejects an answer: its comments and the atoms at fault, but never its rules."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice, zip_longest

from clingo import Symbol, parse_term
from clingo.ast import ASTType

from solvers.base.words import listing
from solvers.core.puzzle import Violation
from solvers.engine.program import Program
from solvers.review.analysis import syntax
from solvers.review.analysis.parsed import Parsed, Statement
from solvers.review.analysis.questions import ANY, Binding, World
from solvers.review.analysis.relaxation import Hurdle, nearest, relaxed
from solvers.review.analysis.syntax import Node
from solvers.review.assignment import Requirement

_UNNAMED = "a further requirement"
_MOST_TOLD = 12  # violations whose atoms are looked up; the others are only counted
_MOST_ATOMS = 5


def violations(
    model: Program,
    requirements: Sequence[Requirement],
    instance: Program,
    answer: Sequence[str],
    options: Sequence[str] = (),
) -> Iterator[Violation]:
    """None if the answer is legal, whatever it costs. Each broken requirement comes once first."""
    if not model.single_shot:
        return
    parsed, atoms = Parsed(model, instance, options), set(map(parse_term, answer))

    def words(rule: Statement) -> str:
        line = rule.node.location.begin.line
        return next((each.words for each in requirements if line in each.lines), _UNNAMED)

    statements, hurdles = relaxed(parsed)
    # A shortcut follows from the requirements, so one of those is broken as well.
    named = [words(hurdle.rule) != _UNNAMED for hurdle in hurdles]
    found, possible = nearest(parsed, statements, atoms, named.__getitem__)
    if found is None:
        yield Violation(_UNNAMED, "this instance has no solution")
        return
    if found.shown != atoms:
        yield from _misfits(parsed, words, atoms, found.shown, possible)
        return
    cases: dict[str, list[tuple[Hurdle, Binding]]] = {}
    for hurdle, binding in found.broken(hurdles):
        cases.setdefault(words(hurdle.rule), []).append((hurdle, binding))
    if len(cases) > 1:
        cases.pop(_UNNAMED, None)
    in_turn = (case for turn in zip_longest(*cases.values()) for case in turn if case)
    world = World(parsed, found.atoms | atoms)
    for hurdle, binding in islice(in_turn, _MOST_TOLD):
        yield _violation(parsed, world, words(hurdle.rule), hurdle.body, binding)
    yield from (Violation(rule := words(hurdle.rule), _quoting(rule)) for hurdle, _ in in_turn)


def _misfits(
    parsed: Parsed,
    words: Callable[[Statement], str],
    answer: set[Symbol],
    nearest: set[Symbol],
    possible: set[Symbol],
) -> Iterator[Violation]:
    """Even with no constraint, the model cannot show just these atoms."""
    for atom in sorted(answer - nearest):
        ways = (d.rule for d in parsed.definitions if d.predicate == syntax.signature_of(atom))
        rule = next((said for way in ways if (said := words(way)) != _UNNAMED), _UNNAMED)
        how = "does not go with the rest" if atom in possible else "can be in no solution here"
        yield Violation(rule, _quoting(rule, f"{atom} {how}"), (), "misplaced", [atom])
    for atom in sorted(nearest - answer) if answer <= nearest else ():
        message = f"{atom} follows from the instance and the rest, but is not there"
        yield Violation(_UNNAMED, message, (), "lacking", [atom])


def _quoting(rule: str, detail: str = "") -> str:
    if rule == _UNNAMED:
        return detail or rule
    named = rule if rule.removeprefix("requirement ").isdigit() else f'"{rule}"'
    return f"{named}; {detail}" if detail else named


def _violation(
    parsed: Parsed, world: World, rule: str, body: list[Node], binding: Binding
) -> Violation:
    """In the atoms of the instance and the answer alone, since the model's others mean nothing."""
    shown = {predicate for predicate, _ in parsed.shows}
    present: dict[Symbol, None] = {}
    absent: dict[Symbol, None] = {}
    for part in body:
        true: list[Symbol] = []
        wanted: list[Symbol] = []
        for term, condition, may_lack in _mentions(part):
            predicate = syntax.signature(term)
            if predicate in parsed.given or predicate in shown or not shown:
                true += world.atoms_of(term, binding, [*condition, term])
                wanted += world.atoms_of(term, binding, condition) if may_lack else ()
        present |= dict.fromkeys(true)
        absent |= dict.fromkeys(() if true else wanted)
    chosen = any(syntax.signature_of(atom) not in parsed.given for atom in present)
    named = {value for atom in present for value in atom.arguments}
    values = [f"{name}={value}" for name, value in binding.items() if value not in named]
    details = [f"at {', '.join(values)}"] if values and not (chosen or absent) else []
    verb = "there is" if chosen or absent else "it fails for"
    details += [f"{verb} {_listed(present, 'and')}"] if present else []
    details += [f"{'but' if present else 'there is'} no {_listed(absent, 'or')}"] if absent else []
    for total in filter(None, (world.total(literal, binding) for literal in body)):
        if total.startswith("the #sum"):  # its tuples are the model's own
            details.append(f"({total.partition(', from')[0].replace('#', '')})")
    atoms = [*present, *(atom for atom in absent if ANY not in atom.arguments)]
    kind = "unchecked" if chosen and not absent else "lacking"
    return Violation(rule, _quoting(rule, " ".join(details)), (), kind, atoms)


def _listed(atoms: dict[Symbol, None], last: str) -> str:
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
