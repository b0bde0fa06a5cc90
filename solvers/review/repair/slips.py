"""Every single edit of a statement: the slips that people make, and so also their cures."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import combinations, pairwise, permutations
from typing import NamedTuple

from solvers.diagnosis.outline import COMPARISONS, Clause, Mention, Stretch
from solvers.diagnosis.syntax import Signature
from solvers.review.repair import bounds, edits
from solvers.review.repair.edits import Edit, Splice, append, put

_SYNONYMS = {"==": "=", "<>": "!="}
_OPERATORS = {"+": "-", "-": "+", "*": "+/", "/": "\\*", "\\": "/"}
_OPPOSITES = (("#count", "#sum"), ("#min", "#max"), ("#minimize", "#maximize"))
_FUNCTIONS = dict(_OPPOSITES) | {second: first for first, second in _OPPOSITES}
_PARTS = {"tuple": "A term of the tuple", "elements": "An element", "pool": "A case"}
_MOST_ROWS = 200  # of arguments, for one new literal

_Draft = tuple[str, int, str, Sequence[Splice]]  # kind, cost, words, splices


class Vocabulary(NamedTuple):
    """The names that an edit may bring in."""

    predicates: tuple[Signature, ...]
    sizes: tuple[str, ...] = ()  # constants that stand for numbers
    values: tuple[str, ...] = ()  # other constants
    unused: frozenset[Signature] = frozenset()  # they were defined for something


def vocabulary(
    clauses: Sequence[Clause], inputs: Collection[Signature] = (), sizes: Iterable[str] = ()
) -> Vocabulary:
    """The program's own names, and those of its instances."""
    derived = {predicate for clause in clauses for predicate in clause.derives}
    own = [c.tokens[1].text for c in clauses if c.kind == "const" and len(c.tokens) > 1]
    numbers = dict.fromkeys([*sizes, *own])
    rules = (clause for clause in clauses if clause.mentions)
    values = {t.text for clause in rules for t in clause.terms if t.is_name} - numbers.keys()
    predicates = {*derived, *inputs}
    unused = predicates.difference(*({*clause.uses, clause.shows} for clause in clauses))
    return Vocabulary(
        tuple(sorted(predicates)), tuple(numbers), tuple(sorted(values)), frozenset(unused)
    )


def single_edits(clause: Clause, names: Vocabulary) -> list[Edit]:
    """Each edit once, the likeliest first. Some leave a variable unsafe."""
    if clause.kind == "directive" and not clause.mentions:
        return []
    drafts: list[_Draft] = []
    if clause.kind == "const":
        drafts += (draft for draft in _terms(clause, names) if draft[0] == "number")
    elif not clause.shows:
        for family in (_removals, _comparisons, _signs, _negations, _atoms, _terms, _literals):
            drafts += family(clause, names)
        drafts += bounds.edits_of(clause, names.sizes)
    found: dict[str, Edit] = {}
    for kind, cost, words, splices in sorted(drafts, key=lambda draft: draft[1]):
        text = "".join(edits.rewritten(clause, splices).split())
        found.setdefault(text, Edit(tuple(splices), kind, words, cost, (clause,)))
    found.pop("".join(clause.whole.text.split()), None)
    return sorted([*found.values(), edits.drop(clause)], key=lambda edit: edit.cost)


def _removals(clause: Clause, _: Vocabulary) -> Iterator[_Draft]:
    for series in clause.series:
        alone = len(series.items) == 1
        if alone and (series.kind == "tuple" or (series.kind == "body" and not clause.head)):
            continue
        words = f"{_PARTS.get(series.kind, 'A condition')} has to go."
        for index in range(len(series.items)):
            yield "remove", 2, words, [edits.without(clause, series, index)]


def _comparisons(clause: Clause, _: Vocabulary) -> Iterator[_Draft]:
    for token in clause.tokens:
        text = _SYNONYMS.get(token.text, token.text)
        binds = text == "=" and clause.following(clause.following(token)).text == ".."
        for other in COMPARISONS[:6] if text in COMPARISONS and not binds else ():
            # Of two that both mend it, the one that differs least from the old is meant.
            cost = 1 if set(other) & set(text) and "!=" not in (other, text) else 3
            if other != text:
                yield "comparison", cost, "A comparison is the wrong one.", [put(token, other)]


def _signs(clause: Clause, _: Vocabulary) -> Iterator[_Draft]:
    for previous, token in pairwise([clause.tokens[-1], *clause.tokens]):
        if other := _FUNCTIONS.get(token.text):
            yield "function", 2, f"{token.text} is the wrong function.", [put(token, other)]
        for other in _OPERATORS.get(token.text, ""):
            if previous in clause.terms or previous.text == ")":
                yield "operator", 2, "An arithmetic sign is wrong.", [put(token, other)]
        if previous.text in ("+", "-") and token.is_number:
            words = "A value is off by some amount."
            yield "shift", 3, words, [Splice(previous.start, token.end, "")]
    # To count from 0 or from 1 is a slip that is made wherever something is divided.
    divided = [term for term in clause.terms if clause.following(term).text in ("/", "\\")]
    for step in ("+1", "-1") if divided else ():
        yield "shift", 3, "A value is off by one.", [_shifted(clause, t, step) for t in divided]


def _negations(clause: Clause, _: Vocabulary) -> Iterator[_Draft]:
    for token, following in pairwise(clause.tokens):
        if token.text == "not":
            yield "sign", 2, "A `not` has to go.", [Splice(token.start, following.start, "")]
    plain = [m.atom for m in clause.mentions if not (m.derived or m.negated)]
    for part in plain + [braces.whole for braces in clause.braces if not braces.is_choice]:
        yield "sign", 2, "A `not` is missing.", [Splice(part.start, part.start, "not ")]
    # To take a constraint for what must hold turns every atom of the answer round.
    for predicate in sorted(clause.uses):
        alike = [m for m in clause.mentions if m.predicate == predicate and not m.derived]
        turned = [Splice(m.literal.start, m.atom.start, "" if m.negated else "not ") for m in alike]
        yield "sign", 3, f"It tests {predicate[0]} the wrong way round: mind each `not`.", turned


def _atoms(clause: Clause, names: Vocabulary) -> Iterator[_Draft]:
    for mention in clause.mentions:
        name, arity = mention.predicate
        if name.startswith("-") and not mention.derived:
            words = "Classical negation, `-`, stands where `not` is meant."
            yield "sign", 1, words, [put(mention.name, f"not {name[1:]}")]
        for other, places in names.predicates:
            if places == arity and other != name:
                words = "An atom has the wrong predicate."
                yield "predicate", 3, words, [put(mention.name, other)]
                alike = [m for m in clause.mentions if m.predicate == mention.predicate]
                yield "predicate", 3, words, [put(each.name, other) for each in alike]
            elif other == name and abs(places - arity) == 1:
                yield from _arity(clause, mention, places)
            elif places == 1 < arity and not mention.derived:
                for kept in (
                    argument.text for argument in mention.arguments if argument.is_variable
                ):
                    words = "It takes its values from the wrong predicate."
                    yield "predicate", 3, words, [put(mention.atom, atom(other, [kept]))]
        for one, two in combinations(mention.arguments, 2):
            words = "Two arguments are in the wrong order."
            yield "swap", 1, words, [put(one, two.text), put(two, one.text)]
    for predicate in sorted({m.predicate for m in clause.mentions if len(m.arguments) == 2}):
        pairs = [m.arguments for m in clause.mentions if m.predicate == predicate]
        turned = [put(old, new.text) for pair in pairs for old, new in permutations(pair)]
        yield "swap", 2, f"The arguments of {predicate[0]} are in the wrong order.", turned


def _arity(clause: Clause, mention: Mention, places: int) -> Iterator[_Draft]:
    old = [argument.text for argument in mention.arguments]
    if places < len(old):
        rows = [[*old[:at], *old[at + 1 :]] for at in range(len(old))]
    else:
        new = ["_", *clause.variables]
        rows = [[*old[:at], term, *old[at:]] for at in range(places) for term in new]
    for row in rows:
        text = atom(mention.name.text, row)
        yield "arity", 3, "An atom has the wrong number of arguments.", [put(mention.atom, text)]


def _terms(clause: Clause, names: Vocabulary) -> Iterator[_Draft]:
    for term in clause.terms:
        same = [other for other in clause.terms if other.text == term.text]
        for kind, cost, words, new in _substitutes(term, clause, names):
            if new != term.text:
                yield kind, cost, words, [put(term, new)]
                if kind != "variable" and not term.is_variable:
                    yield kind, cost, words, [put(each, new) for each in same]
        if term.is_variable or term.text in names.sizes:
            for step in ("+1", "-1"):
                words = "A value is off by one."
                yield "shift", 5, words, [_shifted(clause, term, step)]


def _substitutes(
    term: Stretch, clause: Clause, names: Vocabulary
) -> Iterator[tuple[str, int, str, str]]:
    if term.is_variable or term.text == "_":
        for new in [*clause.variables, "_"]:
            yield "variable", 4, "A variable is the wrong one.", new
        return
    if term.is_number:
        least = int(clause.preceding(term).text in _OPERATORS)  # no one means X+0
        for number in (int(term.text) + 1, max(least, int(term.text) - 1)):
            yield "number", 2, "A number is off by one.", str(number)
    fixed = "A fixed value stands where one that depends on the instance is needed."
    for new in names.sizes:
        yield "constant", 1, fixed if term.is_number else "A constant is the wrong one.", new
    for new in clause.variables:
        yield "constant", 3, "A fixed value stands where a variable is needed.", new
    if term.is_name:
        for new in [*names.values, "1"]:
            yield "constant", 3, "A constant is the wrong one.", new
        words = "A variable must begin with a capital letter."
        yield "constant", 2, words, term.text[0].upper() + term.text[1:]


def _shifted(clause: Clause, term: Stretch, step: str) -> Splice:
    signs = "*", "/", "\\", "**"
    tight = clause.preceding(term).text in ("-", *signs) or clause.following(term).text in signs
    return put(term, f"({term.text}{step})" if tight else term.text + step)


def _literals(clause: Clause, names: Vocabulary) -> Iterator[_Draft]:
    """A further term in a tuple, or a further condition."""
    for series in clause.series:
        for name in clause.variables if series.kind == "tuple" else ():
            words = "A tuple lacks a term, so that different things count as one."
            yield "tuple", 2, words, [append(series.items[-1], f",{name}")]
    ends = list(_ends(clause))
    for cost, literal in _new_literals(clause, names):
        for end, comma in ends:
            yield "add", cost, "A condition is missing.", [append(end, comma + literal)]


def _ends(clause: Clause) -> Iterator[tuple[Stretch, str]]:
    """After what a literal may be added, and with which sign."""
    conditions = [series for series in clause.series if series.kind == "condition"]
    if clause.body:
        conditional = any(series.items[-1].end == clause.body[-1].end for series in conditions)
        yield clause.body[-1], "; " if conditional else ", "
    elif clause.head:
        yield clause.head, " :- "
    yield from ((series.items[-1], ", ") for series in conditions)
    for mention in clause.mentions:
        guessed = any(b.is_choice and b.core.holds(mention.atom) for b in clause.braces)
        if mention.derived and guessed and clause.following(mention.atom).text != ":":
            yield mention.atom, " : "


def _new_literals(clause: Clause, names: Vocabulary) -> Iterator[tuple[int, str]]:
    """Comparisons of its variables, and atoms over arguments that it has already."""
    for one, two in combinations(clause.variables, 2):
        for cost, sign in ((3, "!="), (5, "<"), (5, ">"), (5, "=")):
            yield cost, f"{one} {sign} {two}"
    whole = [tuple(argument.text for argument in m.arguments) for m in clause.mentions]
    rows = [(), *whole, *((name,) for name in clause.variables)]
    rows += [pair for row in whole for pair in pairwise(row)]
    rows += [(*row, "_") for row in rows] + [("_", *row) for row in rows if len(row) == 1]
    rows += [(*row, "_", "_") for row in whole]
    rows += permutations(clause.variables[:4], 2)
    for row in list(dict.fromkeys(rows))[:_MOST_ROWS]:
        for name, arity in names.predicates:
            if arity == len(row):
                cost = (4 if row in whole or arity == 1 else 6) - 3 * (
                    (name, arity) in names.unused
                )
                yield from ((cost, sign + atom(name, row)) for sign in ("", "not "))


def atom(name: str, arguments: Sequence[str]) -> str:
    return f"{name}({','.join(arguments)})" if arguments else name
