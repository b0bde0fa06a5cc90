"""Names that cannot be right as they stand, each with the ways to mend it.

A program often has several of these, and no test improves until all are mended. So they are found
by reading, and their cures are tried in combination.
"""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import combinations, islice, permutations

from solvers.base.words import listing
from solvers.diagnosis.outline import COMPARISONS, Clause, Stretch
from solvers.diagnosis.syntax import Signature, spelt
from solvers.review.repair import additions, edits, slips
from solvers.review.repair.borrowing import Lender
from solvers.review.repair.edits import FURTHER, NEW_RULE, TOUCH, Edit, Splice, put
from solvers.review.repair.interface import Interface, constants, derived, shown, used

Flaw = list[Edit]  # its cures, which all give the same `why`

_MOST_ORDERS = 6
_NUMERIC = {"..", "+", "-", "*", "/", "\\", *COMPARISONS[2:6]}


def flaws(clauses: Sequence[Clause], face: Interface, lender: Lender) -> list[Flaw]:
    """Those of the `#show` lines, then of predicates, then of constants."""
    defined = derived(clauses) | face.inputs
    rules = [clause for clause in clauses if clause.is_rule]
    found = [list(_shows(clauses, face)), list(_own_instance(clauses, face))]
    for predicate in sorted((used(clauses) | face.outputs) - defined) if rules else ():
        if predicate in face.outputs:
            found.append(list(_outputs(rules, predicate, face)))
        else:
            found.append(list(_predicates(rules, predicate, face, lender)))
    known = [*face.sizes, *constants(clauses)]
    for rule in rules:
        found += [
            list(_sizes(rule, name, known, face)) for name in sorted(numeric_names(rule) - {*known})
        ]
    for name, clause in constants(clauses).items():
        if name in face.sizes:
            found.append([edits.drop(clause)._replace(why=f"Each instance defines {name} itself.")])
    return [flaw for flaw in found if flaw]


def undefined_sizes(clauses: Sequence[Clause], face: Interface) -> set[str]:
    """Constants that stand where only a number makes sense, but that have no value."""
    known = {*face.sizes, *constants(clauses)}
    return {name for clause in clauses for name in numeric_names(clause)} - known


def numeric_names(clause: Clause) -> set[str]:
    """The constants in its bounds, intervals and arithmetic."""
    bounds = {token for braces in clause.braces for token in (*braces.left, *braces.right)}
    tokens = clause.tokens
    beside = {
        t for at, t in enumerate(tokens[1:-1]) if {tokens[at].text, tokens[at + 2].text} & _NUMERIC
    }
    names = (term for term in clause.terms if term.is_name) if clause.is_rule else ()
    return {term.text for term in names if term in bounds or term in beside}


def transpositions(rules: Sequence[Clause], face: Interface) -> Iterator[Edit]:
    """Two arguments of an input or an output, taken in the wrong order throughout."""
    for predicate in sorted(face.inputs | face.outputs):
        rows = [(c, m.arguments) for c in rules for m in c.mentions if m.predicate == predicate]
        words = f"The arguments of {spelt(predicate)} are in the wrong order."
        for pair in combinations(range(predicate[1]), 2) if rows[1:] else ():
            places = [(c, row[a], row[b].text) for c, row in rows for a, b in permutations(pair)]
            yield _everywhere(places, 2, words, "")._replace(kind="swap")


def _everywhere(
    places: Sequence[tuple[Clause, Stretch, str]], cost: int, words: str, why: str
) -> Edit:
    touched = tuple(dict.fromkeys(clause for clause, _, _ in places))
    cost -= (TOUCH - FURTHER) * (len(touched) - 1)
    splices = tuple(put(old, new) for _, old, new in places)
    return Edit(splices, "name", words, cost, touched, why=why)


def _renamed(rules: Sequence[Clause], old: Signature, new: str, words: str, why: str) -> Edit:
    places = [(c, m.name, new) for c in rules for m in c.mentions if m.predicate == old]
    alike = old[0][0] == new[0] or SequenceMatcher(None, old[0], new).ratio() > 0.6
    return _everywhere(places, 0 if alike else 2, words, why)


def _predicates(
    rules: Sequence[Clause], predicate: Signature, face: Interface, lender: Lender
) -> Iterator[Edit]:
    name, arity = predicate
    instance = "instance" if face.whole else "public instance"
    why = f"It uses {spelt(predicate)}, which no rule and no {instance} defines."
    mentions = [(c, m) for c in rules for m in c.mentions if m.predicate == predicate]
    for other, places in sorted(derived(rules) | face.inputs):
        if places == arity:
            whose = "the instance's" if (other, places) in face.inputs else "your own"
            words = f"One of {whose} predicates is meant."
            yield _renamed(rules, predicate, other, words, why)
        elif other == name and places == arity + 1:
            rows = [(c, m.atom, [*(a.text for a in m.arguments), "_"]) for c, m in mentions]
            wider = [(c, old, slips.atom(name, row)) for c, old, row in rows]
            yield _everywhere(wider, 1, "An atom has the wrong number of arguments.", why)
    if name.startswith("-"):
        return
    borrowed = [lender.definition(helper, name) for helper in lender.helpers if helper[1] == arity]
    user, words = mentions[0][0], f"Add a rule that defines {spelt(predicate)}."
    why = f"Nothing defines {spelt(predicate)}." if face.whole else why
    for texts in [*([rule] for rule in additions.domains(predicate, face)), *borrowed]:
        splices = (edits.before(user, "\n".join(texts)),)
        cost = NEW_RULE + TOUCH * (len(texts) - 1)
        yield Edit(splices, "definition", words, cost, (), user, why)


def _outputs(rules: Sequence[Clause], output: Signature, face: Interface) -> Iterator[Edit]:
    """The answer may be there under another name, or under one name for each of its values."""
    helpers = sorted(derived(rules) - face.outputs - face.inputs)
    names = [f"X{place}" for place in range(1, output[1] + 1)]
    lacking = f"Nothing derives {spelt(output)}."
    narrower = [name for name, arity in helpers if arity == output[1] - 1 and face.values]
    for parts in islice(permutations(narrower, len(face.values)), _MOST_ORDERS if narrower else 0):
        bridges = (
            f"{slips.atom(output[0], [*names[:-1], value])} :- {slips.atom(part, names[:-1])}."
            for part, value in zip(parts, face.values, strict=True)
        )
        splices = (edits.after(rules[-1], "\n".join(bridges)),)
        words = f"Derive it from {listing(parts)}."
        yield Edit(splices, "definition", words, NEW_RULE, why=lacking)
    for own in helpers:
        if own[1] != output[1]:
            continue
        why = f"It derives {spelt(own)}, and no rule derives {spelt(output)}."
        words = f"{spelt(own)} should have the name that the task gives it."
        renamed = _renamed(rules, own, output[0], words, why)
        source = next(clause for clause in rules if own in clause.derives)
        yield renamed._replace(touched=tuple(dict.fromkeys([source, *renamed.touched])))
        for order in islice(permutations(names), 1, _MOST_ORDERS):
            rule = f"{slips.atom(output[0], order)} :- {slips.atom(own[0], names)}."
            words = f"Derive it from {spelt(own)}."
            splices = (edits.after(rules[-1], rule),)
            yield Edit(splices, "definition", words, NEW_RULE, (), source, lacking)


def _sizes(rule: Clause, name: str, known: Sequence[str], face: Interface) -> Iterator[Edit]:
    why = f"It uses {name} as a number, but nothing gives {name} a value."
    terms = [term for term in rule.terms if term.text == name]
    for size in known:
        places = [(rule, term, size) for term in terms]
        yield _everywhere(places, 0, "A constant has the wrong name.", why)
    variable, neck = name.upper(), "; " if rule.body else " :- "
    for source, arity in sorted(face.inputs):
        if arity == 1 and variable not in rule.variables:
            places = [(rule, term, variable) for term in terms]
            places.append((rule, rule.tokens[-1], f"{neck}{source}({variable})."))
            yield _everywhere(places, 3, "Take the value from a fact of the instance.", why)
    yield from (edit._replace(why=why) for edit in additions.redefinitions(rule, face))


def _own_instance(clauses: Sequence[Clause], face: Interface) -> Iterator[Edit]:
    facts = [c for c in clauses if c.derives and c.derives <= face.inputs and not c.uses]
    if facts:
        names = listing(map(spelt, sorted(derived(facts))))
        why = f"It states facts of {names}, which are for the instance to give."
        splices = tuple(put(clause.whole, "") for clause in facts)
        yield Edit(
            splices, "drop", "Take them out.", -TOUCH * (len(facts) - 1), tuple(facts), why=why
        )


def _shows(clauses: Sequence[Clause], face: Interface) -> Iterator[Edit]:
    shows = [clause for clause in clauses if clause.kind == "show"]
    right = [clause for clause in shows if clause.shows in face.outputs]
    wrong = [clause for clause in shows if clause not in right]
    lacking = [f"#show {spelt(predicate)}." for predicate in sorted(face.outputs - shown(right))]
    rules = [clause for clause in clauses if clause.is_rule or clause in shows]
    if not (face.outputs and rules and (wrong or lacking)):
        return
    wanted = f"An answer holds {listing(map(spelt, sorted(face.outputs)))}, and nothing else."
    if not wrong:
        splices = (edits.after(rules[-1], "\n".join(lacking)),)
        yield Edit(
            splices, "show", f"Add a #show line. {wanted}", TOUCH, why="Nothing says what to show."
        )
        return
    texts = [" ".join(lacking), *[""] * len(wrong)]
    splices = tuple(Splice(*c.whole[:2], text) for c, text in zip(wrong, texts, strict=False))
    cost = -(TOUCH - FURTHER) * (len(wrong) - 1)
    yield Edit(splices, "show", wanted, cost, tuple(wrong), why="It shows the wrong atoms.")
