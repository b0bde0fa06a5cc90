"""Faults that can be seen without solving."""

from collections.abc import Collection, Iterator

from clingo import Symbol
from clingo.ast import ASTType

from solvers.base.errors import closest
from solvers.base.words import listing
from solvers.diagnosis import syntax
from solvers.diagnosis.finding import Finding, Remark
from solvers.diagnosis.parsed import Parsed, Statement
from solvers.diagnosis.syntax import Signature, spelt

_MOST = 3
_ALL_SHOWN = "Nothing hides your other atoms, so clingo shows them all."
_FOR_DRAWING = {("rows", 1), ("cols", 1)}  # a right encoding may do without these


def wrong_show(parsed: Parsed, wanted: set[Symbol], shown: set[Symbol]) -> Iterator[Finding]:
    """Where the predicates that are shown are not those of the solutions."""
    needed = {found for symbol in wanted if (found := syntax.signature_of(symbol))}
    surplus = {found for symbol in shown if (found := syntax.signature_of(symbol))} - needed
    shows, hides = parsed.shows, bool(parsed.of_kind(ASTType.ShowSignature))
    if not needed:  # the solutions are empty, or there are none
        if surplus & parsed.given and not hides:
            yield Finding(
                "show", _ALL_SHOWN, (Remark("Add a #show line for what the answer holds."),)
            )
        return
    only = f"Here the solutions hold only {listing(map(spelt, sorted(needed)))}."
    # `#show X : p(X).` may show any predicate.
    certain = not any(p is None and s.kind == ASTType.ShowTerm for p, s in shows)
    absent = sorted(needed - {predicate for predicate, _ in shows})
    if certain:
        derived = {definition.predicate for definition in parsed.definitions} | parsed.given
        yield from (_underived(parsed, predicate) for predicate in sorted(needed - derived))
    if surplus and not hides:
        plain = needed & _defined(parsed)
        advice = Remark(f"{only} Add this line: {_lines({*absent, *plain}) or '#show.'}")
        terms = [s.quote for p, s in shows if p and (p in plain or p not in needed)]
        reasons = [Remark("It replaces this one, which hides nothing:", quote) for quote in terms]
        yield Finding("show", _ALL_SHOWN, (advice, *reasons[:_MOST]))
    elif hides and certain and absent:
        # Of several, some may be meant for other instances.
        names, alone = {name for name, _ in absent}, sum(p is not None for p, _ in shows) == 1
        others = [s.quote for p, s in shows if p and p not in needed and (alone or p[0] in names)]
        reasons = [Remark("This shows something else:", quote) for quote in others[:_MOST]]
        headline = f"Your encoding does not show {listing(map(spelt, absent))}."
        yield Finding("show", headline, (*reasons, Remark(f"Write: {_lines(absent)}")))
    elif extra := [Remark("This line shows more:", s.quote) for p, s in shows if p in surplus]:
        yield Finding("show", f"Your encoding shows too much. {only}", tuple(extra[:_MOST]))


def _lines(predicates: Collection[Signature]) -> str:
    return " ".join(f"#show {spelt(predicate)}." for predicate in sorted(predicates))


def _underived(parsed: Parsed, predicate: Signature) -> Finding:
    if near := _near(predicate, _defined(parsed)):
        rule = next(d.rule for d in parsed.definitions if d.predicate == near)
        reason = Remark(f"Did you mean it here, in place of {spelt(near)}?", rule.quote)
    else:
        reason = Remark("Begin with a choice rule, { ... } :- ..., that guesses these atoms.")
    return Finding("show", f"No rule derives {spelt(predicate)}.", (reason,))


def undefined(
    parsed: Parsed, public: Collection[Signature], inputs: Collection[Signature] | None
) -> Iterator[Finding]:
    """Predicates that are used but that nothing makes true.

    An instance may lack some of the model's `inputs`. Only those that are `public` are suggested.
    """
    if not parsed.single_shot:
        return
    known = {*_defined(parsed), *parsed.given, *public, *parsed.declared}
    given = known.union(inputs or ())
    uses = [(p, statement) for p, statement in _first_uses(parsed).items() if p not in given]
    for predicate, statement in uses[:_MOST]:
        near = _near(predicate, known)
        doubt = " That is in order if only other instances have such facts." * (inputs is None)
        question = f"Did you mean {spelt(near)}?" if near else f"So it is always false.{doubt}"
        headline = f"{spelt(predicate)} is used, but no rule or fact defines it."
        yield Finding("undefined", headline, (Remark(question, statement.quote),))


def own_instance(parsed: Parsed, inputs: Collection[Signature]) -> Iterator[Finding]:
    """Facts that are the instance's to give, left over from a trial."""
    facts = (d for d in parsed.definitions if not (d.body or d.guessed or d.only_shows))
    given = {*parsed.given, *inputs}
    if own := [d for d in facts if d.predicate in given and d.rule.kind == ASTType.Rule]:
        names = listing(map(spelt, sorted({d.predicate for d in own})))
        headline = f"Your encoding has facts of {names}, which it adds to those of every instance."
        advice = "If they belong to one instance, take them out. The first is:"
        yield Finding("instance", headline, (Remark(advice, own[0].rule.quote),))


def unused(parsed: Parsed, model: Parsed | None) -> Iterator[Finding]:
    """Predicates of the instance that no rule looks at, although the model does."""
    needed = parsed.given & _first_uses(model).keys() if model else parsed.given
    if ignored := sorted(needed - _first_uses(parsed).keys() - _FOR_DRAWING):
        names = listing(map(spelt, ignored))
        yield Finding("unused", f"The instance has facts of {names}, which no rule of yours uses.")


def stray_minimize(parsed: Parsed, certain: bool) -> Iterator[Finding]:
    """An optimisation, where every solution is wanted; for `certain`, or unless -opt is lacking."""
    if statements := parsed.of_kind(ASTType.Minimize):
        headline = "Your encoding optimises, so clingo skips each answer that is no improvement."
        otherwise = "" if certain else ", or add -opt if the task is to find an optimum"
        advice = f"Remove this{otherwise}:"
        yield Finding("minimize", headline, (Remark(advice, statements[0].quote),))


def costs(parsed: Parsed) -> Iterator[Remark]:
    """How the encoding measures an answer that costs too much."""
    if statements := parsed.of_kind(ASTType.Minimize):
        yield Remark("Your encoding measures the cost by this:", statements[0].quote)
    else:
        yield Remark("Your encoding has no #minimize, so every answer counts as optimal.")


def inputs_of(model: Parsed) -> set[Signature]:
    """What an encoding that is known to be right leaves to its instances."""
    return _first_uses(model).keys() - _defined(model)


def _defined(parsed: Parsed) -> set[Signature]:
    return {d.predicate for d in parsed.definitions if not d.only_shows}


def _first_uses(parsed: Parsed) -> dict[Signature, Statement]:
    uses: dict[Signature, Statement] = {}
    for statement in parsed.statements:
        for predicate in sorted(syntax.predicates(statement.node)):
            uses.setdefault(predicate, statement)
    return uses


def _near(predicate: Signature, known: Collection[Signature]) -> Signature | None:
    """The same name with another arity, or else a like name with the same arity."""
    name, arity = predicate
    if namesakes := sorted(other for other in known if other[0] == name):
        return namesakes[0]
    like = closest(name, sorted(other for other, places in known if places == arity))
    return (like, arity) if like else None
