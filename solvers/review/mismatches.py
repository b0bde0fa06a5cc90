"""Where the space, the settings and the model do not fit together. Use it within a worker.

With any of them the model sees instances that lack something, and a wrong encoding may agree.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path

from clingo import Symbol, SymbolType

from solvers.base.errors import InputError, Place
from solvers.base.words import listing
from solvers.diagnosis import syntax
from solvers.diagnosis.constants import Constants, Slot, stated_by
from solvers.diagnosis.parsed import Parsed
from solvers.diagnosis.syntax import Signature
from solvers.engine.control import ignore, new_control
from solvers.engine.program import Program
from solvers.review.assignment import Assignment
from solvers.review.instances.ground_space import ground_space
from solvers.review.manifest import MANIFEST, place_of
from solvers.review.space import Space

_MOST_ATOMS = 200
_MOST_SIZES = 60  # in which to look for a predicate


def of_constants(assignment: Assignment, instances: Sequence[Program]) -> list[InputError]:
    """Check these before grounding, which they spoil. One that clingo refuses is raised."""
    try:
        model = Constants(Parsed(assignment.required_model()).tree)
        space = assignment.space and Constants(Parsed(assignment.space.program).tree)
    except RuntimeError:  # running it gives clingo's own words for a syntax error
        return []
    for slip in _defined_twice(assignment, model, instances):
        raise slip
    if not space:
        return []
    unreached = _unreached(assignment, model, space, instances)
    return [*unreached, *_sizes(assignment, model, space), *_unstated(assignment, model, instances)]


def _defined_twice(
    assignment: Assignment, model: Constants, instances: Sequence[Program]
) -> Iterator[InputError]:
    by = {n: each.name for each in reversed(instances) for n in stated_by(each, False)}
    if assignment.space:
        by |= dict.fromkeys(assignment.space.constants, "every instance")
    for name, statement in model.defined.items():
        # Over stored instances alone, the teacher may have meant the model's value to win.
        meant = statement.overrides and by.get(name) != "every instance"
        if name in by and not meant and name not in _by_option(assignment):
            cause = f"the model defines #const {name}, which {by[name]} states"
            yield InputError(f"{cause}; delete this line", model.tree.span(statement).place)


def _by_option(assignment: Assignment) -> set[str]:
    return {each.split("=")[1].strip() for each in assignment.settings.options_named("--const")}


def _sizes(assignment: Assignment, model: Constants, constants: Constants) -> Iterator[InputError]:
    space = assignment.required_space()
    unset = [n for n in constants.numbers if n not in {*space.ranges, *constants.defined}]
    defaults = [name for name in constants.defined if name not in space.ranges]
    for name in space.ranges:
        if (own := constants.defined.get(name)) and own.overrides:
            cause = f"this keeps the size {name} from the space; delete [override]"
            raise InputError(cause, constants.tree.span(own).place)
        # One that only instances state is harmless, unless it was meant for a default of the space.
        stated = name in space.constants and (name in model.used or not defaults)
        if name not in constants.used and not stated:
            cause = f"[sizes] names {name}, which is no constant of {space.program.name}"
            meant = listing(unset or defaults, "or")
            remedy = f"did you mean {meant}?" if meant else "use it there, or list it in constants"
            yield InputError(f"{cause}; {remedy}", _manifest_place(assignment, name))
    yield from (_unset(name, constants.numbers[name]) for name in unset)


def _unset(name: str, place: Place) -> InputError:
    cause = f"{name} stands for a number, but only [sizes] and #const reach the space"
    return InputError(f"{cause}; add {name} = [FROM, TO] to the [sizes] of {MANIFEST}", place)


def _unreached(
    assignment: Assignment, model: Constants, others: Constants, instances: Sequence[Program]
) -> Iterator[InputError]:
    space = assignment.required_space()
    stated = {name for each in instances for name in stated_by(each)}

    def is_needed(name: str) -> bool:
        if name in model.defined:  # its own value then wins over that of the size
            return name in space.ranges
        if name in stated or name in model.numbers:
            return True
        if name in space.ranges:
            return (name in model.ordered or name in model.values) and not model.is_word(name)
        return name in model.ordered and not (model.is_argument(name) or name in others.used)

    for name, place in model.used.items():
        if name not in {*space.constants, *_by_option(assignment)} and is_needed(name):
            cause = f"{name} is not in constants, so it does not reach the model, which needs it"
            listed = ", ".join(f'"{each}"' for each in (*space.constants, name))
            remedy = f"write constants = [{listed}]"
            remedy += "" if name in space.ranges else f", and {name} = [FROM, TO] under [sizes]"
            at = _manifest_place(assignment, "constants")
            yield InputError(f"{cause} at {model.numbers.get(name, place)}; {remedy}", at)


def _unstated(
    assignment: Assignment, model: Constants, instances: Sequence[Program]
) -> Iterator[InputError]:
    needed = {*assignment.required_space().constants} & {*model.numbers, *model.ordered}
    for instance in instances:
        for name in sorted(needed - {*stated_by(instance), *_by_option(assignment)}):
            cause = f"the model needs the constant {name}; state it, as in #const {name}=3."
            yield InputError(cause, Place(instance.name))


def _manifest_place(assignment: Assignment, key: str) -> Place:
    return place_of(Path(assignment.folder or "", MANIFEST), key)


def of_predicates(assignment: Assignment, instances: Sequence[Program]) -> list[InputError]:
    """Inputs of the model that no instance of the space has, though plainly it should."""
    space = assignment.required_space()
    model = Parsed(assignment.required_model())
    drawing = Parsed(space.program)
    used = syntax.predicates(*(each.node for each in model.statements))
    used |= model.tree.shown
    # A rule that only closes an input, as under symmetry, does not define it.
    own = {d.predicate for d in model.definitions if d.predicate not in syntax.predicates(*d.body)}
    inputs, derived = used - own, {each.predicate for each in drawing.definitions}
    constants = assignment.settings.options_named("--const")
    facts = {each.name: _atoms_of(each, constants) for each in instances}
    stored = {
        predicate: name
        for name, atoms in reversed(facts.items())
        for predicate in used.intersection(map(syntax.signature_of, atoms))
    }
    wanted = {*stored, *inputs & derived, *_misnamed(model, inputs, drawing, derived - used)}
    slips = list(_words_for_numbers(assignment, drawing, chain(*facts.values())))
    for predicate in sorted(_never_given(space, wanted)):
        name = syntax.spelt(predicate)
        also = f" and {stored[predicate]} has" if predicate in stored else ""
        cause = f"the space lacks the predicate {name}, which the model uses{also}"
        remedy = f"derive it, and add #show {name}."
        if predicate in derived:
            shown = drawing.tree.is_shown(predicate)
            remedy = "no answer set has it at these [sizes]" if shown else f"add #show {name}."
        slips.append(InputError(f"{cause}; {remedy}", Place(space.program.name)))
    return slips


def _misnamed(
    model: Parsed, inputs: set[Signature], space: Parsed, unread: set[Signature]
) -> Iterator[Signature]:
    """Inputs for which the space seems to show something else. `#defined` says that none is due."""
    names = {name for name, arity in unread if space.tree.is_shown((name, arity))}
    return (
        each for each in inputs if each[0] in names or (names and each not in model.tree.declared)
    )


def _words_for_numbers(
    assignment: Assignment, space: Parsed, stored: Iterable[Symbol]
) -> Iterator[InputError]:
    """As by `limit(k).`, where nothing sets `k` and every stored instance has a number there."""
    numeric: dict[Slot, bool] = {}
    for atom in stored:
        for index, value in enumerate(atom.arguments):
            slot = (atom.name, len(atom.arguments)), index
            numeric[slot] = numeric.get(slot, True) and value.type == SymbolType.Number
    constants = Constants(space.tree)
    for slot, names in constants.slots.items():
        for name in names - {*assignment.required_space().ranges, *constants.defined}:
            alone = name in constants.values and not constants.is_word(name)
            if alone and numeric.get(slot) and _is_only_rule(space, slot[0]):
                yield _unset(name, constants.used[name])


def _is_only_rule(space: Parsed, predicate: Signature) -> bool:
    return sum(each.predicate == predicate for each in space.definitions) == 1


def of_shows(assignment: Assignment, _instances: Sequence[Program] = ()) -> list[InputError]:
    """With no `#show`, a right encoding would have to guess the model's helper predicates."""
    try:
        model = Parsed(assignment.required_model())
    except RuntimeError:
        return []
    derived = sorted({syntax.spelt(each.predicate) for each in model.definitions})
    if model.tree.shows or len(derived) < 2:
        return []
    cause = f"it has no #show, so an answer would need all of {listing(derived, most=4)}"
    return [InputError(f"{cause}; #show those that you ask for", Place(model.encoding.name))]


def _atoms_of(instance: Program, constants: Sequence[str]) -> list[Symbol]:
    """A few of each predicate. An instance that clingo refuses has none."""
    with suppress(RuntimeError):
        control = new_control(instance, options=constants, logger=ignore)
        control.ground([("base", [])])
        atoms = control.symbolic_atoms
        each = (islice(atoms.by_signature(*of), _MOST_ATOMS) for of in atoms.signatures)
        return [atom.symbol for atom in chain(*each)]
    return []


def _never_given(space: Space, predicates: set[Signature]) -> set[Signature]:
    """Those that no instance has. A ground atom is not enough: a constraint may rule it out."""
    for size in [*space.spread(_MOST_SIZES), *space.sizes()[-_MOST_SIZES // 3 :]]:
        if not predicates:
            break
        grounded = ground_space(space, size)
        for predicate in sorted(predicates):
            atoms = [
                a for a in grounded.atoms if syntax.signature_of(grounded.symbols[a]) == predicate
            ]
            if atoms and (instance := grounded.nearest(atoms)) and {*atoms} & {*instance.atoms}:
                predicates = predicates - {predicate}
    return predicates
