"""An extra answer, a missing one and a duplicate: each drawn, and traced to the encoding's rules.

Tracing may meet a limit, so each finding is given as a draft, and again with each further remark.
"""

from collections.abc import Iterable, Iterator, Sequence

from clingo import Number, Symbol, parse_term

from solvers.base.words import plural
from solvers.diagnosis.finding import Finding, Remark
from solvers.diagnosis.parsed import Parsed
from solvers.diagnosis.reasons import why_accepted, why_missing, why_twice
from solvers.diagnosis.tree import Tree
from solvers.harness.report import atoms_line
from solvers.harness.verdict import Answer, Verdict
from solvers.review.assignment import Assignment, Breach
from solvers.review.feedback.judge import faults, requirements_in
from solvers.review.feedback.pictures import illustration
from solvers.review.model import overspent

_MOST_BREACHES = 3


def extra(parsed: Parsed, assignment: Assignment, verdict: Verdict) -> Iterator[Finding]:
    """The first answer that is no solution."""
    answer = verdict.extra.examples[0]
    broken = faults(assignment, parsed.instance, answer)
    marked = broken[:_MOST_BREACHES]
    remarks = [Remark(f"It breaks a rule: {breach.message}.") for breach in marked]
    if more := len(broken) - len(marked):
        remarks.append(Remark(f"It has {plural(more, 'more fault')}."))
    message = "Your encoding accepts this answer, which is no solution."
    if not broken and (costs := overspent(assignment, parsed.instance.text, answer)):
        message = "Your encoding gives this answer, which is legal but not optimal."
        remarks += [_on_costs(*costs), _on_measure(parsed.tree)]
    elif not broken:
        message = "Your encoding accepts an answer that is not among the solutions."
        remarks += _against(answer, verdict.nearest)
        if assignment.settings.optimizing and verdict.nearest is not None:
            doubt = "Only optimal solutions are stored, so it may obey the rules yet cost too much."
            remarks += [Remark(doubt), _on_measure(parsed.tree)]
        if verdict.nearest is not None:
            marked = [Breach("", atoms=tuple(sorted({*answer} ^ {*verdict.nearest})))]
    drawing = illustration(assignment, parsed.instance, answer, marked)
    first = broken[0] if broken else Breach("")
    atoms = list(map(parse_term, first.atoms))
    place = [Number(number) for each in first.places[:1] for number in each]
    trace = why_accepted(parsed, _symbols(answer), first.kind, atoms, place)
    draft = Finding("extra", message, drawing=drawing, requirements=requirements_in(broken))
    yield from _drafts(parsed, draft.plus(*remarks), trace)


def missing(parsed: Parsed, assignment: Assignment, verdict: Verdict) -> Iterator[Finding]:
    """The first solution that is no answer."""
    answer = verdict.missing.examples[0]
    drawing = illustration(assignment, parsed.instance, answer)
    extras = [illustration(assignment, parsed.instance, e) for e in verdict.extra.examples[:1]]
    remarks: tuple[Remark, ...] = ()
    if drawing is None or drawing in extras:  # a picture may leave out how they differ
        drawing, remarks = None, (Remark(atoms_line(answer)),)
    elif extras:
        drawing = drawing._replace(note="")
    draft = Finding("missing", "Your encoding misses this solution.", remarks, drawing)
    yield from _drafts(parsed, draft, why_missing(parsed, _symbols(answer)))


def duplicate(parsed: Parsed, verdict: Verdict) -> Iterator[Finding]:
    """The first solution that several answer sets show."""
    answer, message = (
        verdict.duplicate.examples[0],
        "Your encoding gives one solution more than once.",
    )
    draft = Finding("duplicate", message, (Remark(atoms_line(answer)),))
    yield from _drafts(parsed, draft, why_twice(parsed, _symbols(answer)))


def _drafts(parsed: Parsed, draft: Finding, trace: Iterator[Remark]) -> Iterator[Finding]:
    yield draft
    for remark in trace if parsed.encoding.single_shot else ():
        yield (draft := draft.plus(remark))


def _symbols(atoms: Iterable[str]) -> set[Symbol]:
    return set(map(parse_term, atoms))


def _on_measure(tree: Tree) -> Remark:
    if tree.costs:
        return Remark("Your encoding measures the cost by this:", tree.span(tree.costs[0]))
    return Remark("Your encoding has no #minimize, so every answer counts as optimal.")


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


def _against(answer: Answer, nearest: Answer | None) -> Iterator[Remark]:
    if nearest is None:
        yield Remark(f"The instance has no solution, yet you get: {atoms_line(answer)}")
        return
    if added := set(answer) - set(nearest):
        yield Remark(f"Unlike the nearest solution, it has: {atoms_line(added)}")
    if lacking := set(nearest) - set(answer):
        yield Remark(f"Unlike the nearest solution, it lacks: {atoms_line(lacking)}")
