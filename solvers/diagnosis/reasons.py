"""Why an encoding misses an answer, has an atom that it should not, or gives an answer twice."""

from collections.abc import Iterable, Iterator

from clingo import Function, Symbol

from solvers.base.words import listing
from solvers.diagnosis import syntax
from solvers.diagnosis.claim import Claim, about
from solvers.diagnosis.finding import OTHER_CAUSES, Remark
from solvers.diagnosis.parsed import Parsed
from solvers.diagnosis.pinning import AnswerSet, Pinned
from solvers.diagnosis.relaxation import Case, Relaxation, relaxed
from solvers.diagnosis.small_changes import Harmless, too_strict
from solvers.diagnosis.span import Span
from solvers.diagnosis.traces import Tracer
from solvers.harness.report import atoms_line

_NEGATED = "__minus_"
_MOST_RULES = 2
_MOST_ATOMS = 12  # of those that are lacking, among which to look for the first to go
_MOST_PREDICATES = 4
_ODD_LOOP = Remark("The cause may be an atom that depends on its own negation.")


def why_missing(parsed: Parsed, answer: set[Symbol], harmless: Harmless) -> Iterator[Remark]:
    """The rules that reject a solution, or else an atom in which the encoding must differ."""
    relaxation = _relaxation(parsed, answer)
    if (found := relaxation.nearest) and found.shown == answer:
        yield from _rejected(parsed, answer, relaxation, Tracer(parsed, found.atoms), harmless)
    elif clash := list(_contradiction(parsed, answer)):
        yield from clash
    elif found:
        yield from with_sources(parsed, _unreached(parsed, answer, found, relaxation.possible))
    else:
        barren = "Even without its constraints, your encoding has no answer set here."
        yield from (Remark(barren, claims=(parsed.claim("barren"),)), _ODD_LOOP)


def _relaxation(parsed: Parsed, answer: set[Symbol], sparing: bool = False) -> Relaxation[Span]:
    choices = {hurdle.rule.span for hurdle in relaxed(parsed)[1] if hurdle.is_bound}
    return Relaxation(parsed, answer, lambda hurdle: hurdle.rule.span, choices, sparing=sparing)


def with_sources(parsed: Parsed, trace: Iterable[Remark]) -> Iterator[Remark]:
    """A trace follows one path, and its rules may be right. So name the paths that it leaves."""
    quoted: set[Span] = set()
    for remark in trace:
        quoted.update([remark.span] if remark.span else ())
        yield remark
    used = {p for span in quoted for p in parsed.tree.statement_of(span).uses}
    left = {d.predicate for d in parsed.definitions if d.rule.span not in quoted} & used
    left -= {
        d.predicate for d in parsed.definitions if d.guessed and parsed.tree.is_shown(d.predicate)
    }
    names = list(map(syntax.spelt, sorted(left)))
    if names:
        listed = listing(names, "or", most=_MOST_PREDICATES)
        yield Remark(f"{OTHER_CAUSES} {listed}.", claims=about("defines", names))


def _unreached(
    parsed: Parsed, answer: set[Symbol], found: AnswerSet, possible: set[Symbol]
) -> Iterator[Remark]:
    tracer = Tracer(parsed, found.atoms)
    if answer <= found.shown and not any(map(tracer.is_forced, found.shown - answer)):
        # What it adds is only chosen, as a way to the rest. So ask what is lost without that.
        found = _relaxation(parsed, answer, sparing=True).nearest or found
        tracer = Tracer(parsed, found.atoms)

    def differs(atom: Symbol) -> tuple[Claim]:
        others = tuple(map(str, (answer ^ found.shown) - {atom}))
        return (parsed.claim("differs", answer, atom)._replace(values=others),)

    lost = _first_lost(parsed, tracer, sorted(answer - found.shown)[:_MOST_ATOMS])
    if lost is not None and lost not in possible:
        yield from why_absent(parsed, tracer, lost)
    elif lost is not None:
        sentence = f"No rule can {_verb(parsed, lost)} {lost} along with the rest of it."
        yield Remark(sentence, claims=differs(lost))
        yield from tracer.why_false(lost)
    elif (atom := min(filter(tracer.is_forced, found.shown - answer), default=None)) is not None:
        yield Remark(f"Your rules force {atom}, which is not part of it.", claims=differs(atom))
        yield from tracer.why_true(atom)
    else:
        barren = (
            "Even without its constraints, your encoding has no answer set that shows just this."
        )
        yield from (Remark(barren, claims=(parsed.claim("unreached", answer),)), _ODD_LOOP)


def _first_lost(parsed: Parsed, tracer: Tracer, lacking: list[Symbol]) -> Symbol | None:
    """Most of them may only follow from another, as the later steps of a plan do."""
    lost = [atom for atom in lacking if not tracer.is_offered(atom)]
    if len(lost) < 2:
        return min(lost, default=None)
    granted = Tracer(parsed, tracer.world.atoms | set(filter(_is_atom, lacking)))
    return min(lost, key=granted.is_offered)


def _is_atom(shown: Symbol) -> bool:
    return bool((predicate := syntax.signature_of(shown)) and predicate[0])


def _contradiction(parsed: Parsed, answer: set[Symbol]) -> Iterator[Remark]:
    """clingo forbids `p` with `-p` by a constraint that stands in no line. Renaming lifts it."""
    negated = [d for d in parsed.definitions if d.predicate[0].startswith("-")]
    if not negated:
        return
    renamed = syntax.without_minus("\n".join(map(str, relaxed(parsed)[0])), _NEGATED)
    for atoms, _, _ in Pinned(parsed, renamed).showing(answer):
        opposites = {
            Function(atom.name.removeprefix(_NEGATED), atom.arguments)
            for atom in atoms
            if atom.name.startswith(_NEGATED)
        }
        if atom := min(opposites & atoms, default=None):
            clash = f"It would make both {atom} and -{atom} true, which no answer set may."
            yield Remark(clash, claims=(parsed.claim("clashes", answer, atom),))
            ways = [d for d in negated if d.predicate == (f"-{atom.name}", len(atom.arguments))]
            for way in sorted(ways, key=parsed.is_recursive)[:_MOST_RULES]:
                name, span = syntax.spelt(way.predicate), way.rule.span
                yield Remark(f"This rule derives {name}:", span, about("defines", [name], span))


def _rejected(
    parsed: Parsed,
    answer: set[Symbol],
    relaxation: Relaxation[Span],
    tracer: Tracer,
    harmless: Harmless,
) -> Iterator[Remark]:
    if culprits := list(relaxation.culprits().values())[:_MOST_RULES]:
        if advice := too_strict(parsed, answer, culprits[0][0][0], harmless):
            yield from (*_rejection(parsed, answer, tracer, culprits[0]), advice)
        else:
            yield from with_sources(parsed, _rejections(parsed, answer, tracer, culprits))
    elif relaxation.cases():
        claim = parsed.claim("conflict", answer)
        opening = "However your hidden atoms are guessed, it is rejected by this rule:"
        remarks = (
            Remark("Or by this one:" if index else opening, span, (claim._replace(span=span),))
            for index, span in enumerate(relaxation.conflict())
        )
        yield from with_sources(parsed, remarks)


def _rejections(
    parsed: Parsed, answer: set[Symbol], tracer: Tracer, culprits: list[list[Case]]
) -> Iterator[Remark]:
    (first, binding), *_ = culprits[0]
    yield from _rejection(parsed, answer, tracer, culprits[0])
    yield from tracer.why_holds(first.body, binding)
    for cases in culprits[1:]:
        yield from _rejection(parsed, answer, tracer, cases, " too")


def _rejection(
    parsed: Parsed, answer: set[Symbol], tracer: Tracer, cases: list[Case], too: str = ""
) -> Iterator[Remark]:
    (rule, body), binding = cases[0]
    details, claims = tracer.details(body, binding, rule.span)
    claim = tracer.claim("rejects", "", binding, rule.span)
    claim = claim._replace(atoms=tuple(map(str, answer)))
    if len(cases) > 1:
        details += f" (one of {len(cases):,} cases)"
        claim = claim._replace(numbers=(len(cases),))
    yield Remark(f"This rule rejects it{too}{details}:", rule.span, (claim, *claims))
    if len({str(each.node) for each in parsed.statements if each.span == rule.span}) > 1:
        part = str(rule.node).removeprefix("#false ")
        pool = f"A pool stands for one rule per part, and this one applies: {part}"
        yield Remark(pool, claims=(claim._replace(subject=part, numbers=()),))


def why_there(parsed: Parsed, found: AnswerSet, atom: Symbol) -> Iterator[Remark]:
    """Where an atom comes from that must not be in the answer."""
    trace = list(Tracer(parsed, found.atoms, domains=True).why_true(atom))
    if trace and any(d.guessed and d.rule.span == trace[0].span for d in parsed.definitions):
        trace.insert(
            1, Remark("Either that choice is too wide, or no constraint narrows it enough.")
        )
    yield from with_sources(parsed, trace)


def why_absent(parsed: Parsed, tracer: Tracer, atom: Symbol) -> Iterator[Remark]:
    """Why an atom is not in the answer, given that it can be in none."""
    claims = (parsed.claim("underivable", subject=atom),)
    yield Remark(f"No rule can {_verb(parsed, atom)} {atom} on this instance.", claims=claims)
    yield from tracer.why_false(atom)


def _verb(parsed: Parsed, atom: Symbol) -> str:
    predicate = syntax.signature_of(atom)
    return "derive" if predicate and parsed.tree.is_shown(predicate) else "show"


def why_twice(parsed: Parsed, answer: set[Symbol]) -> Iterator[Remark]:
    """The hidden atoms in which two answer sets with these shown atoms differ."""
    found = Pinned.of(parsed).showing(answer, 2)
    if len(found) < 2 or not (differing := found[0].atoms ^ found[1].atoms):
        return
    hidden, world = (tuple(map(str, atoms)) for atoms in (differing, found[0].atoms))
    claim = parsed.claim("repeats", answer)._replace(values=hidden, world=world)
    sentence = "Two answer sets show these atoms, and differ only in hidden ones:"
    yield Remark(f"{sentence} {atoms_line(hidden)}", claims=(claim,))
    for atom in sorted(differing):
        world = next(each.atoms for each in found if atom in each.atoms)
        guesses = {d.rule.span for d in parsed.definitions if d.guessed}
        for remark in Tracer(parsed, world).why_true(atom, shown=False):
            if remark.span in guesses and remark.claims[0].subject == str(atom):
                advice = Remark("What is guessed and not shown must be settled by the solution.")
                yield from with_sources(parsed, [remark, advice])
                return
            break
