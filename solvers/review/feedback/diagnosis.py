"""Working out why a verdict failed. It runs the encoding, so call it only within a worker."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from clingo import Number, Symbol, parse_term

from solvers.base.words import plural
from solvers.core.puzzle import Violation
from solvers.diagnosis import causes, growth
from solvers.diagnosis.finding import Finding, Remark
from solvers.diagnosis.parsed import Parsed
from solvers.diagnosis.reasons import Suspect, why_accepted, why_missing, why_twice
from solvers.diagnosis.syntax import Signature, signature_of
from solvers.engine.program import Program
from solvers.harness.expected import read_expected
from solvers.harness.report import atoms_line
from solvers.harness.settings import Settings
from solvers.harness.suite import Test
from solvers.harness.verdict import Answer, Verdict
from solvers.review.assignment import Assignment, Illustration
from solvers.review.feedback import tables
from solvers.review.model import overspent, solutions
from solvers.review.parts import FolderView

_MOST_VIOLATIONS = 3
_MOST_ANSWERS = 20  # stored answers in which to look for the predicates that must be shown


def diagnose(
    assignment: Assignment,
    encoding: Program,
    test: Test,
    verdict: Verdict,
    others: Iterable[Program],
) -> Iterator[Finding]:
    """The simple causes, then one wrong answer of each kind.

    A finding that takes long to complete is first given as a draft under the same headline.
    """
    settings = assignment.settings
    parsed = Parsed(encoding, test.instance, settings.options)
    if verdict.stop:
        yield from _stopped(parsed, verdict, settings)
        return
    stored = _right_answers(assignment, test)
    model = assignment.model and Parsed(assignment.model, test.instance, settings.options)
    wanted = _symbols({atom for answer in stored[:_MOST_ANSWERS] for atom in answer})
    shown = _symbols({atom for answer in verdict.extra.examples for atom in answer})
    wrong_show = list(causes.wrong_show(parsed, wanted, shown))
    yield from wrong_show
    inputs = causes.inputs_of(model) if model else None
    yield from causes.own_instance(parsed, inputs or ())
    if any(causes.undefined(parsed, (), inputs)):  # only then is it worth reading the others
        yield from causes.undefined(parsed, _given_elsewhere(assignment, others), inputs)
    certain = assignment.name is not None
    stray = [] if settings.optimizing else list(causes.stray_minimize(parsed, certain))
    yield from stray
    if wrong_show:  # then every answer differs, and to say how would bury the cause
        return
    yield from causes.unused(parsed, model)
    if verdict.extra.examples:
        yield from _extra(parsed, assignment, verdict)
    if verdict.missing.examples and not stray:
        yield from _missing(parsed, assignment, verdict)
    if verdict.duplicate.examples:
        yield from _duplicate(parsed, verdict.duplicate.examples[0])


def illustration(
    assignment: Assignment,
    instance: Program,
    answer: Answer | None = None,
    faults: Sequence[Violation] = (),
) -> Illustration | None:
    """The assignment's view, or the plain one where a puzzle's cannot show these atoms."""
    with suppress(ImportError):
        if assignment.view and (drawn := assignment.view(instance, answer, faults)):
            return drawn
    return FolderView()(instance, answer, faults)


def _symbols(atoms: Iterable[str]) -> set[Symbol]:
    return set(map(parse_term, atoms))


def _right_answers(assignment: Assignment, test: Test) -> list[Answer]:
    if test.solution is None:
        return [each.atoms for each in solutions(assignment, test.instance.text)[0]]
    return list(map(tuple, read_expected(test.solution, test.solution_name).answers))


def _given_elsewhere(assignment: Assignment, others: Iterable[Program]) -> set[Signature]:
    """The predicates that the space can show, and those of the other public instances."""
    found: set[Signature | None] = set()
    if assignment.space:
        found |= Parsed(assignment.space.program).printed
    for other in others:
        with suppress(RuntimeError):
            found |= set(map(signature_of, () if other.scripts else tables.facts_of(other)))
    return {predicate for predicate in found if predicate}


def _stopped(parsed: Parsed, verdict: Verdict, settings: Settings) -> Iterator[Finding]:
    if verdict.phase == "solving":
        advice = "Guess less: choose only among what can be right, and derive the rest from that."
        guesses = dict.fromkeys(d.rule.quote for d in parsed.definitions if d.guessed)
        reasons = [Remark("This rule guesses:", quote) for quote in list(guesses)[:3]]
        headline = "Grounding finished; it is the search that goes past the limit."
        yield Finding("search", headline, (*reasons, Remark(advice)))
    elif parsed.single_shot:
        sizes, ended = growth.watch(parsed, settings.seconds)
        if sizes and (not ended or verdict.phase == "grounding" or verdict.stop == "memory"):
            yield growth.finding(parsed, sizes)


def _extra(parsed: Parsed, assignment: Assignment, verdict: Verdict) -> Iterator[Finding]:
    answer, broken = verdict.extra.examples[0], list[Violation]()
    with suppress(ImportError):
        broken = list(assignment.judge(parsed.instance, answer)) if assignment.judge else []
    # The other rules are checked without a misplaced atom, so what they say could mislead.
    broken = [violation for violation in broken if violation.kind == "misplaced"] or broken
    listed = broken[:_MOST_VIOLATIONS]
    reasons = [Remark(f"It breaks a rule: {violation.message}.") for violation in listed]
    if more := len(broken) - len(listed):
        reasons.append(Remark(f"It has {plural(more, 'more fault')}."))
    headline = "Your encoding accepts this answer, which is no solution."
    if not broken and (costs := overspent(assignment, parsed.instance.text, answer)):
        headline = "Your encoding gives this answer, which is legal but not optimal."
        reasons += [_on_costs(*costs), *causes.costs(parsed)]
    elif not broken:
        headline = "Your encoding accepts an answer that is not among the solutions."
        reasons += _against(answer, verdict.nearest)
        if assignment.settings.optimizing and verdict.nearest is not None:
            doubt = "Only optimal solutions are stored, so it may obey the rules yet cost too much."
            reasons += [Remark(doubt), *causes.costs(parsed)]
        if verdict.nearest is not None:
            listed = [Violation("", "", atoms=sorted({*answer} ^ {*verdict.nearest}))]
    drawing = illustration(assignment, parsed.instance, answer, listed)
    draft = Finding("extra", headline, tuple(reasons), drawing)
    yield draft
    if parsed.single_shot:
        suspect = partial(_suspect, broken, parsed.given)
        yield from _completed(draft, why_accepted(parsed, _symbols(answer), suspect))


def _on_costs(own: Sequence[int], least: Sequence[int]) -> Remark:
    level = next(n for n, pair in enumerate(zip(own, least, strict=True)) if pair[0] != pair[1])
    which = (
        f"At priority {level + 1} of {len(own)}, its"
        if any((*own[:level], *own[level + 1 :]))
        else "Its"
    )
    if least[level] < 0 and own[level] <= 0:  # clingo minimises the negative of a #maximize
        return Remark(f"{which} value is {-own[level]}, and the best is {-least[level]}.")
    return Remark(f"{which} cost is {own[level]}, and the least is {least[level]}.")


def _suspect(broken: list[Violation], given: set[Signature], true: set[Symbol]) -> Suspect | None:
    """The true atoms that the first violation is about, or else those at its first cell.

    The answer's come before the instance's, which many an innocent rule mentions.
    """
    for violation in broken[:1]:
        atoms = [atom for atom in map(parse_term, violation.atoms) if atom in true]
        atoms.sort(key=lambda atom: signature_of(atom) in given)
        if violation.kind == "lacking" and not atoms:
            place = [Number(number) for cell in violation.cells[:1] for number in cell]
            atoms = sorted(atom for atom in true if place and atom.arguments[:2] == place)
        if atoms or violation.kind == "lacking":
            return Suspect(atoms, violation.kind)
    return None


def _completed(draft: Finding, reasons: Iterator[Remark]) -> Iterator[Finding]:
    for reason in reasons:
        draft = draft._replace(reasons=(*draft.reasons, reason))
        yield draft


def _against(answer: Answer, nearest: Answer | None) -> Iterator[Remark]:
    if nearest is None:
        yield Remark(f"The instance has no solution, yet you get: {atoms_line(answer)}")
        return
    if added := set(answer) - set(nearest):
        yield Remark(f"Unlike the nearest solution, it has: {atoms_line(added)}")
    if lacking := set(nearest) - set(answer):
        yield Remark(f"Unlike the nearest solution, it lacks: {atoms_line(lacking)}")


def _missing(parsed: Parsed, assignment: Assignment, verdict: Verdict) -> Iterator[Finding]:
    answer = verdict.missing.examples[0]
    drawing = illustration(assignment, parsed.instance, answer)
    extras = [illustration(assignment, parsed.instance, e) for e in verdict.extra.examples[:1]]
    reasons: tuple[Remark, ...] = ()
    if drawing is None or drawing in extras:  # a picture may leave out how they differ
        drawing, reasons = None, (Remark(atoms_line(answer)),)
    elif extras:
        drawing = drawing._replace(note="")
    draft = Finding("missing", "Your encoding misses this solution.", reasons, drawing)
    yield draft
    if parsed.single_shot:
        yield from _completed(draft, why_missing(parsed, _symbols(answer)))


def _duplicate(parsed: Parsed, answer: Answer) -> Iterator[Finding]:
    headline = "Your encoding gives one solution more than once."
    draft = Finding("duplicate", headline, (Remark(atoms_line(answer)),))
    yield draft
    if parsed.single_shot:
        yield from _completed(draft, why_twice(parsed, _symbols(answer)))
