"""A program that may be right, but is run wrongly."""

import re
from collections.abc import Iterator, Sequence

from solvers.base.words import listing
from solvers.diagnosis.finding import Cure, Finding, Remark
from solvers.diagnosis.lint.predicates import nearest
from solvers.diagnosis.span import Span
from solvers.diagnosis.syntax import spelt
from solvers.diagnosis.tree import derived, unused
from solvers.diagnosis.why.reading import Reading
from solvers.diagnosis.why.symptom import Symptom
from solvers.engine import lexer

_MOST_ATOMS = 12
_GROUND_ATOM = re.compile(r"-?[a-z]\w*(?:[(),]+(?:[a-z]\w*|[0-9]+))*\)*")


def no_instance(reading: Reading) -> Finding | None:
    """Not if a file of facts is there: an instance need not have facts of every input."""
    tree, known = reading.tree, derived(reading.tree)
    needed = {a.predicate for s in tree.rules for a in s.atoms if not (a.derived or a.negated)}
    lacking = sorted(each for each in needed - tree.declared if not reading.defines(each))
    facts = [rule for rule in tree.rules if rule.is_fact]
    files = [
        {tree.span(rule).file for rule in rules} for rules in (facts, {*tree.rules} - {*facts})
    ]
    strange = [each for each in lacking if not nearest(each, known)]
    # One predicate without facts, among others that have them, is likelier to lack its rule.
    if reading.bulk_facts or files[0] - files[1] or len(strange) < 1 + bool(facts):
        return None
    names = tuple(map(spelt, lacking))
    message = f"No fact or rule defines {listing(names)}. Is the instance left out?"
    cure = Cure("Name its file too, after the encoding's.")
    return Finding("no-instance", message, span=_whole(reading), names=names, cures=(cure,))


def no_constant(reading: Reading, traps: Sequence[Finding]) -> Finding | None:
    """A size that was to come from the command line."""
    unset = [trap for trap in traps if trap.code == "unset-constant"]
    sizes = [each for each in unset if ".." in each.span.quote or "{" in each.span.quote]
    if not sizes:
        return None
    name = sizes[0].names[0]
    message = f"Nothing gives {name} a value, so it is a word and no number."
    used = Remark("It is used as a number here:", sizes[0].span)
    cure = Cure(f"Add `-c {name}=...` to the command, or `#const {name}=... .` to the program.")
    return Finding(
        "no-constant", message, (used,), span=_whole(reading), names=(name,), cures=(cure,)
    )


def how_to_see(reading: Reading, symptom: Symptom) -> Iterator[Finding]:
    """What keeps an answer with the expected body out of clingo's output."""
    command = reading.request.command
    yield from _hidden(reading, symptom)
    example = Remark(
        f"One such answer shows {listing(symptom.example, most=_MOST_ATOMS) or 'nothing'}."
    )
    if symptom.result == "sometimes" and not command:
        yield Finding("one-answer", example.sentence, span=_whole(reading))
    elif symptom.result == "sometimes" and symptom.costs:
        message = "clingo stops at the first optimal answer, and there are several."
        cure = Cure(f"To see them all, run `{command} --opt-mode=optN --quiet=1`")
        yield Finding("one-optimum", message, (example,), span=_whole(reading), cures=(cure,))
    elif symptom.result == "sometimes":
        message = "clingo prints one answer unless it is asked for more."
        cure = Cure(f"To see them all, run `{command} -n 0`")
        yield Finding("one-answer", message, (example,), span=_whole(reading), cures=(cure,))


def _hidden(reading: Reading, symptom: Symptom) -> Iterator[Finding]:
    tree = reading.tree
    hidden = [p for p in sorted(reading.asked - tree.shown) if reading.defines(p) and tree.hides]
    if hidden and not tree.shows_anything:
        names = tuple(map(spelt, hidden))
        message = f"It holds, but no #show line names {listing(names)}, so that is hidden."
        cure = Cure(f"Add `{' '.join(f'#show {name}.' for name in names)}`")
        yield Finding("hidden", message, span=_whole(reading), names=names, cures=(cure,))
    ground = (each for each in reading.asking.literals if _GROUND_ATOM.fullmatch(each))
    unprinted = {lexer.signature(atom): atom for atom in ground if atom not in symptom.example}
    for predicate, show in tree.shows:
        if show.shown_term and predicate and (atom := unprinted.pop(spelt(predicate), None)):
            message = f"{atom} holds in an answer in which this #show does not print it."
            yield Finding("hidden", message, span=tree.span(show))


def unprinted(reading: Reading) -> Iterator[Finding]:
    """Results that are hidden: what no rule uses, and the classical negation of what is shown."""
    tree = reading.tree
    results = derived(rule for rule in tree.rules if not rule.is_fact)
    negations = {(f"-{name}", arity) for name, arity in tree.shown}
    hidden = results & (unused(tree.statements) | negations) - tree.shown
    if hidden and tree.hides and not reading.bulk_rules:
        names = tuple(map(spelt, sorted(hidden)))
        message = f"A #show hides all that none names, and so {listing(names)}."
        cure = Cure(f"To see that, add: `{' '.join(f'#show {name}.' for name in names)}`")
        span = tree.span(next(show for _, show in tree.shows if show.hides))
        yield Finding("hidden", message, span=span, names=names, cures=(cure,), level="note")


def on_the_way(reading: Reading, symptom: Symptom) -> Finding:
    """An unexpected answer that clingo may print before it finds the optimum."""
    message = (
        f"It holds in an answer that costs {costs_text(symptom.asked_costs)}, where the optimum is "
        f"{costs_text(symptom.costs)}. clingo may print such answers on its way to that."
    )
    cure = Cure(f"To see only the optimum, run `{reading.request.command} --quiet=1`")
    cures = (cure,) if reading.request.command else ()
    return Finding("not-optimal", message, span=_whole(reading), cures=cures)


def costs_text(costs: tuple[int, ...]) -> str:
    """As clingo prints them, the highest priority first."""
    return " ".join(map(str, costs))


def _whole(reading: Reading) -> Span:
    return Span(reading.program.name)
