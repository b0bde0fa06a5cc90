"""Where the space, the settings and the model do not fit together. Use it within a `Worker`.

With any of them the model sees instances that lack something, and a wrong encoding may agree.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from clingo import SymbolType
from clingo.ast import AggregateFunction, ASTType, ComparisonOperator

from solvers.base.errors import InputError, Place
from solvers.base.words import listing
from solvers.engine import lexer
from solvers.engine.control import ignore, new_control
from solvers.engine.program import Program
from solvers.review.analysis import syntax
from solvers.review.analysis.parsed import Parsed, Statement
from solvers.review.analysis.syntax import Node, Signature
from solvers.review.assignment import Assignment
from solvers.review.manifest import MANIFEST, place_of
from solvers.review.space import Size, Space
from solvers.review.stratum import stratum

_NO_INSTANCE = Program("", "", ())
_EQUALITIES = (ComparisonOperator.Equal, ComparisonOperator.NotEqual)
_COUNTING = (AggregateFunction.Count, AggregateFunction.Sum, AggregateFunction.SumPlus)
_MOST_SIZES = 20  # from each end of the ranges, in which to look for a predicate


class _Constants:
    """The symbolic constants of a program, each with the place where it first stands."""

    def __init__(self, parsed: Parsed) -> None:
        self.defined = {each.node.name: each for each in parsed.of_kind(ASTType.Definition)}
        self.used: dict[str, Place] = {}
        self.numbers: dict[str, Place] = {}  # where nothing but a number makes sense
        self.ordered: dict[str, Place] = {}  # beside `<`, where a word such as `inf` may do
        for statement in parsed.statements:
            self._read(statement)

    def _read(self, statement: Statement) -> None:
        def note(uses: dict[str, Place], *terms: Node) -> None:
            for name in filter(None, map(_name, terms)):
                uses.setdefault(name, statement.quote.place)

        for node in _nodes(statement.node):
            note(self.used, node)
            if node.ast_type in (ASTType.Interval, ASTType.BinaryOperation):
                note(self.numbers, node.left, node.right)
            elif node.ast_type == ASTType.Minimize:
                note(self.numbers, node.weight, node.priority)
            elif node.ast_type in syntax.AGGREGATES:
                if node.ast_type == ASTType.Aggregate or node.function in _COUNTING:
                    guards = filter(None, (node.left_guard, node.right_guard))
                    note(self.numbers, *(guard.term for guard in guards))
            elif node.ast_type == ASTType.Comparison and any(
                guard.comparison not in _EQUALITIES for guard in node.guards
            ):
                note(self.ordered, node.term, *(guard.term for guard in node.guards))


def _nodes(node: Node) -> Iterator[Node]:
    """It and all below it. An atom's own name is no constant."""
    yield node
    if node.ast_type == ASTType.SymbolicAtom:
        children = syntax.arguments(node.symbol)
    else:
        values: list[Node] = [getattr(node, key) for key in node.child_keys]
        nested = ([each] if hasattr(each, "ast_type") else each or () for each in values)
        children = [child for each in nested for child in each]
    for child in children:
        yield from _nodes(child)


def _name(term: Node) -> str | None:
    if term.ast_type == ASTType.SymbolicTerm and term.symbol.type == SymbolType.Function:
        return None if term.symbol.arguments else term.symbol.name
    plain = term.ast_type == ASTType.Function and not (term.arguments or term.external)
    return term.name if plain else None


def of_constants(assignment: Assignment, instances: Sequence[Program]) -> list[InputError]:
    """Check these before grounding, which they spoil. One that clingo refuses is raised."""
    try:
        model = _Constants(Parsed(assignment.required_model(), _NO_INSTANCE))
        space = assignment.space and _Constants(Parsed(assignment.space.program, _NO_INSTANCE))
    except RuntimeError:  # running it gives clingo's own words for a syntax error
        return []
    stated = {name: each for each in reversed(instances) for name in _stated_constants(each)}
    for slip in _defined_twice(assignment, model, instances):
        raise slip
    return [*_unreached(assignment, model, stated), *_sizes(assignment, space)] if space else []


def _stated_constants(instance: Program, overriding: bool = True) -> Iterator[str]:
    for statement in lexer.statements(instance.text) if "#const" in instance.text else ():
        words = [token[0] for token in lexer.tokens(statement[0])]
        if words[:1] == ["#const"] and (overriding or words[-2:] != ["override", "]"]):
            yield from words[1:2]


def _defined_twice(
    assignment: Assignment, model: _Constants, instances: Sequence[Program]
) -> Iterator[InputError]:
    by = {n: each.name for each in reversed(instances) for n in _stated_constants(each, False)}
    if assignment.space:
        by |= dict.fromkeys(assignment.space.constants, "every instance")
    for name, statement in model.defined.items():
        # Over stored instances alone, the teacher may have meant the model's value to win.
        meant = not statement.node.is_default and by.get(name) != "every instance"
        if name in by and not meant and name not in _by_option(assignment):
            cause = f"the model defines #const {name}, which {by[name]} states"
            yield InputError(f"{cause}; delete this line", statement.quote.place)


def _by_option(assignment: Assignment) -> set[str]:
    words = (option.split("=") for option in assignment.settings.options)
    return {each[1].strip() for each in words if each[0] == "--const"}


def _sizes(assignment: Assignment, constants: _Constants) -> Iterator[InputError]:
    space = assignment.required_space()
    unset = [n for n in constants.numbers if n not in {*space.ranges, *constants.defined}]
    for name in space.ranges:
        if name not in constants.used and name not in space.constants:
            cause = f"[sizes] names {name}, which is no constant of {space.program.name}"
            remedy = f"did you mean {listing(unset, 'or')}?" if unset else "use it there, or "
            remedy += "" if unset else "list it in constants if instances state it"
            yield InputError(f"{cause}; {remedy}", _manifest_place(assignment, name))
    for name in unset:
        cause = f"{name} stands for a number, but nothing gives it one"
        remedy = f"add {name} = [FROM, TO] to the [sizes] of {MANIFEST}"
        yield InputError(f"{cause}; {remedy}", constants.numbers[name])


def _unreached(
    assignment: Assignment, model: _Constants, stated: Mapping[str, Program]
) -> Iterator[InputError]:
    space = assignment.required_space()
    for name, place in model.used.items():
        if name in space.constants or name in _by_option(assignment):
            continue
        is_number = name in model.numbers or (name in model.ordered and name in space.ranges)
        if name in stated or (is_number and name not in model.defined):
            cause = f"{name} is not in constants, so it does not reach the model, which needs it"
            listed = ", ".join(f'"{each}"' for each in (*space.constants, name))
            remedy = f"write constants = [{listed}]"
            remedy += "" if name in space.ranges else f", and {name} = [FROM, TO] under [sizes]"
            at = _manifest_place(assignment, "constants")
            yield InputError(f"{cause} at {model.numbers.get(name, place)}; {remedy}", at)


def _manifest_place(assignment: Assignment, key: str) -> Place:
    return place_of(Path(assignment.folder or "", MANIFEST), key)


def of_predicates(assignment: Assignment, instances: Sequence[Program]) -> list[InputError]:
    """The model's inputs that a stored instance has or the space derives, but no instance has."""
    space = assignment.required_space()
    model = Parsed(assignment.required_model(), _NO_INSTANCE)
    used = syntax.predicates(*(each.node for each in model.statements))
    used |= {shown for shown, _ in model.shows if shown}
    inputs = used - {each.predicate for each in model.definitions}
    derived = {each.predicate for each in Parsed(space.program, _NO_INSTANCE).definitions}
    stored = {
        predicate: instance
        for instance in reversed(instances)
        for predicate in _predicates_of(instance, assignment.settings.options) & used
    }
    slips: list[InputError] = []
    for predicate in sorted(_never_given(space, {*stored, *inputs & derived})):
        name = syntax.spelt(predicate)
        also = f" and {stored[predicate].name} has" if predicate in stored else ""
        cause = f"the space lacks the predicate {name}, which the model uses{also}"
        remedy = f"derive it, and add #show {name}."
        if predicate in derived:
            shown = Parsed(space.program, _NO_INSTANCE).is_shown(predicate)
            remedy = "no answer set has it at these [sizes]" if shown else f"add #show {name}."
        slips.append(InputError(f"{cause}; {remedy}", Place(space.program.name)))
    return slips


def of_shows(assignment: Assignment) -> list[InputError]:
    """With no `#show`, a right encoding would have to guess the model's helper predicates."""
    try:
        model = Parsed(assignment.required_model(), _NO_INSTANCE)
    except RuntimeError:
        return []
    derived = sorted({syntax.spelt(each.predicate) for each in model.definitions})
    if model.shows or len(derived) < 2:
        return []
    cause = f"it has no #show, so an answer would need all of {listing(derived, most=4)}"
    return [InputError(f"{cause}; #show those that you ask for", Place(model.encoding.name))]


def _predicates_of(instance: Program, options: Sequence[str]) -> set[Signature]:
    """Those of which it has an atom. One that clingo refuses has none."""
    constants = [option for option in options if option.startswith("--const=")]
    with suppress(RuntimeError):
        control = new_control(instance, options=constants, logger=ignore)
        control.ground([("base", [])])
        atoms = control.symbolic_atoms
        return {
            (name if positive else f"-{name}", arity)
            for name, arity, positive in atoms.signatures
            if next(iter(atoms.by_signature(name, arity, positive)), None)
        }
    return set()


def _never_given(space: Space, predicates: set[Signature]) -> set[Signature]:
    """Those that no instance has. A ground atom is not enough: a constraint may rule it out."""
    sizes: list[Size] = space.sizes()
    if len(sizes) > 3 * _MOST_SIZES:
        between = sizes[:: len(sizes) // _MOST_SIZES]
        sizes = [*sizes[:_MOST_SIZES], *between, *sizes[-_MOST_SIZES:]]
    for size in sizes:
        if not predicates:
            break
        layer = stratum(space, size)
        for predicate in sorted(predicates):
            atoms = [a for a in layer.atoms if syntax.signature_of(layer.symbols[a]) == predicate]
            if atoms and (instance := layer.nearest(atoms)) and {*atoms} & {*instance.atoms}:
                predicates = predicates - {predicate}
    return predicates
